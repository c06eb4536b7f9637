// This and the outline fonts are a library of their own, so that a program that loads no font needs no FreeType.

#include <tierline/formats/font_file.hpp>

#include <cmath>
#include <utility>

#include "formats/fonts/font_readers.hpp"

namespace tierline {

Result<Font> load_font(Assets& assets, const std::string& path, const FontOptions& options) {
    if (const float size = options.em_size.value_or(options.pixel_height); std::isnan(size) || size < 1 || size > 1024)
        return Error{Code::invalid, path + ": the pixel height or em size must be from 1 to 1024"};
    if (options.weight && (*options.weight < 1 || *options.weight > 1000))
        return Error{Code::invalid, path + ": the weight must be from 1 to 1000"};
    detail::Load load{options.read};
    Result<std::string> bytes = load.read(path);
    if (!bytes) return bytes.error();
    if (detail::is_bmfont(*bytes)) return detail::read_bmfont(assets, load, path, *std::move(bytes), options);
#ifdef TIERLINE_WITH_FREETYPE
    return detail::read_outline_font(assets, load, path, *std::move(bytes), options);
#else
    return detail::located(path, detail::needs_option("a TrueType or OpenType font", "TIERLINE_FREETYPE"));
#endif
}

}  // namespace tierline
