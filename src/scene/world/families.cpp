#include "scene/world/families.hpp"

#include <algorithm>
#include <tuple>

#include "core/assert.hpp"
#include "draw/assets/clip_data.hpp"
#include "scene/world/instant.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline::detail {
namespace {

/// All that one area covers as its origin moves over the other.
Edges swept(const Edges& area, const Edges& over) {
    return {area.left + over.left, area.top + over.top, area.right + over.right, area.bottom + over.bottom};
}

}  // namespace

std::uint32_t Families::root_of(std::uint32_t slot, const Instant& instant) const {
    while (instant.has_other_parent(slot) ? instant.parent(slot) != no_slot : world_.records[slot].is_member != 0)
        slot = instant.parent(slot);
    return slot;
}

std::uint32_t Families::root_of(std::uint32_t slot) const {
    while (world_.records[slot].is_member != 0) slot = world_.slots()[slot].parent;
    return slot;
}

void Families::gather(std::uint32_t slot, const Instant& instant, std::vector<std::uint32_t>& members) const {
    const Slots& slots = world_.slots();
    const std::size_t first = members.size();
    members.push_back(slot);
    const auto add = [&](std::uint32_t child) {
        if (world_.records[child].is_member != 0 && !instant.has_other_parent(child)) members.push_back(child);
    };
    for (std::uint32_t child = slots[slot].first_child; child != no_slot; child = slots[child].next) add(child);
    if (instant.is_past()) {
        world_.history.for_each_ended_child(slot, add);
        for (const TaskId moved : world_.history.maybe_former_children(slot)) {
            if (instant.exists(moved) && instant.has_other_parent(moved.slot) && instant.parent(moved.slot) == slot)
                members.push_back(moved.slot);
        }
    }
    const std::size_t end = members.size();
    if (end == first + 1) return;

    // The task itself comes before a child with the same sub-order, which may be the older.
    const auto rank = [&](std::uint32_t member) {
        return std::tuple{member == slot ? 0 : instant.sub(member), member != slot, slots[member].created};
    };
    if (!std::ranges::is_sorted(std::span{members}.subspan(first), {}, rank))
        std::ranges::sort(std::span{members}.subspan(first), {}, rank);
    for (std::size_t at = first; at < end; ++at) {
        members[at] == slot ? members.push_back(slot) : gather(members[at], instant, members);
    }
    members.erase(members.begin() + static_cast<std::ptrdiff_t>(first),
                  members.begin() + static_cast<std::ptrdiff_t>(end));
}

void Families::mark_stale(std::uint32_t slot) noexcept {
    const std::uint32_t root = root_of(slot);
    if (world_.records[root].is_stale != 0) return;
    world_.records[root].is_stale = 1;
    if (!has_memory_for([&] { stale_.push_back(root); })) all_stale_ = true;
}

void Families::note_reach(std::uint32_t slot) noexcept {
    const Record& record = world_.records[slot];
    const std::uint32_t root = root_of(slot);
    if (world_.records[root].is_stale != 0) return;
    Edges reach = reach_of(slot);
    if (record.is_member != 0) reach = swept(reach, offsets_of(slot));
    // Its offset is a part of its children's.
    const bool is_covered = !reach.empty() && world_.records.options(slot).zooms &&
                            (record.is_member == 0 || world_.slots()[slot].first_child == no_slot) &&
                            world_.index.covers(root, reach, {record.layer});
    const Sprite* sprite = world_.records.sprite(slot);
    const Layer shadows = sprite != nullptr ? sprite->look().shadow_layer : Layer{};
    if (!is_covered || (shadows && !world_.index.covers(root, reach, shadows))) mark_stale(root);
}

Edges Families::reach_of(std::uint32_t slot) const {
    const Records& records = world_.records;
    const Record& record = records[slot];
    const Sprite* sprite = records.sprite(slot);
    Edges reach = sprite != nullptr ? detail::reach_of(sprite->clip(), sprite->look(), world_.projection()) : Edges{};
    if (record.has_bounds != 0) reach.add(Edges::of(records.extras(slot).bounds));
    if (reach.empty()) return reach;
    const float highest = records.options(slot).highest;
    const float resting = sprite != nullptr ? sprite->look().altitude : 0;
    const float altitude = highest > 0 ? highest : resting;
    if (highest > 0) reach = swept(reach, {0, 0, 0, highest * rise_of(world_.projection())});
    if (record.transformed != 0) {
        // A shadow's drop is not turned with its picture.
        const float drop = altitude * rise_of(world_.projection());
        reach = records.options(slot).transform.screen.apply(
            swept(reach, {0, std::min(-drop, 0.F), 0, std::max(-drop, 0.F)}));
        reach = swept(reach, {0, std::min(drop, 0.F), 0, std::max(drop, 0.F)});
    }
    if (!world_.hills() || (record.has_draw == 0 && altitude == 0)) return reach;
    const float relief = world_.hills().relief() * rise_of(world_.projection());
    return swept(reach, {0, -relief, 0, relief});
}

