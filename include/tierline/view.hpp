#pragma once

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/geometry.hpp>
#include <tierline/layer.hpp>

namespace tierline {

class Fog;

/// How a scene flattens the world.
class Projection {
public:
    /// (x, y - z)
    [[nodiscard]] static constexpr Projection top_down() { return Projection{0}; }
    /// (x - y, (x + y)·k - 2k·z), where k is a ground tile's height over its width. A k of 0 or less gives top-down.
    [[nodiscard]] static constexpr Projection isometric(float k = 0.5F) { return Projection{k > 0 ? k : 0}; }

    [[nodiscard]] constexpr bool is_isometric() const { return k_ > 0; }
    [[nodiscard]] constexpr float k() const { return k_; }

    /// Flattens a world point.
    [[nodiscard]] TIERLINE_API Projected project(Vec3 point) const;
    /// The world point at height `z` that projects to `point`.
    [[nodiscard]] TIERLINE_API Vec3 unproject(Projected point, float z = 0) const;

    friend constexpr bool operator==(Projection, Projection) = default;

private:
    constexpr explicit Projection(float k) : k_(k) {}
    float k_;
};

/// One look at a scene: a window, one side of a split screen, a minimap. It is plain data that the game owns.
struct View {
    /// The pixels to draw on. Nothing is drawn outside.
    IntRect viewport{};
    /// What shows in the middle of the viewport: under the nearest filter, to a whole pixel.
    Projected centre{};
    /// Pixels a projected unit.
    float zoom = 1;
    Filter filter = Filter::nearest;
    /// What sorts in any other layer is hidden, with its lights. The fog's shade and the ambient light still apply.
    LayerSet layers{};
    /// Shows the scene as it was this far through its last update, from 0 to 1. See `FixedStep`.
    float between_ticks = 1;
    /// The fog of war to look through, if any. It is read during each draw.
    const Fog* fog = nullptr;
    /// The fog's shade is drawn over this layer and under the next.
    /// None: over all, and each picture is shaded by the ground under its task.
    Layer fog_over{};
    /// The light that falls everywhere: white by day. A `Light` adds to it, up to white. It multiplies the colour
    /// of all that the target holds under it, and keeps its alpha.
    Color ambient = white;
    /// The light falls on this layer and those below. The layers above stay unlit. None: on all.
    Layer light_over{};
    /// The opacity of silhouettes, from 0 to 1. See `CoverRole`.
    float silhouettes = 0.6F;
    /// After each of these layers the list gets a marker, so that `render` calls the game there. What the game then
    /// draws is lit and shaded as that layer is. See `Marker::after`.
    LayerSet markers_after{Layer{}};
    /// For the whole picture, with its light and fog. The view is then drawn into a target, which is shown with this
    /// material; its markers all come after that, and no still ground is kept.
    Material material{};
    /// Only with a material: what that target is cleared with. Give the colour that you clear the screen with.
    Color backdrop{};

    /// Apply and undo the pan and zoom.
    [[nodiscard]] TIERLINE_API Pixel to_pixel(Projected point) const;
    [[nodiscard]] TIERLINE_API Projected to_projected(Pixel point) const;
    /// Changes the zoom, and pans so that what is under `anchor` stays there.
    TIERLINE_API void zoom_about(Pixel anchor, float new_zoom);
    /// Sets the centre and zoom so that all of `area`, in projected units, just fits.
    TIERLINE_API void fit(Rect area);
    /// Pans the least that keeps the view inside `area`, in projected units. Where that is too small, it is centred.
    TIERLINE_API void keep_within(Rect area);
    /// For pixel art: takes the zoom to the nearest of 1, 2, 3... or 1/2, 1/3..., and the centre to a whole pixel.
    /// Tiles then meet exactly under the view's filter, and `to_pixel` tells within 1/64 pixel where things show.
    TIERLINE_API void snap();
};

}  // namespace tierline
