#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <tierline/detail/api.hpp>
#include <tierline/draw_list.hpp>
#include <tierline/geometry.hpp>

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

/// The most layers in one scene.
inline constexpr std::size_t max_layers = 255;

/// Names a layer by its number, so scenes that add the same layers can share it. `Layer{}` names none.
struct Layer {
    std::uint8_t number = 0;  ///< From 1, in the order of drawing.

    constexpr explicit operator bool() const { return number != 0; }
    friend constexpr bool operator==(Layer, Layer) = default;
};

/// The layers that a view shows. The default has all of them, future ones too.
class LayerSet {
public:
    LayerSet() = default;
    /// Only these.
    LayerSet(std::initializer_list<Layer> layers) {
        left_out_.set();
        for (const Layer layer : layers) set(layer, true);
    }

    void set(Layer layer, bool shown) { left_out_[layer.number] = !shown; }
    [[nodiscard]] bool contains(Layer layer) const { return !left_out_[layer.number]; }

private:
    std::bitset<max_layers + 1> left_out_;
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
    /// Drawing the lower layers now and the others later gives the picture of one draw.
    LayerSet layers{};
    /// Shows the scene as it was this far through its last update, from 0 to 1. See `FixedStep`.
    float between_ticks = 1;
    /// The fog of war to look through, if any. It is read during each draw.
    const Fog* fog = nullptr;
    /// The fog's shade is drawn over this layer and under the next, by the pass that has that layer.
    /// None: over all but what flies over ground in better sight; passes must then share one list.
    Layer fog_over{};
    /// The light that falls everywhere: white by day. A `Light` adds to it, up to white. It multiplies all that the
    /// target holds under it, which should be opaque.
    Color ambient = white;
    /// The light falls on this layer and those below. The layers above stay unlit. None: on all.
    Layer light_over{};
    /// The opacity of silhouettes, from 0 to 1. See `CoverRole`.
    float silhouettes = 0.6F;
    /// Says that other draws show the layers below and above its own. Those then count for its light, glow and
    /// silhouettes, and the light is drawn by the pass that has `light_over`. With none, passes must share one list.
    bool is_pass = false;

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
