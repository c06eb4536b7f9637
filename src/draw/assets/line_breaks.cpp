#include "draw/assets/line_breaks.hpp"

#include "core/utf8.hpp"

namespace tierline::detail {
namespace {

bool is_among(char32_t character, std::u32string_view all) {
    return all.find(character) != std::u32string_view::npos;
}

bool is_glue(char32_t c) {
    return is_among(c, U"\u00A0\u2007\u202F\u2060");
}

bool is_combining(char32_t c) {
    return (c >= 0x300 && c <= 0x36F) || c == 0x200D || c == 0x3099 || c == 0x309A || (c >= 0xFE00 && c <= 0xFE0F);
}

/// Chinese and Japanese have no spaces, and a line may end after nearly any of their characters.
bool is_east_asian(char32_t c) {
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFF00 && c <= 0xFF60) ||
           (c >= 0x20000 && c <= 0x3FFFF);
}

bool may_end_line(char32_t before, char32_t after) {
    constexpr std::u32string_view opening = U"([{\u2018\u201C\u3008\u300A\u300C\u300E\u3010\u3014\uFF08\uFF3B";
    constexpr std::u32string_view closing =
        U"!),.:;?]}\u2019\u201D\u2026\u3001\u3002\u3005\u3009\u300B\u300D\u300F\u3011"
        U"\u3015\u30FC\uFF01\uFF09\uFF0C\uFF0E\uFF1A\uFF1B\uFF1F\uFF3D";
    if (is_glue(before) || is_space(after) || is_glue(after) || is_among(before, opening) || is_among(after, closing))
        return false;
    if (before == U'-') return after < U'0' || after > U'9';
    return is_space(before) || is_among(before, U"\t\u00AD\u200B\u2010\u2013\u2014") || is_east_asian(before) ||
           is_east_asian(after);
}

}  // namespace

std::vector<TextBreak> find_simple_breaks(std::string_view paragraph) {
    std::vector<TextBreak> breaks;
    char32_t before = 0;
    for (std::string_view rest = paragraph; !rest.empty();) {
        const std::size_t offset = paragraph.size() - rest.size();
        const char32_t after = take_character(rest);
        if (is_combining(after)) continue;
        if (offset != 0) breaks.push_back({offset, may_end_line(before, after)});
        before = after;
    }
    breaks.push_back({paragraph.size(), true});
    return breaks;
}

}  // namespace tierline::detail
