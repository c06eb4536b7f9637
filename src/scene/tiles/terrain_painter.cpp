// Chooses the tiles of a cell that gets a terrain, and of its neighbours.

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <optional>
#include <utility>

#include "core/index_map.hpp"
#include "core/split_mix.hpp"
#include "scene/tiles/grid_geometry.hpp"
#include "scene/tiles/terrain_data.hpp"

namespace tierline::detail {
namespace {

class TerrainPainter {
public:
    static constexpr int most_reach = TerrainSet::max_reach;

    TerrainPainter(const TerrainData& set, TileLayer& layer, Cell cell, std::uint8_t terrain)
        : set_(set), layer_(layer), grid_(layer.grid()), terrain_(terrain) {
        changes_.reserve(16);
        changes_.push_back({cell, pattern_at(cell)});
    }

    /// Returns whether it found tiles for all that must change.
    [[nodiscard]] bool plan() { return set_.has_lines ? plan_line() : plan_smallest_area(); }

    void apply(std::uint64_t seed) {
        for (const auto& [cell, before, after, steps] : changes_) {
            if (after == before) continue;
            const std::uint64_t bits = scrambled(scrambled(seed + split_mix_step) + pair_key(cell.x, cell.y));
            layer_.set(cell, after != nullptr ? choose(*after, static_cast<double>(bits >> 11U) * 0x1p-53) : TileRef{});
        }
    }

private:
    using Pattern = TerrainData::Pattern;
    /// A null pattern is a cell that is not of the set.
    struct Change {
        Cell cell;
        const Pattern* before = nullptr;
        const Pattern* after = nullptr;
        Cell steps{};  ///< From the painted cell.
    };
    /// For each side: a terrain, or `any`.
    using Wanted = std::array<int, 8>;
    static constexpr int any = -1;
    /// Edges come first, since they decide more of a neighbour.
    static constexpr std::array<std::size_t, 8> ways{0, 2, 4, 6, 1, 3, 5, 7};

    [[nodiscard]] static TileRef choose(const Pattern& pattern, double fraction) {
        const double weight = fraction * pattern.choices.back().weight_so_far;
        return std::ranges::lower_bound(pattern.choices, weight, {}, &Pattern::Choice::weight_so_far)->tile;
    }
    [[nodiscard]] const Pattern* pattern_at(Cell cell) const { return set_.pattern_of(layer_.at(cell)); }
    [[nodiscard]] Cell neighbour(Cell cell, std::size_t way) const {
        const Cell step = stepped({}, way);
        return grid_.neighbour(cell, step.x, step.y);
    }
    [[nodiscard]] static Cell stepped(Cell steps, std::size_t way) {
        constexpr std::array along_x{0, 1, 1, 1, 0, -1, -1, -1};
        return {steps.x + along_x[way % 8], steps.y + along_x[(way + 6) % 8]};
    }
    /// Calls `visit(own, other)` with each side that a cell shares with its neighbour that way, as each numbers it.
    template <class Visit>
    void for_each_shared_side(std::size_t way, const Visit& visit) const {
        if (set_.uses(way)) visit(way, (way + 4) % 8);
        if (way % 2 != 0 || !set_.uses(way + 1)) return;
        visit(way + 1, (way + 3) % 8);
        visit((way + 7) % 8, (way + 5) % 8);
    }

    // Lines: each cell keeps its terrain, and its sides follow from its neighbours' terrains.

    [[nodiscard]] bool plan_line() {
        const Cell painted = changes_[0].cell;
        if (terrain_ != 0) {
            changes_[0].after = closest(changes_[0].before, terrain_, wanted_in_line(changes_[0], terrain_, {}));
            if (changes_[0].after == nullptr) return false;
        } else {
            changes_[0].after = closest(nullptr, 0, {});
        }
        for (const std::size_t way : ways) {
            Change change{neighbour(painted, way)};
            change.before = set_.uses(way) ? pattern_at(change.cell) : nullptr;
            if (change.before == nullptr || change.before->centre == 0) continue;
            const std::uint8_t centre = change.before->centre;
            change.after = closest(change.before, centre, wanted_in_line(change, centre, (way + 4) % 8));
            changes_.push_back(change);
        }
        return true;
    }

