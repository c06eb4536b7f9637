#include "formats/fonts/outline_face.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include FT_COLOR_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H

#include "formats/fonts/glyph_picture.hpp"

namespace tierline::detail {
namespace {

/// The longest side of a glyph, in heights of a line.
constexpr int max_glyph_lines = 32;
constexpr FT_Long max_collection_faces = 256;
constexpr int max_glyph_layers = 4096;

Error font_error(const std::string& what, FT_Error status) {
    return {Code::bad_data, what + " (FreeType's error " + std::to_string(status) + ")"};
}

Error too_large() {
    return {Code::limit, "is over " + std::to_string(max_glyph_lines) + " lines wide or tall"};
}

/// A pixel font's outlines lie between pixels at the right size, but for the rounding of its units. Returns whether
/// they did, and then puts them there exactly.
bool snap_to_pixels(FT_Outline& outline) {
    const std::span points{outline.points, static_cast<std::size_t>(outline.n_points)};
    const auto rounded = [](FT_Pos at) { return (at + 32) & ~FT_Pos{63}; };
    const auto is_near = [&](FT_Vector point) {
        return std::abs(point.x - rounded(point.x)) <= 2 && std::abs(point.y - rounded(point.y)) <= 2;
    };
    if (!std::ranges::all_of(points, is_near)) return false;
    for (FT_Vector& point : points) point = {rounded(point.x), rounded(point.y)};
    return true;
}

/// The smallest of the fixed sizes that is large enough, or else the largest.
int best_fixed_size(FT_Face face, float em_size) {
    const std::span sizes{face->available_sizes, static_cast<std::size_t>(face->num_fixed_sizes)};
    const auto misfit = [&](const FT_Bitmap_Size& size) {
        const float spare = from_64ths(size.y_ppem) - em_size;
        return std::pair{spare < 0, std::abs(spare)};
    };
    return static_cast<int>(std::ranges::min_element(sizes, {}, misfit) - sizes.begin());
}

}  // namespace

Result<std::unique_ptr<OutlineFace>> OutlineFace::open(std::string bytes, const FontOptions& options,
                                                       const OutlineFace* model) {
    auto opened = std::make_unique<OutlineFace>();
    opened->bytes_ = std::move(bytes);
    opened->pixel_height_ = model != nullptr ? model->pixel_height_ : options.em_size.value_or(options.pixel_height);
    opened->takes_bitmaps_ = options.em_size.has_value();
    Result<void> status = opened->choose_face(options.face);
    if (status) status = opened->set_weight(options.weight, model == nullptr);
    if (status) status = opened->set_size(model != nullptr ? model->em_size_ : options.em_size);
    if (status) status = opened->check_color_format();
    if (!status) return status.error();
    return opened;
}

Result<void> OutlineFace::choose_face(const std::string& name) {
    FT_Library library = nullptr;
    FT_Error status = FT_Init_FreeType(&library);
    library_.reset(library);
    const auto open_face = [&](FT_Long index) {
        FT_Face opened = nullptr;
        status = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                                    static_cast<FT_Long>(bytes_.size()), index, &opened);
        face_.reset(opened);
    };
    if (status == 0) open_face(0);
    const FT_Long count = status == 0 && !name.empty() ? std::min(face()->num_faces, max_collection_faces) : 0;
    for (FT_Long index = 0; index < count && status == 0; open_face(++index % count)) {
        const std::string family = face()->family_name != nullptr ? face()->family_name : "";
        names_.push_back(family + " " + (face()->style_name != nullptr ? face()->style_name : "Regular"));
        is_named_ = name == names_.back() || name == family;
        if (is_named_) break;
    }
    if (status == FT_Err_Unknown_File_Format) {
        return Error{Code::bad_data,
                     "not a TrueType, OpenType or BMFont font, or one that is cut off. An image of characters needs "
                     "the size of its frames, as `load_grid_font` takes it"};
    }
    if (status != 0) return font_error("the font is faulty or cut off", status);
    has_outlines_ = FT_IS_SCALABLE(face()) && !(FT_HAS_FIXED_SIZES(face()) && FT_HAS_COLOR(face()));
    if (!has_outlines_ && !FT_HAS_FIXED_SIZES(face()))
        return Error{Code::unsupported, "the font has no outlines or pictures, or is cut off"};
    return {};
}

