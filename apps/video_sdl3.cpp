#include <cmath>

#include "video.hpp"

namespace tierline::app {
namespace {

Pixel middle_of_pixel(float x, float y) {
    return {std::floor(x) + 0.5F, std::floor(y) + 0.5F};
}

std::optional<Event> button_event(Event::Kind kind, const SDL_MouseButtonEvent& event) {
    if (event.button > SDL_BUTTON_RIGHT) return std::nullopt;
    return Event{.kind = kind,
                 .at = middle_of_pixel(event.x, event.y),
                 .button = static_cast<Button>(event.button - SDL_BUTTON_LEFT),
                 .shift = (SDL_GetModState() & SDL_KMOD_SHIFT) != 0};
}

Event key_event(Event::Kind kind, const SDL_KeyboardEvent& event) {
    return {.kind = kind, .text = SDL_GetKeyName(event.key), .repeats = event.repeat};
}

}  // namespace

void prefer_offscreen_driver() {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
}

std::string program_folder() {
    const char* folder = SDL_GetBasePath();
    if (folder == nullptr) throw_sdl_error("find the program's folder");
    return folder;
}

void SdlDelete::operator()(SDL_Surface* surface) const {
    SDL_DestroySurface(surface);
}

void SdlDelete::operator()(GlContext* context) const {
    SDL_GL_DestroyContext(context);
}

Owned<SDL_Window> make_window(Size size, Uint32 flags) {
    return own(SDL_CreateWindow("", size.width, size.height, flags | SDL_WINDOW_HIDDEN),
               (flags & SDL_WINDOW_OPENGL) != 0 ? "start OpenGL" : "open a window");
}

Owned<SDL_Renderer> make_renderer(SDL_Window* window, RendererOptions options) {
    Owned<SDL_Renderer> renderer =
        own(SDL_CreateRenderer(window, options.software ? SDL_SOFTWARE_RENDERER : nullptr), "create an SDL renderer");
    SDL_SetRenderVSync(renderer.get(), options.vsync ? 1 : 0);
    return renderer;
}

Owned<SDL_Surface> make_surface(Bitmap& pixels) {
    const auto [width, height] = pixels.size();
    return own(SDL_CreateSurfaceFrom(width, height, SDL_PIXELFORMAT_RGBA32, pixels.pixels().data(), width * 4),
               "create a surface");
}

void fill_with(SDL_Renderer* renderer, SDL_Texture* texture) {
    require_sdl(SDL_RenderTexture(renderer, texture, nullptr, nullptr), "show a frame");
}

void flush(SDL_Renderer* renderer) {
    SDL_FlushRenderer(renderer);
}

void set_clip(SDL_Renderer* renderer, const SDL_Rect& area) {
    SDL_SetRenderClipRect(renderer, &area);
}

void read_pixels(SDL_Renderer* renderer, Bitmap& picture) {
    const auto [width, height] = picture.size();
    const SDL_Rect area{0, 0, width, height};
    const Owned<SDL_Surface> read = own(SDL_RenderReadPixels(renderer, &area), "read the picture");
    require_sdl(SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                                  picture.pixels().data(), width * 4),
                "read the picture");
}

std::optional<Event> translate(const SDL_Event& event) {
    using enum Event::Kind;
    switch (event.type) {
        case SDL_EVENT_QUIT: return Event{.kind = quit};
        case SDL_EVENT_MOUSE_MOTION: return Event{.kind = move, .at = middle_of_pixel(event.motion.x, event.motion.y)};
        case SDL_EVENT_MOUSE_BUTTON_DOWN: return button_event(press, event.button);
        case SDL_EVENT_MOUSE_BUTTON_UP: return button_event(release, event.button);
        case SDL_EVENT_MOUSE_WHEEL: return Event{.kind = wheel, .steps = event.wheel.y};
        case SDL_EVENT_KEY_DOWN: return key_event(key_down, event.key);
        case SDL_EVENT_KEY_UP: return key_event(key_up, event.key);
        case SDL_EVENT_TEXT_INPUT: return Event{.kind = text, .text = event.text.text};
        default: return std::nullopt;
    }
}

bool is_device_reset(const SDL_Event& event) {
    return event.type == SDL_EVENT_RENDER_DEVICE_RESET || event.type == SDL_EVENT_RENDER_TARGETS_RESET;
}

void accept_text(SDL_Window* window, bool accept) {
    if (accept == SDL_TextInputActive(window)) return;
    accept ? SDL_StartTextInput(window) : SDL_StopTextInput(window);
}

}  // namespace tierline::app
