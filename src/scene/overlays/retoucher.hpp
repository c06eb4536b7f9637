#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/overlays/effect_quad.hpp"
#include "scene/overlays/offscreen_tiles.hpp"
#include "scene/overlays/retouch_notes.hpp"

namespace tierline::detail {

/// Gives the quads of one object, or of a slice of it, their flash, outline and fading.
class Retoucher {
public:
    Retoucher(const RetouchNotes& retouches, QuadMaker& maker) : retouches_(retouches), maker_(maker) {}

    /// Starts a view, once all its retouches are known.
    void begin(ScratchTargets& targets, float zoom);
    void end() {
        tiles_.end();
        outline_tiles_.end();
    }
    /// Whether the view had too many pages for some merge.
    [[nodiscard]] bool ran_out() const { return ran_out_; }

    void begin_object();
    /// Says whose quads come next.
    void begin_member(std::uint32_t slot);
    void add(EffectQuad effect);
    /// The object's quads with their outlines, far to near. They are valid until the next object begins.
    [[nodiscard]] std::span<EffectQuad> end_object();

    /// What a quad's `fade` multiplies it by.
    [[nodiscard]] Color fade_of(const EffectQuad& effect) const { return white.faded(retouches_[effect.fade].opacity); }
    /// Which quads keep their colours in a merge. The others only cover: in black or, among the `stains`, by erasing.
    /// The stains are the multiplied quads, for what lies behind the family.
    enum class Colors : std::uint8_t { all, lit, glowing, stains };
    /// Whether `merge` can take these. It cannot if the view would have too many pages.
    [[nodiscard]] bool can_merge(std::span<const EffectQuad> effects);
    /// Draws quads as one picture, and gives the quads that show it with a tint. Those are valid until the next call.
    [[nodiscard]] std::span<const Quad> merge(std::span<const EffectQuad> effects, Color tint, Colors colors) {
        return merge(tiles_, effects, tint, colors);
    }

private:
    /// About 8 million pixels.
    static constexpr std::size_t most_pages = 64;

    /// The quads that one note outlines.
    struct Outlined {
        std::uint32_t note = 0;
        std::size_t first = 0, end = 0;
    };
    struct Member {
        const RetouchNotes::Note* flash = nullptr;
        std::uint32_t fade = no_index;
        Color tint = white;  ///< The opacities inside its `fade`.
    };

    [[nodiscard]] PackedRect bounds_of_all(std::span<const EffectQuad> effects) const;
    [[nodiscard]] std::uint32_t fade_on(std::uint32_t slot) const;
    [[nodiscard]] std::span<const Quad> merge(OffscreenTiles& tiles, std::span<const EffectQuad> effects, Color tint,
                                              Colors colors);
    void gather_row(std::span<const EffectQuad> effects, PackedRect row, Colors colors);
    void note_outlined(std::uint32_t note);
    void add_outline(const Outlined& outlined);
    /// It clears `is_opaque` if the art is not.
    [[nodiscard]] Quad ring_of(const Quad& body, float width, bool& is_opaque) const;

    const RetouchNotes& retouches_;
    QuadMaker& maker_;
    float zoom_ = 1;
    OffscreenTiles tiles_, outline_tiles_;  ///< The first may show the second.
    bool ran_out_ = false;
    Member member_;
    std::vector<std::uint32_t> member_outlines_;
    std::vector<Outlined> outlined_;
    std::vector<std::uint32_t> outlined_by_note_;  ///< An index, which is stale unless that entry names the note.
    std::vector<EffectQuad> effects_, rings_, retouched_;
    std::vector<Quad> merged_, in_row_;
};

}  // namespace tierline::detail
