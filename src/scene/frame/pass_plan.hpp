#pragma once

#include <cstddef>

#include "draw/list/list_access.hpp"
#include "scene/fog/shade_holes.hpp"
#include "scene/frame/items.hpp"

namespace tierline::detail {

class SceneStore;

/// Which veils a view draws, and where. A view with only some of the layers may be one pass of several, which together
/// must give the picture of one draw.
class PassPlan {
public:
    PassPlan() = default;
    PassPlan(const View& view, const SceneStore& scene);

    /// Whether the shade lies over all layers.
    [[nodiscard]] bool shades_all() const { return shade_.is_drawn && !shade_.is_named; }
    /// Whether its quads are needed, if only for a rehearsal.
    [[nodiscard]] bool needs_shade() const { return shade_.is_drawn || is_rehearsed(shade_.over); }
    /// Whether a veil comes after a layer, in this pass or in its rehearsal. The top of a scene with no layers is 0.
    [[nodiscard]] bool has(Veil veil, std::size_t over) const;
    /// Whether this layer's silhouettes wait for the light, so that they show in the dark.
    [[nodiscard]] bool defers_silhouettes(std::size_t layer) const { return layer < light_.over; }
    /// Which of `RowTag::cover_and_glow` matter in a layer.
    [[nodiscard]] unsigned heeded_in(Layer layer) const;
    [[nodiscard]] bool takes_lights_from(Layer layer) const;
    /// Silhouettes and glow depend on the layers of earlier passes. Those are listed again, and then taken off the
    /// list.
    [[nodiscard]] bool is_rehearsed(std::size_t layer) const { return layer != 0 && layer <= rehearsed_; }
    /// The view's layers, with those that are rehearsed.
    [[nodiscard]] const LayerSet& layers() const { return layers_; }

    /// If the list holds an earlier pass of the view, takes its last veils back and keeps its holes.
    void continue_in(DrawList& list, ShadeHoles& holes);
    /// Lets a later pass take back the veils over the top layer, which start at this quad.
    void end_in(DrawList& list, std::size_t first_quad, const ShadeHoles& holes) const;

private:
    /// Of the light or the shade.
    struct Place {
        std::size_t over = 0;  ///< A layer's number.
        bool is_named = false, is_drawn = false;
        bool can_be_taken_back = false;  ///< Only the list can tell if another pass follows.
    };
    [[nodiscard]] Place place_over(Layer named) const;

    ListAccess::LastVeils::Of of_;
    LayerSet layers_;
    std::size_t top_ = 0;                                ///< Of the scene's layers.
    std::size_t lowest_ = max_layers + 1, highest_ = 0;  ///< Of those that the view shows.
    std::size_t rehearsed_ = 0;
    Place light_, shade_;
    bool has_silhouettes_ = false;
};

}  // namespace tierline::detail
