#pragma once

#include <tierline/status.hpp>

namespace tierline::detail {

/// A reason names the argument as the header does, and says what is wrong with it.
constexpr Status invalid(const char* reason) {
    return {Code::invalid, reason};
}

inline constexpr Status during_draw{Code::busy, "nothing can be changed or drawn during a draw"};
inline constexpr Status bad_surface =
    invalid("`surface` has no pixels, a side that is negative or past `max_image_side`, or too short a stride");
inline constexpr Status bad_target_size = invalid("`target` has a side that is negative or past `max_image_side`");
inline constexpr Status nested_render{Code::busy, "`render` was called from one of its own markers"};
inline constexpr Status foreign_texture{Code::unsupported,
                                        "the list shows a texture of the game's own that this back end cannot draw"};
inline constexpr Status shader_left_out{Code::unsupported,
                                        "this back end runs no shaders, so it drew a material without its shader"};

}  // namespace tierline::detail
