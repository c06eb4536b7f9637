#pragma once

#include <string>

#include <tierline/formats/font_file.hpp>

#include "formats/document/load.hpp"

namespace tierline::detail {

// Their errors name the file.

Result<Font> read_outline_font(Assets& assets, Load& load, const std::string& path, std::string bytes,
                               const FontOptions& options);
/// In any of its three forms.
[[nodiscard]] TIERLINE_FORMATS_API bool is_bmfont(std::string_view bytes);
TIERLINE_FORMATS_API Result<Font> read_bmfont(Assets& assets, Load& load, const std::string& path, std::string bytes,
                                              const FontOptions& options);

Result<void> parse_bmfont_text(Document& document, std::string_view source);
Result<void> parse_bmfont_binary(Document& document, std::string_view source);

}  // namespace tierline::detail
