#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <tierline/detail/api.hpp>

#include "core/ebb.hpp"
#include "scene/frame/composition.hpp"

namespace tierline::detail {

/// Culls, orders and lists what a view shows. Drawing, picking and explaining all go through it, so they agree.
class Composer {
public:
    using Textures = std::span<const std::shared_ptr<const Texture>>;

    explicit Composer(SceneStore& scene) : scene_(scene), work_(std::make_unique<Composition>(scene)) {}

    Status draw(const View& view, DrawList& list);
    /// As `draw`, but it lists no more than `most_pieces`, and leaves the whole composition to be read.
    TIERLINE_API Status draw_in_pieces(const View& view, DrawList& list, std::size_t most_pieces = SIZE_MAX);
    Status draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint);
    /// Composes the part of a view that lies in an area of its pixels, and has `read` look at that.
    void inspect(const View& view, const Area& pixels, const std::function<void(const Composition&, Textures)>& read);

    /// For a family whose time is up. The game has not said that it is gone, so its draws may still be called: this
    /// records those that were added since the last draw.
    void record_undrawn(std::uint32_t root) noexcept;
    [[nodiscard]] std::optional<Vec3> position(TaskId task, const View& view);

    /// Of the last `draw` or `draw_in_pieces`.
    [[nodiscard]] const SceneStats& stats() const { return stats_; }
    /// Of the last `draw_in_pieces` or `inspect`.
    [[nodiscard]] const Composition& composition() const { return *work_; }

private:
    /// Runs `compose` with the scene as the view sees it, and refuses changes meanwhile.
    template <class Compose>
    Status in_view(const View& view, DrawList& list, bool for_picking, const Compose& compose);
    /// Finds the items of all layers, and stages the fog's shade.
    void cull(const Area& pixels, bool stages_all, SceneStats& stats);
    [[nodiscard]] Stage::Wanted wanted_in(Layer layer, const Area& pixels) const;
    /// Appends a layer's pieces to the composition.
    void order_in_pieces(Layer layer, const Area& pixels, SceneStats& stats);
    /// Gives the composition the pieces of all layers, and its veils.
    void order_all(const Area& pixels, SceneStats& stats);
    /// A game that has long drawn no view between ticks does not pay for recordings.
    [[nodiscard]] bool is_recording() const { return draws_at_ticks_ < Ebb::rounds; }
    void end_draw(const SceneStats& stats);

    SceneStore& scene_;
    std::unique_ptr<Composition> work_;
    DrawList textures_;  ///< Of what is inspected.
    SceneStats stats_;
    Ebb ebb_;
    std::uint64_t created_at_last_draw_ = 0;
    int draws_at_ticks_ = 0;  ///< In a row.
    bool frees_work_ = false;
};

}  // namespace tierline::detail
