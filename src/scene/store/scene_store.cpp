#include "scene/store/scene_store.hpp"

#include <algorithm>
#include <utility>

#include "draw/assets/image_data.hpp"
#include "scene/frame/composer.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {

SceneStore::SceneStore() : TaskStore(scene_layout, 1), composer_(std::make_unique<Composer>(*this)) {
    space_.reserve_one();
    misfiled_ = !space_.insert({}, {});
}

SceneStore::~SceneStore() = default;

void SceneStore::set_world(Assets& assets, Projection projection) {
    assets_ = &assets;
    projection_ = projection;
    space_.set_projection(projection);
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
    if (drawing()) return {0, Layer::Failure::busy};
    if (find_layer(name)) return {0, Layer::Failure::name_in_use};
    if (layers_.size() == max_layers) return {0, Layer::Failure::too_many};
    const Layer added{static_cast<std::uint8_t>(layers_.size() + 1)};
    space_.add_layer(added);
    layers_.push_back({std::string{name}, sort});
    return added;
}

Layer SceneStore::find_layer(std::string_view name) const {
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        if (layers_[index].name == name) return {static_cast<std::uint8_t>(index + 1)};
    }
    return {0, Layer::Failure::not_found};
}

// Adding

Status SceneStore::can_place(const TaskType& type, const Placement& placement, Lineage& lineage) const {
    if (const Status status = check_layer(placement.layer, "`layer` is not a layer of this scene"); !status)
        return status;
    if (layers_.empty() && (!type.is_group || type.draw != nullptr)) return invalid("the scene has no layer yet");
    if (!finite(placement.at)) return invalid("`at` is not finite");
    if (std::isnan(placement.depth)) return invalid("`depth` is NaN");
    if (!finite(placement.parallax)) return invalid("`parallax` is not finite");
    if (placement.box && !well_formed(*placement.box)) return bad_box;
    if (placement.cover > CoverRole::shows_through) return invalid("`cover` is no CoverRole");
    if (placement.needs > Sight::visible) return invalid("`needs` is no Sight");
    if (placement.age < Duration{}) return invalid("`age` is negative");
    if (!well_formed(placement.family_look)) return invalid("`family_look` is not finite");
    if (traits_of(type).retouches_parent && placement.parent == TaskId{})
        return invalid("a Flash, Outline or Fade needs a `parent`");
    const std::uint32_t target = slots().find(placement.follow);
    if (placement.follow != TaskId{} && target == no_slot) return {Code::stale, "`follow` has ended, or was refused"};
    lineage = {placement.parent, {}, placement.sub, placement.id, slots()[target].nesting, placement.takes_layer};
    if (placement.layer) lineage.layer = placement.layer.number;
    return can_add(lineage);
}

Status SceneStore::check_task(std::uint32_t slot) const {
    const SceneTraits& traits = traits_of(*slots()[slot].type);
    if (const Status status = traits.check != nullptr ? traits.check(slots()[slot].object) : Status{}; !status)
        return status;
    return sprite(slot) != nullptr ? check_look_here(sprite(slot)->look()) : Status{};
}

Extras& SceneStore::ensure_extras(std::uint32_t slot) {
    Extras& extras = extras_.ensure(slot);
    if (!marks(slot).has_extras) extras = {};
    marks(slot).has_extras = true;
    return extras;
}

