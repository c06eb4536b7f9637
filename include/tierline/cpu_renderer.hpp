#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/surface.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

/// The game's own job system. It calls `job(0)` to `job(count - 1)` once each, on any threads and in any order, and
/// returns when all have. Jobs do not throw, and never wait for each other.
using RunJobs = std::function<void(int count, const std::function<void(int)>& job)>;

/// None of these changes the picture.
struct CpuOptions {
    /// How many threads draw, the caller's included: 1 to 256, or 0 for one a core, up to 4.
    /// Under Emscripten without `-pthread`, only the caller's does.
    int threads = 0;
    /// With this hook the renderer starts no threads; `threads` is then the most jobs that it posts at a time.
    RunJobs run_jobs{};
    /// One of `CpuRenderer::simd_targets()`, or empty for the best.
    std::string simd{};
    /// Keeps a count for each pixel; see `CpuRenderer::overdraw`.
    bool count_overdraw = false;
};

/// The work of the last `render`, with that of the targets that it had to draw.
struct CpuStats {
    std::uint64_t quads = 0;           ///< That touch the surface.
    std::uint64_t pixels_offered = 0;  ///< The area of their bounds: what a plain renderer would blend.
    std::uint64_t pixels_blended = 0;  ///< What was left after skipping kept, covered and clear pixels.
};

/// Draws lists into memory, with SIMD and threads, skipping what is covered.
/// Whatever the options, it gives the bytes that `render_reference` gives.
class TIERLINE_CPU_API CpuRenderer {
public:
    /// The default options, which cannot be refused.
    CpuRenderer();
    /// Refuses a thread count out of range, and a SIMD target that this processor or build lacks.
    static Result<CpuRenderer> make(CpuOptions options);
    CpuRenderer(CpuRenderer&& other) noexcept;
    CpuRenderer& operator=(CpuRenderer&& other) noexcept;
    ~CpuRenderer();

    /// Returns when the picture is in the surface; answers as `render_reference` does, or `busy` if called from one
    /// of its own markers.
    /// With a clear colour, it keeps a scene's still ground for later frames: about the memory of one more surface.
    /// Cost: the first sight of an image's revision copies the pixels that were edited, or draws the target. A steady
    /// frame allocates nothing.
    Status render(const DrawList& list, const Surface& surface, const RenderOptions& options = {});

    [[nodiscard]] CpuStats stats() const;
    /// With `count_overdraw`: how often the last `render` blended each pixel, row by row, up to 65535.
    [[nodiscard]] std::span<const std::uint16_t> overdraw() const;

    /// The instruction set in use, such as "AVX2".
    [[nodiscard]] std::string simd() const;
    /// The instruction sets that this build can run here, best first. The last is "off": plain C++.
    [[nodiscard]] static std::vector<std::string> simd_targets();

private:
    class Impl;
    explicit CpuRenderer(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
