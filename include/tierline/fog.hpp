#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tierline/detail/api.hpp>
#include <tierline/image.hpp>
#include <tierline/status.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
struct FogState;
}

/// What a player knows of a place.
enum class Sight : std::uint8_t { unseen, remembered, visible };

struct FogOptions {
    /// The ground that the fog knows about, in world units. All beyond is unseen.
    Rect area{};
    /// The side of a cell, and the width of the soft edge.
    float cell_size = 32;
    Color unseen = black;
    Color remembered{0, 0, 0, 128};
};

/// One player's fog of war. Give it to a View: that shades the ground, and leaves out the tasks that stand where the
/// sight is less than their placement `needs`, along with their children and followers. Tiles and scars that change
/// out of sight stay as this player last saw them, in every scene of the same asset store.
/// While no one changes it, scenes on several threads may draw through it at once.
class TIERLINE_API Fog {
public:
    /// All starts unseen. Refuses an empty area, and more than 4096 cells a side.
    static Result<Fog> make(Assets& assets, const FogOptions& options);

    Fog(Fog&& other) noexcept;
    Fog& operator=(Fog&& other) noexcept;
    ~Fog();

    /// Makes the cells whose centres lie within `radius` of a point visible. Cost: those cells.
    /// Refuses a centre that is not finite, and a negative radius.
    Status reveal(Vec3 centre, float radius);
    /// Turns all that is visible into remembered. Call it before each round of `reveal`. Cost: about what is visible.
    void dim();
    /// Sets the cell at a point, for a game that works out sight itself.
    void set(Vec3 point, Sight sight);
    /// Cost: O(1).
    [[nodiscard]] Sight at(Vec3 point) const;

    /// How many cells it has along x and y.
    [[nodiscard]] Size cells() const;
    /// All cells, row after row: for a save.
    [[nodiscard]] std::span<const Sight> sights() const;
    /// Sets them all. Refuses another count, and a value that is no `Sight`. Cost: O(cells).
    Status set_sights(std::span<const Sight> grid);
    /// Gives each cell the better of its own sight and an ally's. Refuses a fog with another area or cell size.
    /// Cost: O(cells).
    Status share(const Fog& ally);

private:
    friend struct detail::FogState;

    Fog();

    std::shared_ptr<detail::FogState> state_;  ///< Tile and scar layers keep weak pointers to it.
};

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
