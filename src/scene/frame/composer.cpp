#include "scene/frame/composer.hpp"

#include <algorithm>
#include <chrono>

#include "draw/reference/raster.hpp"
#include "scene/fog/shade.hpp"
#include "scene/frame/view_writer.hpp"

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

Status check_view(const View& view, const SceneStore& scene) {
    if (!finite(Vec2{view.centre.x, view.centre.y})) return invalid("the view's `centre` is not finite");
    if (!finite(view.zoom) || view.zoom <= 0) return invalid("the view's `zoom` is not finite and above zero");
    if (std::isnan(view.between_ticks)) return invalid("the view's `between_ticks` is NaN");
    for (const Status status : {view.layers.status(), view.markers_after.status(),
                                scene.check_layer(view.fog_over, "`fog_over` is not a layer of this scene"),
                                scene.check_layer(view.light_over, "`light_over` is not a layer of this scene")}) {
        if (!status) return status;
    }
    return {};
}

template <class Visit>
void for_each_layer(const SceneStore& scene, const Visit& visit) {
    for (std::size_t number = 1; number <= scene.layer_count(); ++number)
        visit(Layer{static_cast<std::uint8_t>(number)});
}

}  // namespace

template <class Compose>
Status Composer::in_view(const View& view, DrawList& list, bool for_picking, const Compose& compose) {
    if (const Status status = check_view(view, scene_); !status) return status;
    return scene_.while_drawing([&] {
        if (std::exchange(frees_work_, false)) work_ = std::make_unique<Composition>(scene_);
        work_->pieces_.clear();
        work_->shade_ = {};
        work_->plan_ = {view, scene_};
        work_->view_ = view;
        work_->maker_.begin({work_->view_, scene_.projection(), scene_.clocks().tick(0)}, list, scene_.assets());
        work_->stage_.begin(for_picking, !for_picking && is_recording());
        const OnExit back_to_now{[this] {
            work_->rewinder_.restore();
            work_->plies_.end();
        }};
        work_->rewinder_.rewind(work_->viewing().share);
        compose();
    });
}

Status Composer::draw(const View& view, DrawList& list) {
    Stopwatch watch;
    created_at_last_draw_ = scene_.created();
    draws_at_ticks_ = view.between_ticks < 1 ? 0 : std::min(draws_at_ticks_ + 1, Ebb::rounds);
    return in_view(view, list, false, [&] {
        SceneStats stats;
        Composition& work = *work_;
        const Area pixels = work.viewing().pixels;
        cull(pixels, false, stats);
        stats.cull_time = watch.lap();

        ViewWriter writer{work, list};
        for_each_layer(scene_, [&](Layer layer) {
            const LayerItems& items = work.stage_.items(layer);
            if (items.size() != 0 && writer.begin_layer(layer)) {
                work.pieces_.clear();
                order_in_pieces(layer, pixels, stats);
                stats.order_time += watch.lap();
                stats.drawn += writer.items().write(items, work.pieces_);
            } else if (items.size() != 0) {
                const std::span<const std::uint32_t> order = work.key_order_.sort(items);
                stats.sorted += items.size();
                stats.order_time += watch.lap();
                stats.drawn += writer.items().write(items, order, scene_.sort_of(layer));
            }
            if (writer.write_veils(layer.number) + items.size() != 0) stats.list_time += watch.lap();
        });
        if (scene_.layer_count() == 0) writer.write_veils(0);
        work.pieces_.clear();
        stats.quads = writer.items().size();
        end_draw(stats);
    });
}

Status Composer::draw_in_pieces(const View& view, DrawList& list, std::size_t most_pieces) {
    return in_view(view, list, false, [&] {
        SceneStats stats;
        Stopwatch watch;
        cull(work_->viewing().pixels, true, stats);
        stats.cull_time = watch.lap();
        order_all(work_->viewing().pixels, stats);
        stats.order_time = watch.lap();

        ViewWriter writer{*work_, list};
        std::span<const Piece> rest = work_->pieces().first(std::min(most_pieces, work_->pieces().size()));
        for_each_layer(scene_, [&](Layer layer) {
            const auto end = std::ranges::find_if(rest, [=](const Piece& piece) { return piece.layer != layer; });
            static_cast<void>(writer.begin_layer(layer));
            writer.items().write(work_->stage_.items(layer), {rest.begin(), end});
            rest = {end, rest.end()};
            rest = rest.subspan(writer.write_veils(layer.number, rest.size()));
        });
        if (scene_.layer_count() == 0) writer.write_veils(0, rest.size());
        stats.quads = writer.items().size();
        stats.list_time = watch.lap();
        end_draw(stats);
    });
}

Status Composer::draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) {
    const Rect pixels = area;
    const View view{.viewport = area, .centre = {pixels.x + pixels.width / 2, pixels.y + pixels.height / 2}};
    return in_view(view, list, false, [&] {
        ListWriter{work_->stage_, work_->shade_holes_, work_->plies_, list}.write(work_->stage_.stage_overlay(paint));
    });
}

