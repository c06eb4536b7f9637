#pragma once

// The released battle, on either library. No type of Tierline's may appear here, since the two differ.

#include <cstddef>
#include <memory>
#include <span>

namespace bench::frames {

struct BattleSetting {
    std::size_t units = 0;
    float zoom = 1;
    /// The view jumps and the zoom changes in every frame. Otherwise it pans by two pixels.
    bool jumps = false;
};

class BattlePlayer {
public:
    virtual ~BattlePlayer() = default;
    /// One tick of the battle, and one step of the camera.
    virtual void update() = 0;
    virtual void draw() = 0;
    virtual void render() = 0;
    [[nodiscard]] virtual std::span<const std::byte> picture() const = 0;
};

/// Each has run for 100 ticks.
std::unique_ptr<BattlePlayer> start_on_todays_library(const BattleSetting& setting);
[[gnu::visibility("default")]] std::unique_ptr<BattlePlayer> start_on_released_library(const BattleSetting& setting);
/// On today's library, with 500 lights and 500 outlines on units in view, and silhouettes for all units.
std::unique_ptr<BattlePlayer> start_at_night(const BattleSetting& setting);
/// On today's library, with 100,000 craters all over the map.
std::unique_ptr<BattlePlayer> start_with_craters(const BattleSetting& setting);

}  // namespace bench::frames
