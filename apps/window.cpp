#include "window.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <tierline/gl_renderer.hpp>
#include <tierline/sdl_renderer.hpp>

#include "gpu.hpp"

namespace tierline::app {
namespace {

bool video_driver_is(std::string_view name) {
    return name == SDL_GetCurrentVideoDriver();
}

bool gl_is_software() {
    const GLubyte* name = gl_function<decltype(&glGetString)>("glGetString")(GL_RENDERER);
    const std::string_view driver = name != nullptr ? reinterpret_cast<const char*>(name) : "";
    constexpr std::array marks{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    return std::ranges::any_of(marks, [&](const char* mark) { return driver.find(mark) != std::string_view::npos; });
}

class GlScreen final : public Screen {
public:
    explicit GlScreen(const WindowOptions& options) : window_(options.size, SDL_WINDOW_RESIZABLE) {
        SDL_GL_SetSwapInterval(options.vsync ? 1 : 0);
    }

    [[nodiscard]] Backend backend() const override { return Backend::gl; }
    [[nodiscard]] SDL_Window* window() const override { return window_.get(); }
    Status draw(const DrawList& list, Size size, const RenderOptions& options) override {
        return renderer_.render(list, size, options);
    }
    void show() override { SDL_GL_SwapWindow(window_.get()); }
    // SDL replaces a context only on Android.
    void device_reset() override { renderer_.device_reset(); }

private:
    GlWindow window_;
    GlRenderer renderer_ = value_of(GlRenderer::make(SDL_GL_GetProcAddress));
};

class RendererScreen : public Screen {
public:
    RendererScreen(const WindowOptions& options, bool software)
        : window_(make_window(options.size, SDL_WINDOW_RESIZABLE)),
          renderer_(make_renderer(window_.get(), {.software = software, .vsync = options.vsync})) {}

    [[nodiscard]] SDL_Window* window() const final { return window_.get(); }
    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
    void show() final { SDL_RenderPresent(renderer_.get()); }

private:
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
};

class SdlScreen final : public RendererScreen {
public:
    explicit SdlScreen(const WindowOptions& options) : RendererScreen(options, false) {}

    [[nodiscard]] Backend backend() const override { return Backend::sdl; }
    Status draw(const DrawList& list, Size, const RenderOptions& options) override {
        return sdl_.render(list, options);
    }
    void device_reset() override { sdl_.device_reset(); }

private:
    SdlRenderer sdl_ = value_of(SdlRenderer::make(renderer()));
};

/// Draws into a texture of SDL's software renderer.
class CpuScreen final : public RendererScreen {
public:
    explicit CpuScreen(const WindowOptions& options)
        : RendererScreen(options, true), cpu_(value_of(CpuRenderer::make(options.cpu))) {}

    [[nodiscard]] Backend backend() const override { return Backend::cpu; }

    Status draw(const DrawList& list, Size size, const RenderOptions& options) override {
        if (!frame_ || size != size_) {
            // The usual format of a window, so that showing a frame is a plain copy.
            constexpr auto format =
                SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_BGRX8888;
            frame_ = make_texture(renderer(), format, SDL_TEXTUREACCESS_STREAMING, size);
            size_ = size;
        }
        void* pixels = nullptr;
        int pitch = 0;
        require_sdl(SDL_LockTexture(frame_.get(), nullptr, &pixels, &pitch), "draw a frame");
        const Status status = cpu_.render(list, {pixels, size, pitch, PixelOrder::bgra}, options);
        SDL_UnlockTexture(frame_.get());
        fill_with(renderer(), frame_.get());
        return status;
    }

    void device_reset() override { frame_.reset(); }

private:
    CpuRenderer cpu_;
    Owned<SDL_Texture> frame_;
    Size size_;
};

std::unique_ptr<Screen> hardware_gl_screen(const WindowOptions& options) {
    try {
        auto screen = std::make_unique<GlScreen>(options);
        return gl_is_software() ? nullptr : std::move(screen);
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

std::unique_ptr<Screen> open_screen(const WindowOptions& options) {
    if (options.backend == Backend::gl) return std::make_unique<GlScreen>(options);
    if (options.backend == Backend::sdl) return std::make_unique<SdlScreen>(options);
    if (options.backend == Backend::sdl_gpu) return open_gpu_screen(options);
    if (options.backend == Backend::fastest) {
        if (auto screen = hardware_gl_screen(options)) return screen;
        SDL_GL_ResetAttributes();
    }
    // SDL would send finished frames through OpenGL, software or not. Wayland and macOS leave it no other way.
    if (!video_driver_is("wayland") && !video_driver_is("cocoa")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return std::make_unique<CpuScreen>(options);
}

}  // namespace

bool has_display() {
    try {
        const Video video;
        return !video_driver_is("offscreen") && !video_driver_is("dummy") && !video_driver_is("evdev");
    } catch (const std::runtime_error&) {
        return false;
    }
}

Window::Window(const WindowOptions& options) : screen_(open_screen(options)) {
    set_title(options.title);
    SDL_ShowWindow(sdl_window());
}

Window::~Window() = default;

std::optional<Event> Window::poll() {
    // NOLINTNEXTLINE(readability-redundant-casting): SDL 2 returns an int.
    for (SDL_Event event; static_cast<bool>(SDL_PollEvent(&event));) {
        if (is_device_reset(event)) screen_->device_reset();
        if (std::optional<Event> translated = translate(event)) return translated;
    }
    return std::nullopt;
}

void Window::present(const DrawList& list, Color clear) {
    clear.a = 255;
    require_drawn(screen_->draw(list, size(), {.clear = clear}), backend());
    screen_->show();
}

Size Window::size() const {
    Size pixels;
    SDL_GetWindowSize(sdl_window(), &pixels.width, &pixels.height);
    return pixels;
}

void Window::set_title(const std::string& title) const {
    SDL_SetWindowTitle(sdl_window(), title.c_str());
}

Backend Window::backend() const {
    return screen_->backend();
}

SDL_Window* Window::sdl_window() const {
    return screen_->window();
}

}  // namespace tierline::app
