#pragma once

// The calls that SDL 2 and SDL 3 spell differently. Each version has its own source file.

#include <array>
#include <vector>

#if TIERLINE_SDL_VERSION == 3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include <tierline/triangles.hpp>

namespace tierline::detail::sdl {

#if TIERLINE_SDL_VERSION == 3
inline bool succeeded(bool result) {
    return result;
}
inline constexpr SDL_ScaleMode nearest_mode = SDL_SCALEMODE_NEAREST, linear_mode = SDL_SCALEMODE_LINEAR;
#else
inline bool succeeded(int result) {
    return result == 0;
}
inline constexpr SDL_ScaleMode nearest_mode = SDL_ScaleModeNearest, linear_mode = SDL_ScaleModeLinear;
#endif

/// How the renderer's coordinates lie on the pixels of its target.
struct Mapping {
    Vec2 scale;
    IntRect viewport;  ///< In the target's pixels. It may reach beyond the target.
    Size target;
};

/// The renderer's state that the back end changes.
struct GameState {
    std::array<float, 4> draw_color{};  ///< In this version's own range.
    SDL_BlendMode draw_blend{};
    // Only in SDL 3.
    float color_scale = 1;
    std::array<int, 2> address_modes{};
};

/// Turns off what would alter the picture, and returns what `give_back` needs.
[[nodiscard]] GameState take_over(SDL_Renderer* renderer);
void give_back(SDL_Renderer* renderer, const GameState& state);

/// The renderer's target, and what SDL forgets when it turns from that to another.
struct GameTarget {
    /// A rectangle as SDL tells it under the game's scale, and in the target's pixels.
    struct Area {
        SDL_Rect scaled{}, pixels{};
    };

    SDL_Texture* texture = nullptr;
    // Only in SDL 2, and only for a texture.
    Size logical_size{};
    Vec2 scale{};
    Area viewport{}, clip{};
    bool clips = false;
};

[[nodiscard]] GameTarget note_target(SDL_Renderer* renderer);
void return_to(SDL_Renderer* renderer, const GameTarget& target);

/// The part of a `Mapping` that geometry needs, since SDL itself moves and clips it to the viewport.
struct Canvas {
    Vec2 scale;
    Size size;  ///< In the target's pixels: the viewport's, or slightly more.
};

[[nodiscard]] Mapping mapping(SDL_Renderer* renderer);
[[nodiscard]] Canvas canvas(SDL_Renderer* renderer);
/// Zero for no limit.
[[nodiscard]] int max_texture_side(SDL_Renderer* renderer);

/// Makes SDL carry out the calls that it has queued.
void flush(SDL_Renderer* renderer);
/// `scratch` keeps its memory from call to call.
[[nodiscard]] bool draw_geometry(SDL_Renderer* renderer, SDL_Texture* texture, const Batch& batch,
                                 std::vector<SDL_Vertex>& scratch);
[[nodiscard]] bool copy(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to);
/// `area` is in the target's pixels, and inside both it and the viewport.
[[nodiscard]] bool read_pixels(SDL_Renderer* renderer, const SDL_Rect& area, Color* pixels, int pitch);

}  // namespace tierline::detail::sdl
