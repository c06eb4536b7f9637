#pragma once

#include <string>

#include <tierline/font.hpp>
#include <tierline/formats/files.hpp>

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

}  // namespace tierline
