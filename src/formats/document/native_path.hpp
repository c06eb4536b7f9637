#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tierline::detail {

/// Takes the text as UTF-8 on every platform.
inline std::filesystem::path native_path(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

}  // namespace tierline::detail
