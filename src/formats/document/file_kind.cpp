#include "formats/document/file_kind.hpp"

#include <algorithm>
#include <initializer_list>

#include "formats/document/document.hpp"

namespace tierline::detail {

FileKind kind_of_file(std::string_view bytes) {
    using namespace std::string_view_literals;
    const auto starts_with_any = [](std::string_view text, std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
    };
    // Its first four bytes are its size, so they can look like any other signature. A JPEG can have its own there.
    if (bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5" && !starts_with_any(bytes, {"\xFF\xD8\xFF", "RIFF"}))
        return FileKind::aseprite;
    if (bytes.starts_with("BMF") && bytes.size() > 4 && bytes[3] <= 3 && bytes[4] == 1) return FileKind::bmfont_binary;
    if (starts_with_any(bytes, {"\0\1\0\0"sv, "OTTO", "ttcf", "wOFF", "wOF2"})) return FileKind::outline_font;

    constexpr std::size_t enough = 8192;
    std::string_view text = trimmed(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0, enough));
    if (text.starts_with('<') && text.find("<font>") != std::string_view::npos &&
        text.find("<common ") != std::string_view::npos)
        return FileKind::bmfont_xml;
    const std::string_view first = take_line(text);
    if (starts_with_any(first, {"info ", "common "}) && first.find('=') != std::string_view::npos)
        return FileKind::bmfont_text;
    const std::string_view second = take_line(text);
    const bool has_page = !starts_with_any(first, {"{", "[", "<"}) &&
                          starts_with_any(second, {"size:", "format:", "filter:", "repeat:", "pma:"});
    return has_page ? FileKind::gdx_atlas : FileKind::other;
}

}  // namespace tierline::detail
