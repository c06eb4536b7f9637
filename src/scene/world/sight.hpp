#pragma once

// Which tasks a fog hides. A task's sources are those that it hangs from or follows, directly or through others.

#include <cstdint>

#include "scene/fog/fog_state.hpp"
#include "scene/world/instant.hpp"

namespace tierline::detail {

/// The ground that a task stands on: that under the box that the game gave it, or else a point.
[[nodiscard]] Edges footprint_of(Vec3 at, const std::optional<Box>& box);

/// The most that the task or any of its sources needs.
[[nodiscard]] Sight needs_with_sources(const Instant& instant, std::uint32_t slot);

/// Whether all of some source's footprint has less sight than that source needs.
[[nodiscard]] bool has_hidden_source(const FogState& fog, const Instant& instant, std::uint32_t slot);

/// Whether a view leaves the task out as a whole. If not, and it `is_judged_by_parts`, its canvas judges those.
[[nodiscard]] bool is_hidden(const FogState& fog, const Instant& instant, std::uint32_t slot);

}  // namespace tierline::detail
