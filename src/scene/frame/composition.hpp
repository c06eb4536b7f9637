#pragma once

#include <span>
#include <vector>

#include "scene/frame/box_layer_order.hpp"
#include "scene/frame/culler.hpp"
#include "scene/frame/key_order.hpp"
#include "scene/frame/list_writer.hpp"
#include "scene/frame/overlay_plan.hpp"
#include "scene/overlays/hill_shade.hpp"

namespace tierline::detail {

/// One step of a traced draw: a slice of one task's item, or an overlay.
struct DrawStep {
    Layer layer{};  ///< None for an overlay.
    Slice slice{};
    Overlay overlay{};
};

/// The work on one view: it culls, orders and lists. What a trace leaves is valid while the scene stays as it is.
class Composition {
public:
    explicit Composition(World& world) : world_(world), stage_(world, maker_) {}

    /// Only what touches `pixels` is kept; with none, all of the view.
    void begin(const View& view, DrawList& list, Stage::Purpose purpose, const Area* pixels = nullptr);
    /// See `Culler::cull`.
    void cull(bool records, SceneStats& stats);
    /// Orders all. A trace lists no more than `most_steps`.
    void order_and_list(std::size_t most_steps, SceneStats& stats);
    /// Lists what a painter draws for no task.
    void paint(const std::function<void(Canvas&)>& painter);

    [[nodiscard]] const Viewing& viewing() const { return viewing_; }
    [[nodiscard]] Stage& stage() { return stage_; }
    [[nodiscard]] const Stage& stage() const { return stage_; }

    /// The fog's shade, if that lies over a layer.
    [[nodiscard]] const ShadeMap* shade_over(Layer layer) const {
        return view_.fog != nullptr && (!view_.fog_over || layer.number <= view_.fog_over.number) ? &shade_map_
                                                                                                  : nullptr;
    }
    /// Of a trace, far to near.
    [[nodiscard]] std::span<const DrawStep> steps() const { return steps_; }
    [[nodiscard]] Item item(const DrawStep& step) const {
        return step.layer ? stage_.items(step.layer).items()[step.slice.index] : Item{};
    }
    /// For an overlay, it has no slot and is empty.
    [[nodiscard]] Entry entry(const DrawStep& step) const {
        return step.layer ? stage_.items(step.layer).entries(step.slice.index)[0] : Entry{.run = {}};
    }
    /// Of the overlays, only the shade has any.
    [[nodiscard]] std::span<const Quad> quads(const DrawStep& step) const {
        if (!step.layer && step.overlay == Overlay::shade) return shade_quads_;
        const QuadRun run = entry(step).run;
        return stage_.quads().subspan(run.first_quad, run.end_quad - run.first_quad);
    }
    /// Null unless it is in a box layer.
    [[nodiscard]] const BoxData* box_data(const DrawStep& step) const {
        const LayerItems& items = stage_.items(step.layer);
        return items.sort() == Sort::by_box ? &items.box_data(step.slice.index) : nullptr;
    }

private:
    [[nodiscard]] bool is_traced() const { return stage_.purpose() != Stage::Purpose::draw; }
    /// Stages all that a picture with an outline this wide could show in `pixels`.
    void stage_all(const Area& pixels, float outline, bool records, SceneStats& stats);
    /// Fills `slices_` from the order of the layer's keys.
    void slice(LayerItems& items, std::span<const std::uint32_t> order, SceneStats& stats);
    void write_overlays(std::size_t over, std::size_t most_steps);

    World& world_;
    View view_;
    Viewing viewing_;
    QuadMaker maker_;
    Stage stage_;
    Culler culler_{stage_};
    KeyOrder key_order_;
    BoxLayerOrder box_order_;
    std::vector<Slice> slices_;
    std::vector<DrawStep> steps_;

    float widest_outline_ = 0;  ///< Of the last draw. It only saves time.
    OverlayPlan plan_;
    OverlayWriter overlays_{stage_};
    ShadeMap shade_map_;
    HillShades hill_shade_;
    std::vector<Quad> shade_quads_;
};

}  // namespace tierline::detail
