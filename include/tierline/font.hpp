#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/image.hpp>

namespace tierline {

namespace detail {
class Typeface;
}

/// One character's picture, in white so that it can be tinted.
struct Glyph {
    char32_t character = 0;  ///< Zero for some glyphs that only shaping gives, such as a ligature.
    Frame frame{};           ///< Its pivot is the pen's place on the baseline.
    float advance = 0;       ///< How far the pen then moves.
    bool has_color = false;  ///< It is a colour picture, such as an emoji, and the text's colour does not tint it.
};

/// A change to the advance between two characters.
struct Kerning {
    char32_t left = 0, right = 0;
    float advance = 0;
};

struct FontMetrics {
    float ascent = 0;       ///< From a line's top to its baseline.
    float line_height = 0;  ///< From one baseline to the next.
};

struct PlacedGlyph {
    const Glyph* glyph = nullptr;  ///< Valid while the font lives.
    Vec2 pen{};                    ///< From the text's top-left corner.
};

/// A colour for some bytes of a text. It is apart from the text, so a player's words can never change a colour.
struct TextColor {
    std::size_t offset = 0, size = 0;
    Color color = white;

    friend bool operator==(const TextColor&, const TextColor&) = default;
};

/// Text, laid out.
struct TextLayout {
    std::vector<PlacedGlyph> glyphs;
    /// As wide as the longest line; but text that is centred or right-aligned in a width is at least that wide.
    Vec2 size;
    /// Empty, or for each glyph its colour if it has one of its own.
    std::vector<std::optional<Color>> colors{};
};

/// Glyphs at one size. Copies share them.
class TIERLINE_API Font {
public:
    /// Has no glyphs.
    Font() = default;
    /// A table, which sets text left to right, one glyph a character. The glyphs and pairs may come in any order.
    Font(FontMetrics metrics, std::vector<Glyph> glyphs, std::vector<Kerning> kerning = {});

    /// Sets UTF-8 text, with a new line at each of Unicode's line ends and a tab stop every four spaces. A character
    /// that the font lacks, or a byte that is not UTF-8, shows as U+FFFD, or else as '?'; but a space that it lacks is
    /// left blank, and a control character or a zero-width one is skipped.
    ///
    /// With a `width` above zero, lines wrap to it: between words, or else inside a word that is too long.
    /// `align` places the lines in that width, or else in the longest line's: 0 left, 0.5 centred, 1 right.
    /// A glyph takes the last of `colors` that holds its first byte.
    /// Cost: O(text); about three times as much if it wraps.
    [[nodiscard]] TextLayout lay_out(std::string_view text, float align = 0, float width = 0,
                                     const std::vector<TextColor>& colors = {}) const;
    /// The same, in place of what `layout` holds and in its memory.
    void lay_out_into(TextLayout& layout, std::string_view text, float align = 0, float width = 0,
                      const std::vector<TextColor>& colors = {}) const;

private:
    friend class detail::Typeface;
    std::shared_ptr<detail::Typeface> typeface_;
};

}  // namespace tierline
