#pragma once

#include <algorithm>
#include <climits>
#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "draw/assets/image_data.hpp"
#include "scene/fog/fog_state.hpp"
#include "scene/world/ground_owner.hpp"

namespace tierline::detail {

/// Names a small part of a layer: a cell, or a block of pixels.
struct GroundKey {
    int row = 0, column = 0, part = 0;
    friend auto operator<=>(const GroundKey&, const GroundKey&) = default;
};

/// The earlier values of a layer's parts, for the views that must not show a change yet: those of a player who has not
/// seen it, and those of an earlier moment of the last tick. It costs only the parts that have so changed.
template <class Value>
class GroundMemory {
public:
    struct Earlier {
        GroundKey key;
        const Value* value;
        std::uint64_t serial;  ///< No other value of this memory has it.
    };

    /// With no `for_players`, it serves only views between ticks.
    explicit GroundMemory(bool for_players = true) : for_players_(for_players) {}

    /// Call it when the layer is added, and whenever it is drawn.
    void bind(World& world, TaskId task) {
        if (!owner_.bind(world, task)) return;
        fogs_made_ = 0;
        find_fogs(world);
        for (Player& player : players_) {
            if (const std::shared_ptr<FogState> fog = player.fog.lock()) {
                const std::scoped_lock lock{fog->mutex};
                player.round_at_birth = fog->round;
            }
        }
    }
    [[nodiscard]] bool is_bound() const { return owner_.world() != nullptr; }

    /// Call it before some changes. Returns whether `note` must be called for them.
    [[nodiscard]] bool begin_change() {
        World* world = owner_.world();
        if (world == nullptr) return false;
        find_fogs(*world);
        moment_ = owner_.is_in_play() ? world->history.moment() : 0;
        const bool is_last_tick = !world->in_pass() && next_tick() == world->index.tick();
        if (tick_ != world->index.tick() && !is_last_tick) in_tick_.clear();
        if (moment_ > 0) tick_ = world->index.tick();
        return moment_ > 0 || !in_tick_.empty() || !players_.empty();
    }

    /// Call it before a part changes. `old()` gives the part's present value.
    template <class Old>
    void note(GroundKey key, const GroundArea& area, const Old& old) {
        if (moment_ > 0) {
            in_tick_.emplace(key, InTick{old(), ++serials_, moment_});
        } else {
            in_tick_.erase(key);
        }
        if (players_.empty() || !owner_.has_place()) return;
        const Edges footprint = owner_.footprint_of(area);
        for (Player& player : players_) {
            const std::shared_ptr<FogState> fog = player.fog.lock();
            if (!fog) continue;
            const std::scoped_lock lock{fog->mutex};
            // One who has lost sight of some ground since the layer came may have seen it there.
            if (!owner_.is_in_play() && fog->round == player.round_at_birth) continue;
            if (fog->best_in(footprint) == Sight::visible) {
                player.unseen.erase(key);
                continue;
            }
            const auto known = player.unseen.find(key);
            if (known != player.unseen.end() && !known->second.is_seen_by(*fog)) continue;
            player.unseen.insert_or_assign(key, Unseen{old(), ++serials_, footprint, fog->take_stamp()});
            if (player.unseen.size() >= player.prunes_at) prune(player, *fog);
        }
    }

    /// What a view shows in place of the present values, by key. `first` and `last` bound the rows and the columns.
    /// It is valid until the next call of any member.
    [[nodiscard]] std::span<const Earlier> shown_in(const View& view, GroundKey first, GroundKey last) {
        owner_.note_draw();
        shown_.clear();
        if (Player* player = view.fog != nullptr ? find(*view.fog) : nullptr) {
            for_each_in(player->unseen, first, last, [&](GroundKey key, const Unseen& unseen) {
                if (unseen.is_seen_by(FogState::of(*view.fog))) return false;
                shown_.push_back({key, &unseen.value, unseen.serial});
                return true;
            });
        }
        const World* world = owner_.world();
        if (in_tick_.empty() || world == nullptr || world->in_pass()) return shown_;
        if (next_tick() != world->index.tick()) in_tick_.clear();
        const auto unseen = std::ssize(shown_);
        for_each_in(in_tick_, first, last, [&](GroundKey key, const InTick& earlier) {
            if (earlier.moment > std::max(view.between_ticks, 0.F))
                shown_.push_back({key, &earlier.value, earlier.serial});
            return true;
        });
        // Of several values of one part, the oldest counts.
        if (std::ssize(shown_) == unseen) return shown_;
        const auto place = [](const Earlier& one) { return std::pair{one.key, one.serial}; };
        const auto middle = shown_.begin() + unseen;
        std::ranges::sort(middle, shown_.end(), {}, place);
        merged_.resize(shown_.size());
        std::ranges::merge(shown_.begin(), middle, middle, shown_.end(), merged_.begin(), {}, place, place);
        shown_.swap(merged_);
        shown_.erase(std::ranges::unique(shown_, {}, &Earlier::key).begin(), shown_.end());
        return shown_;
    }

