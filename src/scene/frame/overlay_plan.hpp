#pragma once

#include <algorithm>
#include <cstddef>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// Which overlays a view has, and over which layers they lie.
class OverlayPlan {
public:
    OverlayPlan() = default;
    OverlayPlan(const View& view, std::size_t layers)
        : has_shade_(view.fog != nullptr),
          has_light_(std::min({view.ambient.r, view.ambient.g, view.ambient.b}) != 255),
          has_silhouettes_(view.silhouettes > 0),
          shade_over_(view.fog_over ? view.fog_over.number : layers),
          light_over_(view.light_over ? view.light_over.number : layers) {}

    /// Once all is staged: silhouettes need something that shows through, and something that hides.
    void note_cover(const Stage& stage) {
        bool has_see_through = false;
        for (std::size_t number = 1; number <= stage.world().layer_count(); ++number) {
            const LayerItems& items = stage.items({static_cast<std::uint8_t>(number)});
            has_see_through = has_see_through || items.has(shows_through);
            if (has_silhouettes_ && has_see_through && items.has(hides))
                silhouettes_over_[defers_silhouettes(number) ? light_over_ : number] = true;
        }
    }

    [[nodiscard]] bool has_shade() const { return has_shade_; }
    [[nodiscard]] bool has_light() const { return has_light_; }
    /// Whether an overlay comes after the layer with this number. The top of a scene with no layers is 0.
    [[nodiscard]] bool has(Overlay overlay, std::size_t over) const {
        if (overlay == Overlay::shade) return has_shade_ && over == shade_over_;
        return overlay == Overlay::light ? has_light_ && over == light_over_ : silhouettes_over_[over];
    }
    /// Which of `cover_and_glow` matter in a layer.
    [[nodiscard]] unsigned heeded_in(Layer layer) const {
        const unsigned cover = (silhouettes_over_ >> layer.number).any() ? hides | shows_through : 0U;
        return cover | (has_light_ && layer.number <= light_over_ ? unsigned{glows} : 0U);
    }

private:
    /// Whether this layer's silhouettes wait for the light, so that they show in the dark.
    [[nodiscard]] bool defers_silhouettes(std::size_t layer) const { return has_light_ && layer < light_over_; }

    bool has_shade_ = false, has_light_ = false, has_silhouettes_ = false;
    std::size_t shade_over_ = 0, light_over_ = 0;
    LayerBits silhouettes_over_;
};

}  // namespace tierline::detail
