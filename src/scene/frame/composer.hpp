#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include <tierline/detail/api.hpp>

#include "core/shrink_policy.hpp"
#include "draw/list/scratch_targets.hpp"
#include "scene/frame/composition.hpp"

namespace tierline::detail {

/// Runs a `Composition` for each view of a scene. Drawing, picking and explaining all go through it, so they agree.
class Composer {
public:
    explicit Composer(World& world) : world_(world), work_(std::make_unique<Composition>(world)) {}
    static Composer& of(const Scene& scene) {
        World::as_it_is(scene).catch_up();
        return *scene.composer_;
    }

    Status draw(const View& view, DrawList& list);
    /// As `draw`, but it lists no more than `most_steps`, and leaves all the steps to be read.
    TIERLINE_API Status trace(const View& view, DrawList& list, std::size_t most_steps = SIZE_MAX);
    Status draw_overlay(IntRect area, DrawList& list, const std::function<void(Canvas&)>& paint);
    /// Traces the part of a view that lies in an area of its pixels, and has `read` look at that.
    void inspect(const View& view, const Area& pixels,
                 const std::function<void(const Composition&, const DrawList&)>& read);

    /// A `draw` that is recorded outside a view sees a square with this side, around its task.
    static constexpr int recorded_side = 4096;
    /// Lends a stage that shows no layer, at night and through a fog, for `DrawContext::record_into`.
    void record(const Fog& fog, const std::function<void(Stage&)>& work);

    /// For a family whose time is up. The game has not said that it is gone, so its draws may still be called: this
    /// records those that were added since the last draw.
    void record_undrawn(std::uint32_t root) noexcept;

    /// Of the last `draw` or `trace`.
    [[nodiscard]] const SceneStats& stats() const { return stats_; }
    /// Of the last `trace` or `inspect`.
    [[nodiscard]] const Composition& composition() const { return *work_; }

private:
    /// Begins the composition and runs `compose`. The scene refuses changes meanwhile.
    template <class Compose>
    Status in_view(const View& view, DrawList& list, Stage::Purpose purpose, const Area* pixels,
                   const Compose& compose);
    Status draw(const View& view, DrawList& list, Stage::Purpose purpose, std::size_t most_steps);
    /// The same without the view's material.
    Status draw_plain(const View& view, DrawList& list, Stage::Purpose purpose, std::size_t most_steps);
    /// A game that has long drawn no view between ticks does not pay for recordings.
    [[nodiscard]] bool is_recording() const { return draws_at_ticks_ < ShrinkPolicy::rounds; }

    World& world_;
    std::unique_ptr<Composition> work_;
    DrawList textures_;  ///< Of what is inspected.
    ScratchTargets view_targets_;
    SceneStats stats_;
    ShrinkPolicy shrink_policy_;
    std::uint64_t created_at_last_draw_ = 0;
    int draws_at_ticks_ = 0;  ///< In a row.
    bool frees_work_ = false;
};

}  // namespace tierline::detail
