#include "scene/frame/stage.hpp"

#include <numeric>
#include <utility>

#include "draw/reference/raster.hpp"
#include "scene/fog/fog_access.hpp"

namespace tierline::detail {

void Stage::begin(bool for_picking, bool records) {
    records_ = records;
    for_picking_ = for_picking;
    wanted_ = {maker_.viewing().pixels, maker_.viewing().pixels};
    layers_.resize(scene_.layer_count());
    for (LayerItems& layer : layers_) layer.clear();
    stamps_.clear();
    staged_stamps_.clear();
    shapes_.begin(scene_.assets());
    quads_.clear();
    markers_.clear();
    not_bodies_.clear();
    retouches_.clear();
    lights_.begin(maker_.viewing());
    last_run_ = {};
    picture_ = {};
    boxed_ = left_out_ = has_spared_ = takes_lights_ = false;
    shade_ = nullptr;
    drop_manner();
}

void Stage::end() {
    shapes_.finish(quads_, maker_.list());
    retouches_.reach_lingering();
}

bool Stage::stage_task(RowRef row, Layer layer) {
    const Viewing& viewing = maker_.viewing();
    slot_ = row.slot();
    now_ = viewing.now(scene_.clocks(), row.clock());
    tag_ = row.tag();
    tint_ = row.tint();
    layer_ = layer;
    boxed_ = scene_.sort_of(layer) == Sort::by_box;
    calm_ = tag_.is(RowTag::calm) && !row.is_moving();
    position_ = row.shown_at(viewing.share);
    part_.number = parts_ = 0;

    const bool plain = tag_.is(RowTag::plain);
    left_out_ = !viewing.view->layers.contains(layer);
    const bool by_parts = !plain && viewing.view->fog != nullptr && is_judged_by_parts(slot_);
    parts_need_ = by_parts ? tag_.needs() : Sight::unseen;
    parent_is_hidden_ =
        by_parts && tag_.is(RowTag::inherits_needs) && fog_hides_position(scene_.row(scene_.slots()[slot_].parent));
    const Projected at = project(viewing.projection, position_);
    const bool has_parallax = !plain && scene_.marks(slot_).has_parallax;
    task_lens_ = has_parallax ? Lens::for_drawing(*viewing.view, scene_.extras(slot_).parallax) : viewing.lens;
    task_lens_.origin = task_lens_.to_pixel({at.x, at.y});
    const bool has_manner = !plain && scene_.slots()[slot_].has_manner;
    if (has_manner) take_manner(scene_.manner(slot_));

    const std::size_t before = quads_.size() + markers_.size();
    if (plain) [[likely]] {
        add_stamp(*scene_.sprite(slot_));
    } else if (const Sprite* sprite = scene_.sprite(slot_)) {
        if (const ClipData* clip = ClipAccess::data(sprite->clip())) {
            add_clip(*clip, sprite->clip_elapsed(now()), sprite->play(), sprite->look(), white);
        }
    }
    if (!plain && scene_.slots()[slot_].type->draw != nullptr && needs_draw()) call_draw();
    close_item(layer, part_);
    boxed_ = left_out_ = false;
    if (has_manner || lies_on_ground_) drop_manner();
    return quads_.size() + markers_.size() != before;
}

void Stage::take_manner(const Manner& manner) {
    warp_ = manner.warp;
    is_warped_ = warp_.changes_screen();
    if (!manner.zooms) {
        task_lens_.zoom = 1;
        maker_.set_zoom(1);
    }
    if (!manner.zooms || (is_warped_ && maker_.viewing().view->filter == Filter::nearest))
        task_lens_.origin = {nearest_edge(task_lens_.origin.x), nearest_edge(task_lens_.origin.y)};
}

void Stage::drop_manner() {
    warp_ = {};
    is_warped_ = lies_on_ground_ = false;
    drop_ = 0;
    maker_.set_zoom(maker_.viewing().view->zoom);
}

Area Stage::in_task_units(const Area& pixels) const {
    const Area area = task_lens_.to_projected(pixels);
    if (!is_warped_) return area;
    const Edges before = warp_.inverse().apply(area.edges_around());
    return finite(before.rect()) && !before.empty() ? Area::of(before) : Area{};
}

void Stage::lie_on_ground() {
    const Hills& hills = scene_.hills();
    if (!hills || slot_ == no_slot || lies_on_ground_ || !hills.carries(position_)) return;
    const Viewing& viewing = maker_.viewing();
    const float lift = std::min(hills.at(on_ground(position_)) - position_.z, hills.relief());
    task_lens_.origin.y -= lift * rise_of(viewing.projection) * viewing.lens.zoom;
    position_.z += lift;
    warp_ = hills.slope_at(on_ground(position_), viewing.projection).over(warp_);
    is_warped_ = warp_.changes_screen();
    lies_on_ground_ = true;
}

double Stage::drop_on_hills(const Look& look, double drop) const {
    const Hills& hills = scene_.hills();
    if (!hills || look.altitude == 0 || slot_ == no_slot) return drop;
    // Culling has allowed for no more than this.
    const float further =
        std::clamp(position_.z - hills.at(on_ground(position_)) - look.altitude, -hills.relief(), hills.relief());
    return drop + further * rise_of(maker_.viewing().projection) * maker_.viewing().lens.zoom;
}

Staged Stage::stage_overlay(const std::function<void(Canvas&)>& paint) {
    slot_ = no_slot;
    now_ = scene_.clocks().read(0);
    position_ = {};
    task_lens_ = maker_.viewing().lens;
    tint_ = white;
    Canvas canvas{*this};
    paint(canvas);
    end();
    return close_run();
}

void Stage::record_draw(std::uint32_t slot) {
    stage_task(scene_.row(slot), scene_.layer_of(slot));
    // One picture stands for all that it lived of this tick, so take the middle of that.
    now_ = std::midpoint(std::max(scene_.born(slot), scene_.clocks().tick(scene_.slots()[slot].clock).to).count(),
                         now_.count()) *
           Duration{1};
    records_ = left_out_ = true;
    call_draw();
}

bool Stage::needs_draw() const {
    if (left_out_ && !SceneStore::traits_of(*scene_.slots()[slot_].type).retouches_parent) {
        const Layer shadows = scene_.extras(slot_).shadow_layer;
        if (!shadows || !maker_.viewing().view->layers.contains(shadows)) return false;
    }
    if (!scene_.marks(slot_).has_bounds) return true;
    const Area shown =
        wanted_.shown.widened(scene_.hills().relief() * rise_of(scene_.projection()) * maker_.viewing().lens.zoom);
    return in_task_units(shown).touched_from(Edges::of(scene_.extras(slot_).bounds)).contains(Point{});
}

void Stage::call_draw() {
    const Slot& slot = scene_.slots()[slot_];
    Canvas canvas{*this};
    if (!slot.alive && is_recorded(*slot.type)) {
        scene_.recording(slot_).replay(canvas);
        return;
    }
    if (records_ && is_recorded(*slot.type)) {
        recording_ = &scene_.recording(slot_);
        recording_->clear();
    }
    if (!scene_.guarded([&] { slot.type->draw(slot.object, &canvas); })) scene_.note_failed_draw(slot_);
    recording_ = nullptr;
}

inline void Stage::add_stamp(const Sprite& sprite) {
    const std::uint32_t stamp = staged_stamps_.of(sprite, now(), maker_);
    Stamps::Picture* picture = staged_stamps_.pictures() + stamp;
    do {
        const Color tint = tinted(picture->quad.tint);
        const Point corner = picture->corner_for(task_lens_.origin);
        if (picture->reach.left == picture->reach.right || tint == Color{} || !wants(picture->reach.moved_by(corner)))
            continue;
        if (picture->unnumbered != nullptr) [[unlikely]] {
            picture->quad.texture = maker_.number_of(*picture->unnumbered);
            picture->unnumbered = nullptr;
        }
        if (picture->role != Role::body) not_bodies_.add(quads_.size());
        Quad& quad = quads_.emplace_back(picture->quad);
        quad.transform.x = corner.x;
        quad.transform.y = corner.y;
        quad.tint = tint;
    } while (!picture++->is_last);
}

void Stage::add_clip(const ClipData& first, Duration elapsed, Play play, const Look& look, Color tint) {
    const Playing playing{first, elapsed, play};
    const ClipData& clip = *playing.clip;
    const Point offset = maker_.offset_of(look);
    const Pose pose = maker_.pose_of(clip, playing.elapsed, playing.play, look.heading + warp_.heading);
    const auto add_picture = [&](Role role, const Cel& cel, double drop, Axes axes, Paint paint) {
        const Point origin = Rounding::of(cel, axes, paint).apply(task_lens_.origin);
        drop_ = drop != 0 ? drop_on_hills(look, drop) : 0;
        const Point at{origin.x + offset.x, origin.y + offset.y + drop_};
        const auto quad = static_cast<std::uint32_t>(quads_.size());
        if (role == Role::shadow && slot_ != no_slot && look.shadow_layer != layer_ &&
            scene_.has_layer(look.shadow_layer)) [[unlikely]] {
            add_shadow_apart(cel, at, axes, paint, look);
        } else {
            maker_.add_picture(cel, at, axes, paint, *this);
        }
        if (role != Role::body && quads_.size() > quad) not_bodies_.add(quad);
        drop_ = 0;
    };
    maker_.for_each_picture(clip, pose, look, tinted(tint), add_picture);
}

void Stage::add_shadow_apart(const Cel& cel, Point at, Axes axes, Paint paint, const Look& look) {
    if (!maker_.viewing().view->layers.contains(look.shadow_layer)) return;
    close_item(layer_, part_);
    const bool was_boxed = std::exchange(boxed_, scene_.sort_of(look.shadow_layer) == Sort::by_box);
    const bool was_left_out = std::exchange(left_out_, false);
    maker_.add_picture(cel, at, axes, paint, *this);
    close_item(look.shadow_layer, {++parts_, position_ - Vec3{0, 0, look.altitude}, {}});
    boxed_ = was_boxed;
    left_out_ = was_left_out;
}

void Stage::add_marker(Marker marker) {
    if (left_out_) return;
    marker.at = {static_cast<float>(task_lens_.origin.x), static_cast<float>(task_lens_.origin.y)};
    marker.quads_before = quads_.size();
    markers_.push_back(marker);
    picture_.add(Vec2{marker.at.x, marker.at.y});
}

bool Stage::fog_hides_position(RowRef row) const {
    const Viewing& viewing = maker_.viewing();
    return FogAccess::hides(*viewing.view->fog, row.shown_at(viewing.share), row.tag().needs());
}

bool Stage::lacks_sight(Vec3 part) const {
    return parts_need_ != Sight::unseen && FogAccess::hides(*maker_.viewing().view->fog, part, parts_need_);
}

LightMap* Stage::light_map() {
    if (!takes_lights_ || left_out_ || is_hidden_by_fog(position_)) return nullptr;
    lights_.cast_by(slot_);
    return &lights_;
}

void Stage::add_retouch(TaskId other, Retouch retouch) {
    if (slot_ == no_slot || !scene_.is_shown(other) || lacks_sight(position_)) return;
    if (parent_is_hidden_ && other.slot != scene_.slots()[slot_].parent) return;
    retouch.outline = tinted(retouch.outline);
    retouches_.add(other.slot, retouch, tag_);
}

void Stage::begin_part(Vec3 at, const Box& box, float nearer) {
    if (slot_ == no_slot) return;
    close_item(layer_, part_);
    part_ = {++parts_, finite(at) ? at : position_, well_formed(box) ? box : Box{}, finite(nearer) ? nearer : 0};
}

Staged Stage::close_run() {
    last_run_ = {last_run_.end_quad, static_cast<std::uint32_t>(quads_.size()), last_run_.end_marker,
                 static_cast<std::uint32_t>(markers_.size())};
    return last_run_;
}

void Stage::drop_run() {
    quads_.resize(last_run_.end_quad);
    markers_.resize(last_run_.end_marker);
    not_bodies_.cut_at(quads_.size());
}

bool Stage::spare(const Staged& run, Vec3 at, bool is_part) {
    const Viewing& viewing = maker_.viewing();
    const bool belongs_to_a_unit =
        tag_.is(RowTag::bound) || tag_.is(RowTag::inherits_needs) || tag_.needs() != Sight::unseen;
    if (scene_.marks(slot_).has_parallax || (!is_part && !belongs_to_a_unit && is_judged_by_parts(slot_))) return false;
    const std::span quads = std::span{quads_}.subspan(run.first_quad, run.end_quad - run.first_quad);
    // Raised terrain is much wider than it is high, and too large to be judged by one point.
    const double largest_flier = 4.0 * (at.z - scene_.hills().at(on_ground(at))) * rise_of(viewing.projection);
    const bool is_large = std::ranges::any_of(quads, [&](const Quad& quad) {
        const Vec2 size{static_cast<float>(quad.source.width()), static_cast<float>(quad.source.height())};
        const Area reach = Footprint::reach_of({quad.transform.across, quad.transform.down}, size);
        return std::max(reach.right - reach.left, reach.bottom - reach.top) > largest_flier * viewing.lens.zoom;
    });
    const PackedRect pixels = bounds_of(quads, viewing.clip);
    const Color own = shade_->under(at);
    if ((is_large && !belongs_to_a_unit) || is_empty(pixels) || !shade_->is_darker_in(Area::of(pixels), own.a))
        return false;
    for (Quad& quad : quads) static_cast<void>(darken(quad, own));
    has_spared_ = true;
    return true;
}

void Stage::close_item(Layer layer, const Part& part) {
    const Edges picture = std::exchange(picture_, {});
    Vec3 at = part.number != 0 ? part.at : position_;
    if (is_hidden_by_fog(at)) {
        drop_run();
        return;
    }
    const Staged run = close_run();
    if (run.empty() && !(boxed_ && calm_ && wanted_.around.overlaps(Area::of(picture)))) return;

    std::uint32_t root = slot_;
    std::uint64_t created = tag_.created();
    const bool spared = shade_ != nullptr && !scene_.hills().carries(at) && spare(run, at, part.number != 0);
    if (part.number == 0 && tag_.is(RowTag::bound)) {
        root = scene_.slots().sort_root(slot_);
        const RowRef root_row = scene_.row(root);
        created = root_row.tag().created();
        at = root_row.shown_at(maker_.viewing().share);
    }
    if (part.number != 0 && part.nearer != 0) at = at + towards_eye(scene_.projection()) * part.nearer;
    LayerItems& to = items(layer);
    to.reserve_more(1, boxed_);
    Item item{created, slot_, part.number & Item::most_parts, calm_ ? 1U : 0U, spared ? 1U : 0U};
    item.set_cover_and_glow(tag_);
    const std::size_t index = to.add(item, key_in(scene_.sort_of(layer), scene_, root, created, at), Ink{run});
    if (boxed_) to.set_bulk(index, {placed(part.number != 0 ? part.box : scene_.box_of(root), at), picture});
}

}  // namespace tierline::detail
