#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <ft2build.h>
#include FT_FREETYPE_H

#include <tierline/formats/font_file.hpp>

#include "formats/fonts/glyph_pages.hpp"

namespace tierline::detail {

/// FreeType and HarfBuzz count in 64ths of a pixel.
[[nodiscard]] inline float from_64ths(std::int64_t value) {
    return static_cast<float>(value) / 64;
}

/// One TrueType or OpenType file at one size, and the glyphs that have been made of it.
class OutlineFace {
public:
    /// With a model, which is the font that it is a fallback for, its em is as large as that one's.
    static Result<std::unique_ptr<OutlineFace>> open(std::string bytes, const FontOptions& options,
                                                     const OutlineFace* model);

    /// "FAMILY STYLE" of each face of the file that was looked at.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// Whether it is the face that the options name.
    [[nodiscard]] bool is_named() const { return is_named_; }
    /// From FreeType's pixels to ours. It is 1, unless the glyphs are pictures of a fixed size.
    [[nodiscard]] float scale() const { return scale_; }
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
    Result<void> choose_face(const std::string& name);
    Result<void> set_weight(std::optional<int> weight, bool is_required);
    Result<void> set_size(std::optional<float> em_size);
    Result<void> check_color_format() const;
    /// Leaves a glyph in the face's slot, ready to render.
    Result<void> load_glyph(unsigned index) const;
    Result<void> load_within_limit(unsigned index, FT_Long flags) const;
    Result<void> render_glyph(Glyph& glyph, GlyphPages& pages);

    std::string bytes_;
    std::vector<std::string> names_;
    bool is_named_ = false;
    bool has_outlines_ = true;
    bool takes_bitmaps_ = false;  ///< Those that the font holds for this size.
    float pixel_height_ = 0, em_size_ = 0, scale_ = 1;
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    std::unique_ptr<FT_FaceRec_, decltype(&FT_Done_Face)> face_{nullptr, FT_Done_Face};
    std::unordered_map<unsigned, Glyph> glyphs_;
};

}  // namespace tierline::detail
