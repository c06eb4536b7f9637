#include "draw/assets/typeface.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/utf8.hpp"

namespace tierline::detail {
namespace {

constexpr std::string_view soft_hyphen = "\xC2\xAD";

/// Takes the text up to the next mandatory break of Unicode's UAX #14, and that break, off the front of `text`.
std::string_view take_paragraph(std::string_view& text) {
    const std::string_view all = text;
    while (!text.empty()) {
        const std::size_t size = all.size() - text.size();
        const char32_t c = take_character(text);
        if (c == U'\r' && text.starts_with('\n')) text.remove_prefix(1);
        if ((c >= U'\n' && c <= U'\r') || c == 0x85 || c == 0x2028 || c == 0x2029) return all.substr(0, size);
    }
    return all;
}

}  // namespace

Typeface::~Typeface() = default;

template <class EndLine>
void Typeface::wrap(std::string_view paragraph, float width, GlyphSink& placed, const EndLine& end_line) {
    const TextLayout& layout = placed.layout();
    std::vector<TextBreak> all = find_breaks(paragraph);
    // An indent is no line of its own.
    if (const std::size_t indent = paragraph.find_first_not_of(" \t"); indent != std::string_view::npos)
        std::erase_if(all, [&](const TextBreak& end) { return end.offset <= indent; });
    std::vector<float> advances(paragraph.size());
    std::size_t size = layout.glyphs.size();
    set_line(paragraph, 0, placed, advances);

    std::vector<Ending> endings;
    std::size_t start = 0;
    for (std::span<const TextBreak> breaks = all; !breaks.empty(); size = layout.glyphs.size()) {
        find_endings(paragraph, start, breaks, advances, width, endings);
        float own = 0;
        std::size_t taken = 0;
        // Those widths only tell which endings to try. The line that is set decides.
        const auto fits = [&](const Ending& ending) {
            placed.truncate(size);
            taken = ending.breaks;
            own = set_wrapped_line(paragraph.substr(start, breaks[taken - 1].offset - start),
                                   layout.size.y + metrics_.ascent, placed);
            return own <= width;
        };
        const auto any_fits = [&](bool between_words) {
            float too_wide = HUGE_VALF;
            for (const Ending& ending : endings | std::views::reverse) {
                if (ending.width >= too_wide || (between_words && !breaks[ending.breaks - 1].ends_word)) continue;
                if (fits(ending)) return true;
                too_wide = ending.width;
            }
            return false;
        };
        if (!any_fits(true) && !any_fits(false) && taken == 0) fits(endings[0]);
        end_line(own);
        start = breaks[taken - 1].offset;
        breaks = breaks.subspan(taken);
    }
}

void Typeface::lay_out(GlyphSink& placed, std::string_view text, float align, float width) {
    TextLayout& layout = placed.layout();
    const bool wraps = width > 0 && std::isfinite(width);
    std::size_t first = 0;
    const auto end_line = [&](float own) {
        // Lines move by whole units, so that each is as sharp as the first.
        for (PlacedGlyph& glyph : std::span{layout.glyphs}.subspan(first)) glyph.pen.x -= std::round(own * align);
        layout.size = {std::max(layout.size.x, own), layout.size.y + metrics_.line_height};
        first = layout.glyphs.size();
    };

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
        std::string_view paragraph = take_paragraph(text);
        while (paragraph.ends_with(soft_hyphen)) paragraph.remove_suffix(soft_hyphen.size());
        begin_paragraph(paragraph);
        if (wraps && !paragraph.empty()) {
            wrap(paragraph, width, placed, end_line);
        } else {
            end_line(set_line(paragraph, layout.size.y + metrics_.ascent, placed, {}));
        }
    }
    if (wraps && align != 0) layout.size.x = std::max(layout.size.x, width);
    for (PlacedGlyph& glyph : layout.glyphs) glyph.pen.x += std::round(layout.size.x * align);
}

void Typeface::find_endings(std::string_view paragraph, std::size_t start, std::span<const TextBreak> breaks,
                            std::span<const float> advances, float width, std::vector<Ending>& endings) {
    // A line's ends lose their kerning and joining, which can make it this much narrower.
    const float most = width + metrics_.line_height / 4;
    endings.clear();
    float pen = 0;
    float inked = 0;
    for (const TextBreak& end : breaks) {
        const std::string_view cluster = paragraph.substr(start, end.offset - start);
        std::string_view rest = cluster;
        const char32_t character = take_character(rest);
        if (character == U'\t') pen = after_tab(pen);
        for (; start < end.offset; ++start) pen += advances[start];
        if (character != U'\t' && !is_space(character)) inked = pen;
        if (inked > most && !endings.empty()) return;
        const Glyph* hyphen = cluster.ends_with(soft_hyphen) ? own_glyph(U'-') : nullptr;
        endings.push_back({endings.size() + 1, inked + (hyphen != nullptr ? hyphen->advance : 0)});
    }
}

float Typeface::set_wrapped_line(std::string_view line, float baseline, GlyphSink& placed) {
    std::size_t inked = 0;
    for (std::string_view rest = line; !rest.empty();) {
        const char32_t character = take_character(rest);
        if (!is_space(character) && character != U'\t') inked = line.size() - rest.size();
    }
    const float pen = set_line(line.substr(0, inked), baseline, placed, {});
    const Glyph* hyphen = line.ends_with(soft_hyphen) ? own_glyph(U'-') : nullptr;
    if (hyphen == nullptr) return pen;
    placed.add(hyphen, {pen, baseline}, &line.back());
    return pen + hyphen->advance;
}

void Typeface::begin_paragraph(std::string_view /*paragraph*/) {}

std::vector<TextBreak> Typeface::find_breaks(std::string_view paragraph) {
    return find_simple_breaks(paragraph);
}

float Typeface::set_line(std::string_view line, float baseline, GlyphSink& placed, std::span<float> advances) {
    float pen = 0;
    char32_t previous = 0;
    for (std::string_view rest = line; !rest.empty();) {
        const std::size_t offset = line.size() - rest.size();
        const float before = pen;
        const char32_t character = take_character(rest);
        if (const Glyph* glyph = character == U'\t' || character == 0xAD ? nullptr : glyph_for(character)) {
            pen += kerning_between(std::exchange(previous, glyph->character), glyph->character);
            placed.add(glyph, {pen, baseline}, &line[offset]);
            pen += glyph->advance;
        } else {
            if (is_space(character)) pen += space_width();
            previous = 0;
        }
        if (!advances.empty()) advances[offset] += pen - before;
        if (character == U'\t') pen = after_tab(pen);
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