Edges Families::offsets_of(std::uint32_t slot) const {
    Edges all{0, 0, 0, 0};
    for (; world_.records[slot].relative != 0; slot = world_.slots()[slot].parent) {
        const Travel travel = world_.records.motion(slot).travel(world_.index.tick());
        Edges own;
        for (const Vec3 offset : {travel.from, travel.at}) own.add(project(world_.projection(), offset) - Projected{});
        all = swept(all, own);
    }
    return all;
}

void Families::add_to(Extent& extent, std::uint32_t slot, bool spreads) const {
    const Records& records = world_.records;
    const Record& record = records[slot];
    if (record.hidden != 0) return;
    if (record.has_draw != 0 && traits_of(*world_.slots()[slot].type).retouches_parent) {
        // It shows nothing itself. But it must be found wherever a descendant of its parent is, in any layer.
        if (!spreads) return;
        extent.anywhere = true;
        extent.layers.set();
        return;
    }
    const Edges reach = reach_of(slot);
    if (reach.empty() && record.has_draw == 0) return;
    const Options& options = records.options(slot);
    extent.anywhere =
        extent.anywhere || options.parallax != Vec2{1, 1} || (record.has_draw != 0 && record.has_bounds == 0);
    extent.layers[record.layer] = true;
    if (const Sprite* sprite = records.sprite(slot)) extent.layers[sprite->look().shadow_layer.number] = true;
    if (record.has_extras != 0) extent.layers[records.extras(slot).shadow_layer.number] = true;
    if (reach.empty()) return;
    extent.reach.add(options.zooms ? swept(reach, offsets_of(slot)) : offsets_of(slot));
    if (options.zooms) return;
    extent.pixels = std::max({extent.pixels, -reach.left, -reach.top, reach.right, reach.bottom, 1.F});
    // The drop of a shadow zooms.
    if (const Sprite* sprite = records.sprite(slot); sprite != nullptr && sprite->look().altitude != 0)
        extent.reach.add(swept(reach, offsets_of(slot)));
}

void Families::update(std::uint32_t root) {
    const Records& records = world_.records;
    members_.clear();
    gather(root, Instant{world_}, members_);

    Extent extent;
    const bool spreads =
        std::ranges::any_of(members_, [&](std::uint32_t slot) { return records[slot].has_other_children != 0; }) ||
        traits_of(*world_.slots()[root].type).retouches_parent;
    std::uint32_t previous = members_.back();
    records[root].has_trail = 0;
    for (const std::uint32_t slot : members_) {
        Record& record = records[slot];
        records[std::exchange(previous, slot)].next_member = slot;
        record.is_first = slot == members_.front();
        record.is_direct =
            record.relative != 0 && world_.slots()[slot].parent == root && records.options(slot).takes_tint;
        extent.anywhere = extent.anywhere || (record.is_member != 0 && record.follows != 0);
        if (record.leaves_parts != 0) records[root].has_trail = 1;
        add_to(extent, slot, spreads);
    }
    extent.layers[0] = false;
    if (extent.layers.any()) extent.layer = {records[root].layer};
    world_.index.set(root, extent);
    records[root].is_stale = 0;
}

void Families::update() {
    const Slots& slots = world_.slots();
    if (all_stale_) {
        slots.walk_down(no_slot, [this](std::uint32_t slot) {
            if (slot != no_slot && world_.records[slot].is_member == 0) update(slot);
            return true;
        });
        all_stale_ = false;
    }
    for (const std::uint32_t slot : stale_) {
        if (!slots.has(slot) || !slots[slot].alive || world_.records[slot].is_stale == 0) continue;
        if (world_.records[slot].is_member == 0) update(slot);
        world_.records[slot].is_stale = 0;
    }
    // So many come only when a level is loaded.
    constexpr std::size_t most_kept = 1U << 16U;
    stale_.clear();
    if (stale_.capacity() > most_kept) shrink(stale_);
    world_.index.tidy();
}

void Families::trim() noexcept {
    shrink(stale_);
    members_ = std::vector<std::uint32_t>{};
}

}  // namespace tierline::detail
