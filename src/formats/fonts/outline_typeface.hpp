#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "draw/assets/typeface.hpp"
#include "formats/fonts/outline_face.hpp"

namespace tierline::detail {

/// A font and then its fallbacks.
using OutlineFaces = std::vector<std::unique_ptr<OutlineFace>>;

/// Makes each glyph when it is first needed. By itself it does not shape, and knows only the old table of kerning.
class OutlineTypeface : public Typeface {
public:
    OutlineTypeface(Assets& assets, OutlineFaces faces);

    /// Makes the glyphs that text of these characters needs. An error is of the face that `failed` then counts.
    Result<void> prepare(const std::set<char32_t>& characters, std::size_t& failed);
    void lay_out(GlyphSink& placed, std::string_view text, float align, float width) override;

protected:
    const Glyph* own_glyph(char32_t character) override;
    float kerning_between(char32_t left, char32_t right) override;
    /// The other glyphs that shaping can make of these characters.
    [[nodiscard]] virtual std::vector<unsigned> glyphs_made_of(std::size_t face,
                                                               const std::vector<char32_t>& characters);

    [[nodiscard]] const OutlineFaces& faces() const { return faces_; }
    /// The first that has the character, or else the count of faces.
    [[nodiscard]] std::size_t face_with(char32_t character) const;
    [[nodiscard]] const Glyph& glyph_at(std::size_t face, unsigned index, char32_t character) {
        return faces_[face]->glyph(index, character, pages_);
    }

private:
    OutlineFaces faces_;
    GlyphPages pages_;
    std::mutex mutex_;
};

[[nodiscard]] std::shared_ptr<OutlineTypeface> make_shaping_typeface(Assets& assets, OutlineFaces faces,
                                                                     const std::string& language);

}  // namespace tierline::detail
