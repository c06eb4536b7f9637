#include "scene/space/rows.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

constexpr std::uint32_t half_block = block_rows / 2;

constexpr auto lane_bits = [] {
    std::array<std::uint32_t, half_block> bits{};
    for (std::uint32_t lane = 0; lane < half_block; ++lane) bits[lane] = 1U << lane;
    return bits;
}();

/// `reach_of(lane)` gives a row's projected extent. It is free of branches, so that it compiles to vector instructions.
template <class ReachOf>
RowBits lanes_touching(const Edges area, RowBits wanted, const ReachOf& reach_of) {
    RowBits all = 0;
    for (std::size_t first = 0; first < block_rows && wanted >> first != 0; first += half_block) {
        std::uint32_t found = 0;
        for (std::size_t lane = 0; lane < half_block; ++lane) {
            const Edges reach = reach_of(first + lane);
            found |= mask_of(reach.right >= area.left) & mask_of(reach.left <= area.right) &
                     mask_of(reach.bottom >= area.top) & mask_of(reach.top <= area.bottom) & lane_bits[lane];
        }
        all |= RowBits{found} << first;
    }
    return all & wanted;
}

template <class Project>
RowBits rows_touching(const RowBlock& block, const Edges& area, RowBits on_their_way, const Project& project) {
    const auto point = [&](const PointColumns& points, std::size_t lane) { return project(points.get(lane)); };
    const RowBits standing = lanes_touching(area, block.used & ~on_their_way, [&](std::size_t lane) {
        const Projected at = point(block.at, lane);
        return Edges{at.x, at.y, at.x, at.y};
    });
    return standing | lanes_touching(area, on_their_way, [&](std::size_t lane) {
               const Projected from = point(block.from(), lane);
               const Projected to = point(block.at, lane);
               return Edges{std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x),
                            std::max(from.y, to.y)};
           });
}

}  // namespace

RowBits RowBlock::rows_within(const Edges& area, Projection projection, bool on_their_way) const {
    const RowBits blending = on_their_way ? moving() : 0;
    if (!projection.is_isometric()) return rows_touching(*this, area, blending, [](Vec3 p) { return top_down(p); });
    return rows_touching(*this, area, blending, [k = projection.k()](Vec3 p) { return isometric(k, p); });
}

}  // namespace tierline::detail
