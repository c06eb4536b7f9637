#pragma once

#include <cstdint>
#include <vector>

#include <tierline/ghosts.hpp>

#include "core/bits.hpp"
#include "scene/frame/stage.hpp"

namespace tierline::detail {

struct GhostDrawing {
    DrawRecording calls;
    Rect bounds;
    Layer shadow_layer;
    FamilyLook look;
};

/// Notes how families look to one player.
class GhostMaker {
public:
    /// The stage must come from `Composer::record`.
    GhostMaker(Stage& stage, const FogState& fog)
        : stage_(stage), world_(stage.world()), instant_(stage.instant()), fog_(fog) {}

    /// Of a live task. It is valid until the next call.
    [[nodiscard]] Ghost& ghost_of(std::uint32_t slot);

private:
    struct Member {
        Ghost::Picture picture;
        std::uint32_t slot, top;
    };

    /// Lets the stage know of the fades on a task's ancestors.
    void run_retouches_above(std::uint32_t slot);
    [[nodiscard]] DrawRecording record(std::uint32_t slot);
    /// Adds a task and its descendants, far to near. `top` is of the object that it sorts with.
    void add_family(std::uint32_t slot, std::uint32_t top, Vec3 origin);
    void add_member(std::uint32_t slot, std::uint32_t top, Vec3 origin);

    Stage& stage_;
    World& world_;
    const Instant& instant_;
    const FogState& fog_;
    Ghost ghost_;
    std::vector<Member> members_;
    Bits has_run_retouches_;
};

}  // namespace tierline::detail
