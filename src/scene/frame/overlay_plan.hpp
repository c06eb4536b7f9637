#pragma once

#include <algorithm>
#include <cstddef>

#include "scene/frame/items.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline::detail {

/// Which overlays a view has, and over which layers they lie.
class OverlayPlan {
public:
    OverlayPlan() = default;
    OverlayPlan(const View& view, const SceneStore& scene)
        : has_shade_(view.fog != nullptr),
          has_light_(std::min({view.ambient.r, view.ambient.g, view.ambient.b}) != 255),
          has_silhouettes_(scene.has_silhouettes() && view.silhouettes > 0),
          shades_all_(has_shade_ && !view.fog_over),
          shade_over_(view.fog_over ? view.fog_over.number : scene.layer_count()),
          light_over_(view.light_over ? view.light_over.number : scene.layer_count()) {}

    [[nodiscard]] bool has_shade() const { return has_shade_; }
    [[nodiscard]] bool has_light() const { return has_light_; }
    [[nodiscard]] bool shades_all() const { return shades_all_; }
    /// Whether an overlay comes after the layer with this number. The top of a scene with no layers is 0.
    [[nodiscard]] bool has(Veil veil, std::size_t over) const {
        if (veil == Veil::shade) return has_shade_ && over == shade_over_;
        if (veil == Veil::light) return has_light_ && over == light_over_;
        return has_silhouettes_ && !defers_silhouettes(over);
    }
    /// Whether this layer's silhouettes wait for the light, so that they show in the dark.
    [[nodiscard]] bool defers_silhouettes(std::size_t layer) const { return has_light_ && layer < light_over_; }
    /// Which of `RowTag::cover_and_glow` matter in a layer.
    [[nodiscard]] unsigned heeded_in(Layer layer) const {
        const unsigned cover = has_silhouettes_ ? RowTag::hides | RowTag::shows_through : 0U;
        return cover | (has_light_ && layer.number <= light_over_ ? unsigned{RowTag::glows} : 0U);
    }

private:
    bool has_shade_ = false, has_light_ = false, has_silhouettes_ = false, shades_all_ = false;
    std::size_t shade_over_ = 0, light_over_ = 0;
};

}  // namespace tierline::detail
