#include "scene/frame/stage.hpp"

#include <algorithm>

#include "draw/list/list_access.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {

ShownTask ShownTask::read(const World& world, const Instant& instant, std::uint32_t slot) {
    const Inherited inherited = instant.inherited(slot);
    const bool stands = world.hierarchy.travel(slot).tick == Travel::Tick::none;
    const unsigned flags = inherited.draw_flags | (stands ? world.records[slot].draw_flags & is_static : 0U);
    const Vec3 at = instant.position(slot);
    const std::uint32_t top = instant.sort_root(slot);
    return {.at = at,
            .slot = slot,
            .sorts_at = top == slot ? at : instant.position(top),
            .top = top,
            .tag = Item::tag_of(world.records[top].created(), flags),
            .tint = word_of(instant.tint(slot)),
            .sprite = instant.sprite(slot),
            .record = &world.records[slot],
            .options = instant.options(slot).change_picture() ? &instant.options(slot) : nullptr,
            .layer = inherited.layer.number,
            .depth = instant.depth(top)};
}

void Stage::begin(const Viewing& viewing, const Area& pixels, Purpose purpose) {
    viewing_ = &viewing;
    projection_ = viewing.projection;
    instant_ = Instant{world_, viewing.fraction};
    pixels_ = around_ = pixels;
    purpose_ = purpose;
    shade_ = nullptr;
    lowest_raised_ = HUGE_VALF;

    layers_.resize(world_.layer_count() + 1);
    layers_[0].begin(Sort::by_creation, true);
    for (std::size_t number = 1; number < layers_.size(); ++number) {
        const Layer layer{static_cast<std::uint8_t>(number)};
        layers_[number].begin(world_.sort_of(layer), viewing.view->layers.contains(layer));
    }
    instances_.begin(viewing, pixels, purpose != Purpose::draw);
    list_ = &ListAccess::instances(maker_.list());
    first_quad_ = static_cast<std::uint32_t>(quads().size());
    markers_.clear();
    last_run_ = {first_quad_, first_quad_, 0, 0};
    not_bodies_.clear();
    heights_.clear();
    shapes_.begin(world_.assets());
    retouches_.clear();
    lights_.begin(viewing);
    last_drawn_ = no_slot;
    loss_ = {};
}

void Stage::end() {
    for (LayerItems& layer : layers_) layer.end();
    instances_.end();
    if (const Status status = shapes_.finish(list_->staged().subspan(first_quad_), maker_.list()); !status)
        note_loss(status);
    retouches_.reach_former_descendants();
}

const InstanceMaker::Style& Stage::add_style(InstanceStyle style, Vec3 at, float altitude) {
    if (const Hills& hills = world_.hills(); altitude != 0 && hills) {
        // Culling has allowed for no more than this.
        const float further = std::clamp(at.z - hills.at(on_ground(at)) - altitude, -hills.relief(), hills.relief());
        style.drop += further * rise_of(projection_) * viewing_->camera.zoom;
    }
    last_style_ = instances_.add(style);
    last_style_.altitude = altitude;
    return last_style_;
}

const InstanceMaker::Style& Stage::own_style(const ShownTask& task, const InstanceMaker::Style& shared) {
    InstanceStyle style = instances_[shared.number];
    const Options& options = task.own_options();
    const float altitude =
        options.highest > 0 ? std::clamp(task.at.z - options.shadow_level, 0.F, options.highest) : shared.altitude;
    style.drop = altitude * rise_of(projection_) * viewing_->camera.zoom;
    if (task.has(followed)) {
        const Point pixel = steady_pixel(task.at);
        const Projected at = project(projection_, task.at);
        style.camera.origin = {pixel.x - at.x * style.camera.zoom, pixel.y - at.y * style.camera.zoom};
    }
    return add_style(style, task.at, altitude);
}

Point Stage::steady_pixel(Vec3 at) const {
    const View& view = *viewing_->view;
    const Vec2 offset = project(projection_, at) - view.centre;
    // The last bits of the offset change as the family moves.
    const auto pixel = [&](int start, int side, double way) {
        return start + std::floor(side / 2.0) + std::round(way * 64) / 64 * view.zoom;
    };
    return {pixel(view.viewport.x, view.viewport.width, offset.x),
            pixel(view.viewport.y, view.viewport.height, offset.y)};
}

void Stage::add_shadow(const ShownTask& task, Projected at, FrameCode frame, std::uint32_t tint, const ClipData& clip,
                       unsigned layer, const InstanceMaker::Style& style) {
    if (!frame.has(Role::shadow)) return;
    static constexpr Box no_box{};
    const Vec3 ground = task.at - Vec3{0, 0, style.altitude};
    ShownTask shadow{ground, task.slot, ground,  task.top,    task.tag,     &no_box,
                     1,      tint,      nullptr, task.record, task.options, static_cast<std::uint8_t>(layer)};
    shadow.stand_alone();
    // Elsewhere, a negative depth would put it under the ground.
    if (layers_[layer].sort() == Sort::by_depth) shadow.depth = task.depth;
    add_instance(shadow, {at, tint, 0, frame.with_only(bit_of(Role::shadow)), 0, style.number}, clip, style);
}

