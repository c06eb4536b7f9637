#pragma once

#include <tierline/marks.hpp>

namespace tierline::detail {

/// A frame, or else a moment of a clip.
struct Mark {
    const Frame* frame = nullptr;
    const Clip* clip = nullptr;
    Duration elapsed{};
    Play play = Play::hold;
    Look look{};
    Color tint = white;
};

struct MarkAccess {
    /// These have the contracts of `add_mark` and `wipe_marks`.
    static Status add(Scene& scene, Handle<MarkLayer> layer, const Mark& mark, Vec3 at);
    static Status wipe(Scene& scene, Handle<MarkLayer> layer, std::optional<Rect> area);
};

}  // namespace tierline::detail
