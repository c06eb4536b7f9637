#pragma once

#include <array>
#include <memory>
#include <vector>

#include "draw/list/quad_maker.hpp"
#include "scene/overlays/shade_map.hpp"
#include "scene/world/world.hpp"

namespace tierline::detail {

/// The shade of a fog over hills. No flat picture of its cells would lie on those, so it paints a small picture
/// of what the view sees, on a grid that is fixed to the projected ground. Along a crest, neighbouring samples lie far
/// apart on the ground, so the pixels between them are painted one by one.
///
/// It keeps both for one view. A pan finds only the new samples' ground, and a still view and fog cost only the quads.
class HillShade {
public:
    /// Appends the quad that shades all of a view.
    void add(const Fog& fog, const Viewing& viewing, const World& world, QuadMaker& maker, std::vector<Quad>& quads);
    /// Whether it was last used for this view's place and fog.
    [[nodiscard]] bool is_for(const Fog& fog, const Viewing& viewing) const {
        return painted_.fog == &fog && painted_.clip == viewing.clip;
    }

private:
    /// Where samples lie.
    struct Grid {
        Point first;  ///< In samples, from the projected origin.
        double side = 0;
        Size count;
        std::uint64_t hills = 0;  ///< Their revision.
    };
    /// All that decides the shade.
    struct Painted {
        const Fog* fog = nullptr;
        std::shared_ptr<const void> cells;  ///< The identity of the fog's image.
        std::uint64_t revision = 0, hills = 0;
        double x = 0, y = 0, zoom = 0;
        PackedRect clip;
        friend bool operator==(const Painted&, const Painted&) = default;
    };

    /// Some pixels of the view that are painted one by one, and their corner in that picture.
    struct Crest {
        IntRect pixels;
        double nearest = 0;  ///< Where their ground starts, as in `levels_`.
        int x = 0, y = 0;
    };

    void paint(const Fog& fog, const Viewing& viewing, const World& world);
    void find_levels(const Grid& grid, const World& world);
    /// Fills `parts_` with the quad that shows the samples, cut at the crests that it finds.
    void cut_out_crests(const Quad& whole, const Bitmap& samples);
    void paint_crests(const ShadeMap& shade, const Viewing& viewing, const World& world);
    /// One that no list holds.
    Image& free_image(Assets& assets, Size size);

    std::vector<Image> images_;
    Painted painted_;
    Grid grid_;
    /// For each sample, row after row: the projected y that its ground would have at a height of 0.
    std::vector<double> levels_, old_levels_;
    Image samples_, crest_pixels_;
    std::vector<Quad> parts_;  ///< They show the samples.
    std::vector<Crest> crests_;
};

/// Has a `HillShade` for each of the last few views.
class HillShades {
public:
    void add(const Fog& fog, const Viewing& viewing, const World& world, QuadMaker& maker, std::vector<Quad>& quads) {
        // NOLINTNEXTLINE(readability-qualified-auto): it is a pointer only in some standard libraries
        const auto own =
            std::ranges::find_if(shades_, [&](const HillShade& shade) { return shade.is_for(fog, viewing); });
        (own != shades_.end() ? *own : shades_[oldest_++ % shades_.size()]).add(fog, viewing, world, maker, quads);
    }

private:
    std::array<HillShade, 4> shades_;
    std::size_t oldest_ = 0;
};

}  // namespace tierline::detail
