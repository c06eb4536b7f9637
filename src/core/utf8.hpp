#pragma once

#include <bit>
#include <string_view>

namespace tierline::detail {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Takes one character off the front of UTF-8 text. The standard library has no decoder that is not deprecated, and
/// the core may use no other.
inline char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int bytes = std::countl_one(lead);
    if (bytes == 0) return lead;
    if (bytes == 1 || bytes > 4) return replacement_character;
    char32_t character = lead & (0x7FU >> static_cast<unsigned>(bytes));
    for (int taken = 1; taken < bytes; ++taken) {
        if (text.empty() || std::countl_one(static_cast<unsigned char>(text.front())) != 1)
            return replacement_character;
        character = character << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
        text.remove_prefix(1);
    }
    const char32_t least = bytes == 2 ? 0x80 : char32_t{1} << static_cast<unsigned>(5 * bytes - 4);
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character < least || character > 0x10FFFF || surrogate ? replacement_character : character;
}

}  // namespace tierline::detail