Result<void> OutlineFace::set_weight(std::optional<int> weight, bool is_required) {
    constexpr int regular = 400;
    FT_MM_Var* variation = nullptr;
    bool has_weights = false;
    if (FT_HAS_MULTIPLE_MASTERS(face()) && FT_Get_MM_Var(face(), &variation) == 0) {
        const auto release = [this](FT_MM_Var* done) { FT_Done_MM_Var(library_.get(), done); };
        const std::unique_ptr<FT_MM_Var, decltype(release)> owner{variation, release};
        std::vector<FT_Fixed> place;
        for (const FT_Var_Axis& axis : std::span{variation->axis, variation->num_axis}) {
            const bool is_weight = axis.tag == FT_MAKE_TAG('w', 'g', 'h', 't');
            const FT_Fixed wanted = FT_Fixed{weight.value_or(regular)} * 0x10000;
            // Fonts from before OpenType 1.8 count weights in another way, and their default is the regular one.
            const bool is_usual_scale = axis.maximum > FT_Fixed{10} * 0x10000;
            place.push_back(is_weight && is_usual_scale ? std::min(std::max(wanted, axis.minimum), axis.maximum)
                                                        : axis.def);
            has_weights = has_weights || (is_weight && is_usual_scale);
        }
        if (const FT_Error status = FT_Set_Var_Design_Coordinates(face(), variation->num_axis, place.data());
            status > 0)
            return font_error("the font's weight cannot be set", status);
    }
    const auto* table = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face(), FT_SFNT_OS2));
    const int own = table != nullptr ? table->usWeightClass : regular;
    if (has_weights || !is_required || weight.value_or(own) == own) return {};
    return Error{Code::invalid, "the font has only the weight " + std::to_string(own) +
                                    "; load a variable font, or the file or face of the other weight"};
}

Result<void> OutlineFace::set_size(std::optional<float> em_size) {
    const float wanted = em_size.value_or(pixel_height_);
    FT_Size_RequestRec request{em_size ? FT_SIZE_REQUEST_TYPE_NOMINAL : FT_SIZE_REQUEST_TYPE_REAL_DIM, 0,
                               std::lround(wanted * 64), 0, 0};
    const FT_Error status =
        has_outlines_ ? FT_Request_Size(face(), &request) : FT_Select_Size(face(), best_fixed_size(face(), wanted));
    if (status != 0) return font_error("the font cannot be sized", status);
    const FT_Size_Metrics& sized = face()->size->metrics;
    if (has_outlines_) {
        em_size_ = from_64ths(FT_MulFix(face()->units_per_EM, sized.y_scale));
        return {};
    }
    const auto own_em = static_cast<float>(sized.y_ppem);
    scale_ = wanted / std::max(em_size ? own_em : from_64ths(sized.ascender - sized.descender), 1.0F);
    em_size_ = own_em * scale_;
    return {};
}

/// FreeType draws neither the gradients of COLR version 1 nor SVG. Such glyphs would be blank.
Result<void> OutlineFace::check_color_format() const {
    const auto has_table = [&](FT_ULong tag, std::array<FT_Byte, 4>& start) {
        FT_ULong size = start.size();
        return FT_Load_Sfnt_Table(face(), tag, 0, start.data(), &size) == 0;
    };
    std::array<FT_Byte, 4> start{};
    // COLR starts with its version, and then its count of glyphs in the older form.
    const bool has_only_paints = has_table(FT_MAKE_TAG('C', 'O', 'L', 'R'), start)
                                     ? start[1] != 0 && start[2] == 0 && start[3] == 0
                                     : has_table(FT_MAKE_TAG('S', 'V', 'G', ' '), start);
    constexpr char32_t grinning_face = 0x1F600;
    if (!has_outlines_ || !has_only_paints || index_of(grinning_face) == 0) return {};
    if (FT_Load_Glyph(face(), index_of(grinning_face), FT_LOAD_NO_SCALE) == 0 && face()->glyph->outline.n_contours > 1)
        return {};
    return Error{Code::unsupported,
                 "its emoji are in COLR version 1 or SVG, which cannot be drawn; use the font's "
                 "build with bitmaps (CBDT or sbix) or with COLR version 0"};
}

FontMetrics OutlineFace::metrics() const {
    const FT_Size_Metrics& sized = face()->size->metrics;
    return {std::round(from_64ths(sized.ascender) * scale_), std::round(from_64ths(sized.height) * scale_)};
}

