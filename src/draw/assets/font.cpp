#include <tierline/font.hpp>

#include <algorithm>
#include <utility>

#include "draw/assets/typeface.hpp"

namespace tierline {
namespace {

std::pair<char32_t, char32_t> pair_of(const Kerning& kerning) {
    return {kerning.left, kerning.right};
}

class GlyphTable final : public detail::Typeface {
public:
    GlyphTable(FontMetrics metrics, std::vector<Glyph> glyphs, std::vector<Kerning> kerning)
        : Typeface(metrics), glyphs_(std::move(glyphs)), kerning_(std::move(kerning)) {
        std::ranges::stable_sort(glyphs_, {}, &Glyph::character);
        std::ranges::stable_sort(kerning_, {}, pair_of);
    }

private:
    const Glyph* own_glyph(char32_t character) override {
        const auto found = std::ranges::lower_bound(glyphs_, character, {}, &Glyph::character);
        return found != glyphs_.end() && found->character == character ? &*found : nullptr;
    }
    float kerning_between(char32_t left, char32_t right) override {
        const auto found = std::ranges::lower_bound(kerning_, std::pair{left, right}, {}, pair_of);
        return found != kerning_.end() && pair_of(*found) == std::pair{left, right} ? found->advance : 0;
    }

    std::vector<Glyph> glyphs_;
    std::vector<Kerning> kerning_;
};

}  // namespace

Font::Font(FontMetrics metrics, std::vector<Glyph> glyphs, std::vector<Kerning> kerning)
    : typeface_(std::make_shared<GlyphTable>(metrics, std::move(glyphs), std::move(kerning))) {}

TextLayout Font::lay_out(std::string_view text, float align, float width, const std::vector<TextColor>& colors) const {
    TextLayout layout;
    lay_out_into(layout, text, align, width, colors);
    return layout;
}

void Font::lay_out_into(TextLayout& layout, std::string_view text, float align, float width,
                        const std::vector<TextColor>& colors) const {
    // For a table that does not wrap, this is all that can throw, so a failure leaves the layout as it was.
    detail::GlyphSink sink{layout, text, colors};
    if (typeface_) typeface_->lay_out(sink, text, align, width);
}

}  // namespace tierline
