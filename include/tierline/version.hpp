#pragma once

namespace tierline {

/// The version of the library that is linked, such as "0.1.0".
[[nodiscard]] const char* version();

}  // namespace tierline
