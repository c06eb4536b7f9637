#pragma once

#include <tierline/scars.hpp>
#include "scene/space/family_transform.hpp"

namespace tierline::detail {

/// A frame, or else a moment of a clip.
struct Scar {
    const Frame* frame = nullptr;
    const Clip* clip = nullptr;
    Duration elapsed{};
    Play play = Play::hold;
    Look look{};
    Color tint = white;
    FamilyTransform family{};
    Material material{};
};

struct ScarAccess {
    /// These have the contracts of `add_scar` and `wipe_scars`.
    static Status add(Scene& scene, Handle<ScarLayer> layer, const Scar& scar, Vec3 at);
    static Status wipe(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area);
};

}  // namespace tierline::detail