AddedTask SceneStore::add(const TaskType& type, Constructor constructor, const Placement& placement) {
    Lineage lineage;
    if (const Status status = can_place(type, placement, lineage); !status) return {{}, status};
    Birth birth{*this, type, constructor};
    const std::uint32_t slot = birth.slot();
    const SceneTraits& traits = traits_of(type);
    void* object = slots()[slot].object;
    const Rect bounds = traits.bounds != nullptr ? traits.bounds(object, projection_) : Rect{};
    const Duration lifetime = traits.lifetime != nullptr ? traits.lifetime(object) : never;
    const Layer shadow_layer = traits.shadow_layer != nullptr ? traits.shadow_layer(object) : Layer{};
    Sprite* as_sprite = sprite(slot);
    if (const Status status = can_place(type, placement, lineage); !status) return {{}, status};
    if (const Status status = check_task(slot); !status) return {{}, status};
    if (const Status status = check_layer(shadow_layer, unknown_shadow_layer); !status) return {{}, status};
    if (!finite(bounds)) return {{}, invalid("the task's `bounds` are not finite")};

    Marks& added = marks(slot) = {};
    added.has_bounds = traits.bounds != nullptr;
    added.has_parallax = placement.parallax != Vec2{1, 1} || marks(placement.parent.slot).has_parallax;
    if (type.draw != nullptr || added.has_bounds || added.has_parallax || placement.box || placement.follow) {
        ensure_extras(slot).bounds = bounds;
        extras_[slot].shadow_layer = shadow_layer;
    }
    if (placement.follow) ensure_extras(placement.follow.slot);
    slots()[slot].has_manner = needs_manner(placement);
    if (slots()[slot].has_manner) {
        manners_.ensure(slot) = {placement.family_look, {}, placement.at, placement.takes_tint, placement.zooms,
                                 placement.pickable};
        manners_[slot].take_warp(warp_of(placement.parent.slot));
    }
    if (lifetime != never || (as_sprite != nullptr && as_sprite->play() == Play::once)) scheduler().reserve(slot, 2);
    space_.reserve_one();
    const TaskId id = birth.commit(lineage);

    const Duration age = clamp_time(placement.age);
    if (added.has_extras) fill_extras(slot, placement);
    if (as_sprite != nullptr)
        start_clip(slot, *as_sprite,
                   age == Duration{} && as_sprite->clip_speed() >= 0 ? age : elapsed_at(*as_sprite, age));
    if (lifetime != never) {
        scheduler().set_timer(slot, lifetime_timer, clocks().read(slots()[slot].clock) + (clamp_time(lifetime) - age));
    }
    add_row(slot, placement);
    note_in_layer(slot);
    note_birth(slot);
    if (traits.note_birth != nullptr) {
        const bool in_a_wait = is_early() && !dated_;
        has_memory_for([&] { traits.note_birth(object, {static_cast<Scene&>(owner()), id, in_a_wait}); });
    }
    if (age == Duration{}) return {id, {}};
    scheduler().grow_older(slot, age);
    tell_aged(id, age);
    return {id, {}};
}

void SceneStore::fill_extras(std::uint32_t index, const Placement& placement) noexcept {
    const Slot& slot = slots()[index];
    Extras& extras = extras_[index];
    extras.box = placement.box.value_or(Box{});
    marks(index).has_box = placement.box.has_value();
    extras.own_parallax = placement.parallax;
    const Vec2 inherited = marks(slot.parent).has_parallax ? extras_[slot.parent].parallax : Vec2{1, 1};
    extras.parallax = {placement.parallax.x * inherited.x, placement.parallax.y * inherited.y};
    if (placement.follow) start_following(index, placement.follow.slot);
}

void SceneStore::add_row(std::uint32_t index, const Placement& placement) noexcept {
    Slot& slot = slots()[index];
    slot.depth = placement.depth;
    slot.own_cover = static_cast<unsigned>(placement.cover) & 3U;
    slot.own_glows = placement.glows;
    const RowRef anchor = row(anchor_of(index));
    if (placement.in_world && slot.has_manner) manners_[index].at = from_world(index, placement.at);
    const Vec3 at = placement.in_world ? placement.at - anchor.at() : warped(index, placement.at);
    own_place(index) = {at, placement.tint, clocks().read(slot.clock) - clamp_time(placement.age)};
    marks(index).needs = static_cast<unsigned>(placement.needs) & 3U;
    address_of(slots(), index) = {slot.generation, 0, 0};
    address_of(slots(), anchor_of(index)).direct = 0;

    const Row added{anchor.at() + at, index, tint_of(index), slot.clock, tag_of(index)};
    facts_met_ |= added.tag.facts();
    if (!space_.insert(added, filing_of(index))) misfiled_ = true;
    if (anchor.is_moving()) share_motion(row(index), at, anchor.motion());
}

