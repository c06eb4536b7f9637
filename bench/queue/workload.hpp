#pragma once

// The work that our queue and every peer do. All chance comes from hashing, so that it does not depend on the order in
// which a container updates its tasks.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace bench {

inline std::uint32_t scramble(std::uint64_t value) {
    return static_cast<std::uint32_t>((value * 0x9E3779B97F4A7C15) >> 32U);
}

/// What a draw leaves behind: it depends on the order of the visits.
struct Checksum {
    std::uint64_t value = 0;
    void add(std::uint64_t term) { value = value * 3 + term; }
};

/// A small task's state.
struct Actor {
    std::uint32_t id = 0;  ///< Counts up from 0 in the order of creation.
    std::uint32_t dice = 0;
    float depth = 0;
    std::int16_t layer = 0;
    std::uint8_t kind = 0;
    bool done = false;

    /// With `mixed`, it is one of four kinds and its depth has a fraction.
    static Actor make(std::uint32_t id, bool mixed) {
        const std::uint32_t first = scramble(id + 1);
        const std::uint32_t dice = scramble(std::uint64_t{first} * first);
        const float fraction = mixed ? static_cast<float>(scramble(dice) % 4096) / 4096 : 0;
        return {id, dice, std::abs(static_cast<float>(dice >> 20U) - fraction),
                static_cast<std::int16_t>(dice >> 17U & 7U), static_cast<std::uint8_t>(mixed ? dice >> 15U & 3U : 0)};
    }

    /// One frame: 2% are done, and 30% change depth by up to 3. Returns whether this one did.
    /// It has no branch, so that the time goes to the containers and not to guessing the dice.
    bool step() {
        dice = dice * 1664525 + 1013904223;
        const std::uint32_t percent = (dice >> 16U) * 100 >> 16U;
        done = percent >= 98;
        // The ends are mirrors.
        depth = 4095 - std::abs(4095 - std::abs(depth + moves[percent]));
        return percent < 30;
    }
    static constexpr auto moves = [] {
        std::array<float, 100> by_percent{};
        for (std::size_t at = 0; at < 30; ++at) by_percent[at] = std::array<float, 6>{-3, -2, -1, 1, 2, 3}[at % 6];
        return by_percent;
    }();

    /// Orders as (layer, depth) does. Depths here are never negative.
    [[nodiscard]] std::uint64_t key() const {
        return static_cast<std::uint64_t>(layer) << 31U | std::bit_cast<std::uint32_t>(depth);
    }
};

/// Runs frames on a container, which is made with its capacity, and has `add`, `update`, `find`, `draw` and `size`.
template <class Container>
class Workload {
public:
    Workload(std::uint32_t count, bool mixed) : container_(count), count_(count), mixed_(mixed) { refill(); }

    void frame() {
        container_.update();
        refill();
        for (std::uint32_t search = 0; search < count_ / 100; ++search) {
            const Actor* found = container_.find(next_id_ - 1 - scramble(++searches_) % count_);
            checksum_.add(found != nullptr ? found->dice : 0);
        }
        container_.draw(checksum_);
    }
    [[nodiscard]] std::uint64_t checksum() const { return checksum_.value; }

private:
    void refill() {
        for (auto size = container_.size(); size < count_; ++size) container_.add(Actor::make(next_id_++, mixed_));
    }

    Container container_;
    Checksum checksum_;
    std::uint32_t count_, next_id_ = 0;
    std::uint64_t searches_ = 0;
    bool mixed_;
};

}  // namespace bench
