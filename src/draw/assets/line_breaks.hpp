#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tierline/detail/api.hpp>

namespace tierline::detail {

/// A place between two characters, as a reader counts them.
struct TextBreak {
    std::size_t offset = 0;  ///< In bytes.
    bool ends_word = false;  ///< A line may end here, even if the next word would fit on one.
};

/// Each break after the start of a paragraph, the end too. It knows spaces, hyphens and the East Asian scripts.
[[nodiscard]] TIERLINE_API std::vector<TextBreak> find_simple_breaks(std::string_view paragraph);

/// Unicode's space separators, less the one that is drawn as a line.
[[nodiscard]] inline bool is_space(char32_t c) {
    return c == U' ' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

/// Control characters, and the marks that only steer line breaks, joining, direction or the choice of a glyph.
[[nodiscard]] inline bool is_invisible(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0xAD || c == 0x61C || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

}  // namespace tierline::detail