Placement SceneStore::placement(std::uint32_t index) const {
    const Slot& slot = slots()[index];
    const Marks own = marks(index);
    Placement placement{.layer = layers_.empty() ? Layer{} : layer_of(index),
                        .at = own_at(index),
                        .parent = slots().id(slot.parent),
                        .sub = slot.sub,
                        .depth = slot.depth,
                        .tint = own_place(index).tint,
                        .needs = static_cast<Sight>(own.needs),
                        .id = id_of(index),
                        .cover = static_cast<CoverRole>(slot.own_cover),
                        .glows = slot.own_glows};
    if (slot.has_manner) {
        const Manner& manner = manners_[index];
        if (slot.alive) placement.at = manner.at;
        placement.family_look = manner.own_look;
        placement.takes_tint = manner.takes_tint;
        placement.zooms = manner.zooms;
        placement.pickable = manner.pickable;
    }
    placement.in_world = !slot.alive;
    placement.takes_layer = !slot.own_layer;
    if (own.follows) placement.follow = slots().id(extras_[index].target);
    if (own.has_box) placement.box = extras_[index].box;
    if (own.has_parallax) placement.parallax = extras_[index].own_parallax;
    return placement;
}

// Filing

Edges SceneStore::own_reach(std::uint32_t slot) const {
    Edges reach;
    if (const Sprite* as_sprite = sprite(slot)) reach = reach_of(as_sprite->clip(), as_sprite->look(), projection_);
    if (marks(slot).has_bounds) reach.add(Edges::of(extras_[slot].bounds));
    if (!slots()[slot].has_manner) return reach;
    // A shadow's drop is not turned with its picture.
    const Sprite* as_sprite = sprite(slot);
    const float drop = as_sprite != nullptr ? as_sprite->look().altitude * rise_of(projection_) : 0;
    if (drop == 0 || reach.empty()) return manners_[slot].warp.apply(reach);
    reach.add(Edges{reach.left, reach.top - drop, reach.right, reach.bottom - drop});
    reach = manners_[slot].warp.apply(reach);
    reach.add(Edges{reach.left, reach.top + drop, reach.right, reach.bottom + drop});
    return reach;
}

SpaceIndex::Filing SceneStore::filing_of(std::uint32_t index) const {
    const Slot& slot = slots()[index];
    if (slot.hidden) return {};
    const Marks own = marks(index);
    const bool draws = slot.type->draw != nullptr;
    Edges reach = own_reach(index);
    if (!draws && (reach.empty() || sprite(index) == nullptr)) return {};
    // The culler makes up for a size in pixels.
    if (slot.has_manner && !manners_[index].zooms) reach = {0, 0, 0, 0};
    if (hills_ && !reach.empty() && (draws || sprite(index)->look().altitude != 0)) {
        reach.top -= hills_.relief() * rise_of(projection_);
        reach.bottom += hills_.relief() * rise_of(projection_);
    }
    return {layer_of(index), own.has_parallax || (draws && !own.has_bounds), reach};
}

RowTag SceneStore::tag_of(std::uint32_t index) const {
    const Slot& slot = slots()[index];
    const TaskType& type = *slot.type;
    const Sprite* as_sprite = sprite(index);
    const RowTag parent = row(slot.parent).tag();
    const bool only_sprite = as_sprite != nullptr && type.draw == nullptr;
    const bool passes =
        traits_of(type).lifetime != nullptr || (as_sprite != nullptr && as_sprite->play() == Play::once);

    unsigned facts = 0;
    const bool is_placed_plainly =
        !marks(index).has_parallax && (!slot.has_manner || (manners_[index].zooms && manners_[index].warp == Warp{}));
    if (only_sprite && is_placed_plainly && !as_sprite->look().shadow_layer && as_sprite->clip_speed() == 1 &&
        (!hills_ || as_sprite->look().altitude == 0)) {
        facts |= RowTag::plain;
    }
    if (as_sprite == slots().room(index)) facts |= RowTag::in_room;
    if (slot.bound) facts |= RowTag::bound;
    if (parent.needs() != Sight::unseen || parent.is(RowTag::inherits_needs)) facts |= RowTag::inherits_needs;
    if (!passes && (only_sprite || type.update == nullptr)) facts |= RowTag::calm;

    const auto cover = static_cast<CoverRole>(slot.own_cover);
    if ((parent.facts() & RowTag::cover_and_glow) != 0 && shows_as_parent(index)) {
        facts |= parent.facts() & (cover == CoverRole::inherited ? RowTag::cover_and_glow : unsigned{RowTag::glows});
    }
    if (cover == CoverRole::hides) facts |= RowTag::hides;
    if (cover == CoverRole::shows_through) facts |= RowTag::shows_through;
    if (slot.own_glows) facts |= RowTag::glows;
    return {slot.created, static_cast<Sight>(marks(index).needs), facts};
}

