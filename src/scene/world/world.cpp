#include "scene/world/world.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/assets/image_data.hpp"
#include "scene/world/instant.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline::detail {
namespace {

constexpr const char* unknown_shadow_layer = "`shadow_layer` is not a layer of this scene";

/// Takes the place of a retired task. A draw replays that task's recording in place of this `draw`.
template <class Base>
struct StandIn : Base {
    void draw(Canvas& /*canvas*/) const {}
};

}  // namespace

void World::set_up(Assets& assets, Projection projection) {
    assets_ = &assets;
    reloads_seen_ = reloads_told_ = AssetsAccess::data(assets).reloads;
    projection_ = projection;
    index.set_projection(projection);
}

Status World::set_heights(GroundHeights heights) {
    if (drawing()) return during_draw;
    if (const Status status = Hills::check(heights); !status) return status;
    hills_ = Hills{std::move(heights)};
    ++hills_revision_;
    families.mark_all_stale();
    return {};
}

Layer World::add_layer(std::string_view name, Sort sort) {
    if (drawing()) return {0, Layer::Failure::busy};
    if (find_layer(name)) return {0, Layer::Failure::name_in_use};
    if (layers_.size() == max_layers) return {0, Layer::Failure::too_many};
    layers_.push_back({std::string{name}, sort});
    return {static_cast<std::uint8_t>(layers_.size())};
}

Layer World::find_layer(std::string_view name) const {
    const auto found = std::ranges::find(layers_, name, &NamedLayer::name);
    if (found == layers_.end()) return {0, Layer::Failure::not_found};
    return {static_cast<std::uint8_t>(found - layers_.begin() + 1)};
}

// Adding

Status World::check_look(const Look& look) const {
    const Status status = detail::check_look(look);
    return status ? check_layer(look.shadow_layer, unknown_shadow_layer) : status;
}

