#include "scene/store/scene_store.hpp"

#include <utility>

#include "scene/frame/composer.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {

SceneStore::SceneStore() : TaskStore(scene_layout, 1), composer_(std::make_unique<Composer>(*this)) {
    ::new (slots().extension(no_slot)) Node{};
}

SceneStore::~SceneStore() = default;

void SceneStore::set_world(Assets& assets, Projection projection) {
    assets_ = &assets;
    projection_ = projection;
}

SceneStats SceneStore::stats() const {
    SceneStats stats = composer_->stats();
    stats.alive = size();
    stats.resumed = waits_resumed();
    stats.updated = updates_run();
    stats.update_time = update_time_;
    return stats;
}

Layer SceneStore::add_layer(std::string_view name, Sort sort) {
    if (drawing() || layers_.size() == max_layers || find_layer(name)) return {};
    layers_.push_back({std::string{name}, sort, {}});
    return {static_cast<std::uint8_t>(layers_.size())};
}

Layer SceneStore::find_layer(std::string_view name) const {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (layers_[index].name == name) return {static_cast<std::uint8_t>(index + 1)};
    }
    return {};
}

// Adding

Status SceneStore::can_place(const TaskType& type, const Placement& placement, Lineage& lineage) const {
    const bool layer_known =
        placement.layer ? has_layer(placement.layer) : !layers_.empty() || (type.is_group && type.draw == nullptr);
    if (!layer_known || !finite(placement.at) || std::isnan(placement.depth) || !finite(placement.parallax) ||
        (placement.box && !well_formed(*placement.box))) {
        return Code::invalid;
    }
    const std::uint32_t target = slots().find(placement.follow);
    if (placement.follow != TaskId{} && target == no_slot) return Code::stale;
    lineage = {placement.parent, {}, placement.sub, placement.id, slots()[target].nesting};
    if (placement.layer) lineage.layer = placement.layer.number;
    return can_add(lineage);
}

bool SceneStore::accepts(const Look& look) const {
    return well_formed(look) && (!look.shadow_layer || has_layer(look.shadow_layer));
}

Extras& SceneStore::ensure_extras(std::uint32_t slot) {
    Extras& extras = extras_.ensure(slot);
    if (!node(slot).has_extras) extras = {};
    node(slot).has_extras = true;
    return extras;
}

AddedTask SceneStore::add(const TaskType& type, Constructor constructor, const Placement& placement) {
    Lineage lineage;
    if (const Status status = can_place(type, placement, lineage); !status) return {{}, status};
    Birth birth{*this, type, constructor};
    const std::uint32_t slot = birth.slot();
    const SceneTraits& traits = traits_of(type);
    const void* object = slots()[slot].object;
    const Rect bounds = traits.bounds != nullptr ? traits.bounds(object, projection_) : Rect{};
    const Duration lifetime = traits.lifetime != nullptr ? traits.lifetime(object) : never;
    Sprite* as_sprite = sprite(slot);
    if (const Status status = can_place(type, placement, lineage); !status) return {{}, status};
    if (!finite(bounds) || (as_sprite != nullptr && !accepts(as_sprite->look()))) return {{}, Code::invalid};

    Node& added = *::new (slots().extension(slot)) Node{};
    added.has_bounds = traits.bounds != nullptr;
    added.has_parallax = placement.parallax != Vec2{1, 1} || node(placement.parent.slot).has_parallax;
    if (type.draw != nullptr || added.has_bounds || added.has_parallax || placement.box || placement.follow) {
        ensure_extras(slot).bounds = bounds;
    }
    if (placement.follow) ensure_extras(placement.follow.slot);
    if (lifetime != never || (as_sprite != nullptr && as_sprite->play() == Play::once)) scheduler().reserve(slot, 2);
    const TaskId id = birth.commit(lineage);

    place_new(slot, placement);
    if (as_sprite != nullptr) start_clip(slot, *as_sprite, {});
    if (lifetime != never) {
        scheduler().set_timer(slot, lifetime_timer, clocks().read(slots()[slot].clock) + clamp_time(lifetime));
    }
    on_changed(slot);
    return {id, {}};
}

void SceneStore::place_new(std::uint32_t index, const Placement& placement) noexcept {
    Slot& slot = slots()[index];
    const Node& parent = node(slot.parent);
    Node& added = node(index);
    slot.depth = placement.depth;
    added.own_tint = placement.tint;
    added.tint = placement.tint * parent.tint;
    added.needs = placement.needs;
    added.needs_sight = placement.needs != Sight::unseen || parent.needs_sight;
    added.has_box = placement.box.has_value();
    added.follows = static_cast<bool>(placement.follow);
    if (added.has_extras) {
        Extras& extras = extras_[index];
        extras.born = clocks().read(slot.clock);
        extras.box = placement.box.value_or(Box{});
        extras.own_parallax = placement.parallax;
        const Vec2 inherited = parent.has_parallax ? extras_[slot.parent].parallax : Vec2{1, 1};
        extras.parallax = {placement.parallax.x * inherited.x, placement.parallax.y * inherited.y};
        if (added.follows) {
            extras.target = placement.follow.slot;
            extras.next_follower = std::exchange(extras_[extras.target].first_follower, index);
            if (extras.next_follower != no_slot) extras_[extras.next_follower].previous_follower = index;
        }
    }
    added.local = placement.at;
    added.world = node(anchor_of(index)).world + placement.at;
    share_motion(index);
}

