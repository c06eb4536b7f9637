// tierline::gl in the context of a hidden window, for systems that have no EGL.

#include <memory>
#include <optional>
#include <stdexcept>

#include <gtest/gtest.h>

#include <tierline/gl_renderer.hpp>

#include "backends/sdl_version.hpp"
#include "backends/target.hpp"

#if TIERLINE_SDL_VERSION == 3
#include <SDL3/SDL_opengl.h>
#else
#include <SDL_opengl.h>
#endif

namespace tierline::test {
namespace {

template <class Function>
Function gl_function(const char* name) {
    return reinterpret_cast<Function>(GlLoader{SDL_GL_GetProcAddress}.find(name));
}

/// A current OpenGL 3.3 context, and a framebuffer bound in it.
class WindowContext {
public:
    explicit WindowContext(Size size) {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        window_.reset(hidden_window({16, 16}, SDL_WINDOW_OPENGL));
        if (window_) context_ = SDL_GL_CreateContext(window_.get());
        SDL_GL_ResetAttributes();
        if (context_ == nullptr) throw std::runtime_error(SDL_GetError());

        GLuint framebuffer = 0;
        GLuint pixels = 0;
        gl_function<PFNGLGENFRAMEBUFFERSPROC>("glGenFramebuffers")(1, &framebuffer);
        gl_function<PFNGLGENRENDERBUFFERSPROC>("glGenRenderbuffers")(1, &pixels);
        gl_function<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_FRAMEBUFFER, framebuffer);
        gl_function<PFNGLBINDRENDERBUFFERPROC>("glBindRenderbuffer")(GL_RENDERBUFFER, pixels);
        gl_function<PFNGLRENDERBUFFERSTORAGEPROC>("glRenderbufferStorage")(GL_RENDERBUFFER, GL_RGBA8, size.width,
                                                                           size.height);
        gl_function<PFNGLFRAMEBUFFERRENDERBUFFERPROC>("glFramebufferRenderbuffer")(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                                                   GL_RENDERBUFFER, pixels);
    }
    WindowContext(const WindowContext&) = delete;
    WindowContext& operator=(const WindowContext&) = delete;
    ~WindowContext() { destroy_context(context_); }

private:
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    SDL_GLContext context_ = nullptr;
};

class GlWindowTarget : public Target {
public:
    GlWindowTarget(Size size, DeviceOptions options)
        : size_(size), context_(std::in_place, size), renderer_(*GlRenderer::make(SDL_GL_GetProcAddress, options)) {}

    Status render(const DrawList& list, const RenderOptions& options) override {
        const Status status = renderer_.render(list, size_, options);
        EXPECT_EQ(gl_function<decltype(&glGetError)>("glGetError")(), GLenum{GL_NO_ERROR});
        return status;
    }

    Bitmap read() override {
        const auto read_pixels = gl_function<decltype(&glReadPixels)>("glReadPixels");
        Bitmap bitmap{size_};
        for (int y = 0; y < size_.height; ++y) {
            read_pixels(0, size_.height - 1 - y, size_.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &bitmap.at(0, y));
        }
        return bitmap;
    }

    void lose_device() override {
        context_.reset();
        renderer_.device_reset();
        context_.emplace(size_);
    }

    TextureHandle games_texture(const Bitmap& bitmap) override {
        const auto [width, height] = bitmap.size();
        GLuint name = 0;
        gl_function<decltype(&glGenTextures)>("glGenTextures")(1, &name);
        gl_function<decltype(&glBindTexture)>("glBindTexture")(GL_TEXTURE_2D, name);
        gl_function<decltype(&glTexImage2D)>("glTexImage2D")(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA,
                                                             GL_UNSIGNED_BYTE, bitmap.pixels().data());
        return name;
    }

    Result<void> compile(const Shader& shader) override { return renderer_.compile(shader); }
    [[nodiscard]] std::uint64_t draw_calls() const override { return renderer_.stats().draw_calls; }

private:
    Size size_;
    std::optional<WindowContext> context_;
    GlRenderer renderer_;
};

}  // namespace

Backend gl_window_backend() {
    return {.name = "gl_window",
            .open = [](Size size, DeviceOptions options) { return std::make_unique<GlWindowTarget>(size, options); },
            .runs_shaders = true};
}

}  // namespace tierline::test
