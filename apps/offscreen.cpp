#include "offscreen.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>

#include <tierline/gl_renderer.hpp>
#include <tierline/sdl_renderer.hpp>

#include "gpu.hpp"
#include "video.hpp"

namespace tierline::app {
namespace {

constexpr Size hidden_window_size{16, 16};

Size checked_picture_size(Size size) {
    const auto [width, height] = size;
    if (std::min(width, height) > 0 && std::max(width, height) <= max_image_side &&
        std::int64_t{width} * height <= max_image_pixels) {
        return size;
    }
    throw std::runtime_error("cannot draw a picture of " + std::to_string(width) + "x" + std::to_string(height) +
                             ": the limits are 1 to " + std::to_string(max_image_side) + " pixels a side and " +
                             std::to_string(max_image_pixels) + " in all");
}

class CpuPicture {
public:
    explicit CpuPicture(const CpuOptions& options) : renderer_(value_of(CpuRenderer::make(options))) {}

    Status render(const DrawList& list, Bitmap& picture, const RenderOptions& options) {
        return renderer_.render(list, Surface::of(picture), options);
    }

private:
    CpuRenderer renderer_;
};

class GlPicture {
public:
    explicit GlPicture(Size size) {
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
        if (gl_function<PFNGLCHECKFRAMEBUFFERSTATUSPROC>("glCheckFramebufferStatus")(GL_FRAMEBUFFER) !=
            GL_FRAMEBUFFER_COMPLETE) {
            throw std::runtime_error("the picture is too large for the OpenGL driver");
        }
    }

    Status render(const DrawList& list, Bitmap& picture, const RenderOptions& options) {
        const auto [width, height] = picture.size();
        const Status status = renderer_.render(list, picture.size(), options);
        gl_function<decltype(&glReadPixels)>("glReadPixels")(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                                                             picture.pixels().data());
        for (int y = 0; y < height / 2; ++y) {
            std::swap_ranges(&picture.at(0, y), &picture.at(0, y) + width, &picture.at(0, height - 1 - y));
        }
        return status;
    }

private:
    Video video_;
    GlWindow window_{hidden_window_size};
    GlRenderer renderer_ = value_of(GlRenderer::make(SDL_GL_GetProcAddress));
};

class SdlPicture {
public:
    explicit SdlPicture(Size size)
        : target_(make_texture(sdl_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, size)) {
        require_sdl(SDL_SetRenderTarget(sdl_.get(), target_.get()), "draw on a texture");
    }

    Status render(const DrawList& list, Bitmap& picture, const RenderOptions& options) {
        const Status status = renderer_.render(list, options);
        read_pixels(sdl_.get(), picture);
        return status;
    }

private:
    Video video_;
    Owned<SDL_Window> window_ = make_window(hidden_window_size);
    Owned<SDL_Renderer> sdl_ = make_renderer(window_.get());
    Owned<SDL_Texture> target_;
    SdlRenderer renderer_ = value_of(SdlRenderer::make(sdl_.get()));
};

}  // namespace

Offscreen::Offscreen(Size size, Backend backend, const CpuOptions& cpu)
    : backend_(backend == Backend::fastest ? Backend::cpu : backend), picture_(checked_picture_size(size)) {
    if (backend_ == Backend::cpu) {
        render_ = std::bind_front(&CpuPicture::render, std::make_shared<CpuPicture>(cpu));
        return;
    }
    // SDL would turn Ctrl+C into an event, which nothing here reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (backend_ == Backend::gl) {
        render_ = std::bind_front(&GlPicture::render, std::make_shared<GlPicture>(size));
    } else if (backend_ == Backend::sdl_gpu) {
        render_ = open_gpu_picture(size);
    } else {
        render_ = std::bind_front(&SdlPicture::render, std::make_shared<SdlPicture>(size));
    }
}

const Bitmap& Offscreen::render(const DrawList& list, Color clear) {
    require_drawn(render_(list, picture_, {.clear = clear}), backend_);
    return picture_;
}

}  // namespace tierline::app
