#pragma once

#include <cstdint>
#include <string_view>

namespace tierline::detail {

enum class FileKind : std::uint8_t {
    other,  ///< Other XML, JSON, an image of another format, or nothing that we know.
    aseprite,
    gdx_atlas,
    bmfont_text,
    bmfont_xml,
    bmfont_binary,
    outline_font,
};

/// By its first bytes.
[[nodiscard]] FileKind kind_of_file(std::string_view bytes);

}  // namespace tierline::detail
