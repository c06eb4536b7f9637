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
    // After Unicode's UAX #14: its classes OP and PR; and CL, CP, EX, IS, IN, NS, PO and CJ, which has the small kana.
    constexpr std::u32string_view opening =
        U"([{\u00A3\u00A5\u2018\u201C\u20AC\u2116\u3008\u300A\u300C\u300E\u3010\u3014\u3016\u3018\u301A\u301D"
        U"\uFF04\uFF08\uFF3B\uFF5B\uFF5F\uFF62\uFFE1\uFFE5\uFFE6";
    constexpr std::u32string_view closing =
        U"!),.:;?]}\u2019\u201D\u2024\u2025\u2026\u203C\u203D\u2047\u2048\u2049\u3001\u3002\u3005\u3009\u300B\u300D"
        U"\u300F\u3011\u3015\u3017\u3019\u301B\u301C\u301E\u301F\u303B\u303C\u309B\u309C\u309D\u309E\u30A0\u30FB"
        U"\u30FC\u30FD\u30FE\uFF01\uFF09\uFF0C\uFF0E\uFF1A\uFF1B\uFF1F\uFF3D\uFF5D\uFF60\uFF61\uFF63\uFF64\uFF65"
        U"\uFF9E\uFF9F";
    constexpr std::u32string_view units = U"%\u00A2\u00B0\u2030\u2031\u2032\u2033\u2103\u2109\uFF05\uFFE0";
    constexpr std::u32string_view small_kana =
        U"\u3041\u3043\u3045\u3047\u3049\u3063\u3083\u3085\u3087\u308E\u3095\u3096\u30A1\u30A3\u30A5\u30A7\u30A9"
        U"\u30C3\u30E3\u30E5\u30E7\u30EE\u30F5\u30F6";
    const bool is_small =
        is_among(after, small_kana) || (after >= 0x31F0 && after <= 0x31FF) || (after >= 0xFF67 && after <= 0xFF70);
    if (!is_space(before) && (is_small || is_among(after, units))) return false;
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
