#include "draw/assets/typeface.hpp"

#include <algorithm>
#include <cmath>

#include "core/utf8.hpp"

namespace tierline::detail {
namespace {

constexpr std::string_view soft_hyphen = "\xC2\xAD";

}  // namespace

Typeface::~Typeface() = default;

void Typeface::lay_out(TextLayout& layout, std::string_view text, float align, float width) {
    const bool wraps = width > 0 && std::isfinite(width);
    const auto add_line = [&](std::string_view line) {
        const std::size_t first = layout.glyphs.size();
        const float baseline = layout.size.y + metrics_.ascent;
        const float own =
            wraps ? set_wrapped_line(line, baseline, layout.glyphs) : set_line(line, baseline, layout.glyphs);
        // Lines move by whole units, so that each is as sharp as the first.
        for (PlacedGlyph& placed : std::span{layout.glyphs}.subspan(first)) placed.pen.x -= std::round(own * align);
        layout.size = {std::max(layout.size.x, own), layout.size.y + metrics_.line_height};
    };

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
        std::string_view paragraph = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), paragraph.size() + 1));
        if (paragraph.ends_with('\r')) paragraph.remove_suffix(1);
        while (paragraph.ends_with(soft_hyphen)) paragraph.remove_suffix(soft_hyphen.size());
        begin_paragraph(paragraph);
        if (!wraps || paragraph.empty()) {
            add_line(paragraph);
            continue;
        }
        std::vector<TextBreak> breaks = find_breaks(paragraph);
        // An indent is no line of its own.
        if (const std::size_t indent = paragraph.find_first_not_of(" \t"); indent != std::string_view::npos)
            std::erase_if(breaks, [&](const TextBreak& end) { return end.offset <= indent; });
        for (std::size_t start = 0, used = 0; used < breaks.size(); start = breaks[used - 1].offset) {
            used += fit_line(paragraph, start, std::span{breaks}.subspan(used), width, layout.glyphs);
            add_line(paragraph.substr(start, breaks[used - 1].offset - start));
        }
    }
    if (wraps && align != 0) layout.size.x = std::max(layout.size.x, width);
    for (PlacedGlyph& placed : layout.glyphs) placed.pen.x += std::round(layout.size.x * align);
}

std::size_t Typeface::fit_line(std::string_view paragraph, std::size_t start, std::span<const TextBreak> breaks,
                               float width, std::vector<PlacedGlyph>& placed) {
    // Kerning and joining change at a line's end, so each try is set whole.
    const auto fits = [&, size = placed.size()](const TextBreak& end) {
        const float own = set_wrapped_line(paragraph.substr(start, end.offset - start), 0, placed);
        placed.resize(size);
        return own <= width;
    };
    std::size_t sure = 0;
    std::size_t tried = std::min<std::size_t>(32, breaks.size());
    while (sure < tried && fits(breaks[tried - 1])) sure = std::exchange(tried, std::min(tried * 2, breaks.size()));
    const std::span<const TextBreak> unsure = breaks.subspan(sure, tried - sure);
    const std::size_t fitting =
        sure + static_cast<std::size_t>(std::ranges::partition_point(unsure, fits) - unsure.begin());

    std::size_t count = fitting;
    while (count > 0 && (!breaks[count - 1].ends_word || (count < fitting && !fits(breaks[count - 1])))) --count;
    return count > 0 ? count : std::max<std::size_t>(fitting, 1);
}

float Typeface::set_wrapped_line(std::string_view line, float baseline, std::vector<PlacedGlyph>& placed) {
    std::size_t inked = 0;
    for (std::string_view rest = line; !rest.empty();) {
        const char32_t character = take_character(rest);
        if (!is_space(character) && character != U'\t') inked = line.size() - rest.size();
    }
    const float pen = set_line(line.substr(0, inked), baseline, placed);
    const Glyph* hyphen = line.ends_with(soft_hyphen) ? own_glyph(U'-') : nullptr;
    if (hyphen == nullptr) return pen;
    placed.push_back({hyphen, {pen, baseline}});
    return pen + hyphen->advance;
}

void Typeface::begin_paragraph(std::string_view /*paragraph*/) {}

std::vector<TextBreak> Typeface::find_breaks(std::string_view paragraph) {
    return find_simple_breaks(paragraph);
}

float Typeface::set_line(std::string_view line, float baseline, std::vector<PlacedGlyph>& placed) {
    float pen = 0;
    char32_t previous = 0;
    while (!line.empty()) {
        const char32_t character = take_character(line);
        const Glyph* glyph = character == U'\t' || character == 0xAD ? nullptr : glyph_for(character);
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

const Glyph* Typeface::glyph_for(char32_t character) {
    if (const Glyph* own = own_glyph(character)) return own;
    if (is_space(character) || is_invisible(character)) return nullptr;
    const Glyph* replacement = own_glyph(replacement_character);
    return replacement != nullptr ? replacement : own_glyph(U'?');
}

float Typeface::space_width() {
    const Glyph* space = own_glyph(U' ');
    return space != nullptr && space->advance > 0 ? space->advance : std::ceil(metrics_.line_height / 4);
}

float Typeface::after_tab(float pen) {
    constexpr float spaces_a_tab = 4;
    const float space = space_width();
    return space > 0 ? std::ceil((pen + space) / (space * spaces_a_tab)) * (space * spaces_a_tab) : pen;
}

}  // namespace tierline::detail