void Composer::inspect(const View& view, const Area& pixels,
                       const std::function<void(const Composition&, Textures)>& read) {
    in_view(view, textures_, true, [&] {
        const OnExit let_go{[this] { textures_.clear(); }};
        SceneStats unused;
        const Area shown = pixels.within(work_->viewing().pixels);
        cull(shown, true, unused);
        order_all(shown, unused);
        read(*work_, textures_.textures());
    });
}

std::optional<Vec3> Composer::position(TaskId task, const View& view) {
    std::optional<Vec3> shown;
    scene_.while_drawing([&] {
        const float share = clamp_share(view.between_ticks);
        const OnExit back_to_now{[this] { work_->rewinder_.restore(); }};
        work_->rewinder_.rewind(share);
        if (scene_.is_shown(task)) shown = scene_.row(task.slot).shown_at(share);
    });
    return shown;
}

void Composer::cull(const Area& pixels, bool stages_all, SceneStats& stats) {
    if (pixels.left >= pixels.right || pixels.top >= pixels.bottom) {
        work_->plan_ = {};
        return;
    }
    scene_.prepare_space();
    const View& view = *work_->viewing().view;
    if (work_->plan_.shades_all() && !work_->stage_.is_for_picking()) {
        work_->shade_map_ = {*view.fog, work_->viewing(), scene_.hills()};
        work_->stage_.spare_fliers(work_->shade_map_);
    }
    Culler::Counts counts;
    work_->stage_.take_lights(work_->plan_.has_light() && !work_->stage_.is_for_picking());
    for_each_layer(scene_, [&](Layer layer) {
        const SceneLayer& known = scene_.layer(layer);
        if (view.layers.contains(layer) || known.has_retouches || known.shadows.any_in(view.layers))
            work_->culler_.cull(layer, wanted_in(layer, pixels), stages_all, counts);
    });
    stats.visited = counts.visited;
    stats.drawn = counts.drawn;
    if (work_->plan_.has_shade())
        work_->shade_ =
            scene_.hills() ? work_->hill_shade_.stage(*view.fog, work_->stage_) : stage_shade(*view.fog, work_->stage_);
    work_->stage_.end();
}

Stage::Wanted Composer::wanted_in(Layer layer, const Area& pixels) const {
    if (scene_.sort_of(layer) != Sort::by_box) return {pixels, pixels};
    const double margin = BoxLayerOrder::margin_for(scene_.space().largest_in(layer)) * work_->viewing().lens.zoom;
    return {pixels, pixels.widened(margin)};
}

void Composer::order_in_pieces(Layer layer, const Area& pixels, SceneStats& stats) {
    Composition& work = *work_;
    const LayerItems& items = work.stage_.items(layer);
    const std::span<const std::uint32_t> order = work.key_order_.sort(items);
    stats.sorted += items.size();
    if (scene_.sort_of(layer) == Sort::by_box) {
        stats.cuts += work.box_order_.sort(items, order, layer, work.viewing(), wanted_in(layer, pixels), work.pieces_);
        if (work.stage_.is_for_picking()) work.box_order_.join_tied_pictures(work.stage_.items(layer), order);
    } else {
        for (const std::uint32_t index : order) work.pieces_.push_back({.index = index, .layer = layer});
    }
}

void Composer::order_all(const Area& pixels, SceneStats& stats) {
    work_->pieces_.clear();
    const auto add_veil = [this](Veil veil) { work_->pieces_.push_back({.index = static_cast<std::uint32_t>(veil)}); };
    for_each_layer(scene_, [&](Layer layer) {
        order_in_pieces(layer, pixels, stats);
        work_->for_each_veil(layer.number, add_veil);
    });
    if (scene_.layer_count() == 0) work_->for_each_veil(0, add_veil);
}

void Composer::record_undrawn(std::uint32_t root) noexcept {
    if (!is_recording()) return;
    scene_.slots().walk_down(root, [&](std::uint32_t slot) {
        const Slot& task = scene_.slots()[slot];
        if (task.hidden || task.created < created_at_last_draw_ || !is_recorded(*task.type) ||
            scene_.layer_count() == 0)
            return !task.hidden;
        const View view{.viewport = {0, 0, 4096, 4096},
                        .centre = project(scene_.projection(), scene_.row(slot).at()),
                        .layers = {Layer{}}};
        in_view(view, textures_, true, [&] { work_->stage_.record_draw(slot); });
        return true;
    });
    textures_.clear();
}

void Composer::end_draw(const SceneStats& stats) {
    stats_ = stats;
    stats_.culled = scene_.size() - std::min(stats.drawn, scene_.size());
    frees_work_ = ebb_.is_over(stats.visited + stats.quads);
}

}  // namespace tierline::detail