    /// What a cell of `own` terrain shows at a side that it shares with another cell. `any` is any terrain but its own.
    [[nodiscard]] int border_with(const Change& change, std::uint8_t own, std::size_t side, Cell other) const {
        const bool is_painted = other == changes_[0].cell;
        const Pattern* pattern = pattern_at(other);
        // A road that leaves the map goes on doing so.
        if (!is_painted && pattern == nullptr && change.before != nullptr && change.before->sides[side] == own)
            return own;
        std::uint8_t theirs = pattern != nullptr ? pattern->centre : 0;
        if (is_painted) theirs = terrain_;
        if (set_.relation(theirs, own).lies_over) return own;
        return set_.relation(own, theirs).lies_over ? theirs : any;
    }

    /// `to_painted` is the way to the painted cell, from a neighbour.
    [[nodiscard]] Wanted wanted_in_line(const Change& change, std::uint8_t own,
                                        std::optional<std::size_t> to_painted) const {
        std::array<bool, 8> may_join{};
        may_join.fill(!to_painted);
        if (to_painted) for_each_shared_side(*to_painted, [&](std::size_t side, auto) { may_join[side] = true; });
        Wanted wanted{};
        for (std::size_t side = 0; side < wanted.size(); ++side) {
            if (!set_.uses(side)) continue;
            wanted[side] = border_with(change, own, side, neighbour(change.cell, side));
            for (const std::size_t edge : {side + 1, side + 7}) {
                if (side % 2 != 0 && wanted[side] == own)
                    wanted[side] = border_with(change, own, side, neighbour(change.cell, edge));
            }
            // Lines that an artist drew side by side, and did not join, stay apart.
            if (wanted[side] == own && !may_join[side] && change.before->sides[side] != own) {
                const Pattern* other = pattern_at(neighbour(change.cell, side));
                if (other == nullptr || other->sides[(side + 4) % 8] != own) wanted[side] = change.before->sides[side];
            }
        }
        return wanted;
    }

    [[nodiscard]] static int cost_of_side(const Pattern& pattern, std::size_t side, int wanted) {
        const std::uint8_t shown = pattern.sides[side];
        if ((shown == pattern.centre) == (wanted == pattern.centre)) return wanted != any && wanted != shown ? 2 : 0;
        // A gap in a line is worse than a stub.
        return (side % 2 == 0 ? 200 : 20) * (shown == pattern.centre ? 1 : 2);
    }

    /// Of the patterns with this centre. `present` wins a tie.
    [[nodiscard]] const Pattern* closest(const Pattern* present, std::uint8_t centre, const Wanted& wanted) const {
        std::pair<int, const Pattern*> best{INT_MAX, nullptr};
        for (const Pattern& pattern : set_.patterns) {
            if (pattern.centre != centre || (pattern.choices.empty() && &pattern != present)) continue;
            int cost = &pattern == present ? 0 : 1;
            for (std::size_t side = 0; side < wanted.size(); ++side) cost += cost_of_side(pattern, side, wanted[side]);
            if (cost < best.first) best = {cost, &pattern};
        }
        return best.second;
    }

    // Areas: a search outwards from the painted cell. It decides only the cells that cannot keep their other sides,
    // and tries the patterns that are nearest to the present one first.

