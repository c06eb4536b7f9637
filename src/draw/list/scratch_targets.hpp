#pragma once

#include <vector>

#include <tierline/draw_list.hpp>

namespace tierline::detail {

/// The targets that a scene draws into for one view. One that no list holds any more is used again.
class ScratchTargets {
public:
    struct Taken {
        Image image;
        DrawList* list = nullptr;  ///< Empty, and valid while the image is not taken again.
    };

    /// Starts a draw, and lets go of targets that have long been unused.
    void begin(Assets& assets);
    /// The size must be within the limits of an image.
    [[nodiscard]] Taken take(Size size, Color clear);

private:
    /// A target that this many draws have not used is unlikely to belong to another view of the same frame.
    static constexpr int most_views = 32;

    struct Target {
        Image image;
        int idle_draws = 0;
    };

    Assets* assets_ = nullptr;
    std::vector<Target> targets_;
};

}  // namespace tierline::detail