Placement SceneStore::placement(std::uint32_t index) const {
    const Slot& slot = slots()[index];
    const Node& own = node(index);
    Placement placement{.layer = layer_of(index),
                        .at = own.local,
                        .parent = slots().id(slot.parent),
                        .sub = slot.sub,
                        .depth = slot.depth,
                        .tint = own.own_tint,
                        .needs = own.needs,
                        .id = id_of(index)};
    if (own.follows) placement.follow = slots().id(extras_[index].target);
    if (own.has_box) placement.box = extras_[index].box;
    if (own.has_parallax) placement.parallax = extras_[index].own_parallax;
    return placement;
}

Box SceneStore::box_of(std::uint32_t slot) const {
    if (node(slot).has_box) return extras_[slot].box;
    const Sprite* as_sprite = sprite(slot);
    return as_sprite != nullptr ? box_round(*as_sprite, projection_) : Box{};
}

// Moving

Status SceneStore::move(TaskId task, Vec3 at, bool blends) {
    if (const Status status = can_change(task); !status) return status;
    if (!finite(at)) return Code::invalid;
    Node& moved = node(task.slot);
    if (blends && moved.local == at) return {};
    moved.local = at;
    reposition(task.slot, blends);
    return {};
}

Status SceneStore::move_in_world(TaskId task, Vec3 point) {
    if (const Status status = can_change(task); !status) return status;
    return move(task, point - node(anchor_of(task.slot)).world, true);
}

void SceneStore::reposition(std::uint32_t slot, bool blends) noexcept {
    Node& moved = node(slot);
    const Vec3 from = std::exchange(moved.world, node(anchor_of(slot)).world + moved.local);
    if (!blends) {
        share_motion(slot);
    } else if (moved.motion == no_index || !motions_[moved.motion].this_tick) {
        set_motion({slot, from});
    }
    if (moved.indexed_layer != 0) {
        layers_[moved.indexed_layer - 1U].index.move(slots(), slot, project(projection_, from),
                                                     project(projection_, moved.world));
    }
    for (std::uint32_t child = slots()[slot].first_child; child != no_slot; child = slots()[child].next) {
        if (!node(child).follows) reposition(child, blends);
    }
    if (!moved.has_extras) return;
    for (std::uint32_t other = extras_[slot].first_follower; other != no_slot; other = extras_[other].next_follower) {
        reposition(other, blends);
    }
}

/// Has a task show no motion but its anchor's.
void SceneStore::share_motion(std::uint32_t slot) noexcept {
    const std::uint32_t shared = node(anchor_of(slot)).motion;
    if (shared == no_index) {
        drop_motion(slot);
    } else {
        set_motion({slot, motions_[shared].from + node(slot).local, motions_[shared].this_tick});
    }
}

void SceneStore::set_motion(const Motion& motion) noexcept {
    Node& moved = node(motion.slot);
    if (moved.motion != no_index) {
        motions_[moved.motion] = motion;
    } else if (has_memory_for([&] { motions_.push_back(motion); })) {
        // Without the memory, the task only shows at the end of its way.
        moved.motion = static_cast<std::uint32_t>(motions_.size() - 1);
    }
}

void SceneStore::drop_motion(std::uint32_t slot) noexcept {
    const std::uint32_t hole = node(slot).motion;
    if (hole == no_index) return;
    motions_[hole] = motions_.back();
    node(motions_[hole].slot).motion = hole;
    node(slot).motion = no_index;
    motions_.pop_back();
}

void SceneStore::on_pass_begins() noexcept {
    pass_began_ = std::chrono::steady_clock::now();
}

void SceneStore::on_pass_ends() noexcept {
    for (std::size_t at = motions_.size(); at > 0; --at) {
        if (!std::exchange(motions_[at - 1].this_tick, false)) drop_motion(motions_[at - 1].slot);
    }
    update_time_ = std::chrono::steady_clock::now() - pass_began_;
}

// Looks

Status SceneStore::set_depth(TaskId task, float depth) {
    catch_up();
    if (const Status status = can_change(task); !status) return status;
    if (std::isnan(depth)) return Code::invalid;
    slots()[task.slot].depth = depth;
    return {};
}

Status SceneStore::set_tint(TaskId task, Color tint) {
    if (const Status status = can_change(task); !status) return status;
    node(task.slot).own_tint = tint;
    slots().walk_down(task.slot, [this](std::uint32_t slot) {
        const Color inherited = node(slot).own_tint * node(slots()[slot].parent).tint;
        return std::exchange(node(slot).tint, inherited) != inherited;
    });
    return {};
}

