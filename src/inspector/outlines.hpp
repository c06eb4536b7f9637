#pragma once

#include <optional>

#include "inspector/page.hpp"

namespace tierline::inspector {

/// What the panel points at in one frame.
struct Highlights {
    TaskId task;
    /// With this, only the last of that many pieces is highlighted, and later ones get no outline.
    std::optional<std::size_t> stop;
    IntRect pixel;
};

/// Lines over the scene. They are quads in the game's list, so they need no texture, and fit any window's scale.
class Outlines {
public:
    void show(detail::Widgets& ui);
    /// Outlines the scene's last draw.
    void draw(const Scene& scene, const Highlights& highlights, DrawList& list);

private:
    bool boxes_ = false, slices_ = false, bounds_ = false;
    bool cut_short_ = false;
};

}  // namespace tierline::inspector
