#include "scene/frame/stage.hpp"

#include <utility>

namespace tierline::detail {

void Stage::begin(bool for_picking) {
    for_picking_ = for_picking;
    wanted_ = {maker_.viewing().pixels, maker_.viewing().pixels};
    layers_.resize(scene_.layer_count());
    for (LayerItems& layer : layers_) layer.clear();
    stamps_.clear();
    quads_.clear();
    markers_.clear();
    unpickable_.clear();
    last_run_ = {};
    picture_ = {};
    boxed_ = false;
}

bool Stage::stage_task(RowRef row, Layer layer) {
    const Viewing& viewing = maker_.viewing();
    slot_ = row.slot();
    clock_ = row.clock();
    tag_ = row.tag();
    tint_ = row.tint();
    layer_ = layer;
    boxed_ = scene_.sort_of(layer) == Sort::by_box;
    calm_ = tag_.is(RowTag::calm) && !row.is_moving();
    position_ = row.shown_at(viewing.share);
    part_.number = parts_ = 0;

    const bool plain = tag_.is(RowTag::plain);
    const Projected projected = project(viewing.projection, position_);
    Point at{projected.x, projected.y};
    if (!plain && scene_.marks(slot_).has_parallax) {
        const Vec2 parallax = scene_.extras(slot_).parallax;
        at.x += viewing.view->centre.x * (1.0 - parallax.x);
        at.y += viewing.view->centre.y * (1.0 - parallax.y);
    }
    task_lens_.origin = viewing.lens.to_pixel(at);
    task_lens_.zoom = viewing.lens.zoom;

    const std::size_t before = quads_.size() + markers_.size();
    if (const Sprite* sprite = scene_.sprite(slot_)) {
        if (const ClipData* clip = ClipAccess::data(sprite->clip())) {
            add_clip(*clip, now() - sprite->started(), sprite->play(), sprite->look(), white);
        }
    }
    if (!plain && scene_.slots()[slot_].type->draw != nullptr) call_draw();
    close_item(layer, part_);
    boxed_ = false;
    return quads_.size() + markers_.size() != before;
}

Staged Stage::stage_overlay(const std::function<void(Canvas&)>& paint) {
    slot_ = no_slot;
    clock_ = 0;
    position_ = {};
    task_lens_ = maker_.viewing().lens;
    tint_ = white;
    Canvas canvas{*this};
    paint(canvas);
    return close_run();
}

void Stage::call_draw() {
    if (scene_.marks(slot_).has_bounds) {
        const Edges bounds = Edges::of(scene_.extras(slot_).bounds);
        if (!task_lens_.to_projected(wanted_.shown).touched_from(bounds).contains(Point{})) return;
    }
    const Slot& slot = scene_.slots()[slot_];
    Canvas canvas{*this};
    if (!scene_.guarded([&] { slot.type->draw(slot.object, &canvas); })) scene_.note_failed_draw(slot_);
}

void Stage::add_clip(const ClipData& clip, Duration elapsed, Play play, const Look& look, Color tint) {
    const Point offset = maker_.offset_of(look);
    const Pose pose = maker_.pose_of(clip, elapsed, play, look);
    maker_.for_each_picture(clip, pose, look, tinted(tint),
                            [&](Role role, const Cel& cel, double drop, Axes axes, Paint paint) {
                                const Point at{task_lens_.origin.x + offset.x, task_lens_.origin.y + offset.y + drop};
                                const auto quad = static_cast<std::uint32_t>(quads_.size());
                                if (role == Role::shadow && slot_ != no_slot && look.shadow_layer != layer_ &&
                                    scene_.has_layer(look.shadow_layer)) [[unlikely]] {
                                    add_shadow_apart(cel, at, axes, paint, look);
                                } else {
                                    maker_.add_picture(cel, at, axes, paint, *this);
                                }
                                if (for_picking_ && role != Role::body && quads_.size() != quad)
                                    unpickable_.push_back(quad);
                            });
}

void Stage::add_shadow_apart(const Cel& cel, Point at, Axes axes, Paint paint, const Look& look) {
    if (!maker_.viewing().view->layers.contains(look.shadow_layer)) return;
    close_item(layer_, part_);
    const bool was_boxed = std::exchange(boxed_, scene_.sort_of(look.shadow_layer) == Sort::by_box);
    maker_.add_picture(cel, at, axes, paint, *this);
    close_item(look.shadow_layer, {++parts_, position_ - Vec3{0, 0, look.altitude}, {}});
    boxed_ = was_boxed;
}

void Stage::add_marker(Marker marker) {
    marker.at = {static_cast<float>(task_lens_.origin.x), static_cast<float>(task_lens_.origin.y)};
    marker.quads_before = quads_.size();
    markers_.push_back(marker);
    picture_.add(Vec2{marker.at.x, marker.at.y});
}

void Stage::begin_part(Vec3 at, const Box& box) {
    if (slot_ == no_slot) return;
    close_item(layer_, part_);
    part_ = {++parts_, finite(at) ? at : position_, well_formed(box) ? box : Box{}};
}

Staged Stage::close_run() {
    last_run_ = {last_run_.end_quad, static_cast<std::uint32_t>(quads_.size()), last_run_.end_marker,
                 static_cast<std::uint32_t>(markers_.size())};
    return last_run_;
}

void Stage::close_item(Layer layer, const Part& part) {
    const Edges picture = std::exchange(picture_, {});
    const Staged run = close_run();
    if (run.empty() && !(boxed_ && calm_ && wanted_.around.overlaps(Area::of(picture)))) return;

    std::uint32_t root = slot_;
    std::uint64_t created = tag_.created();
    Vec3 at = part.number != 0 ? part.at : position_;
    if (part.number == 0 && tag_.is(RowTag::bound)) {
        root = scene_.slots().sort_root(slot_);
        const RowRef root_row = scene_.row(root);
        created = root_row.tag().created();
        at = root_row.shown_at(maker_.viewing().share);
    }
    LayerItems& to = items(layer);
    to.reserve_more(1, boxed_);
    const Item item{created, slot_, part.number & 0x7FFFFFFFU, calm_ ? 1U : 0U};
    const std::size_t index = to.add(item, key_in(scene_.sort_of(layer), scene_, root, created, at), Ink{run});
    if (boxed_) to.set_bulk(index, {placed(part.number != 0 ? part.box : scene_.box_of(root), at), picture});
}

}  // namespace tierline::detail
