#include <algorithm>
#include <cmath>

#include <hb-ft.h>
#include <hb-ot.h>
#include <unicode/uchar.h>

#include "core/assert.hpp"
#include "formats/fonts/outline_typeface.hpp"
#include "formats/fonts/paragraph.hpp"

namespace tierline::detail {
namespace {

template <class T>
using HarfBuzzPointer = std::unique_ptr<T, void (*)(T*)>;

/// Stands for a joiner, a mark of direction or the like. No font has this many glyphs.
constexpr hb_codepoint_t invisible_glyph = 0xFFFFFF;

/// HarfBuzz takes quadratic time over the marks on one letter, so more are shaped apart. Unicode's stream-safe text
/// has this limit too (UAX #15).
constexpr std::size_t most_marks = 30;

hb_script_t script_of(char32_t character) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/// These draw nothing, though a font may have glyphs for them and HarfBuzz does not hide them.
bool is_control(char32_t character) {
    return character < U' ' || (character >= 0x7F && character < 0xA0);
}

/// Whether it belongs with the character before it.
bool clings(char32_t character) {
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || (is_invisible(character) && character != U'\t');
}

/// Whether it is to show as a picture and not as text, by Unicode's UTS #51.
bool is_emoji(std::span<const char32_t> cluster) {
    constexpr char32_t as_text = 0xFE0E;
    constexpr char32_t as_picture = 0xFE0F;
    if (cluster.size() > 1 && (cluster[1] == as_text || cluster[1] == as_picture)) return cluster[1] == as_picture;
    return u_hasBinaryProperty(static_cast<UChar32>(cluster[0]), UCHAR_EMOJI_PRESENTATION) != 0;
}

class ShapingTypeface final : public OutlineTypeface {
public:
    ShapingTypeface(Assets& assets, OutlineFaces all, const std::string& language)
        : OutlineTypeface(assets, std::move(all)),
          // With none, HarfBuzz would ask the process's locale.
          language_(hb_language_from_string(language.empty() ? "und" : language.c_str(), -1)),
          paragraph_(language) {
        // Room comes first, since a font has no owner until it is in the list.
        fonts_.reserve(faces().size());
        for (const auto& face : faces()) fonts_.emplace_back(hb_ft_font_create(face->face(), nullptr), hb_font_destroy);
    }

private:
    /// Characters that are shaped together: of one direction, face and script. A tab is alone.
    struct Item {
        std::size_t first = 0, end = 0;
        std::size_t face = 0;
        hb_script_t script = HB_SCRIPT_COMMON;
        bool is_tab = false;
    };

    void begin_paragraph(std::string_view paragraph) override { paragraph_.set(paragraph); }
    std::vector<TextBreak> find_breaks(std::string_view /*paragraph*/) override { return paragraph_.find_breaks(); }

    float set_line(std::string_view line, float baseline, GlyphSink& placed, std::span<float> advances) override {
        if (line.empty()) return 0;
        TIERLINE_ASSERT(advances.empty() || advances.size() == paragraph_.offset_of(paragraph_.characters().size()));
        Vec2 pen{0, baseline};
        for (const Paragraph::Run& run : paragraph_.runs_of(line)) {
            find_items(run);
            if (run.right_to_left) std::ranges::reverse(items_);
            for (const Item& item : items_)
                pen.x = item.is_tab ? after_tab(pen.x) : set_item(item, run, pen, placed, advances);
        }
        return pen.x;
    }

    /// The first that has a letter and all its marks, or else the first that has the letter. For an emoji, faces in
    /// colour come first.
    [[nodiscard]] std::size_t face_for(std::span<const char32_t> cluster) const {
        for (const bool needs_color : {true, false}) {
            if (needs_color && !is_emoji(cluster)) continue;
            for (std::size_t face = 0; face < faces().size(); ++face) {
                const auto has = [&](char32_t character) {
                    return is_invisible(character) || faces()[face]->index_of(character) != 0;
                };
                if ((!needs_color || FT_HAS_COLOR(faces()[face]->face())) && std::ranges::all_of(cluster, has))
                    return face;
            }
        }
        return face_with(cluster[0]) % faces().size();
    }

    void find_items(const Paragraph::Run& run) {
        const std::span<const char32_t> text = paragraph_.characters();
        items_.clear();
        for (std::size_t first = run.first, end = first; first < run.end; first = end) {
            const bool is_tab = text[end++] == U'\t';
            while (!is_tab && end < run.end && end - first <= most_marks && clings(text[end])) ++end;
            const bool goes_on_piling = first != run.first && clings(text[first]);
            const Item next{first, end, face_for(text.subspan(first, end - first)), script_of(text[first]), is_tab};
            Item* last = items_.empty() || is_tab || goes_on_piling ? nullptr : &items_.back();
            if (last == nullptr || last->is_tab || last->face != next.face ||
                (last->script != next.script && last->script != HB_SCRIPT_COMMON && next.script != HB_SCRIPT_COMMON)) {
                items_.push_back(next);
                continue;
            }
            last->end = end;
            if (last->script == HB_SCRIPT_COMMON) last->script = next.script;
        }
    }

