#pragma once

// The one generator of scenes that mix every feature. A new feature gets a case in `add_extra` or `change`.

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/effect.hpp>

#include "features/feature_set.hpp"

namespace tierline::test {

/// What a property cannot hold for is left out.
struct Mix {
    bool darkens = true;  ///< Night and multiplied pictures.
    bool followers = true;
    bool highlights = true;  ///< Flashes, outlines and what does not zoom.
};

/// All its places are even, and its colours dim, so that neither rounding nor saturation parts two equal pictures.
/// The view shows the world from -48 to 48, or more in an isometric scene.
struct RandomBattle : StageSet {
    explicit RandomBattle(std::uint64_t seed, Mix its_mix = {});

    /// Some ground from -64 to 64: flat tiles and tall ones.
    void lay_ground();
    /// A root that needs sight, with some children and followers.
    TaskId add_family(Random& random, Vec3 at);
    void add_families(std::span<const std::uint64_t> seeds);
    /// Changes one of `families`, or the ground, at a place that `anywhere` gives. No root comes to lie elsewhere.
    void change(Random random, std::vector<TaskId>& among, IntRect area);
    [[nodiscard]] View any_view(Random& random) const;

    [[nodiscard]] static Vec3 anywhere(Random& random, IntRect area);
    [[nodiscard]] Clip any_clip(Random& random);
    [[nodiscard]] static FamilyLook any_family_look(Random& random);
    /// Often none.
    [[nodiscard]] static Material any_material(Random& random);

    static constexpr IntRect field{-40, -40, 80, 80};
    Mix mix;
    Fog fog;
    Handle<TileLayer> floor, trees;
    Handle<ScarLayer> scars;
    TerrainSet hedges = *TerrainSet::make(TerrainSet::Kind::edge, {"hedge"},
                                          {{{{1}, {}}, {{2}, {0, 0, 1, 0, 0, 0, 1, 0}}, {{3}, {1, 0, 0, 0, 1}}}});
    std::vector<TaskId> families;

private:
    void add_extra(Random& random, TaskId root);
    [[nodiscard]] Frame any_frame(Random& random, int most = 7);
    [[nodiscard]] Effect any_effect(Random& random, bool nests = true);
    [[nodiscard]] static CellLook any_cell_look(Random& random);
    [[nodiscard]] EmitterStyle smoke(Random& random);
};

}  // namespace tierline::test
