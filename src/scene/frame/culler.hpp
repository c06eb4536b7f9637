#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// Finds the tasks that a view may show, and makes items of them. A plain sprite becomes a spot, from its row alone if
/// that tells enough. The rest go to the stage.
class Culler {
public:
    struct Counts {
        std::size_t visited = 0;
        std::size_t drawn = 0;  ///< Not counting spots, which may yet turn out to show nothing.
    };

    Culler(const SceneStore& scene, Stage& stage) : scene_(scene), stage_(stage) {}

    /// With `stages_all`, there are no spots. Of a layer that the view leaves out, it finds the shadows in others.
    void cull(Layer layer, const Stage::Wanted& wanted, bool stages_all, Counts& counts);

private:
    /// Makes spots of the rows that need no look at their slots, and returns the others.
    RowBits spot_lone_sprites(const RowBlock& block, RowBits rows, Layer layer);
    /// Gives the newest spots their stamps. Until then, each holds its clock in that place.
    void stamp_spots(Layer layer);
    void visit_pending(Layer layer, bool stages_all, Counts& counts);
    void spot(RowRef row, Layer layer);
    [[nodiscard]] bool is_hidden_by_fog(RowRef row) const;

    const SceneStore& scene_;
    Stage& stage_;
    std::vector<RowBlock*> blocks_;
    std::vector<RowRef> pending_;
    std::array<const Sprite*, std::size_t{3} * block_rows>
        unstamped_{};  ///< Of the newest spots, while they are fetched.
    std::size_t unstamped_count_ = 0;
    PointColumns shown_;  ///< Where the rows of one block are between two ticks.
};

}  // namespace tierline::detail
