#pragma once

#include <optional>
#include <string>

#include <GLES3/gl3.h>

#include <tierline/cpu_renderer.hpp>
#include <tierline/gl_renderer.hpp>

namespace tierline::web {

/// Shows draw lists on a canvas, through a WebGL 2 context that it makes. Every failure throws.
class CanvasScreen {
public:
    /// With `on_cpu`, the cpu back end draws, and WebGL only copies its picture. That is many times faster where the
    /// browser has no graphics processor to use.
    CanvasScreen(const std::string& selector, bool on_cpu);

    void present(const DrawList& list, Size size, Color clear);
    /// Forgets all that the context held.
    void lose_context();
    [[nodiscard]] bool runs_shaders() const { return gl_.has_value(); }

private:
    void copy_picture();

    std::optional<GlRenderer> gl_;
    std::optional<CpuRenderer> cpu_;
    Bitmap picture_;
    GLuint texture_ = 0, framebuffer_ = 0;
};

}  // namespace tierline::web