    /// The rest of `text` is context: letters join across a change of face.
    void fill_buffer(std::span<const char32_t> text, std::size_t first, std::size_t count) {
        hb_buffer_clear_contents(buffer_.get());
        // To remove them instead would give the next letter the cluster of the joiner or mark before it.
        hb_buffer_set_invisible_glyph(buffer_.get(), invisible_glyph);
        hb_buffer_set_cluster_level(buffer_.get(), HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
        hb_buffer_set_language(buffer_.get(), language_);
        hb_buffer_add_codepoints(buffer_.get(), reinterpret_cast<const hb_codepoint_t*>(text.data()),
                                 static_cast<int>(text.size()), static_cast<unsigned>(first), static_cast<int>(count));
    }

    /// Returns where the pen then is.
    float set_item(const Item& item, const Paragraph::Run& run, Vec2 pen, GlyphSink& placed,
                   std::span<float> advances) {
        const std::span<const char32_t> text = paragraph_.characters().subspan(run.first, run.end - run.first);
        fill_buffer(text, item.first - run.first, item.end - item.first);
        hb_buffer_set_direction(buffer_.get(), run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer_.get(), item.script);
        hb_shape(fonts_[item.face].get(), buffer_.get(), nullptr, 0);
        unsigned count = 0;
        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
        const auto pixels = [scale = faces()[item.face]->scale()](hb_position_t units) {
            return from_64ths(units) * scale;
        };
        for (unsigned index = 0; index < count; ++index) {
            const char32_t character = text[glyphs[index].cluster];
            if (glyphs[index].codepoint == invisible_glyph || is_control(character)) continue;
            const float before = pen.x;
            const char* address = paragraph_.address_of(run.first + glyphs[index].cluster);
            if (glyphs[index].codepoint != 0) {
                const Glyph& glyph = glyph_at(item.face, glyphs[index].codepoint, character);
                const hb_glyph_position_t& place = places[index];
                // Whole pixels keep text sharp under every filter, and a glyph's own advance is hinted to them.
                placed.add(&glyph,
                           {std::round(pen.x + pixels(place.x_offset)), pen.y - std::round(pixels(place.y_offset))},
                           address);
                const hb_position_t usual =
                    hb_font_get_glyph_h_advance(fonts_[item.face].get(), glyphs[index].codepoint);
                if (place.x_advance != 0) pen.x += glyph.advance + pixels(place.x_advance - usual);
            } else if (const Glyph* stand_in = glyph_for(character)) {
                placed.add(stand_in, pen, address);
                pen.x += stand_in->advance;
            } else if (is_space(character)) {
                pen.x += space_width();
            }
            if (!advances.empty()) advances[paragraph_.offset_of(run.first + glyphs[index].cluster)] += pen.x - before;
        }
        return std::round(pen.x);
    }

    std::vector<unsigned> glyphs_made_of(std::size_t face, const std::vector<char32_t>& characters) override {
        std::set<hb_script_t> scripts;
        for (const char32_t character : characters) scripts.insert(script_of(character));
        const HarfBuzzPointer<hb_set_t> closure{hb_set_create(), hb_set_destroy};
        for (const hb_script_t script : scripts) {
            fill_buffer(characters, 0, characters.size());
            hb_buffer_set_script(buffer_.get(), script);
            hb_buffer_guess_segment_properties(buffer_.get());
            hb_ot_shape_glyphs_closure(fonts_[face].get(), buffer_.get(), nullptr, 0, closure.get());
        }
        std::vector<unsigned> indices;
        for (hb_codepoint_t index = 0; hb_set_next(closure.get(), &index) != 0;) indices.push_back(index);
        return indices;
    }

    hb_language_t language_;
    Paragraph paragraph_;
    std::vector<HarfBuzzPointer<hb_font_t>> fonts_;
    HarfBuzzPointer<hb_buffer_t> buffer_{hb_buffer_create(), hb_buffer_destroy};
    std::vector<Item> items_;
};

}  // namespace

std::shared_ptr<OutlineTypeface> make_shaping_typeface(Assets& assets, OutlineFaces faces,
                                                       const std::string& language) {
    return std::make_shared<ShapingTypeface>(assets, std::move(faces), language);
}

}  // namespace tierline::detail
