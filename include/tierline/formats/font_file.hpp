#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/font.hpp>
#include <tierline/formats/files.hpp>
#include <tierline/formats/sheet.hpp>

namespace tierline {

struct FontOptions {
    /// From the top of the tallest letters to the bottom of the lowest: 1 to 1024.
    float pixel_height = 16;
    /// The size of the em in pixels, in place of `pixel_height`: 1 to 1024. CSS and the makers of pixel fonts state
    /// this.
    std::optional<float> em_size{};
    /// From 1 to 1000, where 700 is bold. A variable font takes the nearest that it has, and 400 if this is unset.
    /// Any other font is refused unless it has this weight; but a fallback stays as it is.
    std::optional<int> weight{};
    /// For a collection, as the font or as a fallback: the name of a family, with or without its style. Empty: the
    /// first.
    std::string face{};
    /// Glyphs to make at once beyond ASCII and Latin-1, in UTF-8; others are made when text first needs them. It may be
    /// all of a game's text: repeats cost nothing.
    std::string characters{};
    ReadFile read = read_file;
    /// TrueType or OpenType files for the characters that the font lacks, tried in order; at most 16.
    std::vector<std::string> fallbacks{};
    /// Such as "ja" or "tr", for a font with forms of its own for some languages.
    std::string language{};
    /// For a BMFont whose pages were packed into a sheet, such as a libGDX skin: that sheet's file.
    std::string page_sheet{};
    /// For a BMFont's pages.
    ColorKey transparent{};
};

/// Reads a TrueType or OpenType font at one size; or a BMFont, as text, XML or binary, at its own size. The content
/// decides the format.
///
/// A TrueType or OpenType font shapes its text: it has kerning, ligatures, combining marks and right-to-left scripts.
/// It keeps its files in memory, and adds a glyph to an image of `assets` when text first needs it. So threads may
/// share it only for text that stays within `characters`.
TIERLINE_FONTS_API Result<Font> load_font(Assets& assets, const std::string& path, const FontOptions& options = {});

struct GridFontOptions {
    /// The first cell's character. The rest follow it in Unicode's order.
    char32_t first = U' ';
    /// Added to a cell's width to give the step from one character to the next.
    float tracking = 0;
    ReadFile read = read_file;
    ColorKey transparent{};
};

/// Reads a bitmap font: an image of white characters in a grid, row by row. A line is as tall as a cell.
TIERLINE_FORMATS_API Result<Font> load_grid_font(Assets& assets, const std::string& image_path, const SheetGrid& grid,
                                                 const GridFontOptions& options = {});

}  // namespace tierline
