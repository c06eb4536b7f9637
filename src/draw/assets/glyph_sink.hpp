#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tierline/font.hpp>

namespace tierline::detail {

/// Fills a layout with the glyphs of one text, and with their colours.
class GlyphSink {
public:
    /// Empties the layout, after it has made room for one glyph a byte.
    GlyphSink(TextLayout& layout, std::string_view text, std::span<const TextColor> colors)
        : layout_(layout), text_(text.data()), colors_(colors.empty() ? 0 : text.size()) {
        for (const auto& [offset, size, color] : colors) {
            const std::span rest = std::span{colors_}.subspan(std::min(offset, text.size()));
            std::ranges::fill(rest.first(std::min(size, rest.size())), color);
        }
        layout.glyphs.reserve(text.size());
        layout.colors.reserve(colors_.size());
        layout.glyphs.clear();
        layout.colors.clear();
        layout.size = {};
    }

    [[nodiscard]] TextLayout& layout() const { return layout_; }
    /// `character` points into the text.
    void add(const Glyph* glyph, Vec2 pen, const char* character) {
        layout_.glyphs.push_back({glyph, pen});
        if (!colors_.empty()) layout_.colors.push_back(colors_[static_cast<std::size_t>(character - text_)]);
    }
    /// Keeps only this many glyphs.
    void truncate(std::size_t count) {
        layout_.glyphs.resize(count);
        if (!colors_.empty()) layout_.colors.resize(count);
    }

private:
    TextLayout& layout_;
    const char* text_;
    std::vector<std::optional<Color>> colors_;  ///< Of each byte, if there are any.
};

}  // namespace tierline::detail
