#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tierline/surface.hpp>

#include "cpu/plan.hpp"
#include "cpu/recolored_sources.hpp"
#include "draw/reference/blend.hpp"

namespace tierline::cpu {

inline Surface window_of(const Surface& surface, PackedRect area) {
    return {detail::pixel_address(surface, area.left, area.top),
            {area.width(), area.height()},
            surface.stride,
            surface.order};
}

/// Some or all of the work of one bin.
struct Batch {
    /// A bin with more items is drawn in several batches, which do not hide each other.
    static constexpr std::size_t max_items = 8192;

    const Plan* plan = nullptr;
    std::span<const std::uint32_t> items{};  ///< Far to near.
    PackedRect area;                         ///< In the plan.
    Surface target;                          ///< Just the pixels of that area.
    std::optional<Color> clear{};
    std::optional<Surface> ground{};     ///< Without `clear`: the RGBA pixels to start from, if not the target's own.
    std::uint16_t* overdraw = nullptr;   ///< The counts of the plan's whole area, if they are wanted.
    const Color* next_ground = nullptr;  ///< A whole bin's kept pixels, which this thread is likely to read next.

    /// Whether it writes every pixel of its area.
    [[nodiscard]] bool starts_afresh() const { return clear || ground; }
    /// For the items that follow.
    void go_on() {
        clear.reset();
        ground.reset();
    }
    /// Counts a blend of a pixel of the plan. Only if `overdraw` is set.
    void count_blend(int x, int y) const {
        std::uint16_t& count = overdraw[std::ptrdiff_t{y} * plan->area().right + x];
        if (count != 0xFFFF) ++count;
    }
};

/// Draws bins with one instruction set, on one thread at a time.
class Painter {
public:
    virtual ~Painter() = default;
    /// Returns how many pixels it blended. Allocates nothing.
    virtual std::uint64_t paint(const Batch& batch) = 0;
    /// Blends a part of a block straight on a surface, which is at least a bin wide. Threads may draw other rows.
    virtual void paint_directly(const Item& item, PackedRect part, const Surface& surface) = 0;
    /// As `Picture::note`, for one bin of a picture that was drawn into.
    virtual void note(Picture& picture, PackedRect bin) = 0;
    /// Writes one bin of a copy. It must then be noted.
    virtual void recolor(const RecoloredSources::Job& job, PackedRect bin) = 0;
};

using MakePainter = std::unique_ptr<Painter> (*)();

struct Target {
    const char* name;
    MakePainter make_painter;
};

/// It is specialised for each target that Highway compiles.
template <std::int64_t HighwayTarget>
struct VectorPainter {
    static constexpr MakePainter make = nullptr;
};

/// The vector instruction sets that were compiled and that this processor has, best first.
[[nodiscard]] std::vector<Target> vector_targets();
[[nodiscard]] Target plain_target();

}  // namespace tierline::cpu
