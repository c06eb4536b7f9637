#include <tierline/font.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/utf8.hpp"

namespace tierline {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr float spaces_a_tab = 4;

/// Unicode's space separators, less the one that is drawn as a line.
bool is_space(char32_t c) {
    return c == U' ' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
}

/// Control characters, and the marks that only steer line breaks, joining, direction or the choice of a glyph.
bool is_invisible(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0xAD || c == 0x61C || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

std::pair<char32_t, char32_t> pair_of(const Kerning& kerning) {
    return {kerning.left, kerning.right};
}

}  // namespace

struct Font::Table {
    FontMetrics metrics;
    std::vector<Glyph> glyphs;
    std::vector<Kerning> kerning;

    [[nodiscard]] const Glyph* own_glyph(char32_t character) const {
        const auto found = std::ranges::lower_bound(glyphs, character, {}, &Glyph::character);
        return found != glyphs.end() && found->character == character ? &*found : nullptr;
    }

    /// Null for a character that shows nothing.
    [[nodiscard]] const Glyph* glyph_for(char32_t wanted) const {
        if (const Glyph* own = own_glyph(wanted)) return own;
        if (is_space(wanted) || is_invisible(wanted)) return nullptr;
        const Glyph* replacement = own_glyph(detail::replacement_character);
        return replacement != nullptr ? replacement : own_glyph(U'?');
    }

    [[nodiscard]] float space_width() const {
        const Glyph* space = own_glyph(U' ');
        return space != nullptr && space->advance > 0 ? space->advance : std::ceil(metrics.line_height / 4);
    }

    /// The first tab stop that is at least a space on.
    [[nodiscard]] float after_tab(float pen) const {
        const float space = space_width();
        return space > 0 ? std::ceil((pen + space) / (space * spaces_a_tab)) * (space * spaces_a_tab) : pen;
    }

    [[nodiscard]] float kerning_between(char32_t left, char32_t right) const {
        const auto found = std::ranges::lower_bound(kerning, std::pair{left, right}, {}, pair_of);
        return found != kerning.end() && pair_of(*found) == std::pair{left, right} ? found->advance : 0;
    }

    /// Appends one line's glyphs, and returns its width.
    float set_line(std::string_view line, float baseline, std::vector<PlacedGlyph>& placed) const {
        float pen = 0;
        char32_t previous = 0;
        while (!line.empty()) {
            const char32_t character = detail::take_character(line);
            const Glyph* glyph = character == U'\t' ? nullptr : glyph_for(character);
            if (glyph == nullptr) {
                if (character == U'\t') pen = after_tab(pen);
                if (is_space(character)) pen += space_width();
                previous = 0;
                continue;
            }
            pen += kerning_between(std::exchange(previous, glyph->character), glyph->character);
            placed.push_back({glyph, {pen, baseline}});
            pen += glyph->advance;
        }
        return pen;
    }
};

Font::Font(FontMetrics metrics, std::vector<Glyph> glyphs, std::vector<Kerning> kerning) {
    std::ranges::stable_sort(glyphs, {}, &Glyph::character);
    std::ranges::stable_sort(kerning, {}, pair_of);
    table_ = std::make_shared<const Table>(Table{metrics, std::move(glyphs), std::move(kerning)});
}

TextLayout Font::lay_out(std::string_view text, float align) const {
    TextLayout layout;
    lay_out_into(layout, text, align);
    return layout;
}

void Font::lay_out_into(TextLayout& layout, std::string_view text, float align) const {
    // This is all that can throw, so a failure leaves the layout as it was.
    layout.glyphs.reserve(text.size());
    layout.glyphs.clear();
    layout.size = {};
    if (!table_) return;
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (line.ends_with('\r')) line.remove_suffix(1);

        const std::size_t first = layout.glyphs.size();
        const float width = table_->set_line(line, layout.size.y + table_->metrics.ascent, layout.glyphs);
        for (PlacedGlyph& placed : std::span{layout.glyphs}.subspan(first)) placed.pen.x -= width * align;
        layout.size = {std::max(layout.size.x, width), layout.size.y + table_->metrics.line_height};
    }
    for (PlacedGlyph& placed : layout.glyphs) placed.pen.x += layout.size.x * align;
}

}  // namespace tierline
