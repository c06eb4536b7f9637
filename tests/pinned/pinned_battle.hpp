#pragma once

#include <cstdint>
#include <functional>

#include <tierline/surface.hpp>

namespace tierline::test {

struct BattleHashes {
    std::uint64_t lists = 0, pixels = 0;
    friend bool operator==(BattleHashes, BattleHashes) = default;
};

using Render = std::function<Status(const DrawList&, const Surface&, const RenderOptions&)>;

/// Fights one seeded battle that uses every kind of task, and hashes each field of its draw lists and each pixel.
/// It leaves all arithmetic on fractions to the library, so that the flags that it is built with cannot matter.
[[nodiscard]] BattleHashes hash_battle(const Render& render, bool with_effects);

}  // namespace tierline::test