    /// Without a tight reach, the search would push a conflict of three terrains ahead of it, up to the map's edge.
    [[nodiscard]] bool plan_smallest_area() {
        for (reach_ = 1; reach_ <= most_reach; ++reach_) {
            steps_left_ = 8192;
            changes_.resize(1);
            if (plan_area(0)) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_in_reach(Cell steps) const {
        return std::max(std::abs(steps.x), std::abs(steps.y)) <= reach_;
    }

    /// The cells before `next` are decided.
    [[nodiscard]] bool plan_area(std::size_t next) {
        std::vector<std::pair<int, const Pattern*>> fewest;
        std::optional<std::size_t> hardest;
        for (std::size_t number = next; number < changes_.size(); ++number) {
            auto fitting = patterns_that_fit(number, next);
            if (fitting.empty() || --steps_left_ < 0) return false;
            changes_[number].after = fitting[0].second;
            if ((number != 0 && fitting[0].first == 0) || (hardest && fitting.size() >= fewest.size())) continue;
            hardest = number;
            fewest = std::move(fitting);
        }
        if (!hardest) return true;
        std::swap(changes_[next], changes_[*hardest]);
        const std::size_t known = changes_.size();
        return std::ranges::any_of(fewest, [&](const auto& choice) {
            changes_.resize(known);
            changes_[next].after = choice.second;
            add_disturbed_neighbours(changes_[next]);
            return plan_area(next + 1);
        });
    }

    /// With their costs, the lowest first.
    [[nodiscard]] std::vector<std::pair<int, const Pattern*>> patterns_that_fit(std::size_t number,
                                                                                std::size_t decided_count) const {
        const Change& change = changes_[number];
        Wanted wanted;
        wanted.fill(number == 0 ? terrain_ : any);
        const std::span decided = std::span{changes_}.first(decided_count);
        for (const std::size_t way : ways) {
            const Cell steps = stepped(change.steps, way);
            if (!is_in_reach(steps) && pattern_at(neighbour(change.cell, way)) != nullptr)
                for_each_shared_side(way, [&](std::size_t own, auto) { wanted[own] = change.before->sides[own]; });
            const auto other = std::ranges::find(decided, steps, &Change::steps);
            if (other == decided.end()) continue;
            for_each_shared_side(way,
                                 [&](std::size_t own, std::size_t side) { wanted[own] = other->after->sides[side]; });
        }
        std::vector<std::pair<int, const Pattern*>> fitting;
        for (const Pattern& pattern : set_.patterns) {
            bool fits = !pattern.choices.empty() || &pattern == change.before;
            int cost = 0;
            for (std::size_t side = 0; fits && side < wanted.size(); ++side) {
                if (!set_.uses(side)) continue;
                const int distance =
                    wanted[side] == any ? set_.relation(change.before->sides[side], pattern.sides[side]).distance : 0;
                fits = wanted[side] == any ? distance != TerrainData::unreachable : wanted[side] == pattern.sides[side];
                cost += distance;
            }
            if (fits) fitting.emplace_back(cost, &pattern);
        }
        std::ranges::sort(fitting);
        return fitting;
    }

    void add_disturbed_neighbours(Change change) {
        for (const std::size_t way : ways) {
            const Cell cell = neighbour(change.cell, way);
            bool has_changed = false;
            for_each_shared_side(way, [&](std::size_t own, std::size_t /*side*/) {
                has_changed =
                    has_changed || change.before == nullptr || change.before->sides[own] != change.after->sides[own];
            });
            const Pattern* other = has_changed && is_in_reach(stepped(change.steps, way)) ? pattern_at(cell) : nullptr;
            if (other != nullptr && std::ranges::count(changes_, cell, &Change::cell) == 0)
                changes_.push_back({cell, other, nullptr, stepped(change.steps, way)});
        }
    }

    const TerrainData& set_;
    TileLayer& layer_;
    GridGeometry grid_;
    std::uint8_t terrain_;
    std::vector<Change> changes_;     ///< The painted cell is the first.
    int reach_ = 0, steps_left_ = 0;  ///< Of this search.
};

}  // namespace

Status paint_terrain(const TerrainData& set, TileLayer& layer, Cell cell, std::uint8_t terrain, std::uint64_t seed) {
    constexpr std::int64_t farthest = max_cell_distance - 512;
    if (std::abs(std::int64_t{cell.x}) > farthest || std::abs(std::int64_t{cell.y}) > farthest)
        return {Code::limit, "the cell lies within 512 cells of `max_cell_distance`, or past it"};
    TerrainPainter painter{set, layer, cell, terrain};
    if (!painter.plan()) return {Code::unsupported, "the set has no tiles that join this terrain to what is there"};
    painter.apply(seed);
    return {};
}

}  // namespace tierline::detail
