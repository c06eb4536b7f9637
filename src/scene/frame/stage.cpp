#include "scene/frame/stage.hpp"

#include <algorithm>

#include "draw/assets/image_data.hpp"
#include "order/depth_bits.hpp"

namespace tierline::detail {
namespace {

Axes scaled(Axes axes, float factor) {
    return {axes.across * factor, axes.down * factor};
}

}  // namespace

void Stage::begin(const View& view, DrawList& list) {
    view_ = &view;
    list_ = &list;
    lens_ = Lens{view};
    clip_ = PackedRect::of(view.viewport);
    pixels_ = {1.0 * clip_.left, 1.0 * clip_.top, 1.0 * clip_.right, 1.0 * clip_.bottom};
    share_ = clamp_share(view.between_ticks);
    last_texture_ = nullptr;
    layers_.resize(scene_.layer_count());
    for (StagedLayer& layer : layers_) {
        layer.items.clear();
        layer.keys.clear();
        layer.boxes.clear();
        layer.pictures.clear();
    }
    quads_.clear();
    pickable_.clear();
    markers_.clear();
    item_start_ = 0;
    item_pixels_ = {};
}

bool Stage::hidden_by_fog(std::uint32_t slot) const {
    for (; scene_.node(slot).needs_sight; slot = scene_.slots()[slot].parent) {
        const Node& node = scene_.node(slot);
        if (node.needs != Sight::unseen && view_->fog->at(node.world) < node.needs) return true;
    }
    return false;
}

bool Stage::stage_task(std::uint32_t slot) {
    if (view_->fog != nullptr && hidden_by_fog(slot)) return false;
    const Node& node = scene_.node(slot);
    slot_ = slot;
    position_ = scene_.shown_at(node, share_);
    const Projected projected = project(scene_.projection(), position_);
    Point at{projected.x, projected.y};
    if (node.has_parallax) {
        const Vec2 parallax = scene_.extras(slot).parallax;
        at.x += view_->centre.x * (1.0 - parallax.x);
        at.y += view_->centre.y * (1.0 - parallax.y);
    }
    task_lens_.origin = lens_.to_pixel(at);
    task_lens_.zoom = lens_.zoom;
    tint_ = node.tint;
    part_.number = parts_ = 0;

    const std::size_t quads_before = quads_.size();
    if (const Sprite* sprite = scene_.sprite(slot)) {
        if (const ClipData* clip = ClipAccess::data(sprite->clip())) {
            add_clip(*clip, now() - sprite->started(), sprite->play(), sprite->look(), white);
        }
    }
    if (scene_.slots()[slot].type->draw != nullptr) call_draw();
    close_item({node.indexed_layer}, part_);
    return quads_.size() != quads_before;
}

Item Stage::stage_overlay(const std::function<void(Canvas&)>& paint) {
    slot_ = no_slot;
    position_ = {};
    task_lens_ = lens_;
    tint_ = white;
    Canvas canvas{*this};
    paint(canvas);
    return {.end_quad = static_cast<std::uint32_t>(quads_.size())};
}

void Stage::call_draw() {
    if (scene_.node(slot_).has_bounds) {
        const Edges bounds = Edges::of(scene_.extras(slot_).bounds);
        if (!task_lens_.to_projected(pixels_).touched_from(bounds).contains({})) return;
    }
    const Slot& slot = scene_.slots()[slot_];
    Canvas canvas{*this};
    if (!scene_.guarded([&] { slot.type->draw(slot.object, &canvas); })) scene_.note_failed_draw(slot_);
}

Duration Stage::now() const {
    const std::uint32_t clock = scene_.slots()[slot_].clock;
    if (share_ == 1) return scene_.clocks().read(clock);
    const Clocks::Tick& tick = scene_.clocks().tick(clock);
    return tick.from + Duration{static_cast<std::int64_t>(static_cast<double>((tick.to - tick.from).count()) * share_)};
}

Axes Stage::axes_of(const Look& look) const {
    const Vec2 scale = look.scale * view_->zoom;
    if (look.rotation == Angle{}) return {{scale.x, 0}, {0, scale.y}};
    const Vec2 turn = look.rotation.direction();
    return {turn * scale.x, Vec2{-turn.y, turn.x} * scale.y};
}

void Stage::add_clip(const ClipData& clip, Duration elapsed, Play play, const Look& look, Color tint) {
    const std::size_t index = clip.frame_at(elapsed, play);
    // In an isometric scene the world's +x axis runs 45 degrees clockwise from screen right.
    const Facing facing = clip.facing_at(look.heading.in_degrees() + (scene_.projection().is_isometric() ? 45.F : 0.F));
    Axes axes = axes_of(look);
    if (facing.mirrored) axes.across = axes.across * -1;
    const Point at = task_lens_.to_pixel({look.offset.x, look.offset.y});
    const Paint body_paint = paint(tint, look.blend, look.filter);

    if (!clip.shadow.empty()) add_shadow(clip.shadow.at(facing.index, index), at, axes, look, body_paint);
    const Frame& body = clip.body.at(facing.index, index);
    add_picture(body, body.pivot, at, scaled(axes, body.scale), body_paint);
    if (!clip.team.empty()) {
        const Frame& mask = clip.team.at(facing.index, index);
        add_picture(mask, mask.pivot, at, scaled(axes, mask.scale),
                    {look.team * body_paint.tint, Blend::additive, body_paint.filter, false});
    }
}

void Stage::add_shadow(const Frame& frame, Point at, Axes axes, const Look& look, Paint paint) {
    const Layer own_layer = scene_.layer_of(slot_);
    const bool apart = look.shadow_layer != own_layer && scene_.has_layer(look.shadow_layer);
    if (apart && !view_->layers.contains(look.shadow_layer)) return;
    if (apart) close_item(own_layer, part_);
    at.y += look.altitude * rise_of(scene_.projection()) * lens_.zoom;
    add_picture(frame, frame.pivot, at, scaled(axes, frame.scale), {paint.tint, Blend::normal, paint.filter, false});
    if (apart) close_item(look.shadow_layer, {++parts_, position_ - Vec3{0, 0, look.altitude}, {}});
}

/// Also adds the quad to what the open item covers.
bool Stage::in_view(const Transform& transform, Size size) {
    const Vec2 wide = transform.across * static_cast<float>(size.width);
    const Vec2 tall = transform.down * static_cast<float>(size.height);
    const double left = transform.x + (std::min(wide.x, 0.F) + std::min(tall.x, 0.F));
    const double right = transform.x + (std::max(wide.x, 0.F) + std::max(tall.x, 0.F));
    const double top = transform.y + (std::min(wide.y, 0.F) + std::min(tall.y, 0.F));
    const double bottom = transform.y + (std::max(wide.y, 0.F) + std::max(tall.y, 0.F));
    const bool seen = left < pixels_.right && right > pixels_.left && top < pixels_.bottom && bottom > pixels_.top;
    if (seen) {
        item_pixels_.add(Edges{static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                               static_cast<float>(bottom)});
    }
    return seen;
}

void Stage::add_quad(const Quad& quad, bool pickable) {
    if (quads_.size() == quads_.capacity() || pickable_.size() == pickable_.capacity()) {
        make_room(quads_, quads_.size() + 1);
        make_room(pickable_, quads_.capacity());
    }
    quads_.push_back(quad);
    pickable_.push_back(static_cast<std::uint8_t>(pickable));
}

void Stage::add_picture(const Frame& frame, Vec2 pivot, Point at, Axes axes, const Paint& paint) {
    const IntRect source = frame.source;
    const ImageData* image = ImageAccess::data(frame.image);
    if (source.empty() || image == nullptr || paint.tint == Color{}) return;
    const Transform transform{at.x - (double{pivot.x} * axes.across.x + double{pivot.y} * axes.down.x),
                              at.y - (double{pivot.x} * axes.across.y + double{pivot.y} * axes.down.y), axes.across,
                              axes.down};
    if (!in_view(transform, {source.width, source.height})) return;
    if (image->current.get() != last_texture_) {
        last_texture_number_ = list_->use(frame.image);
        last_texture_ = image->current.get();
    }
    const auto narrow = [](std::int64_t edge) {
        return static_cast<std::int16_t>(std::clamp<std::int64_t>(edge, -1, max_image_side));
    };
    const PackedRect packed{narrow(source.x), narrow(source.y), narrow(std::int64_t{source.x} + source.width),
                            narrow(std::int64_t{source.y} + source.height)};
    add_quad({transform, packed, clip_, last_texture_number_, paint.tint, paint.blend, paint.filter}, paint.pickable);
}

void Stage::add_solid(Point corner, Axes axes, Size size, const Paint& paint) {
    const Transform transform{corner.x, corner.y, axes.across, axes.down};
    if (size.width <= 0 || size.height <= 0 || paint.tint == Color{} || !in_view(transform, size)) return;
    add_quad({transform, PackedRect::of({0, 0, size.width, size.height}), clip_, Quad::solid, paint.tint, paint.blend},
             paint.pickable);
}

void Stage::add_marker(Marker marker) {
    marker.at = {static_cast<float>(task_lens_.origin.x), static_cast<float>(task_lens_.origin.y)};
    markers_.push_back(marker);
    item_pixels_.add(Vec2{marker.at.x, marker.at.y});
    add_quad({.transform = {static_cast<double>(markers_.size() - 1)}, .texture = marker_texture}, false);
}

void Stage::begin_part(Vec3 at, const Box& box) {
    close_item(scene_.layer_of(slot_), part_);
    part_ = {++parts_, finite(at) ? at : position_, well_formed(box) ? box : Box{}};
}

void Stage::close_item(Layer layer, const Part& part) {
    const auto end = static_cast<std::uint32_t>(quads_.size());
    if (end == item_start_ || slot_ == no_slot) return;
    const Slots& slots = scene_.slots();
    const std::uint32_t root = part.number != 0 ? slot_ : slots.sort_root(slot_);
    Vec3 at = part.number != 0 ? part.at : position_;
    if (root != slot_) at = scene_.shown_at(scene_.node(root), share_);

    StagedLayer& staged = layers_[layer.number - 1U];
    const std::size_t count = staged.items.size() + 1;
    make_room(staged.items, count);
    make_room(staged.keys, count);
    DepthKey key = slots[root].created;
    switch (scene_.sort_of(layer)) {
        case Sort::by_creation: break;
        case Sort::by_depth: key = depth_bits(slots[slots.sort_root(slot_)].depth); break;
        case Sort::by_y: key = depth_bits(ground_y(scene_.projection(), at)); break;
        case Sort::by_box:
            make_room(staged.pictures, count);
            staged.boxes.push_back(placed(part.number != 0 ? part.box : scene_.box_of(root), at));
            staged.pictures.push_back(item_pixels_);
            break;
    }
    staged.items.push_back({slots[root].created, part.number, slot_, item_start_, end});
    staged.keys.push_back(key);
    item_start_ = end;
    item_pixels_ = {};
}

}  // namespace tierline::detail
