#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <tierline/result.hpp>

namespace tierline::detail {

/// The characters of the bytes from 128 to 255. A byte that stands for none by itself has nothing.
using UpperCharacters = std::array<std::optional<char32_t>, 128>;

/// For one of Windows's character sets, by the name or the number that BMFont writes.
Result<UpperCharacters> upper_characters_of(std::string_view charset);

}  // namespace tierline::detail
