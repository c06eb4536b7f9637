#include <tierline/formats/font_file.hpp>

#include <cmath>
#include <utility>

#include "formats/document/file_kind.hpp"
#include "formats/fonts/font_readers.hpp"

namespace tierline {

Result<Font> load_font(Assets& assets, const std::string& path, const FontOptions& options) {
    using detail::FileKind;
    if (std::isnan(options.pixel_height) || options.pixel_height < 1 || options.pixel_height > 1024) {
        return Error{Code::invalid, path + ": the pixel height must be from 1 to 1024"};
    }
    detail::Load load{options.read};
    Result<std::string> bytes = load.read(path);
    if (!bytes) return bytes.error();
    const FileKind kind = detail::kind_of_file(*bytes);
    detail::Document::Syntax syntax = nullptr;
    if (kind == FileKind::bmfont_text) syntax = detail::parse_bmfont_text;
    if (kind == FileKind::bmfont_binary) syntax = detail::parse_bmfont_binary;
    if (syntax == nullptr && kind != FileKind::bmfont_xml) {
#ifdef TIERLINE_WITH_FREETYPE
        return detail::read_outline_font(assets, load, path, *std::move(bytes), options);
#else
        return detail::located(path, detail::needs_option("a TrueType or OpenType font", "TIERLINE_FREETYPE"));
#endif
    }
    if (!options.fallbacks.empty()) return Error{Code::invalid, path + ": a BMFont takes no fallback fonts"};
    return detail::read_bmfont(assets, load, load.open(path, *std::move(bytes), syntax), options);
}

}  // namespace tierline