Status SceneStore::set_box(TaskId task, const Box& box) {
    if (const Status status = can_change(task); !status) return status;
    if (!well_formed(box)) return Code::invalid;
    ensure_extras(task.slot).box = box;
    node(task.slot).has_box = true;
    return {};
}

Status SceneStore::set_bounds(TaskId task, Rect bounds) {
    if (const Status status = can_change(task); !status) return status;
    if (slots()[task.slot].type->draw == nullptr) return Code::wrong_type;
    if (!finite(bounds)) return Code::invalid;
    extras_[task.slot].bounds = bounds;
    node(task.slot).has_bounds = true;
    on_changed(task.slot);
    return {};
}

Status SceneStore::can_change_sprite(TaskId task) const {
    const Status status = can_change(task);
    return status && sprite(task.slot) == nullptr ? Code::wrong_type : status;
}

Status SceneStore::play(TaskId task, Clip* clip, std::optional<Play> how, Duration elapsed) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (elapsed < Duration{}) return Code::invalid;
    Sprite& played = *sprite(task.slot);
    const Play chosen = how.value_or(clip != nullptr ? clip->play() : played.play());
    if (chosen == Play::once) scheduler().reserve(task.slot, 1);
    if (clip != nullptr) {
        SpriteAccess::set_clip(played, std::move(*clip), chosen);
        on_changed(task.slot);
    }
    start_clip(task.slot, played, clamp_time(elapsed));
    scheduler().wake_watchers(task.slot);
    return {};
}

void SceneStore::start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed) noexcept {
    const Duration now = clocks().read(slots()[slot].clock);
    SpriteAccess::start(sprite, now - elapsed);
    const Duration end = std::max(now, sprite.started() + sprite.clip().length());
    scheduler().set_timer(slot, clip_timer, sprite.play() == Play::once ? end : never);
}

Status SceneStore::set_look(TaskId task, const Look& look) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (!accepts(look)) return Code::invalid;
    const Look old = std::exchange(SpriteAccess::look(*sprite(task.slot)), look);
    const bool same_reach = old.scale == look.scale && old.offset == look.offset && old.altitude == look.altitude &&
                            (old.rotation == Angle{}) == (look.rotation == Angle{});
    if (!same_reach) on_changed(task.slot);
    return {};
}

Status SceneStore::set_heading(TaskId task, Angle heading) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (!finite(heading.in_degrees())) return Code::invalid;
    SpriteAccess::look(*sprite(task.slot)).heading = heading;
    return {};
}

// The index

void SceneStore::unindex(std::uint32_t slot) noexcept {
    Node& own = node(slot);
    if (own.indexed_layer == 0) return;
    layers_[own.indexed_layer - 1U].index.remove(slots(), slot, project(projection_, own.world));
    own.indexed_layer = 0;
}

void SceneStore::on_changed(std::uint32_t index) noexcept {
    unindex(index);
    const Slot& slot = slots()[index];
    if (slot.hidden) return;
    Node& own = node(index);
    const bool draws = slot.type->draw != nullptr;
    Edges reach;
    if (const Sprite* as_sprite = sprite(index)) reach = reach_of(as_sprite->clip(), as_sprite->look(), projection_);
    if (reach.empty() && !draws) return;
    if (own.has_bounds) reach.add(Edges::of(extras_[index].bounds));
    const bool anywhere = own.has_parallax || (draws && !own.has_bounds);
    own.indexed_layer = layer_of(index).number;
    layers_[own.indexed_layer - 1U].index.insert(slots(), index, project(projection_, own.world),
                                                 anywhere ? nullptr : &reach);
}

// Ending

void SceneStore::stop_following(std::uint32_t slot) noexcept {
    const Extras& extras = extras_[slot];
    (extras.previous_follower != no_slot ? extras_[extras.previous_follower].next_follower
                                         : extras_[extras.target].first_follower) = extras.next_follower;
    if (extras.next_follower != no_slot) extras_[extras.next_follower].previous_follower = extras.previous_follower;
    Node& own = node(slot);
    own.follows = false;
    own.local = own.world - node(slots()[slot].parent).world;
}

void SceneStore::on_ended(std::uint32_t slot) noexcept {
    unindex(slot);
    drop_motion(slot);
    if (node(slot).follows) stop_following(slot);
    while (node(slot).has_extras && extras_[slot].first_follower != no_slot) {
        stop_following(extras_[slot].first_follower);
    }
}

void SceneStore::tell_retired(std::uint32_t index) {
    const Slot& slot = slots()[index];
    Scene::Retirement why{slots().id(index), slot.reason, slot.end_code, placement(index)};
    why.last.at = node(index).world;
    slot.type->retire(slot.object, owner(), &why);
}

}  // namespace tierline::detail
