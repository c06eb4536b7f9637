#include "scene/frame/composer.hpp"

#include <algorithm>
#include <numeric>

#include "draw/reference/raster.hpp"
#include "scene/frame/draw_context.hpp"

namespace tierline::detail {
namespace {

Status check_view(const View& view, const World& scene) {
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

}  // namespace

template <class Compose>
Status Composer::in_view(const View& view, DrawList& list, Stage::Purpose purpose, const Area* pixels,
                         const Compose& compose) {
    if (const Status checked = check_view(view, world_); !checked) return checked;
    const Status status = world_.while_drawing([&] {
        if (std::exchange(frees_work_, false)) {
            work_ = std::make_unique<Composition>(world_);
            textures_ = {};
        }
        const OnExit finish{
            [&list, was = ListAccess::set_being_filled(list, true)] { ListAccess::set_being_filled(list, was); }};
        work_->begin(view, list, purpose, pixels);
        compose();
    });
    return status ? work_->stage().loss() : status;
}

Status Composer::draw(const View& view, DrawList& list) {
    return draw(view, list, Stage::Purpose::draw, SIZE_MAX);
}

Status Composer::trace(const View& view, DrawList& list, std::size_t most_steps) {
    return draw(view, list, Stage::Purpose::trace, most_steps);
}

Status Composer::draw(const View& view, DrawList& list, Stage::Purpose purpose, std::size_t most_steps) {
    // A nested call must not take the targets of the one around it.
    if (const Status status = world_.while_drawing([this] { view_targets_.begin(world_.assets()); }); !status)
        return status;
    const PackedRect area = PackedRect::of(view.viewport);
    if (!view.material || is_empty(area)) return draw_plain(view, list, purpose, most_steps);
    // The target holds only the viewport. But the inspector reads the pixels of what it traces.
    const bool is_moved = purpose == Stage::Purpose::draw;
    const int left = is_moved ? area.left : 0;
    const int top = is_moved ? area.top : 0;
    const Size size{area.right - left, area.bottom - top};
    if (std::int64_t{size.width} * size.height > max_image_pixels)
        return {Code::limit, "a view with a material needs a target, and its `viewport` is past `max_image_pixels`"};

    View moved = view;
    moved.viewport.x -= left;
    moved.viewport.y -= top;
    const auto [image, own_list] = view_targets_.take(size, view.backdrop);
    const Status status = draw_plain(moved, *own_list, purpose, most_steps);
    if (!status && status != Code::limit) return status;
    const Viewing viewing{view, world_.projection(), world_.clocks().tick(0)};
    list.add(Quad{.transform = {1.0 * area.left, 1.0 * area.top},
                  .source = PackedRect::of({area.left - left, area.top - top, area.width(), area.height()}),
                  .texture = list.use(image),
                  .material = list_material(list, view.material, viewing.now(world_.clocks(), 0), viewing.camera)});
    for (Marker marker : own_list->markers()) {
        marker.at = marker.at + Vec2{static_cast<float>(left), static_cast<float>(top)};
        list.add(marker);
    }
    return status;
}

Status Composer::draw_plain(const View& view, DrawList& list, Stage::Purpose purpose, std::size_t most_steps) {
    return in_view(view, list, purpose, nullptr, [&] {
        created_at_last_draw_ = world_.created();
        draws_at_ticks_ = view.between_ticks < 1 ? 0 : std::min(draws_at_ticks_ + 1, ShrinkPolicy::rounds);
        SceneStats stats;
        work_->cull(is_recording(), stats);
        work_->order_and_list(most_steps, stats);
        stats.culled = world_.size() - std::min(stats.drawn, world_.size());
        stats_ = stats;
        if (const Status loss = std::exchange(world_.unreported_loss, {}); !loss) work_->stage().note_loss(loss);
        frees_work_ = shrink_policy_.is_over(stats.visited + stats.quads);
    });
}

Status Composer::draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint) {
    const Rect pixels = area;
    const View view{.viewport = area, .centre = {pixels.x + pixels.width / 2, pixels.y + pixels.height / 2}};
    return in_view(view, list, Stage::Purpose::draw, nullptr, [&] { work_->paint(paint); });
}

void Composer::inspect(const View& view, const Area& pixels,
                       const std::function<void(const Composition&, const DrawList&)>& read) {
    in_view(view, textures_, Stage::Purpose::pick, &pixels, [&] {
        const OnExit let_go{[this] { textures_.clear(); }};
        SceneStats unused;
        work_->cull(false, unused);
        work_->order_and_list(0, unused);
        read(*work_, textures_);
    });
}

void Composer::record(const Fog& fog, const std::function<void(Stage&)>& work) {
    const View view{
        .viewport = {0, 0, recorded_side, recorded_side}, .layers = {Layer{}}, .fog = &fog, .ambient = black};
    in_view(view, textures_, Stage::Purpose::pick, nullptr, [&] {
        const OnExit let_go{[this] { textures_.clear(); }};
        work(work_->stage());
    });
}

void Composer::record_undrawn(std::uint32_t root) noexcept {
    if (!is_recording()) return;
    world_.slots().walk_down(root, [&](std::uint32_t slot) {
        const Slot& task = world_.slots()[slot];
        if (task.hidden || task.created < created_at_last_draw_ || !is_recorded(*task.type)) return !task.hidden;
        const ShownTask shown = ShownTask::read(world_, Instant{world_}, slot);
        const View view{.viewport = {0, 0, recorded_side, recorded_side},
                        .centre = project(world_.projection(), shown.at),
                        .layers = {Layer{}}};
        // One picture stands for all that it lived of this tick, so take the middle of that.
        const Duration began = std::max(world_.records.born(slot), world_.clocks().tick(task.clock).to);
        const Duration middle{std::midpoint(began.count(), world_.animation.now(slot).count())};
        in_view(view, textures_, Stage::Purpose::pick, nullptr,
                [&] { DrawContext{work_->stage(), shown, middle, false}.draw_task(true); });
        textures_.clear();
        return true;
    });
}

}  // namespace tierline::detail
