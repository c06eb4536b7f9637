#include <tierline/font.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace tierline {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Takes one character off the front of UTF-8 text. The standard library has no decoder that is not deprecated, and
/// this part may use no other.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int bytes = std::countl_one(lead);
    if (bytes == 0) return lead;
    if (bytes == 1 || bytes > 4) return replacement;
    char32_t character = lead & (0x7FU >> static_cast<unsigned>(bytes));
    for (int taken = 1; taken < bytes; ++taken) {
        if (text.empty() || std::countl_one(static_cast<unsigned char>(text.front())) != 1) return replacement;
        character = character << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
        text.remove_prefix(1);
    }
    const char32_t least = bytes == 2 ? 0x80 : char32_t{1} << static_cast<unsigned>(5 * bytes - 4);
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character < least || character > 0x10FFFF || surrogate ? replacement : character;
}

std::pair<char32_t, char32_t> pair_of(const Kerning& kerning) {
    return {kerning.left, kerning.right};
}

}  // namespace

struct Font::Table {
    FontMetrics metrics;
    std::vector<Glyph> glyphs;
    std::vector<Kerning> kerning;

    [[nodiscard]] const Glyph* glyph_for(char32_t wanted) const {
        for (const char32_t character : {wanted, replacement, U'?'}) {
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
            const Glyph* glyph = glyph_for(take_character(line));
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
    if (!table_) return layout;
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
    return layout;
}

}  // namespace tierline
