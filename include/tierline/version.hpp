#pragma once

#include <tierline/detail/api.hpp>

namespace tierline {

/// The version of the library that is linked, such as "0.3.0".
[[nodiscard]] TIERLINE_API const char* version();

}  // namespace tierline
