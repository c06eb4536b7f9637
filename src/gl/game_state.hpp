#pragma once

#include <array>
#include <cstddef>

#include "gl/api.hpp"

namespace tierline::detail::gl {

/// How many textures a draw call may use: the least that OpenGL 3.3 and OpenGL ES 3.0 promise.
inline constexpr std::size_t texture_units = 16;

/// Notes all the state that the back end touches, and puts it back when it goes. In between, blending is on, and
/// whatever else could alter a draw or an upload is off.
class GameState {
public:
    explicit GameState(const Api& gl);
    GameState(const GameState&) = delete;
    GameState& operator=(const GameState&) = delete;
    ~GameState();

private:
    [[nodiscard]] Name name(Enum binding) const { return static_cast<Name>(gl_.integer(binding)); }

    const Api& gl_;
    Name program_ = name(gl_current_program);
    Name vertex_array_ = name(gl_vertex_array_binding);
    Name array_buffer_ = name(gl_array_buffer_binding);
    Name unpack_buffer_ = name(gl_pixel_unpack_buffer_binding);
    Enum active_texture_ = name(gl_active_texture);
    std::array<Enum, 2> blend_equations_{name(gl_blend_equation_rgb), name(gl_blend_equation_alpha)};
    std::array<Enum, 4> blend_factors_{name(gl_blend_src_rgb), name(gl_blend_dst_rgb), name(gl_blend_src_alpha),
                                       name(gl_blend_dst_alpha)};
    std::array<Name, texture_units> textures_{}, samplers_{};
    std::array<int, 4> viewport_{}, color_mask_{}, unpacking_{};
    std::array<int, 2> polygon_mode_{};
    unsigned switched_off_ = 0;  ///< A bit for each switch that the game had on.
    bool blending_ = gl_.is_enabled(gl_blend) != 0;
};

}  // namespace tierline::detail::gl
