#pragma once

// Marks that stay: craters, tracks and wrecks, at the cost of the ground that they lie on.

#include <cstddef>
#include <memory>
#include <optional>

#include <tierline/scene.hpp>

namespace tierline {

namespace detail {
struct MarkAccess;
}

/// The stock task that holds marks. Add it to a `Sort::by_creation` layer, over the ground's tiles:
///
///     const auto marks = scene.add(MarkLayer{}, {.layer = ground});
///     add_mark(scene, marks, crater, where);
///
/// Each mark is painted once into pages, at one pixel a projected unit. A draw costs the pages in view, however many
/// marks they hold, and a back end keeps them with its still ground. They are bitmaps, so they survive a lost device.
class MarkLayer {
public:
    /// A page covers a square with this side, in projected units. It is made when a mark first comes within a unit.
    static constexpr int page_side = 128;
    /// The memory of its pixels, which include a rim.
    static constexpr std::size_t page_bytes = std::size_t{page_side + 2} * (page_side + 2) * sizeof(Color);
    /// In projected units: the longest side of one mark with its shadow, and how far from the layer it may reach.
    static constexpr int max_mark_side = 4096, max_distance = 1 << 24U;

    /// Past `max_bytes` of pages, those that were marked longest ago go. Pages that are marked while draw lists hold
    /// them take up to 96 pages more, besides what those lists hold.
    explicit MarkLayer(std::size_t max_bytes = std::size_t{128} << 20U);
    MarkLayer(MarkLayer&& other) noexcept;
    MarkLayer& operator=(MarkLayer&& other) noexcept;
    ~MarkLayer();

    /// The memory of its pages now.
    [[nodiscard]] std::size_t bytes() const;

    void draw(Canvas& canvas) const;

private:
    friend struct detail::MarkAccess;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// Paints a frame over a layer's earlier marks, as `Canvas::draw` would show it at a world point and a zoom of 1.
/// On hills it lies as `Canvas::lie_on_ground` has it. An unset filter is nearest. The layer keeps no reference to the
/// frame.
///
/// On opaque ground the picture is that of drawing each mark, but for rounding and for three cases. A multiplied mark
/// that is not grey darkens bare ground by its brightness, without its hue. Added light is cut off at white a little
/// later. `Blend::erase` takes away only marks.
///
/// Refuses a value that is not finite or a source outside its image (`invalid`), an image with no pixels to read
/// (`unsupported`), and a mark past the layer's limits or too large for all its memory (`limit`).
/// Cost: O(its pixels); and the ground of each page that it touches is drawn again once.
Status add_mark(Scene& scene, Handle<MarkLayer> layer, const Frame& frame, Vec3 at, const Look& look = {},
                Color tint = white);
/// The same for a clip's last frame, with the facing, team mask and shadow that a sprite would show.
/// The shadow lies directly under it.
Status add_mark(Scene& scene, Handle<MarkLayer> layer, const Clip& clip, Vec3 at, const Look& look = {},
                Color tint = white);

/// Clears an area of the scene, in projected units, or else all. Pages that this leaves empty are freed.
/// Refuses an area that is not finite or has a negative side. Cost: O(pages that it touches).
Status wipe_marks(Scene& scene, Handle<MarkLayer> layer, std::optional<Rect> area = {});

}  // namespace tierline
