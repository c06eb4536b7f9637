#pragma once

#include <cstddef>
#include <span>

#include "scene/fog/shade_holes.hpp"
#include "scene/frame/stage.hpp"
#include "scene/passes/replay.hpp"
#include "scene/passes/retoucher.hpp"

namespace tierline::detail {

/// Lists the items that have a retouch, a cover or a glow, and has the replay know of every quad of the view.
class PlyWriter {
public:
    PlyWriter(const Stage& stage, ShadeHoles& holes)
        : stage_(stage), holes_(holes), retoucher_(stage.retouches(), stage.maker()), replay_(stage.maker()) {}

    /// Starts a view, once all is staged.
    void begin(ScratchTargets& targets);
    void end() { retoucher_.end(); }
    /// Says which of `RowTag::cover_and_glow` matter in the layer that comes next.
    void heed(unsigned facts) { heeded_ = facts; }

    [[nodiscard]] bool is_needed_for(const Item& item) const {
        return (item.cover_and_glow() & heeded_) != 0 || stage_.retouches().touch(item.slot);
    }
    [[nodiscard]] bool is_needed_for(const LayerItems& items) const;
    /// Writes the first piece, with those after it that must be retouched as one with it, and returns their count.
    /// It adds the spots that showed to `shown`.
    std::size_t write(const LayerItems& items, std::span<const Piece> pieces, std::size_t& shown);
    /// See `ShadeHoles::open`.
    void open_hole(PackedRect pixels);

    /// Records the quads that others have appended to the list since the last call of this or of `skip`.
    void catch_up(Traits::Kind kind = Traits::Kind::plain);
    /// Leaves those quads out of the replay.
    void skip() { seen_ = list().quads().size(); }
    [[nodiscard]] Replay& replay() { return replay_; }

private:
    [[nodiscard]] DrawList& list() const { return stage_.maker().list(); }
    /// Calls `take(ply)` for each, far to near.
    template <class Take>
    void for_each_ply(const LayerItems& items, const Piece& piece, std::size_t& shown, const Take& take) const;
    [[nodiscard]] Traits traits_of(const Item& item, const Ink& ink) const;
    void write_retouched(std::span<Ply> plies);
    void write_as_one(std::span<Ply> plies);
    void put(const Ply& ply);
    /// Records the list's newest quads, which had this tint before any shade. Of those that glow, the list only keeps
    /// what they cover, in black: their colours come after the light.
    void record(const Traits& traits, Color tint);

    const Stage& stage_;
    ShadeHoles& holes_;
    Retoucher retoucher_;
    Replay replay_;
    unsigned heeded_ = 0;
    std::size_t seen_ = 0;  ///< Of the list's quads.
};

}  // namespace tierline::detail
