#include <tierline/font.hpp>

#include <algorithm>
#include <utility>

#include "core/utf8.hpp"

namespace tierline {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::pair<char32_t, char32_t> pair_of(const Kerning& kerning) {
    return {kerning.left, kerning.right};
}

}  // namespace

struct Font::Table {
    FontMetrics metrics;
    std::vector<Glyph> glyphs;
    std::vector<Kerning> kerning;

    [[nodiscard]] const Glyph* glyph_for(char32_t wanted) const {
        for (const char32_t character : {wanted, detail::replacement_character, U'?'}) {
            const auto found = std::ranges::lower_bound(glyphs, character, {}, &Glyph::character);
            if (found != glyphs.end() && found->character == character) return &*found;
        }
        return nullptr;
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
            const Glyph* glyph = glyph_for(detail::take_character(line));
            if (glyph == nullptr) continue;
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
