#pragma once

#include <cstddef>
#include <span>

#include "draw/list/list_access.hpp"
#include "scene/frame/stage.hpp"
#include "scene/overlays/replay.hpp"
#include "scene/overlays/retoucher.hpp"
#include "scene/overlays/shade_holes.hpp"

namespace tierline::detail {

/// Lists a view's overlays; and, quad by quad, the items that are cut, retouched or read by an overlay.
class OverlayWriter {
public:
    explicit OverlayWriter(Stage& stage)
        : stage_(stage), retoucher_(stage.retouches(), stage.maker()), replay_(stage.maker()) {}

    /// Starts a view, once all is staged. The shade and its quads must last until `end`.
    void begin(const ShadeMap& shade, std::span<const Quad> shade_quads);
    void end();
    /// `heeded` says which of `cover_and_glow` matter in the layer.
    void begin_layer(const LayerItems& items, unsigned heeded);

    /// An item with any of these flags must come here.
    [[nodiscard]] unsigned needed_flags() const { return heeded_ | over_shade; }
    /// Whether every item must, from now on.
    [[nodiscard]] bool needs_all() const { return replay_.is_recording() || !holes_.empty(); }
    /// With `goes_on`, the next call is for more of the same object, between the same columns.
    void write(const LayerItems& items, const Slice& slice, bool goes_on);
    void write(Overlay overlay);

private:
    [[nodiscard]] DrawList& list() const { return stage_.maker().list(); }
    [[nodiscard]] std::vector<Quad>& quads() const { return ListAccess::quads(list()); }
    /// Calls `take(effect)` for each, far to near.
    template <class Take>
    void for_each_quad(const Item& item, const Entry& entry, const Slice& slice, const Take& take) const;
    [[nodiscard]] QuadTraits traits_of(const Item& item, const Entry& entry) const;
    void end_object();
    /// If it is raised. See `ShadeHoles::open`.
    void open_hole(const EffectQuad& effect);
    void write_as_one(std::span<EffectQuad> effects);
    void put(const EffectQuad& effect);
    /// Calls `put(quad, traits)` for the quads that show this one, with the shade that it gets in holes.
    template <class Put>
    void shade_in_holes(const Quad& quad, const QuadTraits& traits, float height, const Put& put);
    /// Records a quad and lists it. Of one that glows, the list only keeps what it covers, in black: its colours come
    /// after the light.
    void put(const Quad& quad, const QuadTraits& traits);

    Stage& stage_;
    ScratchTargets targets_;
    ShadeHoles holes_;
    Retoucher retoucher_;
    Replay replay_;
    std::vector<Quad> shade_quads_;
    unsigned heeded_ = 0;
    bool has_open_object_ = false;  ///< In the retoucher.
};

}  // namespace tierline::detail
