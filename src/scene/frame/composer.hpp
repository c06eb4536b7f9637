#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tierline/box_order.hpp>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// An item, or the slice of it between two columns of pixels.
struct Piece {
    const Item* item = nullptr;
    std::int16_t left = 0, right = max_image_side;
    bool leftmost = true;

    [[nodiscard]] Quad cut(Quad quad) const {
        quad.clip.left = std::max(quad.clip.left, left);
        quad.clip.right = std::min(quad.clip.right, right);
        return quad;
    }
};

/// What decides between two tasks of one family: the lower is drawn first.
struct FamilyRank {
    int sub = 0;
    std::uint64_t created = 0;
    friend auto operator<=>(const FamilyRank&, const FamilyRank&) = default;
};

/// The ranks of the two branches that lead to `a` and `b` from their nearest common ancestor.
[[nodiscard]] std::pair<FamilyRank, FamilyRank> family_ranks(const Slots& slots, std::uint32_t a, std::uint32_t b);

/// Culls, orders and lists what a view shows. Drawing, picking and explaining all go through it, so they agree.
class Composer {
public:
    explicit Composer(SceneStore& scene) : scene_(scene), stage_(scene) {}

    /// Lists the view's pieces, but no more than `most_pieces`.
    Status draw(const View& view, DrawList& list, std::size_t most_pieces = SIZE_MAX);
    Status draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint);
    /// Of the last `draw`.
    [[nodiscard]] const SceneStats& stats() const { return stats_; }
    /// What was last composed, far to near. Valid while the scene and the view stay as they are.
    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] const Stage& stage() const { return stage_; }

    /// Composes a view without listing it, and calls `read(pieces, stage, textures)`; the pieces are far to near.
    template <class Read>
    void inspect(const View& view, const Read& read) {
        if (!is_drawable(view)) return;
        scene_.while_drawing([&] {
            const OnExit let_go{[this] { textures_.clear(); }};
            compose(view, textures_);
            read(std::span<const Piece>{pieces_}, std::as_const(stage_), textures_.textures());
        });
    }

private:
    [[nodiscard]] static bool is_drawable(const View& view);
    SceneStats compose(const View& view, DrawList& list);
    void gather(SceneStats& stats);
    void order_by_keys(const StagedLayer& layer, std::vector<Piece>& pieces);
    /// Returns the number of cuts.
    std::size_t order_by_boxes(const StagedLayer& layer);
    void write(std::span<const Piece> pieces, DrawList& list) const;

    SceneStore& scene_;
    Stage stage_;
    std::vector<std::uint32_t> pending_;
    Sorter sorter_;
    std::vector<Piece> pieces_;
    Item fog_;
    DrawList textures_;
    SceneStats stats_;

    // A box layer's objects: families and parts.
    BoxSorter box_sorter_;
    std::vector<Piece> members_;
    std::vector<std::uint32_t> first_members_;
    std::vector<Box> boxes_;
    std::vector<Rect> pictures_;
};

}  // namespace tierline::detail
