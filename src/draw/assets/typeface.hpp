#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <tierline/font.hpp>

#include "draw/assets/glyph_sink.hpp"
#include "draw/assets/line_breaks.hpp"

namespace tierline::detail {

/// What a `Font` is made of. This wraps and aligns lines, and sets them one glyph a character; a kind that shapes
/// text overrides that.
class TIERLINE_API Typeface {
public:
    explicit Typeface(FontMetrics metrics) : metrics_(metrics) {}
    Typeface(const Typeface&) = delete;
    Typeface& operator=(const Typeface&) = delete;
    virtual ~Typeface();

    [[nodiscard]] static Font font_of(std::shared_ptr<Typeface> typeface) {
        Font font;
        font.typeface_ = std::move(typeface);
        return font;
    }

    /// Several threads may call it at once, so a kind that keeps state locks it here.
    virtual void lay_out(GlyphSink& placed, std::string_view text, float align, float width);

protected:
    /// Null if it lacks the character.
    [[nodiscard]] virtual const Glyph* own_glyph(char32_t character) = 0;
    [[nodiscard]] virtual float kerning_between(char32_t left, char32_t right) = 0;

    /// The two calls below are about this paragraph, until the next one begins.
    virtual void begin_paragraph(std::string_view paragraph);
    [[nodiscard]] virtual std::vector<TextBreak> find_breaks(std::string_view paragraph);
    /// Appends the glyphs of a part of the paragraph, from x = 0, and returns its width.
    /// `advances` is empty, or has a number for each byte, to which it adds the advance of the character that starts
    /// there; but not that of a tab.
    virtual float set_line(std::string_view line, float baseline, GlyphSink& placed, std::span<float> advances);

    /// Its own glyph, or else the one for what it lacks. Null for a character that shows nothing.
    [[nodiscard]] const Glyph* glyph_for(char32_t character);
    [[nodiscard]] float space_width();
    /// The first tab stop that is at least a space on.
    [[nodiscard]] float after_tab(float pen);

private:
    /// As `set_line`, without the spaces at its end, and with a soft hyphen there shown.
    float set_wrapped_line(std::string_view line, float baseline, GlyphSink& placed);
    /// A place at which a line could end.
    struct Ending {
        std::size_t breaks = 0;  ///< How many the line takes.
        float width = 0;         ///< By the advances that its characters have in the whole paragraph.
    };
    /// Calls `end_line(width)` after it has set each line of a paragraph.
    template <class EndLine>
    void wrap(std::string_view paragraph, float width, GlyphSink& placed, const EndLine& end_line);
    /// Finds all endings of the line from `start` that are about `width` wide or less; and the first in any case.
    void find_endings(std::string_view paragraph, std::size_t start, std::span<const TextBreak> breaks,
                      std::span<const float> advances, float width, std::vector<Ending>& endings);

    FontMetrics metrics_;
};

}  // namespace tierline::detail
