#pragma once

#include <cstdint>
#include <optional>

#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/gl.h>

#include <tierline/gl_renderer.hpp>

#include "backends/target.hpp"

namespace tierline::test {

enum class GlProfile : std::uint8_t { core, compatibility, embedded };

/// Makes an RGBA8 framebuffer, and leaves it and its renderbuffer bound.
GLuint bind_new_framebuffer(Size size);

/// A current context with no display, and a framebuffer bound in it.
class GlContext {
public:
    GlContext(GlProfile profile, Size size);
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    ~GlContext();

private:
    EGLDisplay display_;
    EGLContext context_;
};

class GlTarget : public Target {
public:
    GlTarget(GlProfile profile, Size size, DeviceOptions options);

    /// Fails the test if OpenGL saw an error.
    Status render(const DrawList& list, const RenderOptions& options) override;
    Bitmap read() override;
    void lose_device() override;
    TextureHandle games_texture(const Bitmap& bitmap) override;
    Result<void> compile(const Shader& shader) override { return renderer_.compile(shader); }
    [[nodiscard]] std::uint64_t draw_calls() const override { return renderer_.stats().draw_calls; }

    [[nodiscard]] GlRenderer& renderer() { return renderer_; }

private:
    GlProfile profile_;
    Size size_;
    std::optional<GlContext> context_;
    GlRenderer renderer_;
};

}  // namespace tierline::test