unsigned Stage::roles_in_view(const Instance& instance, const ClipData& clip) const {
    unsigned shown = 0;
    const auto add = [&](Role role, const FrameTable::Part& part, Point at, const Axes& axes, Paint /*paint*/) {
        const Point pivot = pivot_of(part.cel, axes);
        if (pixels_.overlaps(extent_of(part.cel.size, axes).moved_by({at.x - pivot.x, at.y - pivot.y})))
            shown |= bit_of(role);
    };
    for_each_picture(instance, *clip.table, instances_[instance.style], add);
    return shown;
}

void Stage::add_quads(const Instance& instance, const ClipData& clip) {
    const auto add = [&](Role role, const FrameTable::Part& part, Point at, const Axes& axes, Paint paint) {
        const std::size_t quad = quads().size();
        maker_.add_picture(part.cel, clip.images[part.image], at, axes, paint, *this);
        if (role != Role::body && quads().size() != quad) not_bodies_.add(quad);
    };
    for_each_picture(instance, *clip.table, instances_[instance.style], add);
}

void Stage::add_measured(const ShownTask& task, Instance& instance, const ClipData& clip,
                         const InstanceMaker::Style& style) {
    LayerItems& layer = layers_[task.layer];
    if (!layer.is_shown() || instance.frame.roles() == 0) return;
    if (layer.sort() != Sort::by_box && style.inside.empty()) {
        add_quads(instance, clip);
        close_run(task, {});
        return;
    }
    const Edges picture = instances_[instance.style].bounds_of(clip.table->bounds[instance.frame.frame()],
                                                               instance.frame.is_mirrored(), instance.at);
    const bool needs_quads =
        style.inside.empty() || (instance.frame.has(Role::body) && has_own_shade(task, Area::of(picture)));
    if (!style.inside.holds(instance.at) && !pixels_.contains(Area::of(picture))) {
        // Rounding can move it by half a pixel.
        const bool may_show = pixels_.overlaps(Area::of(picture).widened(1));
        if (!may_show || (!needs_quads && !pixels_.overlaps(Area::of(picture).widened(-1))))
            instance.frame = instance.frame.with_only(may_show ? roles_in_view(instance, clip) : 0);
    }
    if (needs_quads || instance.frame.roles() == 0) {
        if (instance.frame.roles() != 0) add_quads(instance, clip);
        close_run(task, picture);
        return;
    }
    instance.clip = instances_.use(clip, instance.frame);
    join_item(layer, task, task.tag, picture);
    add_entry(layer, task.slot, true).sprite = instance;
}

TIERLINE_INLINE void Stage::join_item(LayerItems& layer, const ShownTask& task, std::uint64_t tag,
                                      const Edges& picture) {
    const bool is_new = join_item(layer, task, tag);
    if (layer.sort() != Sort::by_box) return;
    BoxData& data = layer.box_data(layer.size() - 1);
    if (is_new) {
        data = {placed(task.part_box != nullptr ? *task.part_box : instant_.box(task.top), task.sorts_at), {}};
        if (task.depth != 0) data.box = with_depth(data.box, task.depth, projection_);
    }
    data.picture.add(picture);
}

void Stage::add_marker(Marker marker) {
    marker.quads_before = quads().size();
    markers_.push_back(marker);
}

void Stage::close_run(const ShownTask& task, const Edges& picture) {
    const QuadRun run = last_run_ = {last_run_.end_quad, static_cast<std::uint32_t>(quads().size()),
                                     last_run_.end_marker, static_cast<std::uint32_t>(markers_.size())};
    LayerItems& layer = layers_[task.layer];
    if (run.empty()) {
        const bool may_tie = layer.sort() == Sort::by_box && task.has(is_static);
        if (may_tie && around_.overlaps(Area::of(picture))) join_item(layer, task, task.tag, picture);
        return;
    }
    const bool is_raised =
        task.at.z > lowest_raised_ &&
        has_own_shade(
            task, Area::of(bounds_of(quads().subspan(run.first_quad, run.end_quad - run.first_quad), viewing_->clip)));
    if (is_raised) heights_.resize(run.first_quad, on_the_ground);
    for (std::uint32_t quad = run.first_quad; is_raised && quad < run.end_quad; ++quad)
        heights_.push_back(role_of(quad) == Role::shadow ? on_the_ground : task.at.z);
    const std::uint64_t tag = task.tag | (is_raised ? unsigned{over_shade} : 0U);
    Entry* last = layer.last_entry();
    const bool goes_on = last != nullptr && last->slot == task.slot && last->is_sprite == 0 &&
                         last->run.end_quad == run.first_quad && last->run.end_marker == run.first_marker &&
                         layer.is_open(tag, task.part);
    if (!goes_on && purpose_ != Purpose::draw) layer.close_item();
    join_item(layer, task, tag, picture);
    if (goes_on) {
        QuadRun& joined = layer.last_entry()->run;
        joined = {joined.first_quad, run.end_quad, joined.first_marker, run.end_marker};
    } else {
        add_entry(layer, task.slot, false).run = run;
    }
}

bool Stage::has_own_shade(const ShownTask& task, const Area& pixels) const {
    return task.at.z > lowest_raised_ && task.own_options().parallax == Vec2{1, 1} &&
           shade_->differs_for(task.at, pixels);
}

}  // namespace tierline::detail