float OutlineFace::kerning_between(unsigned left, unsigned right) const {
    FT_Vector change{};
    FT_Get_Kerning(face(), left, right, FT_KERNING_DEFAULT, &change);
    return std::round(from_64ths(change.x) * scale_);
}

Result<void> OutlineFace::load_within_limit(unsigned index, FT_Long flags) const {
    if (const FT_Error status = FT_Load_Glyph(face(), index, static_cast<FT_Int32>(flags)); status != 0)
        return font_error("is bad", status);
    // Loading has set the bitmap's size, which in a bad font may be vast.
    const FT_GlyphSlotRec& slot = *face()->glyph;
    const auto longest = static_cast<float>(std::max(slot.bitmap.width, slot.bitmap.rows));
    if (longest * scale_ > max_glyph_lines * pixel_height_ || longest > max_image_side) return too_large();
    return {};
}

Result<void> OutlineFace::load_glyph(unsigned index) const {
    if (!has_outlines_) return load_within_limit(index, FT_LOAD_COLOR);
    const FT_Long flags = takes_bitmaps_ ? FT_LOAD_DEFAULT : FT_LOAD_NO_BITMAP;
    FT_LayerIterator layers{};
    int layer_count = 0;
    for (FT_UInt layer = 0, color = 0; FT_Get_Color_Glyph_Layer(face(), index, &layer, &color, &layers) != 0;) {
        if (++layer_count > max_glyph_layers) return Error{Code::limit, "has too many layers"};
        if (Result<void> fits = load_within_limit(layer, flags | FT_LOAD_NO_HINTING); !fits) return fits;
        // All layers are drawn into one bitmap, so their places count too.
        const FT_GlyphSlotRec& slot = *face()->glyph;
        const Size reach{std::abs(slot.bitmap_left) + static_cast<int>(slot.bitmap.width),
                         std::abs(slot.bitmap_top) + static_cast<int>(slot.bitmap.rows)};
        if (static_cast<float>(std::max(reach.width, reach.height)) > max_glyph_lines * pixel_height_)
            return too_large();
    }
    // Hinting would move layers apart, and distort a pixel font.
    const FT_Long unhinted = flags | FT_LOAD_NO_HINTING | (layer_count > 0 ? FT_LOAD_COLOR : 0);
    if (Result<void> loaded = load_within_limit(index, unhinted); !loaded || layer_count > 0) return loaded;
    if (face()->glyph->format != FT_GLYPH_FORMAT_OUTLINE || snap_to_pixels(face()->glyph->outline)) return {};
    return load_within_limit(index, flags | FT_LOAD_TARGET_LIGHT);
}

Result<void> OutlineFace::render_glyph(Glyph& glyph, GlyphPages& pages) {
    FT_GlyphSlot slot = face()->glyph;
    const auto scaled = [&](auto pixels) { return std::round(static_cast<float>(pixels) * scale_); };
    glyph.advance = scaled(from_64ths(slot->advance.x));
    const auto size = [&] {
        return Size{std::max(static_cast<int>(scaled(slot->bitmap.width)), 1),
                    std::max(static_cast<int>(scaled(slot->bitmap.rows)), 1)};
    };
    if (Result<void> fits = pages.reserve(size()); !fits) return Error{Code::limit, "is " + fits.error().message};
    if (const FT_Error status = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL); status != 0)
        return font_error("cannot be drawn", status);
    glyph.has_color = slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    Result<Frame> frame = pages.add(resampled(picture_of(library_.get(), slot->bitmap), size()),
                                    {-scaled(slot->bitmap_left), scaled(slot->bitmap_top)});
    if (frame) glyph.frame = *frame;
    return frame.error();
}

Result<void> OutlineFace::make_glyph(unsigned index, char32_t character, GlyphPages& pages) {
    const auto [entry, is_new] = glyphs_.try_emplace(index, Glyph{character});
    if (!is_new) return {};
    Result<void> status = load_glyph(index);
    if (status) status = render_glyph(entry->second, pages);
    if (status) return {};
    const std::string name =
        character != 0 ? "the glyph of character " + std::to_string(character) : "glyph " + std::to_string(index);
    return Error{status.error().code, name + " " + status.error().message};
}

const Glyph& OutlineFace::glyph(unsigned index, char32_t character, GlyphPages& pages) {
    if (const auto known = glyphs_.find(index); known != glyphs_.end()) return known->second;
    static_cast<void>(make_glyph(index, character, pages));
    return glyphs_[index];
}

}  // namespace tierline::detail
