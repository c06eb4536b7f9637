#include "scene/effects/effect_host.hpp"

#include <bit>
#include <optional>

#include "core/split_mix.hpp"

namespace tierline::detail {
namespace {

/// The outermost of a task and its ancestors that is no group; or else the task.
std::uint32_t unit_of(const Slots& slots, std::uint32_t slot) {
    std::uint32_t unit = slot;
    for (; slot != no_slot; slot = slots[slot].parent) unit = slots[slot].type->is_group ? unit : slot;
    return unit;
}

std::uint64_t scrambled_with(std::uint64_t seed, Vec3 at) {
    // The sum makes 0 of -0.
    for (const float part : {at.x, at.y, at.z}) seed = scrambled(seed + std::bit_cast<std::uint32_t>(part + 0));
    return seed;
}

}  // namespace

TaskId host_of(const World& world, std::uint32_t effect) {
    std::uint32_t slot = effect;
    while (slot != no_slot && world.slots()[slot].type->is_group) slot = world.hierarchy.anchor_of(slot);
    return world.slots().id(slot);
}

bool is_aimed_away(const World& world, std::uint32_t effect, const Target& target) {
    const Slots& slots = world.slots();
    if (slots.find(target.task) == no_slot) return true;
    const std::uint32_t targets_unit = unit_of(slots, target.task.slot);
    std::uint32_t slot = effect;
    while (slot != no_slot && unit_of(slots, slot) != targets_unit) slot = world.hierarchy.anchor_of(slot);
    return slot == no_slot;
}

std::uint64_t default_seed(const World& world, std::uint32_t effect) {
    const auto start = static_cast<std::uint64_t>(world.records.born(effect).count());
    // A late joiner does not know where a unit was at the start, but knows its ID and the offsets from it.
    std::uint64_t seed = start;
    for (std::uint32_t slot = effect; slot != no_slot; slot = world.hierarchy.anchor_of(slot)) {
        if (const std::optional<std::uint64_t> id = world.id_of(slot)) return scrambled(scrambled(seed) + *id);
        seed = scrambled_with(seed, world.hierarchy.at(slot));
    }
    return scrambled_with(start, world.hierarchy.position(effect));
}

}  // namespace tierline::detail
