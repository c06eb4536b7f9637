#pragma once

#include <vector>

#include "draw/list/quad_maker.hpp"
#include "scene/overlays/shade_map.hpp"
#include "scene/world/world.hpp"

namespace tierline::detail {

/// The shade of a fog over hills. No flat picture of its cells would lie on those, so each draw paints a small picture
/// of what the view sees, on a grid that is fixed to the projected ground. Along a crest, neighbouring samples lie far
/// apart on the ground, so the pixels between them are painted one by one.
class HillShade {
public:
    /// Appends the quad that shades all of a view.
    void add(const Fog& fog, const Viewing& viewing, const World& world, QuadMaker& maker, std::vector<Quad>& quads);

private:
    /// Some pixels of the view that are painted one by one, and their corner in that picture.
    struct Crest {
        IntRect pixels;
        double nearest = 0;  ///< Where their ground starts, as in `levels_`.
        int x = 0, y = 0;
    };

    /// Cuts the quad that shows the samples, which must be the last, at the crests that it finds.
    void cut_out_crests(const Bitmap& samples, Size count, double side, std::vector<Quad>& quads);
    void paint_crests(const ShadeMap& shade, const Viewing& viewing, const World& world, QuadMaker& maker,
                      std::vector<Quad>& quads);
    /// One that no list holds.
    Image& free_image(Assets& assets, Size size);

    std::vector<Image> images_;
    std::vector<double> levels_;  ///< For each sample, the projected y that its ground would have at a height of 0.
    std::vector<Crest> crests_;
};

}  // namespace tierline::detail
