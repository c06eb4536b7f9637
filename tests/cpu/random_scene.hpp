#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <tierline/cpu_renderer.hpp>
#include <tierline/random.hpp>

namespace tierline::test {

/// From `low` to `high`, both included.
int between(Random& random, int low, int high);
/// Any four bytes, so mostly not a valid premultiplied colour.
Color any_bytes(Random& random);
/// Discs, diamonds, specks, opaque noise or invalid colour, with a size that is often awkward.
Bitmap random_bitmap(Random& random);

enum class Placing : std::uint8_t {
    unscaled,  ///< On whole pixels and between them.
    upright,   ///< Scaled and flipped.
    slanted,   ///< Rotated and sheared.
    wild,      ///< Not finite, huge, tiny, far off, or with a bad source.
    mixed,
};

/// A quad of one of the list's textures, or a solid one, near a surface of this size.
Quad random_quad(Random& random, const DrawList& list, Size surface, Placing placing);

/// A surface full of noise with any stride, alignment and order. Its gaps and guards are compared too.
class NoisySurface {
public:
    NoisySurface(Random& random, Size size);
    [[nodiscard]] Surface surface();
    /// Empty if all bytes agree; else where they first differ.
    [[nodiscard]] std::string difference(const NoisySurface& other) const;

private:
    std::vector<unsigned char> bytes_;
    std::ptrdiff_t top_row_ = 0;
    Surface shape_;
};

/// A renderer for each instruction set, with these other options.
std::vector<CpuRenderer> each_target(CpuOptions options = {.threads = 1});

/// Empty if the renderers all draw what the reference does; else the first difference.
std::string compare_with_reference(std::span<CpuRenderer> renderers, const DrawList& list, const NoisySurface& start,
                                   std::optional<Color> clear = {});

}  // namespace tierline::test
