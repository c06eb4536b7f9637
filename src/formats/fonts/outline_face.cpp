#include "formats/fonts/outline_face.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::detail {
namespace {

/// The longest side of a glyph, in heights of a line.
constexpr int max_glyph_lines = 32;

Error font_error(const std::string& what, FT_Error status) {
    return {Code::bad_data, what + " (FreeType's error " + std::to_string(status) + ")"};
}

Bitmap in_white(const FT_Bitmap& coverage) {
    if (coverage.pixel_mode != FT_PIXEL_MODE_GRAY) return {};
    Bitmap picture{{static_cast<int>(coverage.width), static_cast<int>(coverage.rows)}};
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            const std::uint8_t alpha = coverage.buffer[std::ptrdiff_t{y} * coverage.pitch + x];
            picture.at(x, y) = {alpha, alpha, alpha, alpha};
        }
    }
    return picture;
}

}  // namespace

Result<std::unique_ptr<OutlineFace>> OutlineFace::open(std::string bytes, float pixel_height,
                                                       const OutlineFace* model) {
    auto opened = std::make_unique<OutlineFace>();
    opened->bytes_ = std::move(bytes);
    opened->pixel_height_ = pixel_height;
    FT_Library library = nullptr;
    FT_Error status = FT_Init_FreeType(&library);
    opened->library_.reset(library);
    FT_Face face = nullptr;
    if (status == 0) {
        status = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(opened->bytes_.data()),
                                    static_cast<FT_Long>(opened->bytes_.size()), 0, &face);
    }
    opened->face_.reset(face);
    if (status != 0) return font_error("not a TrueType, OpenType or BMFont font, or one that is cut off", status);
    if (!FT_IS_SCALABLE(face)) return Error{Code::unsupported, "the font has no outlines, or is cut off"};

    FT_Size_RequestRec request{FT_SIZE_REQUEST_TYPE_REAL_DIM, 0, std::lround(pixel_height * 64), 0, 0};
    if (model != nullptr) {
        request.type = FT_SIZE_REQUEST_TYPE_NOMINAL;
        request.height = FT_MulFix(model->face()->units_per_EM, model->face()->size->metrics.y_scale);
    }
    status = FT_Request_Size(face, &request);
    if (status != 0) return font_error("the font cannot be sized", status);
    return opened;
}

FontMetrics OutlineFace::metrics() const {
    return {from_64ths(face()->size->metrics.ascender), from_64ths(face()->size->metrics.height)};
}

float OutlineFace::kerning_between(unsigned left, unsigned right) const {
    FT_Vector change{};
    FT_Get_Kerning(face(), left, right, FT_KERNING_DEFAULT, &change);
    return from_64ths(change.x);
}

Result<void> OutlineFace::make_glyph(unsigned index, char32_t character, GlyphPages& pages) {
    const auto [entry, is_new] = glyphs_.try_emplace(index, Glyph{character});
    if (!is_new) return {};
    const auto name = [&] {
        return character != 0 ? "the glyph of character " + std::to_string(character)
                              : "glyph " + std::to_string(index);
    };
    if (const FT_Error status = FT_Load_Glyph(face(), index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT); status != 0) {
        return font_error(name() + " is bad", status);
    }
    // Loading has set the bitmap's size, which in a bad font may be vast.
    FT_GlyphSlot slot = face()->glyph;
    if (static_cast<float>(std::max(slot->bitmap.width, slot->bitmap.rows)) > max_glyph_lines * pixel_height_) {
        return Error{Code::limit, name() + " is over " + std::to_string(max_glyph_lines) + " lines wide or tall"};
    }
    entry->second.advance = from_64ths(slot->advance.x);
    if (Result<void> fits = pages.reserve({static_cast<int>(slot->bitmap.width), static_cast<int>(slot->bitmap.rows)});
        !fits)
        return fits;
    if (const FT_Error status = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL); status != 0)
        return font_error(name() + " cannot be drawn", status);
    Result<Frame> frame = pages.add(in_white(slot->bitmap),
                                    {-static_cast<float>(slot->bitmap_left), static_cast<float>(slot->bitmap_top)});
    if (frame) entry->second.frame = *frame;
    return frame.error();
}

const Glyph& OutlineFace::glyph(unsigned index, char32_t character, GlyphPages& pages) {
    if (const auto known = glyphs_.find(index); known != glyphs_.end()) return known->second;
    static_cast<void>(make_glyph(index, character, pages));
    return glyphs_[index];
}

}  // namespace tierline::detail