    /// Calls `visit(key, value)` for the parts in a range that a player remembers as they no longer are.
    template <class Visit>
    void for_each_remembered(const Fog& fog, const Visit& visit, GroundKey first = {INT_MIN, INT_MIN},
                             GroundKey last = {INT_MAX - 1, INT_MAX}) {
        Player* player = find(fog);
        if (player == nullptr) return;
        for_each_in(player->unseen, first, last, [&](GroundKey key, const Unseen& unseen) {
            if (!unseen.is_seen_by(FogState::of(fog))) visit(key, unseen.value);
            return true;
        });
    }
    void forget(const Fog& fog) {
        if (Player* player = find(fog)) player->unseen.clear();
    }
    /// The layer must be bound.
    void remember(const Fog& fog, GroundKey key, const GroundArea& area, Value value) {
        Player* player = find(fog);
        if (player == nullptr) player = &players_.emplace_back(Player{FogState::shared(fog), &FogState::of(fog)});
        const std::scoped_lock lock{FogState::of(fog).mutex};
        player->unseen.insert_or_assign(
            key, Unseen{std::move(value), ++serials_, owner_.footprint_of(area), FogState::of(fog).take_stamp()});
    }

private:
    struct Unseen {
        Value value;
        std::uint64_t serial = 0;
        Edges footprint;
        std::uint32_t stamp = 0;

        [[nodiscard]] bool is_seen_by(const FogState& fog) const { return fog.has_seen(footprint, stamp); }
    };
    struct InTick {
        Value value;
        std::uint64_t serial = 0;
        float moment = 0;
    };
    struct Player {
        std::weak_ptr<FogState> fog;  ///< It also stops another fog from taking the address.
        const FogState* address = nullptr;
        std::uint64_t round_at_birth = 1;
        std::size_t prunes_at = 64;
        std::map<GroundKey, Unseen> unseen{};
    };

    [[nodiscard]] std::uint32_t next_tick() const { return (tick_ + 1) & Motion::tick_mask; }

    [[nodiscard]] Player* find(const Fog& fog) {
        const auto found = std::ranges::find(players_, &FogState::of(fog), &Player::address);
        return found != players_.end() ? &*found : nullptr;
    }

    void find_fogs(const World& world) {
        std::erase_if(players_, [](const Player& player) { return player.fog.expired(); });
        AssetsData& store = AssetsAccess::data(world.assets());
        if (!for_players_ || fogs_made_ == store.fogs_made) return;
        const std::scoped_lock lock{store.mutex};
        for (const std::weak_ptr<void>& known : store.fogs) {
            const auto fog = std::static_pointer_cast<FogState>(known.lock());
            if (fog && std::ranges::count(players_, fog.get(), &Player::address) == 0)
                players_.push_back({fog, fog.get()});
        }
        fogs_made_ = store.fogs_made;
    }

    static void prune(Player& player, const FogState& fog) {
        std::erase_if(player.unseen, [&](const auto& entry) { return entry.second.is_seen_by(fog); });
        player.prunes_at = 2 * player.unseen.size() + 64;
    }

    /// Erases those for which `keeps(key, entry)` is false.
    template <class Map, class Keeps>
    static void for_each_in(Map& map, GroundKey first, GroundKey last, const Keeps& keeps) {
        for (auto at = map.lower_bound({first.row, first.column}); at != map.end() && at->first.row <= last.row;) {
            const GroundKey key = at->first;
            if (key.column < first.column || key.column > last.column) {
                at = map.lower_bound({key.row + (key.column > last.column ? 1 : 0), first.column});
            } else {
                at = keeps(key, at->second) ? std::next(at) : map.erase(at);
            }
        }
    }

    bool for_players_;
    GroundOwner owner_;
    std::vector<Player> players_;
    std::uint64_t fogs_made_ = 0, serials_ = 0;

    std::multimap<GroundKey, InTick> in_tick_;
    std::uint32_t tick_ = 0;  ///< Of those.
    float moment_ = 0;

    std::vector<Earlier> shown_, merged_;
};

}  // namespace tierline::detail
