#include <tierline/formats/font_file.hpp>

#include <utility>
#include <vector>

namespace tierline {

Result<Font> load_grid_font(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                            const GridFontOptions& options) {
    const Result<Sheet> sheet =
        load_grid_sheet(assets, image_path, grid, {.read = options.read, .transparent = options.transparent});
    if (!sheet) return sheet.error();
    const auto height = static_cast<float>(grid.frame_size.height);
    const float advance = static_cast<float>(grid.frame_size.width) + options.tracking;
    std::vector<Glyph> glyphs;
    glyphs.reserve(sheet->frames.size());
    char32_t character = options.first;
    for (const SheetFrame& cell : sheet->frames) {
        glyphs.push_back({character++, {cell.frame.image, cell.frame.source, {0, height}}, advance});
    }
    return Font{{.ascent = height, .line_height = height}, std::move(glyphs)};
}

}  // namespace tierline
