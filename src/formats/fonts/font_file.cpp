#include <tierline/formats/font_file.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <vector>

// Not stb_truetype, which checks no offset in a file, so a cut-off font would crash the game.
#include <ft2build.h>
#include FT_FREETYPE_H

#include "core/utf8.hpp"
#include "formats/images/atlas_builder.hpp"

namespace tierline {
namespace {

/// The longest side of a glyph, in heights of a line.
constexpr int max_glyph_lines = 32;

using FontLibrary = std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)>;
using FontFace = std::unique_ptr<FT_FaceRec_, decltype(&FT_Done_Face)>;

/// FreeType counts in 64ths of a pixel.
float from_64ths(FT_Pos value) {
    return static_cast<float>(value) / 64;
}

Error font_error(const std::string& what, FT_Error status) {
    return {Code::bad_data, what + " (FreeType's error " + std::to_string(status) + ")"};
}

std::set<char32_t> wanted_characters(std::string_view more) {
    std::set<char32_t> characters{U'\uFFFD'};
    for (char32_t character = U' '; character <= U'\u00FF'; ++character) characters.insert(character);
    while (!more.empty()) characters.insert(detail::take_character(more));
    std::erase_if(characters, [](char32_t c) { return c < U' ' || (c >= U'\u007F' && c < U'\u00A0'); });
    return characters;
}

/// Renders the glyph in a face's slot, in white.
Result<Bitmap> render_glyph(FT_GlyphSlot slot, detail::Allowance& pixels) {
    // Loading has set the bitmap's size, which in a bad font may be vast.
    if (const Result<void> spent = pixels.spend(std::int64_t{slot->bitmap.width} * slot->bitmap.rows); !spent) {
        return spent.error();
    }
    if (const FT_Error status = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL); status != 0) {
        return font_error("a glyph cannot be drawn", status);
    }
    const FT_Bitmap& coverage = slot->bitmap;
    if (coverage.pixel_mode != FT_PIXEL_MODE_GRAY) return Bitmap{};
    Bitmap picture{{static_cast<int>(coverage.width), static_cast<int>(coverage.rows)}};
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            const std::uint8_t alpha = coverage.buffer[std::ptrdiff_t{y} * coverage.pitch + x];
            picture.at(x, y) = {alpha, alpha, alpha, alpha};
        }
    }
    return picture;
}

std::vector<Kerning> read_kerning(FT_Face face, std::span<const Glyph> glyphs) {
    // FreeType can only be asked pair by pair. The alphabets, which are what is kerned, come first in Unicode.
    constexpr std::size_t most_kerned = 1024;
    std::vector<std::pair<char32_t, FT_UInt>> kerned;
    for (const Glyph& glyph : glyphs.first(FT_HAS_KERNING(face) ? std::min(glyphs.size(), most_kerned) : 0)) {
        kerned.emplace_back(glyph.character, FT_Get_Char_Index(face, glyph.character));
    }
    std::vector<Kerning> kerning;
    for (const auto& [left, left_index] : kerned) {
        for (const auto& [right, right_index] : kerned) {
            FT_Vector change{};
            FT_Get_Kerning(face, left_index, right_index, FT_KERNING_DEFAULT, &change);
            if (change.x != 0) kerning.push_back({left, right, from_64ths(change.x)});
        }
    }
    return kerning;
}

Result<Font> bake_face(Assets& assets, FT_Face face, const FontOptions& options) {
    FT_Size_RequestRec request{FT_SIZE_REQUEST_TYPE_REAL_DIM, 0, std::lround(options.pixel_height * 64), 0, 0};
    if (const FT_Error status = FT_Request_Size(face, &request); status != 0) {
        return font_error("the font cannot be sized", status);
    }
    detail::AtlasBuilder atlas;
    detail::Allowance pixels{max_load_pixels, "pixels of glyphs"};
    std::vector<Glyph> glyphs;
    for (const char32_t character : wanted_characters(options.characters)) {
        const FT_UInt index = FT_Get_Char_Index(face, character);
        if (index == 0) continue;
        if (const FT_Error status = FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT); status != 0) {
            return font_error("the glyph of character " + std::to_string(character) + " is bad", status);
        }
        if (static_cast<float>(std::max(face->glyph->bitmap.width, face->glyph->bitmap.rows)) >
            max_glyph_lines * options.pixel_height) {
            return Error{Code::limit, "the glyph of character " + std::to_string(character) + " is over " +
                                          std::to_string(max_glyph_lines) + " lines wide or tall"};
        }
        Result<Bitmap> picture = render_glyph(face->glyph, pixels);
        if (!picture) return picture.error();
        if (const Result<std::size_t> added = atlas.add(*std::move(picture)); !added) return added.error();
        const Vec2 pen{-static_cast<float>(face->glyph->bitmap_left), static_cast<float>(face->glyph->bitmap_top)};
        glyphs.push_back({character, Frame{.pivot = pen}, from_64ths(face->glyph->advance.x)});
    }
    if (glyphs.empty()) return Error{Code::unsupported, "the font has none of the characters"};

    const Result<std::vector<Frame>> frames = std::move(atlas).build(assets);
    if (!frames) return frames.error();
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        glyphs[index].frame = {(*frames)[index].image, (*frames)[index].source, glyphs[index].frame.pivot};
    }
    std::vector<Kerning> kerning = read_kerning(face, glyphs);
    const FT_Size_Metrics& metrics = face->size->metrics;
    return Font{{from_64ths(metrics.ascender), from_64ths(metrics.height)}, std::move(glyphs), std::move(kerning)};
}

Result<Font> bake_font(Assets& assets, const std::string& bytes, const FontOptions& options) {
    FT_Library new_library = nullptr;
    FT_Error status = FT_Init_FreeType(&new_library);
    const FontLibrary library{new_library, FT_Done_FreeType};
    FT_Face new_face = nullptr;
    if (status == 0) {
        status = FT_New_Memory_Face(library.get(), reinterpret_cast<const FT_Byte*>(bytes.data()),
                                    static_cast<FT_Long>(bytes.size()), 0, &new_face);
    }
    const FontFace face{new_face, FT_Done_Face};
    if (status != 0) return font_error("not a TrueType or OpenType font, or one that is cut off", status);
    if (!FT_IS_SCALABLE(face)) return Error{Code::unsupported, "the font has no outlines, or is cut off"};
    return bake_face(assets, face.get(), options);
}

}  // namespace

Result<Font> load_font(Assets& assets, const std::string& path, const FontOptions& options) {
    if (std::isnan(options.pixel_height) || options.pixel_height < 1 || options.pixel_height > 1024) {
        return Error{Code::invalid, path + ": the pixel height must be from 1 to 1024"};
    }
    const Result<std::string> bytes = detail::Load{options.read}.read(path);
    if (!bytes) return bytes.error();
    Result<Font> font = bake_font(assets, *bytes, options);
    if (!font) return detail::located(path, font.error());
    return font;
}

}  // namespace tierline
