#pragma once

// What an effect takes from the tasks that carry it. `effect` is its slot.

#include <cstdint>

#include <tierline/actions.hpp>

#include "scene/world/world.hpp"

namespace tierline::detail {

/// The task that it hangs from or follows, past any groups.
[[nodiscard]] TaskId host_of(const World& world, std::uint32_t effect);

/// Whether the target is no part of a unit that carries it.
[[nodiscard]] bool is_aimed_away(const World& world, std::uint32_t effect, const Target& target);

/// See `EffectOptions::seed`.
[[nodiscard]] std::uint64_t default_seed(const World& world, std::uint32_t effect);

}  // namespace tierline::detail