Status World::check_placement(const TaskType& type, const Placement& placement, Lineage& lineage) const {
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

Status World::check_task(std::uint32_t slot, Rect bounds, Layer shadow_layer) const {
    const SceneTraits& traits = traits_of(*slots()[slot].type);
    if (traits.check != nullptr) {
        if (const Status status = traits.check(slots()[slot].object, static_cast<Scene&>(owner())); !status)
            return status;
    }
    if (const Status status = check_layer(shadow_layer, unknown_shadow_layer); !status) return status;
    if (!finite(bounds)) return invalid("the task's `bounds` are not finite");
    return traits.sprite != nullptr ? check_look(traits.sprite(slots()[slot].object)->look()) : Status{};
}

AddedTask World::add(const TaskType& type, Constructor constructor, const Placement& placement) {
    Lineage lineage;
    if (const Status status = check_placement(type, placement, lineage); !status) return {{}, status};
    Birth birth{*this, type, constructor};
    const std::uint32_t slot = birth.slot();
    const SceneTraits& traits = traits_of(type);
    void* object = slots()[slot].object;
    const Rect bounds = traits.bounds != nullptr ? traits.bounds(object, projection_) : Rect{};
    const Duration lifetime = traits.lifetime != nullptr ? traits.lifetime(object) : never;
    const Layer shadow_layer = traits.shadow_layer != nullptr ? traits.shadow_layer(object) : Layer{};
    Sprite* sprite = traits.sprite != nullptr ? traits.sprite(object) : nullptr;
    // The game's code may have ended either of these.
    if (placement.follow && slots().find(placement.follow) == no_slot)
        return {{}, check_placement(type, placement, lineage)};
    if (const Status status = can_add(lineage); !status) return {{}, status};
    if (const Status status = check_task(slot, bounds, shadow_layer); !status) return {{}, status};

    Record& record = records[slot] = {};
    records.motion(slot) = {};
    if (type.draw != nullptr || traits.bounds != nullptr || placement.box) {
        Extras& extras = records.ensure_extras(slot);
        extras.box = placement.box.value_or(Box{});
        extras.bounds = bounds;
        extras.shadow_layer = shadow_layer;
    }
    hierarchy.prepare(slot, placement);
    if (lifetime != never || (sprite != nullptr && sprite->play() == Play::once)) scheduler().reserve(slot, 2);

    if (traits.after_tick != nullptr) make_room(trails_, trails_.size() + 1);
    const TaskId id = birth.commit(lineage);
    if (traits.after_tick != nullptr) trails_.push_back(id);
    Slot& task = slots()[slot];
    task.depth = placement.depth;
    record.tint = placement.tint;
    record.created_low = static_cast<std::uint32_t>(task.created);
    record.created_high = static_cast<std::uint16_t>(task.created >> 32U);
    record.needs = static_cast<unsigned>(placement.needs) & 3U;
    record.own_cover = static_cast<unsigned>(placement.cover) & 3U;
    record.own_glows = placement.glows;
    record.has_draw = type.draw != nullptr;
    record.leaves_parts = traits.after_tick != nullptr;
    record.has_box = placement.box.has_value();
    record.has_depth = placement.depth != 0;
    record.has_bounds = traits.bounds != nullptr;
    records.motion(slot).generation = id.generation;
    records.motion(slot).holds_sprite = record.holds_sprite = sprite != nullptr && sprite == slots().room(slot);
    hierarchy.add(slot, placement);
    refresh(slot);
    pass_down_tint(slot);
    animation.add(slot, clamp_time(placement.age), lifetime);
    history.note_birth(slot);

    if (traits.note_birth != nullptr)
        has_memory_for([&] { traits.note_birth(object, {static_cast<Scene&>(owner()), id, history.is_in_a_wait()}); });
    if (placement.age > Duration{} || traits.starts_in_on_aged)
        animation.tell_aged(id, clamp_time(placement.age), clamp_time(placement.age));
    return {id, {}};
}

Placement World::placement(std::uint32_t slot) const {
    const Slot& task = slots()[slot];
    const Record& record = records[slot];
    const Options& options = records.options(slot);
    const SortState state = history.sort_state(slot, task);
    return {.layer = layers_.empty() ? Layer{} : layer_of(slot),
            .at = task.alive ? hierarchy.at(slot) : records.motion(slot).at,
            .parent = slots().id(task.parent),
            .follow = slots().id(hierarchy.target_of(slot)),
            .sub = task.sub,
            .depth = task.depth,
            .box = state.box,
            .tint = record.tint,
            .needs = state.needs,
            .parallax = options.own_parallax,
            .id = id_of(slot),
            .cover = state.cover,
            .glows = state.glows,
            .family_look = options.own_look,
            .takes_tint = options.takes_tint,
            .zooms = options.zooms,
            .pickable = options.pickable,
            .in_world = !task.alive || (hierarchy.is_detached(slot) && hierarchy.target_of(slot) == no_slot),
            .takes_layer = !task.own_layer,
            .material = options.own_material};
}

// What tasks inherit

void World::refresh(std::uint32_t slot) noexcept {
    const Slot& task = slots()[slot];
    const Record& parent = records[task.parent];
    Record& record = records[slot];
    const Record before = record;
    const Sprite* sprite = records.sprite(slot);
    const bool ends_by_itself =
        traits_of(*task.type).lifetime != nullptr || (sprite != nullptr && sprite->play() == Play::once);
    const bool may_change = task.type->update != nullptr && (sprite == nullptr || record.has_draw != 0);
    const unsigned passed = (parent.draw_flags & cover_and_glow) != 0 && shows_as_parent(slot) ? parent.draw_flags : 0U;
    const Options& options = records.options(slot);

    record.layer = static_cast<std::uint8_t>(task.layer);
    record.clock = static_cast<std::uint8_t>(std::min<std::uint32_t>(task.clock, Record::large_clock));
    record.hidden = task.hidden;
    record.bound = task.bound;
    record.draw_flags = (cover_and_glow_of(static_cast<CoverRole>(record.own_cover), record.own_glows != 0, passed) |
                         (ends_by_itself || may_change ? 0U : unsigned{is_static})) &
                        15U;
    record.inherits_needs = hierarchy.inherits_needs(slot);
    record.transformed = record.has_options != 0 && options.change_picture();
    families.mark_stale(slot);
    if (((before.draw_flags ^ record.draw_flags) & cover_and_glow) == 0 &&
        before.inherits_needs == record.inherits_needs)
        return;
    for (std::uint32_t child = task.first_child; child != no_slot; child = slots()[child].next) refresh(child);
    hierarchy.for_each_follower(slot, [this](std::uint32_t follower) { refresh(follower); });
}

void World::pass_down_tint(std::uint32_t root) noexcept {
    slots().walk_down(root, [&](std::uint32_t slot) {
        const Record& parent = records[slots()[slot].parent];
        const bool inherits = (parent.tint != white || parent.inherits_tint != 0) && records.options(slot).takes_tint;
        const bool changes = inherits != (records[slot].inherits_tint != 0);
        records[slot].inherits_tint = inherits;
        return changes || slot == root;
    });
}

void World::on_own_change(std::uint32_t slot, const Slot& before) noexcept {
    history.note_sort_state(slot, history.sort_state(slot, before));
    if (before.sub != slots()[slot].sub) families.mark_stale(slot);
}

void World::on_changed(std::uint32_t slot) noexcept {
    hierarchy.rebind(slot);
    refresh(slot);
}

void World::on_clock_changed(std::uint32_t slot, Duration jump) noexcept {
    refresh(slot);
    animation.note_new_clock(slot, jump);
    history.note_new_clock(slot, jump);
}

// Ticks

void World::on_pass_begins(Duration dt) noexcept {
    pass_began_ = std::chrono::steady_clock::now();
    history.begin_tick(clocks().now(), dt);
    has_memory_for([this] {
        follow_reloads();
        tell_of_reloads();
    });
}

void World::tell_of_reloads() {
    if (reloads_told_ == reloads_seen_) return;
    std::vector<TaskId> tasks;
    slots().walk_down(no_slot, [&](std::uint32_t slot) {
        if (slot != no_slot && traits_of(*slots()[slot].type).after_reload != nullptr)
            tasks.push_back(slots().id(slot));
        return true;
    });
    for (const TaskId task : tasks) {
        if (slots().find(task) == no_slot) continue;
        const Slot& slot = slots()[task.slot];
        call_task(task.slot,
                  [&] { traits_of(*slot.type).after_reload(slot.object, {static_cast<Scene&>(owner()), task}); });
    }
    reloads_told_ = reloads_seen_;
}

void World::on_pass_ends() noexcept {
    index.end_tick();
    for (const TaskId trail : trails_) {
        const auto call = slots().holds(trail) ? traits_of(*slots()[trail.slot].type).after_tick : nullptr;
        if (call != nullptr)
            has_memory_for([&] { call(slots()[trail.slot].object, {static_cast<Scene&>(owner()), trail}); });
    }
    std::erase_if(trails_, [this](TaskId trail) { return slots().find(trail) == no_slot; });
    has_memory_for([this] { families.update(); });
    update_time_ = std::chrono::steady_clock::now() - pass_began_;
}

void World::follow_reloads() {
    const std::uint64_t reloads = AssetsAccess::data(*assets_).reloads;
    if (reloads == reloads_seen_) return;
    families.mark_all_stale();
    slots().walk_down(no_slot, [this](std::uint32_t slot) {
        if (slot == no_slot) return true;
        animation.follow_reload(slot);
        const Slot& task = slots()[slot];
        if (const auto bounds_of = traits_of(*task.type).bounds) {
            // The old ones may be the game's own, from `set_bounds`.
            Rect& bounds = records.extras(slot).bounds;
            Edges both = Edges::of(bounds);
            while_reading([&] { both.add(Edges::of(bounds_of(task.object, projection_))); });
            if (finite(both.rect())) bounds = both.rect();
        }
        return true;
    });
    reloads_seen_ = reloads;
}

void World::on_trim() noexcept {
    shrink(trails_);
    records.trim();
    index.trim();
    hierarchy.trim();
    history.trim();
    families.trim();
}

// Ending

void World::on_time_up(std::uint32_t slot) noexcept {
    const bool may_draw = records[slot].has_draw != 0 || slots()[slot].first_child != no_slot;
    if (may_draw && history.moment() > 0) before_time_is_up(slot);
}

void World::prefetch_task(std::uint32_t slot) const noexcept {
    // With the two after it, which are often its children.
    for (const std::uint32_t near : {slot, std::min(slot + 1, slot | (Slots::page_slots - 1)),
                                     std::min(slot + 2, slot | (Slots::page_slots - 1))}) {
        const auto [record, motion, room] = records.row(near);
        for (const void* part :
             std::initializer_list<const void*>{&slots()[near], record, motion, room, &records.born(near)})
            prefetch(part);
    }
    prefetch(&page_of(slots(), slot).index_entries[slot % Slots::page_slots]);
}

void World::on_ended(std::uint32_t slot) noexcept {
    hierarchy.remove(slot);
    records.motion(slot).moves_freely = records.motion(slot).holds_sprite = records[slot].holds_sprite = 0;
}

void World::on_disposed(std::uint32_t slot) noexcept {
    // Its materials hold images.
    if (records[slot].has_options != 0) records.ensure_options(slot) = {};
}

void World::tell_retired(std::uint32_t slot) {
    const Slot& task = slots()[slot];
    const Scene::Retirement why{slots().id(slot), task.reason, task.end_code, placement(slot)};
    // What takes its place must show from the moment when it went.
    history.date_to_end_of(slot);
    const OnExit undate{[this] { set_early(false); }};
    task.type->retire(task.object, owner(), &why);
}

void* replace_task(TaskStore& store, std::uint32_t slot, const TaskType& type) {
    return store.replace(slot, type);
}

void World::on_deferred(std::uint32_t slot) noexcept {
    const Slot& task = slots()[slot];
    const SceneTraits& traits = traits_of(*task.type);
    if (task.reason != Reason::failed) {
        if (traits.lingers) return;
        if (traits.keep_base != nullptr && has_memory_for([&] { traits.keep_base(task.object, *this, slot); })) return;
    }
    const auto replace_by = [&]<class Base>(Base base) {
        if (task.type->draw == nullptr) {
            ::new (replace(slot, scene_type<Base>())) Base{std::move(base)};
        } else {
            ::new (replace(slot, scene_type<StandIn<Base>>())) StandIn<Base>{std::move(base)};
        }
    };
    Sprite* own = records.sprite(slot);
    own == nullptr&& task.type->is_group ? replace_by(Group{}) : replace_by(own != nullptr ? Sprite{*own} : Sprite{});
}

}  // namespace tierline::detail
