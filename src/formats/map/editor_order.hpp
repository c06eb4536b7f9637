#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include <tierline/scene.hpp>

#include "formats/map/ink_masks.hpp"

namespace tierline::detail {

/// A tile, an object or an image of a map, as it would sort.
struct MapPiece {
    PlacedInk ink;
    Vec3 at;  ///< In the world.
    Box box;  ///< Around that.
    /// Its author gave the box, so it stays where it is in a box layer.
    bool has_own_box = false;
};

/// Has a map's pieces keep their editor's order in a scene layer that sorts.
///
/// An editor draws layer over layer, so a later piece can cover an earlier one that stands in front of it: it is a
/// roof, say, or a sign on a wall. Such a piece moves towards the eye along its line of sight, which changes no pixel,
/// until it sorts after all that it covers. Units then sort with it where it really is.
///
/// In a box layer, every two pieces that meet are also made to sort by their keys, so they can form no cycle.
class EditorOrder {
public:
    /// `usual_side` is that of a piece, in projected units.
    EditorOrder(Projection projection, Sort sort, float usual_side);

    [[nodiscard]] bool covers_any(const MapPiece& piece);
    /// Takes the pieces in the editor's order. Returns how much nearer this one must be: at least `nearer`.
    /// One that is hidden moves no other.
    [[nodiscard]] float settle(const MapPiece& piece, float nearer, bool is_shown);

private:
    /// Where a piece sorts.
    struct Depth {
        Box box;
        double key = 0;
    };
    struct Settled {
        PlacedInk ink;
        Edges area;
        Depth depth;
        bool has_own_box = false;
        std::uint32_t last_search = 0;
    };

    [[nodiscard]] Depth depth_of(const MapPiece& piece, float nearer) const;
    /// All that the sorter takes it to cover.
    [[nodiscard]] Edges area_of(const MapPiece& piece) const;
    /// How much nearer a piece must come to sort after another; 0 if it already does.
    [[nodiscard]] float shortfall(const Depth& own, const Depth& other) const;
    [[nodiscard]] bool must_pass(const MapPiece& piece, const Depth& own, const Settled& other);
    /// Calls `visit(key)` for each square that an area touches. False, with no call, if those are too many.
    template <class Visit>
    bool for_each_square(const Edges& area, const Visit& visit) const;
    void find_neighbours(const Edges& area);
    void keep(const MapPiece& piece, const Edges& area, const Depth& depth);
    /// A pile of pieces costs the square of its size. Past a bound, each piece goes in front of all the earlier ones.
    [[nodiscard]] bool is_overworked() const;

    Projection projection_;
    Sort sort_;
    float square_side_;
    std::vector<Settled> pieces_;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> by_square_;
    std::vector<std::uint32_t> large_, neighbours_;
    std::uint32_t searches_ = 0;
    std::int64_t work_ = 0;
    std::optional<Depth> nearest_;
};

}  // namespace tierline::detail
