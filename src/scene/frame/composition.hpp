#pragma once

#include <span>
#include <vector>

#include "scene/fog/hill_shade.hpp"
#include "scene/frame/box_layer_order.hpp"
#include "scene/frame/culler.hpp"
#include "scene/frame/key_order.hpp"
#include "scene/frame/list_writer.hpp"
#include "scene/frame/overlay_plan.hpp"
#include "scene/store/rewinder.hpp"

namespace tierline::detail {

/// A view with all its quads made, and its pieces far to near. Valid while the scene and the view stay as they are.
class Composition {
public:
    explicit Composition(SceneStore& scene) : scene_(scene), stage_(scene, maker_) {}

    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] const Viewing& viewing() const { return maker_.viewing(); }
    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// A veil has one with no slot.
    [[nodiscard]] Item item(const Piece& piece) const {
        return piece.layer ? stage_.items(piece.layer).items()[piece.index] : Item{};
    }
    /// Of the veils, only the shade is staged.
    [[nodiscard]] Staged run(const Piece& piece) const {
        if (piece.layer) return stage_.items(piece.layer).inks()[piece.index].staged;
        return piece.veil() == Veil::shade ? shade_ : Staged{};
    }
    /// Null unless it is in a box layer.
    [[nodiscard]] const Box* box(const Piece& piece) const {
        const bool boxed = piece.layer && scene_.sort_of(piece.layer) == Sort::by_box;
        return boxed ? &stage_.items(piece.layer).bulks()[piece.index].box : nullptr;
    }

    /// Calls `visit(veil)` for those that come after the layer with this number and have something to show.
    template <class Visit>
    void for_each_veil(std::size_t over, const Visit& visit) const {
        if (plan_.has(Veil::light, over)) visit(Veil::light);
        if (plan_.has(Veil::silhouettes, over) && has_hiders_for(over)) visit(Veil::silhouettes);
        if (plan_.has(Veil::shade, over) && !shade_.empty()) visit(Veil::shade);
    }

private:
    [[nodiscard]] bool has_hiders_for(std::size_t over) const {
        for (std::size_t layer = over; layer != 0 && (layer == over || plan_.defers_silhouettes(layer)); --layer) {
            if ((stage_.items({static_cast<std::uint8_t>(layer)}).cover_and_glow() & RowTag::hides) != 0) return true;
        }
        return false;
    }

    friend class Composer;
    friend class ViewWriter;

    SceneStore& scene_;
    View view_;
    QuadMaker maker_;
    Stage stage_;
    Staged shade_{};
    OverlayPlan plan_;
    ShadeMap shade_map_;
    HillShade hill_shade_;
    ShadeHoles shade_holes_;
    ScratchTargets targets_;
    PlyWriter plies_{stage_, shade_holes_};
    std::vector<Piece> pieces_;
    Rewinder rewinder_{scene_};
    Culler culler_{scene_, stage_};
    KeyOrder key_order_{scene_.slots()};
    BoxLayerOrder box_order_;
};

}  // namespace tierline::detail
