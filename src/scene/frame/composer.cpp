#include "scene/frame/composer.hpp"

#include <algorithm>
#include <chrono>

#include "draw/reference/raster.hpp"
#include "scene/fog/shade.hpp"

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

bool is_drawable(const View& view) {
    return finite(Vec3{view.centre.x, view.centre.y, view.zoom}) && view.zoom > 0 && !std::isnan(view.between_ticks);
}

template <class Visit>
void for_each_layer(const SceneStore& scene, const Visit& visit) {
    for (std::size_t number = 1; number <= scene.layer_count(); ++number)
        visit(Layer{static_cast<std::uint8_t>(number)});
}

}  // namespace

template <class Compose>
Status Composer::in_view(const View& view, DrawList& list, bool for_picking, const Compose& compose) {
    if (!is_drawable(view)) return Code::invalid;
    return scene_.while_drawing([&] {
        if (std::exchange(frees_work_, false)) work_ = std::make_unique<Composition>(scene_);
        work_->pieces_.clear();
        work_->shade_ = {};
        work_->maker_.begin({view, scene_.projection(), scene_.clocks().tick(0)}, list, scene_.assets());
        work_->shade_plan_ = {view, &scene_, scene_.layer_count()};
        work_->stage_.begin(for_picking);
        const OnExit back_to_now{[this] { work_->rewinder_.restore(); }};
        work_->rewinder_.rewind(work_->viewing().share);
        compose();
    });
}

Status Composer::draw(const View& view, DrawList& list) {
    Stopwatch watch;
    return in_view(view, list, false, [&] {
        SceneStats stats;
        Composition& work = *work_;
        const Area pixels = work.viewing().pixels;
        cull(pixels, false, stats);
        stats.cull_time = watch.lap();

        ListWriter writer = begin_writing(list);
        for_each_layer(scene_, [&](Layer layer) {
            const LayerItems& items = work.stage_.items(layer);
            const Sort sort = scene_.sort_of(layer);
            const bool has_holes =
                !work.shade_holes_.empty() ||
                (work.stage_.has_spared() &&
                 std::ranges::any_of(items.items(), [](const Item& item) { return item.over_shade != 0; }));
            if (items.size() != 0 && (sort == Sort::by_box || has_holes)) {
                work.pieces_.clear();
                order_in_pieces(layer, pixels, stats);
                stats.order_time += watch.lap();
                stats.drawn += writer.write(items, work.pieces_);
                stats.list_time += watch.lap();
            } else if (items.size() != 0) {
                const std::span<const std::uint32_t> order = work.key_order_.sort(items);
                stats.sorted += items.size();
                stats.order_time += watch.lap();
                stats.drawn += writer.write(items, order, sort);
                stats.list_time += watch.lap();
            }
            if (is_under_shade(layer)) write_shade(writer, list);
        });
        if (is_under_shade({})) write_shade(writer, list);
        work.pieces_.clear();
        stats.quads = writer.size();
        end_draw(stats);
    });
}

Status Composer::draw_in_pieces(const View& view, DrawList& list, std::size_t most_pieces) {
    return in_view(view, list, false, [&] {
        SceneStats stats;
        compose(work_->viewing().pixels, stats);
        Stopwatch watch;
        ListWriter writer = begin_writing(list);
        for (const Piece& piece : work_->pieces().first(std::min(most_pieces, work_->pieces().size()))) {
            if (piece.layer) {
                writer.write(work_->stage_.items(piece.layer), {&piece, 1});
            } else {
                write_shade(writer, list);
            }
        }
        stats.quads = writer.size();
        stats.list_time = watch.lap();
        end_draw(stats);
    });
}

Status Composer::draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) {
    const Rect pixels = area;
    const View view{.viewport = area, .centre = {pixels.x + pixels.width / 2, pixels.y + pixels.height / 2}};
    return in_view(view, list, false, [&] {
        ListWriter{work_->stage_, work_->shade_holes_, list}.write(work_->stage_.stage_overlay(paint));
    });
}

void Composer::inspect(const View& view, const Area& pixels,
                       const std::function<void(const Composition&, Textures)>& read) {
    in_view(view, textures_, true, [&] {
        const OnExit let_go{[this] { textures_.clear(); }};
        SceneStats unused;
        compose(pixels.within(work_->viewing().pixels), unused);
        read(*work_, textures_.textures());
    });
}

void Composer::cull(const Area& pixels, bool stages_all, SceneStats& stats) {
    if (pixels.left >= pixels.right || pixels.top >= pixels.bottom) return;
    scene_.prepare_space();
    const View& view = *work_->viewing().view;
    if (work_->shade_plan_.is_over_all() && !work_->stage_.is_for_picking()) {
        work_->shade_map_ = {*view.fog, work_->viewing()};
        work_->stage_.spare_fliers(work_->shade_map_);
    }
    Culler::Counts counts;
    for_each_layer(scene_, [&](Layer layer) {
        if (view.layers.contains(layer) || scene_.layer(layer).shadows.any_in(view.layers))
            work_->culler_.cull(layer, wanted_in(layer, pixels), stages_all, counts);
    });
    stats.visited = counts.visited;
    stats.drawn = counts.drawn;
    if (work_->shade_plan_.shades()) work_->shade_ = stage_shade(*view.fog, work_->stage_);
    work_->stage_.finish();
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

void Composer::compose(const Area& pixels, SceneStats& stats) {
    Stopwatch watch;
    cull(pixels, true, stats);
    stats.cull_time = watch.lap();
    for_each_layer(scene_, [&](Layer layer) {
        order_in_pieces(layer, pixels, stats);
        if (is_under_shade(layer)) work_->pieces_.emplace_back();
    });
    if (is_under_shade({})) work_->pieces_.emplace_back();
    stats.order_time = watch.lap();
}

ListWriter Composer::begin_writing(DrawList& list) {
    Composition& work = *work_;
    work.shade_holes_.begin(work.shade_map_, work.stage_.quads(work.shade_), work.viewing().clip);
    if (!work.shade_.empty()) work.shade_plan_.continue_in(list, work.shade_holes_);
    return {work.stage_, work.shade_holes_, list};
}

bool Composer::is_under_shade(Layer layer) const {
    return !work_->shade_.empty() && work_->shade_plan_.follows(layer);
}

void Composer::write_shade(ListWriter& writer, DrawList& list) {
    if (work_->shade_plan_.can_be_taken_back()) {
        work_->shade_plan_.end_in(list, work_->shade_holes_);
    } else {
        writer.write(work_->shade_);
    }
}

void Composer::end_draw(const SceneStats& stats) {
    stats_ = stats;
    stats_.culled = scene_.size() - std::min(stats.drawn, scene_.size());
    frees_work_ = ebb_.is_over(stats.visited + stats.quads);
}

}  // namespace tierline::detail
