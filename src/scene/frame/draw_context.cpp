#include "scene/frame/draw_context.hpp"

#include <utility>

#include "draw/materials/material_data.hpp"
#include "scene/world/sight.hpp"

namespace tierline::detail {

DrawContext::DrawContext(Stage& stage, const ShownTask& task, Duration now, bool takes_lights)
    : stage_(stage),
      world_(stage.world()),
      task_(task),
      position_(task.at),
      now_(now),
      transform_(task.own_options().transform),
      takes_lights_(takes_lights),
      is_boxed_(stage.items({task.layer}).sort() == Sort::by_box),
      is_transformed_(transform_.screen != Axes{}) {
    const auto [camera, zoom, snaps] = TaskCamera{viewing(), task.own_options()};
    const Projected at = project(viewing().projection, position_);
    camera_ = {task.has(followed) ? stage.steady_pixel(position_) : camera.to_pixel({at.x, at.y}), zoom};
    if (snaps) camera_.origin = {nearest_edge(camera_.origin.x), nearest_edge(camera_.origin.y)};

    if (const Fog* fog = viewing().view->fog; fog != nullptr && world_.records.is_judged_by_parts(task.slot)) {
        const Instant& instant = stage.instant();
        own_needs_ = instant.needs(task.slot);
        parts_need_ = needs_with_sources(instant, task.slot);
        parent_is_hidden_ = task.record->leaves_parts == 0 && has_hidden_source(FogState::of(*fog), instant, task.slot);
    }
    judge_part(own_needs_);
}

Color DrawContext::with_matrix(Color color) const {
    return MaterialAccess::data(material_)->matrix.apply(color);
}

Color DrawContext::team_tint(Color team) const {
    return team_under(material_, team);
}

void DrawContext::take_material(const Material& material) {
    material_ = material ? material : task_.own_options().material;
    material_number_ = stage_.instances().number_of(material_, now_);
    own_style_.reset();
}

void DrawContext::set_material(const Material& material) {
    if (recording_ != nullptr) {
        const Material kept = is_for_ghost_ ? MaterialAccess::frozen(material) : material;
        recording_->add([](Canvas& again, const auto& art, auto /*points*/) { again.set_material(art.material); },
                        {.material = kept}, {});
    }
    take_material(material);
}

bool DrawContext::is_needed() const {
    if (!stage_.items({task_.layer}).is_shown() && !traits_of(*world_.slots()[slot()].type).retouches_parent) {
        const Layer shadows = world_.records.extras(slot()).shadow_layer;
        if (!shadows || !stage_.items(shadows).is_shown()) return false;
    }
    if (world_.records[slot()].has_bounds == 0) return true;
    const Area shown =
        stage_.pixels().widened(world_.hills().relief() * rise_of(world_.projection()) * viewing().camera.zoom);
    const Edges bounds = Edges::of(world_.records.extras(slot()).bounds);
    if (is_transformed_) return in_task_units(shown).touched_from(bounds).contains(Point{});
    const Point first = camera_.to_pixel({bounds.left, bounds.top});
    const Point last = camera_.to_pixel({bounds.right, bounds.bottom});
    return first.x <= shown.right && last.x >= shown.left && first.y <= shown.bottom && last.y >= shown.top;
}

void DrawContext::draw_task(bool records) {
    const Slot& task = world_.slots()[slot()];
    Canvas canvas{*this};
    if (task_.own_options().has_material) take_material({});
    if (!task.alive && is_recorded(*task.type)) {
        world_.history.recording(slot()).replay(canvas);
    } else {
        if (records && is_recorded(*task.type)) {
            recording_ = &world_.history.recording(slot());
            recording_->clear();
        }
        if (!world_.guarded([&] { task.type->draw(task.object, &canvas); })) world_.note_failed_draw(slot());
    }
    close_run();
}

void DrawContext::record_into(DrawRecording& recording) {
    const Area& all = viewing().pixels;
    camera_.origin = {(all.left + all.right) / 2, (all.top + all.bottom) / 2};
    recording_ = &recording;
    is_for_ghost_ = true;
    draw_task(false);
}

void DrawContext::paint(const std::function<void(Canvas&)>& painter) {
    Canvas canvas{*this};
    painter(canvas);
    close_run();
}

Area DrawContext::in_task_units(const Area& pixels) const {
    const Area area = camera_.to_projected(pixels);
    if (!is_transformed_) return area;
    const Edges before = transform_.screen.inverse().apply(area.edges_around());
    return finite(before.rect()) && !before.empty() ? Area::of(before) : Area{};
}

void DrawContext::add_solid(Point corner, Axes axes, Paint paint) {
    if (is_transformed_) transform_.screen.apply_about(camera_.origin, corner, axes);
    stage_.maker().add_solid(
        corner, axes, {1, 1},
        own_paint({painted(paint.tint), paint.blend, Filter::nearest, static_cast<std::uint32_t>(MaterialUse::paint)}),
        *this);
}

std::optional<DrawContext::Pattern> DrawContext::pattern_of(const Frame& frame, Axes axes, Paint paint) {
    if (recording_ != nullptr || is_transformed_ || is_boxed_ || is_blank(frame) || tinted(paint.tint) == Color{})
        return std::nullopt;
    const Cel cel{frame};
    Pattern pattern{{}, pivot_of(cel, axes), extent_of(cel.size, axes)};
    fill_quad(pattern.quad, {}, axes, cel.source, viewing().clip, own_paint(paint));
    return stage_.maker().finish(pattern.quad, frame.image) ? std::optional{pattern} : std::nullopt;
}

const InstanceMaker::Style& DrawContext::style_for(const Look& look) {
    if (!own_style_ || own_style_->scale != look.scale || own_style_->rotation != look.rotation ||
        own_style_->altitude != look.altitude || own_style_->blend != look.blend || own_style_->filter != look.filter) {
        InstanceStyle own = style_of(look, viewing(), zoom());
        own.camera = camera_;
        own.family = transform_.screen;
        own.is_local = true;
        own.material = material_number_;
        own_style_ = {look.scale,    look.rotation,
                      look.altitude, look.blend,
                      look.filter,   stage_.add_style(own, position_, slot() != no_slot ? look.altitude : 0)};
    }
    return own_style_->style;
}

void DrawContext::add_clip(ShownFrame shown, const Look& look, Color tint) {
    if (part_is_hidden_) return;
    close_run();
    const Projection projection = viewing().projection;
    Instance instance = instance_of(shown, (look.heading + transform_.heading).in_degrees() + heading_of_x(projection),
                                    word_of(tinted(tint)), word_of(team_under(material_, look.team)));
    const InstanceMaker::Style* style = &stage_.instances().plain_style();
    if (lies_on_ground_ || task_.options != nullptr || material_ || !same_style(look, {})) {
        style = &style_for(look);
        instance.at = {look.offset.x, look.offset.y};
    } else {
        instance.at = project(projection, position_);
    }
    instance.style = style->number;
    const bool is_apart = look.shadow_layer.number != 0 && slot() != no_slot && world_.has_layer(look.shadow_layer);
    stage_.add_sprite(task_, instance, *shown.clip, is_apart ? look.shadow_layer.number : 0, *style);
}

void DrawContext::add_marker(Marker marker) {
    if (is_left_out_) return;
    marker.at = {static_cast<float>(camera_.origin.x), static_cast<float>(camera_.origin.y)};
    stage_.add_marker(marker);
    picture_.add(Vec2{marker.at.x, marker.at.y});
    has_run_ = true;
}

LightMap* DrawContext::light_map() const {
    if (!takes_lights_ || !stage_.items({task_.layer}).is_shown() || parent_is_hidden_ ||
        lacks_sight(position_, own_needs_))
        return nullptr;
    stage_.lights().cast_by(slot());
    return &stage_.lights();
}

void DrawContext::add_retouch(TaskId other, Retouch retouch) const {
    if (slot() == no_slot || !stage_.instant().exists(other) || lacks_sight(position_, own_needs_)) return;
    if (parent_is_hidden_ && other.slot != stage_.instant().parent(slot())) return;
    retouch.outline = tinted(retouch.outline);
    stage_.retouches().add(other.slot, retouch, world_.records[slot()].created(), task_.has(glows));
}

void DrawContext::lie_on_ground() {
    const Hills& hills = world_.hills();
    if (!hills || slot() == no_slot || lies_on_ground_ || !hills.carries(position_)) return;
    const float lift = std::min(hills.at(on_ground(position_)) - position_.z, hills.relief());
    camera_.origin.y -= lift * rise_of(viewing().projection) * viewing().camera.zoom;
    position_.z += lift;
    if (task_.part == 0) task_.at = position_;
    if (task_.part == 0 && task_.top == slot()) task_.sorts_at = position_;
    transform_.screen = hills.slope_at(on_ground(position_), viewing().projection).apply(transform_.screen);
    is_transformed_ = transform_.screen != Axes{};
    lies_on_ground_ = true;
    own_style_.reset();
}

void DrawContext::begin_part(Vec3 at, const Box& box, float nearer) {
    if (slot() == no_slot) return;
    close_run();
    if (task_.part++ == 0) sort_parts_alone();
    task_.at = task_.sorts_at = finite(at) ? at : position_;
    if (nearer != 0 && finite(nearer)) task_.sorts_at = task_.at + towards_eye(viewing().projection) * nearer;
    if (is_boxed_) part_box_ = well_formed(box) ? box : Box{};
    task_.part_box = &part_box_;
    judge_part(parts_need_);
}

void DrawContext::sort_parts_alone() {
    task_.stand_alone();
    // Infinite depths of both signs have no sum.
    if (const float own = task_.top != slot() ? stage_.instant().depth(slot()) : 0; own != 0)
        task_.depth = finite(own) ? task_.depth + own : own;
    const std::uint64_t targets = world_.records[stage_.instant().anchor(slot())].created();
    if (task_.record->leaves_parts == 0 || targets <= task_.record->created()) return;
    // In a tie, a trail lies over its target, whichever was added first. Its parts get numbers that no other's have.
    task_.tag = Item::tag_of(targets, static_cast<std::uint16_t>(task_.tag));
    task_.part = 1U << 31U | task_.record->created_low << 18U;
}

bool DrawContext::lacks_sight(Vec3 point, Sight needs) const {
    return needs != Sight::unseen && FogState::of(*viewing().view->fog).hides(point, needs);
}

void DrawContext::judge_part(Sight needs) {
    part_is_hidden_ = parent_is_hidden_ || lacks_sight(task_.at, needs);
    is_left_out_ = part_is_hidden_ || !stage_.items({task_.layer}).is_shown();
}

void DrawContext::close_open_run() {
    has_run_ = false;
    stage_.close_run(task_, std::exchange(picture_, {}));
}

}  // namespace tierline::detail
