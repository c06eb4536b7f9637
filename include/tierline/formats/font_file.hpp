#pragma once

#include <string>

#include <tierline/font.hpp>
#include <tierline/formats/files.hpp>
#include <tierline/formats/sheet.hpp>

namespace tierline {

struct FontOptions {
    /// From the top of the tallest letters to the bottom of the lowest: 1 to 1024.
    float pixel_height = 16;
    /// What to bake beyond ASCII and Latin-1, in UTF-8. It may be all of a game's text: repeats cost nothing.
    std::string characters{};
    ReadFile read = read_file;
};

/// Bakes a TrueType or OpenType font, with its kerning, into atlas pages. Characters that it lacks are left out.
Result<Font> load_font(Assets& assets, const std::string& path, const FontOptions& options = {});

struct GridFontOptions {
    /// The first cell's character. The rest follow it in Unicode's order.
    char32_t first = U' ';
    /// Added to a cell's width to give the step from one character to the next.
    float tracking = 0;
    ReadFile read = read_file;
};

/// Reads a bitmap font: an image of white characters in a grid, row by row. A line is as tall as a cell.
Result<Font> load_grid_font(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                            const GridFontOptions& options = {});

}  // namespace tierline
