#pragma once

#include <vector>

#include "draw/list/quad_maker.hpp"
#include "scene/world/world.hpp"

namespace tierline::detail {

/// The shade of a fog over hills. No flat picture of its cells would lie on those, so each draw paints a small picture
/// of what the view sees, on a grid that is fixed to the projected ground.
class HillShade {
public:
    /// Appends the quad that shades all of a view.
    void add(const Fog& fog, const Viewing& viewing, const World& world, QuadMaker& maker, std::vector<Quad>& quads);

private:
    /// One that no list holds.
    Image& free_image(Assets& assets, Size size);

    std::vector<Image> images_;
};

}  // namespace tierline::detail
