#include "scene/frame/composition.hpp"

#include <algorithm>
#include <chrono>

#include "scene/frame/draw_context.hpp"
#include "scene/overlays/shade.hpp"

namespace tierline::detail {
namespace {

/// Gives the time since it was last asked.
class Stopwatch {
public:
    Duration lap() {
        const auto before = std::exchange(last_, std::chrono::steady_clock::now());
        return last_ - before;
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace

void Composition::begin(const View& view, DrawList& list, Stage::Purpose purpose, const Area* pixels) {
    view_ = view;
    viewing_ = {view_, world_.projection(), world_.clocks().tick(0)};
    maker_.begin(list, world_.assets(), viewing_.clip, view_.zoom);
    stage_.begin(viewing_, pixels != nullptr ? pixels->within(viewing_.pixels) : viewing_.pixels, purpose);
    plan_ = {};
    steps_.clear();
    shade_quads_.clear();
}

void Composition::cull(bool records, SceneStats& stats) {
    const Area pixels = stage_.pixels();
    if (view_.fog != nullptr) shade_map_ = {*view_.fog, viewing_, world_.hills()};
    if (pixels.left >= pixels.right || pixels.top >= pixels.bottom) return;
    Stopwatch watch;
    const bool is_pick = stage_.purpose() == Stage::Purpose::pick;
    if (!is_pick) plan_ = {view_, world_.layer_count()};
    const float expected = is_pick ? 0 : std::max(world_.widest_outline, widest_outline_);
    stage_all(pixels, expected, records, stats);
    // Only its `draw` tells how wide a game's own outline is.
    if (!is_pick) widest_outline_ = stage_.retouches().widest_outline();
    if (!is_pick && widest_outline_ > expected) stage_all(pixels, widest_outline_, records, stats);
    stage_.end();
    plan_.note_cover(stage_);
    if (plan_.has_shade() && world_.hills()) {
        hill_shade_.add(*view_.fog, viewing_, world_, maker_, shade_quads_);
    } else if (plan_.has_shade()) {
        add_shade(*view_.fog, viewing_, maker_, shade_quads_);
    }
    stats.cull_time = watch.lap();
}

void Composition::stage_all(const Area& pixels, float outline, bool records, SceneStats& stats) {
    // An outline is at least one pixel of the art wide, and this allows for art at up to eight times its size.
    const double art_pixel = 8 * viewing_.camera.zoom;
    const double margin =
        std::min(std::min<double>(outline, FrameCopies::max_widening * art_pixel) + art_pixel + 1, 1024.0);
    if (outline > 0) stage_.begin(viewing_, pixels.widened(margin), stage_.purpose());
    if (view_.fog != nullptr && !view_.fog_over) stage_.shade_by_height(shade_map_);
    culler_.cull(plan_.has_light(), records, stats);
}

void Composition::order_and_list(std::size_t most_steps, SceneStats& stats) {
    Stopwatch watch;
    const OnExit let_go{[this] { overlays_.end(); }};
    overlays_.begin(shade_map_, shade_quads_);
    ListWriter writer{stage_, overlays_};
    write_overlays(0, most_steps);
    for (std::size_t number = 1; number <= world_.layer_count(); ++number) {
        const Layer layer{static_cast<std::uint8_t>(number)};
        if (LayerItems& items = stage_.items(layer); items.size() != 0) {
            stats.list_time += watch.lap();
            const std::span<const std::uint32_t> order = key_order_.sort(items);
            const bool is_sliced = is_traced() || items.sort() == Sort::by_box;
            if (is_sliced) slice(items, order, stats);
            stats.sorted += items.size();
            stats.order_time += watch.lap();

            overlays_.begin_layer(items, plan_.heeded_in(layer));
            const std::size_t steps_left = most_steps - std::min(most_steps, steps_.size());
            is_sliced ? writer.write(items, std::span<const Slice>{slices_}.first(std::min(steps_left, slices_.size())))
                      : writer.write(items, order);
            for (std::size_t at = 0; is_traced() && at < slices_.size(); ++at) steps_.push_back({layer, slices_[at]});
        }
        if (view_.markers_after.contains(layer)) {
            const Rect viewport = view_.viewport;
            maker_.list().add(Marker{.at = {viewport.x, viewport.y}, .after = layer});
        }
        write_overlays(number, most_steps);
    }
    stats.quads = writer.size();
    stats.list_time += watch.lap();
}

void Composition::slice(LayerItems& items, std::span<const std::uint32_t> order, SceneStats& stats) {
    slices_.clear();
    if (items.sort() != Sort::by_box) {
        for (const std::uint32_t index : order) slices_.push_back({index});
        return;
    }
    const Area well_inside = stage_.pixels().widened(stage_.around().left - stage_.pixels().left);
    stats.cuts += box_order_.sort(items, order, viewing_, well_inside, slices_);
    if (stage_.purpose() == Stage::Purpose::pick) box_order_.join_tied_pictures(items, order);
}

void Composition::write_overlays(std::size_t over, std::size_t most_steps) {
    for (const Overlay overlay : {Overlay::light, Overlay::silhouettes, Overlay::shade}) {
        if (!plan_.has(overlay, over) || (overlay == Overlay::shade && shade_quads_.empty())) continue;
        if (steps_.size() < most_steps) overlays_.write(overlay);
        if (is_traced()) steps_.push_back({.overlay = overlay});
    }
}

void Composition::paint(const std::function<void(Canvas&)>& painter) {
    DrawContext{stage_, {.record = &world_.records[no_slot]}, world_.clocks().read(0), false}.paint(painter);
    stage_.end();
    const LayerItems& items = stage_.items({});
    overlays_.begin(shade_map_, {});
    ListWriter{stage_, overlays_}.write(items, key_order_.sort(items));
}

}  // namespace tierline::detail
