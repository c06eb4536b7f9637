#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>
#include <tierline/fog.hpp>

#include "army/game.hpp"

namespace bench::army {

/// What a game's own vertex shader would read.
struct GpuInstance {
    Vec2 corner, size;
    PackedRect source;
    Color tint;
    Blend blend;
};
static_assert(sizeof(GpuInstance) == 32);

/// The peer: the loop that Tierline replaces. It culls dense arrays, sorts by y with `std::sort`, and lists quads.
class ByHand {
public:
    ByHand(Assets& assets, Image atlas, const Game& game);

    /// Shows the game's last step: its effects and fog, and a draw at each of the game's tick fractions.
    void frame();
    /// The same for one draw with no fog. It writes instances in place of quads, and returns those.
    std::span<const GpuInstance> frame(std::span<GpuInstance> buffer);

    /// Of the last draw.
    [[nodiscard]] const DrawList& list() const { return list_; }
    [[nodiscard]] std::span<const Sight> sights() const { return fog_; }

private:
    template <bool WritesInstances>
    class Draw;

    void update_effects();
    void update_fog();

    const Game& game_;
    Image atlas_, shade_;
    std::vector<Effect> effects_;  ///< Each spark is one.
    std::vector<Sight> fog_ = std::vector<Sight>(std::size_t{fog_cells} * fog_cells);
    /// The y of each thing in view, and its index in the low half. Houses are numbered after the units.
    std::vector<std::uint64_t> keys_;
    std::vector<std::size_t> with_bars_;
    DrawList list_;
};

}  // namespace bench::army
