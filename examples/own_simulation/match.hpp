#pragma once

// A match that is being played or replayed: the world, its mirror, and the orders so far.

#include <memory>

#include "bot.hpp"
#include "mirror.hpp"
#include "save.hpp"

namespace skirmish {

class Match {
public:
    Match(Assets& assets, const Art& art, const Save& start = {}) : assets_(assets), art_(art) { load(start); }

    /// The replay then starts there.
    void load(const Save& start) {
        keyframes_ = {{start.world.tick, start}};
        orders_.clear();
        given_.clear();
        restore(start);
    }

    [[nodiscard]] Save save() const {
        return {world_, {mirror_->vision(0).recollect(), mirror_->vision(1).recollect()}};
    }

    /// For the next tick. In a replay, play goes on from here, and what came later is forgotten.
    void give(const Order& order) {
        orders_.erase(orders_.upper_bound(world_.tick), orders_.end());
        keyframes_.erase(keyframes_.upper_bound(world_.tick), keyframes_.end());
        given_.push_back(order);
    }

    void tick() {
        if (world_.tick == last_tick()) {
            std::vector<Order>& next = orders_[world_.tick + 1] = plan(world_);
            next.insert(next.end(), given_.begin(), given_.end());
            given_.clear();
        }
        step(world_, orders_.at(world_.tick + 1));
        mirror_->advance_to(world_);
        if (world_.tick % keyframe_ticks == 0) keyframes_.try_emplace(world_.tick, save());
    }

    /// Goes to any tick that has been played. The scene may be a new one afterwards.
    void seek(int target) {
        target = std::clamp(target, first_tick(), last_tick());
        // Start before the target, so that views between ticks have a last tick to show.
        const Save& keyframe = std::prev(keyframes_.upper_bound(std::max(target - 1, first_tick())))->second;
        if (target < world_.tick || keyframe.world.tick > world_.tick) restore(keyframe);
        while (world_.tick < target) tick();
    }

    [[nodiscard]] int first_tick() const { return keyframes_.begin()->first; }
    [[nodiscard]] int last_tick() const { return orders_.empty() ? first_tick() : orders_.rbegin()->first; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] Scene& scene() { return mirror_->scene(); }

    /// A view as it is through one player's eyes.
    [[nodiscard]] View seen_by(int player, View view) const {
        view.fog = &mirror_->vision(player).fog();
        view.fog_over = field_layer;
        return view;
    }

private:
    static constexpr int keyframe_ticks = 4 * ticks_a_second;

    void restore(const Save& save) {
        world_ = save.world;
        mirror_ = std::make_unique<Mirror>(assets_, art_, world_, save.known);
    }

    Assets& assets_;
    const Art& art_;
    World world_;
    std::unique_ptr<Mirror> mirror_;
    std::map<int, Save> keyframes_;             ///< By tick.
    std::map<int, std::vector<Order>> orders_;  ///< By the tick that they lead to.
    std::vector<Order> given_;
};

}  // namespace skirmish
