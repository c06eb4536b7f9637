#include "video.hpp"

namespace tierline::app {
namespace {

Pixel middle_of_pixel(int x, int y) {
    return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
}

std::optional<Event> button_event(Event::Kind kind, const SDL_MouseButtonEvent& event) {
    if (event.button > SDL_BUTTON_RIGHT) return std::nullopt;
    return Event{.kind = kind,
                 .at = middle_of_pixel(event.x, event.y),
                 .button = static_cast<Button>(event.button - SDL_BUTTON_LEFT),
                 .shift = (SDL_GetModState() & KMOD_SHIFT) != 0};
}

Event key_event(Event::Kind kind, const SDL_KeyboardEvent& event) {
    return {.kind = kind, .text = SDL_GetKeyName(event.keysym.sym), .repeats = event.repeat != 0};
}

}  // namespace

void prefer_offscreen_driver() {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
}

std::string program_folder() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetBasePath(), SDL_free};
    if (!folder) throw_sdl_error("find the program's folder");
    return folder.get();
}

void SdlDelete::operator()(SDL_Surface* surface) const {
    SDL_FreeSurface(surface);
}

void SdlDelete::operator()(GlContext* context) const {
    SDL_GL_DeleteContext(context);
}

Owned<SDL_Window> make_window(Size size, Uint32 flags) {
    return own(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                                flags | SDL_WINDOW_HIDDEN),
               (flags & SDL_WINDOW_OPENGL) != 0 ? "start OpenGL" : "open a window");
}

Owned<SDL_Renderer> make_renderer(SDL_Window* window, RendererOptions options) {
    Uint32 flags = SDL_RENDERER_TARGETTEXTURE;
    if (options.software) flags |= SDL_RENDERER_SOFTWARE;
    if (options.vsync) flags |= SDL_RENDERER_PRESENTVSYNC;
    return own(SDL_CreateRenderer(window, -1, flags), "create an SDL renderer");
}

Owned<SDL_Surface> make_surface(Bitmap& pixels) {
    const auto [width, height] = pixels.size();
    return own(SDL_CreateRGBSurfaceWithFormatFrom(pixels.pixels().data(), width, height, 32, width * 4,
                                                  SDL_PIXELFORMAT_RGBA32),
               "create a surface");
}

void fill_with(SDL_Renderer* renderer, SDL_Texture* texture) {
    require_sdl(SDL_RenderCopy(renderer, texture, nullptr, nullptr), "show a frame");
}

void flush(SDL_Renderer* renderer) {
    SDL_RenderFlush(renderer);
}

void set_clip(SDL_Renderer* renderer, const SDL_Rect& area) {
    SDL_RenderSetClipRect(renderer, &area);
}

void read_pixels(SDL_Renderer* renderer, Bitmap& picture) {
    require_sdl(SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, picture.pixels().data(),
                                     picture.size().width * 4),
                "read the picture");
}

std::optional<Event> translate(const SDL_Event& event) {
    using enum Event::Kind;
    switch (event.type) {
        case SDL_QUIT: return Event{.kind = quit};
        case SDL_MOUSEMOTION: return Event{.kind = move, .at = middle_of_pixel(event.motion.x, event.motion.y)};
        case SDL_MOUSEBUTTONDOWN: return button_event(press, event.button);
        case SDL_MOUSEBUTTONUP: return button_event(release, event.button);
        case SDL_MOUSEWHEEL: return Event{.kind = wheel, .steps = event.wheel.preciseY};
        case SDL_KEYDOWN: return key_event(key_down, event.key);
        case SDL_KEYUP: return key_event(key_up, event.key);
        case SDL_TEXTINPUT: return Event{.kind = text, .text = event.text.text};
        default: return std::nullopt;
    }
}

bool is_device_reset(const SDL_Event& event) {
    return event.type == SDL_RENDER_DEVICE_RESET || event.type == SDL_RENDER_TARGETS_RESET;
}

void accept_text(SDL_Window* /*window*/, bool accept) {
    if (accept == (SDL_IsTextInputActive() == SDL_TRUE)) return;
    accept ? SDL_StartTextInput() : SDL_StopTextInput();
}

}  // namespace tierline::app
