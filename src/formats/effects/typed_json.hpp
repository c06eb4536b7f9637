#pragma once

#include <string>

#include "formats/document/load.hpp"

namespace tierline::detail {

/// Parses a JSON object that a person wrote, which may have comments and trailing commas. Absent after an error.
[[nodiscard]] Node open_typed_json(Load& load, const std::string& path, std::string bytes);

}  // namespace tierline::detail
