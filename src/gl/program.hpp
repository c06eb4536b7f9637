#pragma once

#include <tierline/prepared_frame.hpp>

#include "gl/api.hpp"

namespace tierline::detail::gl {

/// Compiles and links. An error's message is the driver's log.
[[nodiscard]] Result<Name> link_program(const Api& gl, const ShaderSource& source);

}  // namespace tierline::detail::gl
