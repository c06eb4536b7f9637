#pragma once

#include <vector>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// The shade of a fog over hills. No flat picture of its cells would lie on those, so each draw paints a small picture
/// of what the view sees, on a grid that is fixed to the projected ground.
class HillShade {
public:
    [[nodiscard]] Staged stage(const Fog& fog, Stage& stage);

private:
    /// One that no list holds.
    Image& free_image(Assets& assets, Size size);

    std::vector<Image> images_;
};

}  // namespace tierline::detail
