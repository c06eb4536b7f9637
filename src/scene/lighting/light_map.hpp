#pragma once

#include <array>
#include <functional>
#include <vector>

#include "draw/list/quad_maker.hpp"
#include "draw/list/scratch_targets.hpp"
#include "scene/space/viewing.hpp"

namespace tierline::detail {

/// Gathers one view's lights, and draws them in a small pass that multiplies the view.
class LightMap {
public:
    /// The side of one of its pixels, in the view's.
    static constexpr int coarseness = 4;

    void begin(const Viewing& viewing);
    /// Says whose lights come next.
    void cast_by(std::uint32_t slot) { slot_ = slot; }
    /// As `Canvas::light`, around a pixel of the view. `family` is what a family look does to the task's pictures.
    void add(QuadMaker& maker, Point at, Color color, float radius, const Frame& picture, Angle heading,
             const Axes& family);
    void add(QuadMaker& maker, Assets& assets, Point at, Color color, float radius, Angle cone, Angle heading,
             const Axes& family);
    /// Appends the quad that lights what the list holds. It must be the list that the maker had.
    void write(const std::function<float(std::uint32_t slot)>& opacity_of, ScratchTargets& targets,
               DrawList& list) const;

    // As a sink of `QuadMaker`.

    [[nodiscard]] bool wants(const Area& pixels) const { return pixels.overlaps(Area::of(area_)); }
    Quad& add() { return lights_.emplace_back(Cast{{}, slot_}).quad; }

private:
    static constexpr int cone_step = 5, cones = 360 / cone_step;

    struct Cast {
        Quad quad;
        std::uint32_t slot;
    };

    /// `axes` are for a picture whose pixels are one world unit.
    void add(QuadMaker& maker, Point at, Color color, float radius, const Frame& picture, Axes axes, Filter filter);

    const Viewing* viewing_ = nullptr;
    Color ambient_;
    PackedRect viewport_, area_;
    Point corner_;  ///< In the view. It moves with the ground, so that lights do not crawl as the view pans.
    std::vector<Cast> lights_;
    std::uint32_t slot_ = 0;
    std::array<Frame, cones> cones_;  ///< Made when first needed. The last is a full turn.
};

}  // namespace tierline::detail
