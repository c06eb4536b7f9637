#pragma once

#include <memory>
#include <string>
#include <unordered_map>

// Not stb_truetype, which checks no offset in a file, so a cut-off font would crash the game.
#include <ft2build.h>
#include FT_FREETYPE_H

#include <tierline/font.hpp>

#include "formats/fonts/glyph_pages.hpp"

namespace tierline::detail {

/// FreeType and HarfBuzz count in 64ths of a pixel.
[[nodiscard]] inline float from_64ths(std::int64_t value) {
    return static_cast<float>(value) / 64;
}

/// One TrueType or OpenType file at one size, and the glyphs that have been made of it.
class OutlineFace {
public:
    /// With a model, its letters are as large as that one's. Otherwise they fill `pixel_height`.
    static Result<std::unique_ptr<OutlineFace>> open(std::string bytes, float pixel_height, const OutlineFace* model);

    [[nodiscard]] FT_Face face() const { return face_.get(); }
    [[nodiscard]] float pixel_height() const { return pixel_height_; }
    [[nodiscard]] FontMetrics metrics() const;
    /// Zero if it lacks the character.
    [[nodiscard]] unsigned index_of(char32_t character) const { return FT_Get_Char_Index(face(), character); }
    [[nodiscard]] float kerning_between(unsigned left, unsigned right) const;

    /// Makes a glyph, unless it has already. After an error, the glyph is blank.
    Result<void> make_glyph(unsigned index, char32_t character, GlyphPages& pages);
    /// The same. The result lives as long as this.
    [[nodiscard]] const Glyph& glyph(unsigned index, char32_t character, GlyphPages& pages);

private:
    std::string bytes_;
    float pixel_height_ = 0;
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    std::unique_ptr<FT_FaceRec_, decltype(&FT_Done_Face)> face_{nullptr, FT_Done_Face};
    std::unordered_map<unsigned, Glyph> glyphs_;
};

}  // namespace tierline::detail
