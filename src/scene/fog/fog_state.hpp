#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <tierline/fog.hpp>

#include "core/area.hpp"

namespace tierline::detail {

/// What a Fog holds. An area of the ground is given as `Edges` in world units.
///
/// A draw only reads the cells. Whoever changes them holds `mutex`, and so does a layer that asks about them outside a
/// draw, since that may belong to another thread's scene.
struct FogState {
    /// Some neighbouring cells of a row. The default is empty.
    struct Stretch {
        std::uint16_t first = 0xFFFF, end = 0;

        void add(Stretch other) {
            first = std::min(first, other.first);
            end = std::max(end, other.end);
        }
    };
    /// A block of cells that is visible with all that lies within some cells of it.
    struct InSight {
        std::uint64_t round = 0;
        std::uint32_t block = 0;
        float margin = 0;
    };

    static FogState& of(const Fog& fog) { return *fog.state_; }
    static const std::shared_ptr<FogState>& shared(const Fog& fog) { return fog.state_; }

    /// A coordinate in cells from the fog's corner.
    [[nodiscard]] Point in_cells(Vec2 point) const {
        return {(double{point.x} - options.area.x) / options.cell_size,
                (double{point.y} - options.area.y) / options.cell_size};
    }
    [[nodiscard]] std::optional<std::size_t> index_at(Vec3 point) const {
        const auto [x, y] = in_cells(on_ground(point));
        const bool inside = x >= 0 && y >= 0 && x < cells.width && y < cells.height;
        if (!inside) return std::nullopt;
        return static_cast<std::size_t>(static_cast<int>(y) * cells.width + static_cast<int>(x));
    }
    /// Whether the sight at a point is less than something needs.
    [[nodiscard]] bool hides(Vec3 point, Sight needs) const {
        if (needs == Sight::unseen) return false;
        const std::optional<std::size_t> index = index_at(point);
        return !index || sight[*index] < needs;
    }
    /// The best of the cells that an area overlaps. It may be a single point.
    [[nodiscard]] Sight best_in(const Edges& area) const;

    /// For something that changes now. The caller holds `mutex`.
    [[nodiscard]] std::uint32_t take_stamp();
    /// Whether any of an area has been visible since that stamp was taken.
    [[nodiscard]] bool has_seen(const Edges& area, std::uint32_t stamp) const;
    /// Call it before those of these cells that are visible cease to be.
    void note_loss(std::size_t first, std::size_t end);

    /// A pixel for each cell, within a border of unseen ones. It gets a new revision only if a cell has changed.
    [[nodiscard]] const Image& shade();

    FogOptions options;
    Size cells;
    std::vector<Sight> sight;
    std::vector<Stretch> in_sight;  ///< For each row, a stretch that holds all its visible cells.
    std::vector<InSight> known;
    std::uint64_t round = 1;  ///< A new one begins whenever a cell has lost sight.
    std::mutex mutex;

    /// For each cell, the last stamp that was taken before it was last visible. It is empty until one is taken.
    std::vector<std::uint32_t> seen_at;
    std::uint32_t last_stamp = 0;
    std::uint64_t round_of_stamp = 0;

    /// It is painted when a draw first needs it, so that many reveals make one revision.
    Image image;
    std::vector<Stretch> unpainted;
    bool any_unpainted = false;
};

}  // namespace tierline::detail
