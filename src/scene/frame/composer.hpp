#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/ebb.hpp"
#include "scene/fog/shade_plan.hpp"
#include "scene/frame/box_layer_order.hpp"
#include "scene/frame/culler.hpp"
#include "scene/frame/key_order.hpp"
#include "scene/frame/list_writer.hpp"
#include "scene/store/rewinder.hpp"

namespace tierline::detail {

/// A view with all its quads made, and its pieces far to near. Valid while the scene and the view stay as they are.
class Composition {
public:
    explicit Composition(SceneStore& scene) : scene_(scene), stage_(scene, maker_) {}

    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] const Viewing& viewing() const { return maker_.viewing(); }
    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// The fog's shade has one with no slot.
    [[nodiscard]] Item item(const Piece& piece) const {
        return piece.layer ? stage_.items(piece.layer).items()[piece.index] : Item{};
    }
    [[nodiscard]] const Staged& run(const Piece& piece) const {
        return piece.layer ? stage_.items(piece.layer).inks()[piece.index].staged : shade_;
    }
    /// Null unless it is in a box layer.
    [[nodiscard]] const Box* box(const Piece& piece) const {
        const bool boxed = piece.layer && scene_.sort_of(piece.layer) == Sort::by_box;
        return boxed ? &stage_.items(piece.layer).bulks()[piece.index].box : nullptr;
    }

private:
    friend class Composer;

    SceneStore& scene_;
    QuadMaker maker_;
    Stage stage_;
    Staged shade_{};
    ShadePlan shade_plan_;
    ShadeMap shade_map_;
    ShadeHoles shade_holes_;
    std::vector<Piece> pieces_;
    Rewinder rewinder_{scene_};
    Culler culler_{scene_, stage_};
    KeyOrder key_order_{scene_.slots()};
    BoxLayerOrder box_order_;
};

/// Culls, orders and lists what a view shows. Drawing, picking and explaining all go through it, so they agree.
class Composer {
public:
    using Textures = std::span<const std::shared_ptr<const Texture>>;

    explicit Composer(SceneStore& scene) : scene_(scene), work_(std::make_unique<Composition>(scene)) {}

    Status draw(const View& view, DrawList& list);
    /// As `draw`, but it lists no more than `most_pieces`, and leaves the whole composition to be read.
    Status draw_in_pieces(const View& view, DrawList& list, std::size_t most_pieces = SIZE_MAX);
    Status draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint);
    /// Composes the part of a view that lies in an area of its pixels, and has `read` look at that.
    void inspect(const View& view, const Area& pixels, const std::function<void(const Composition&, Textures)>& read);

    /// Of the last `draw` or `draw_in_pieces`.
    [[nodiscard]] const SceneStats& stats() const { return stats_; }
    /// Of the last `draw_in_pieces` or `inspect`.
    [[nodiscard]] const Composition& composition() const { return *work_; }

private:
    /// Runs `compose` with the scene as the view sees it, and refuses changes meanwhile.
    template <class Compose>
    Status in_view(const View& view, DrawList& list, bool for_picking, const Compose& compose);
    /// Finds the items of all layers, and stages the fog's shade.
    void cull(const Area& pixels, bool stages_all, SceneStats& stats);
    [[nodiscard]] Stage::Wanted wanted_in(Layer layer, const Area& pixels) const;
    /// Appends a layer's pieces to the composition.
    void order_in_pieces(Layer layer, const Area& pixels, SceneStats& stats);
    void compose(const Area& pixels, SceneStats& stats);
    /// Takes the list over from an earlier pass of the view, if it holds one.
    [[nodiscard]] ListWriter begin_writing(DrawList& list);
    /// Whether the fog's shade comes right after this layer; for none, after all.
    [[nodiscard]] bool is_under_shade(Layer layer) const;
    void write_shade(ListWriter& writer, DrawList& list);
    void end_draw(const SceneStats& stats);

    SceneStore& scene_;
    std::unique_ptr<Composition> work_;
    DrawList textures_;  ///< Of what is inspected.
    SceneStats stats_;
    Ebb ebb_;
    bool frees_work_ = false;
};

}  // namespace tierline::detail