void SceneStore::note_in_layer(std::uint32_t slot) noexcept {
    if (row(slot).tag().is(RowTag::plain) || layers_.empty()) return;
    if (slots()[slot].has_manner && !manners_[slot].zooms) {
        const auto [left, top, right, bottom] = own_reach(slot);
        float& reach = layers_[layer_of(slot).number - 1U].pixel_reach;
        reach = std::max({reach, -left, -top, right, bottom});
    }
    const Sprite* as_sprite = sprite(slot);
    if (as_sprite != nullptr && as_sprite->look().shadow_layer) {
        layers_[layer_of(slot).number - 1U].shadows.add(as_sprite->look().shadow_layer);
    }
    SceneLayer& own = layers_[layer_of(slot).number - 1U];
    if (marks(slot).has_extras && extras_[slot].shadow_layer) own.shadows.add(extras_[slot].shadow_layer);
    own.has_retouches = own.has_retouches || traits_of(*slots()[slot].type).retouches_parent;
}

void SceneStore::on_changed(std::uint32_t index) noexcept {
    const RowTag tag = tag_of(index);
    const unsigned changed = std::exchange(row(index).tag(), tag).facts() ^ tag.facts();
    facts_met_ |= tag.facts();
    note_in_layer(index);
    if (!space_.refile(index, filing_of(index))) misfiled_ = true;
    if ((changed & RowTag::cover_and_glow) == 0 || !slots()[index].alive) return;
    for (std::uint32_t child = slots()[index].first_child; child != no_slot; child = slots()[child].next) {
        on_changed(child);
    }
}

Status SceneStore::set_heights(GroundHeights heights) {
    if (drawing()) return during_draw;
    if (const Status status = Hills::check(heights); !status) return status;
    hills_ = Hills{std::move(heights)};
    slots().walk_down(no_slot, [this](std::uint32_t slot) {
        if (slot != no_slot) on_changed(slot);
        return true;
    });
    return {};
}

void SceneStore::prepare_space() {
    const std::uint64_t reloads = AssetsAccess::data(assets()).reloads;
    if (std::exchange(reloads_seen_, reloads) != reloads) misfiled_ = true;
    if (misfiled_) {
        slots().walk_down(no_slot, [this](std::uint32_t slot) {
            if (slot != no_slot) space_.repair(slot, filing_of(slot));
            return true;
        });
        for (const std::uint32_t slot : history_.lingering) {
            if (!row(slot).is_absent()) space_.repair(slot, filing_of(slot));
        }
        misfiled_ = false;
    }
    space_.tidy();
}

void SceneStore::on_pass_begins(Duration dt) noexcept {
    pass_began_ = std::chrono::steady_clock::now();
    pass_start_ = clocks().now();
    pass_length_ = dt;
    dated_.reset();
}

void SceneStore::on_pass_ends() noexcept {
    space_.end_tick();
    update_time_ = std::chrono::steady_clock::now() - pass_began_;
}

// Ending

void SceneStore::on_ended(std::uint32_t slot) noexcept {
    const bool had_own_way = has_own_way(slot);
    note_end(slot);
    Marks& own = marks(slot);
    if (own.follows) stop_following(slot);
    while (own.has_extras && extras_[slot].first_follower != no_slot) {
        const std::uint32_t follower = extras_[slot].first_follower;
        // Otherwise its row's plain motion takes it to where it stops.
        if (had_own_way || has_own_way(follower)) static_cast<void>(note_move(follower, false));
        stop_following(follower);
    }
    own.at_is_world = false;
    own_place(slot).at = row(slot).at();
    if (slots()[slot].lingers) {
        row(slot).set_absent(true);
    } else {
        space_.erase(slot);
        if (recordings_.has(slot)) recordings_[slot].clear();
    }
    address_of(slots(), slot).direct = 0;
}

void SceneStore::on_trim() noexcept {
    space_.trim();
    trim_with(slots(), extras_);
    trim_with(slots(), manners_);
    trim_with(slots(), recordings_);
    trim_history();
}

}  // namespace tierline::detail
