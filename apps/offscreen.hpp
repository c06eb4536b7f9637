#pragma once

#include <functional>

#include <tierline/cpu_renderer.hpp>

#include "backend.hpp"

namespace tierline::app {

using RenderPicture = std::function<Status(const DrawList&, Bitmap&, const RenderOptions&)>;

/// Draws lists into bitmaps with any back end, and needs no display. Every failure throws.
/// Only one `Offscreen` or `Window` that uses gl or sdl may exist at a time.
class Offscreen {
public:
    /// The fastest is cpu here: it starts at once, and its picture is the same on every machine.
    explicit Offscreen(Size size, Backend backend = Backend::fastest, const CpuOptions& cpu = {});

    /// The picture is valid until the next call.
    const Bitmap& render(const DrawList& list, Color clear);

    /// Never `fastest`.
    [[nodiscard]] Backend backend() const { return backend_; }

private:
    Backend backend_;
    Bitmap picture_;
    RenderPicture render_;
};

}  // namespace tierline::app
