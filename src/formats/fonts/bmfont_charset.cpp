#include "formats/fonts/bmfont_charset.hpp"

#include <cstdint>
#include <string>

#ifdef TIERLINE_WITH_ICONV
#include <iconv.h>
#endif

#include "formats/document/byte_reader.hpp"
#include "formats/document/load.hpp"

namespace tierline::detail {
namespace {

struct Charset {
    std::string_view name, number;
    const char* encoding;
};

/// The other sets depend on the machine that exported the font. A font of symbols is addressed by its bytes.
constexpr auto charsets = std::to_array<Charset>({
    {"ANSI", "0", "CP1252"},
    {"SYMBOL", "2", "ISO-8859-1"},
    {"MAC", "77", "MACINTOSH"},
    {"SHIFTJIS", "128", "CP932"},
    {"GREEK", "161", "CP1253"},
    {"TURKISH", "162", "CP1254"},
    {"VIETNAMESE", "163", "CP1258"},
    {"HEBREW", "177", "CP1255"},
    {"ARABIC", "178", "CP1256"},
    {"BALTIC", "186", "CP1257"},
    {"RUSSIAN", "204", "CP1251"},
    {"THAI", "222", "CP874"},
    {"EASTEUROPE", "238", "CP1250"},
});

#ifdef TIERLINE_WITH_ICONV
Result<UpperCharacters> upper_characters_in(const char* encoding) {
    iconv_t converter = iconv_open("UTF-32LE", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return Error{Code::unsupported, std::string{"this system cannot convert the encoding "} + encoding};
    UpperCharacters characters;
    for (std::size_t index = 0; index < characters.size(); ++index) {
        auto byte = static_cast<char>(128 + index);
        std::array<char, 4> converted{};
        char* from = &byte;
        char* to = converted.data();
        std::size_t left = 1;
        std::size_t room = converted.size();
        iconv(converter, &from, &left, &to, &room);
        // A converter may hold a letter back until it knows whether a mark follows.
        iconv(converter, nullptr, nullptr, &to, &room);
        if (room == 0) characters[index] = ByteReader{{converted.data(), converted.size()}}.u32();
    }
    iconv_close(converter);
    return characters;
}
#else
Result<UpperCharacters> upper_characters_in(const char* /*encoding*/) {
    return needs_option("a BMFont that is not in Unicode", "TIERLINE_ICONV");
}
#endif

}  // namespace

Result<UpperCharacters> upper_characters_of(std::string_view charset) {
    for (const auto& [name, number, encoding] : charsets) {
        if (charset == name || charset == number) return upper_characters_in(encoding);
    }
    return Error{Code::unsupported,
                 "the character set " + quote(charset) + " cannot be read; export the font as Unicode"};
}

}  // namespace tierline::detail
