#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <tierline/image.hpp>

namespace tierline {

/// One character's picture, in white so that it can be tinted.
struct Glyph {
    char32_t character = 0;
    Frame frame{};      ///< Its pivot is the pen's place on the baseline.
    float advance = 0;  ///< How far the pen then moves.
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

/// Text, laid out.
struct TextLayout {
    std::vector<PlacedGlyph> glyphs;
    Vec2 size;
};

/// A table of glyphs at one size. It never changes, and copies share it.
class Font {
public:
    /// Has no glyphs.
    Font() = default;
    /// The glyphs and pairs may come in any order.
    Font(FontMetrics metrics, std::vector<Glyph> glyphs, std::vector<Kerning> kerning = {});

    /// Sets UTF-8 text left to right, one glyph a character, with a new line at each '\n' and a tab stop every four
    /// spaces. A character that the font lacks, or a byte that is not UTF-8, shows as U+FFFD, or else as '?'; but a
    /// space that it lacks is left blank, and a control character or a zero-width one is skipped.
    /// `align` places the shorter lines: 0 left, 0.5 centred, 1 right.
    [[nodiscard]] TextLayout lay_out(std::string_view text, float align = 0) const;
    /// The same, in place of what `layout` holds and in its memory.
    void lay_out_into(TextLayout& layout, std::string_view text, float align = 0) const;

private:
    struct Table;
    std::shared_ptr<const Table> table_;
};

}  // namespace tierline
