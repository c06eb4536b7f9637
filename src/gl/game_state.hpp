#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <tierline/prepared_frame.hpp>

#include "gl/api.hpp"
#include "gl/settings.hpp"

namespace tierline::detail::gl {

/// A range's textures, and then the two tables.
inline constexpr std::size_t texture_units = textures_per_range + 2;

/// Takes over all the state that a draw depends on, and gives it back when it goes. In between, blending is on,
/// whatever else could alter a draw is off, and the active texture unit is one that it gives back.
class GameState {
public:
    /// The settings come from `draw_settings`. A new context's viewport is taken to be all of `target`.
    GameState(const Api& gl, std::span<const Setting> settings, Leave leave, Size target);
    GameState(const GameState&) = delete;
    GameState& operator=(const GameState&) = delete;
    ~GameState();

    /// Fills the target.
    void clear(Color color) const;

private:
    void note_games();
    void set_polygon_modes(std::array<int, 2> front_and_back) const;
    void set_clip_control(Enum origin, Enum depth) const;

    const Api& gl_;
    Leave leave_;
    HeldSettings settings_;

    // What is left afterwards. These values are a new context's.
    Name program_ = 0, vertex_array_ = 0, array_buffer_ = 0;
    Enum active_texture_ = gl_texture0;
    std::array<Name, texture_units> textures_{}, samplers_{};
    std::array<Enum, 2> blend_equations_{gl_func_add, gl_func_add};
    std::array<Enum, 4> blend_factors_{gl_one, gl_zero, gl_one, gl_zero};
    std::array<int, 4> color_mask_{1, 1, 1, 1};
    std::array<float, 4> viewport_;
    std::array<int, 2> polygon_modes_{gl_fill, gl_fill};
    Enum clip_origin_ = gl_lower_left, clip_depth_ = gl_negative_one_to_one;
};

}  // namespace tierline::detail::gl
