#pragma once

// Scars that stay: craters, tracks and wrecks, at the cost of the ground that they lie on.

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/scene.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline {

namespace detail {
struct ScarAccess;
}

/// A square of a scar layer that has changed since a player last saw it, as it was then. It is plain data.
struct ScarPatch {
    static constexpr int side = 8;

    int x = 0, y = 0;       ///< Of its corner, in projected units from the layer. They are multiples of `side`.
    bool is_stain = false;  ///< It is of the scars that multiply the ground.
    std::array<Color, std::size_t{side} * side> pixels{};

    friend bool operator==(const ScarPatch&, const ScarPatch&) = default;
};

/// The stock task that holds scars. Add it to a `Sort::by_creation` layer, over the ground's tiles:
///
///     const auto scars = scene.add(ScarLayer{}, {.layer = ground});
///     add_scar(scene, scars, crater, where);
///
/// Each scar is painted once into pages, at one pixel a projected unit. A draw costs the pages in view, however many
/// scars they hold, and a back end keeps them with its still ground. They are bitmaps, so they survive a lost device.
/// A view with fog shows them as that player last saw them, in the same way as a `TileLayer`.
class TIERLINE_API ScarLayer {
public:
    /// A page covers a square with this side, in projected units. It is made when a scar first comes within a unit.
    static constexpr int page_side = 128;
    /// The memory of its pixels, which include a rim.
    static constexpr std::size_t page_bytes = std::size_t{page_side + 2} * (page_side + 2) * sizeof(Color);
    /// In projected units: the longest side of one scar with its shadow, and how far from the layer it may reach.
    static constexpr int max_scar_side = 4096, max_distance = 1 << 24U;

    /// A scar that needs pages past `max_bytes` is refused. The default covers a map of 22,000 by 22,000 units. Pages
    /// that are scarred while draw lists hold them take up to 96 pages more, besides what those lists hold.
    explicit ScarLayer(std::size_t max_bytes = std::size_t{2} << 30U);
    ScarLayer(ScarLayer&& other) noexcept;
    ScarLayer& operator=(ScarLayer&& other) noexcept;
    ~ScarLayer();

    /// The memory of its pages now.
    [[nodiscard]] std::size_t bytes() const;

    /// For a save: all that a player remembers as it no longer is. Cost: those patches.
    [[nodiscard]] std::vector<ScarPatch> remembered(const Fog& fog) const;
    /// Puts that back, in place of all that the player remembers; call it after `Fog::set_sights`. Refuses a patch off
    /// its grid or past `max_distance`, and a layer that is not in a scene.
    Status set_remembered(const Fog& fog, std::span<const ScarPatch> patches);

    void draw(Canvas& canvas) const;
    /// Not for games.
    void note_birth(const detail::Birthday& birthday);

private:
    friend struct detail::ScarAccess;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

template <>
inline constexpr bool lingers<ScarLayer> = true;

/// Paints a frame over a layer's earlier scars, as `Canvas::draw` would show it at a world point and a zoom of 1.
/// On hills it lies as `Canvas::lie_on_ground` has it. An unset filter is nearest. The layer keeps no reference to the
/// frame. Of a material, it paints the palette as at time 0 and the matrix, but not the shader.
///
/// On opaque ground the picture is that of drawing each scar, but for rounding and for two cases. Added light is cut
/// off at white a little later, and `Blend::erase` takes away only scars.
///
/// Refuses a value that is not finite, a source outside its image or a layer that is scaled to nothing (`invalid`), an
/// image with no pixels to read (`unsupported`), and a scar past the layer's limits or its memory
/// (`limit`).
/// Cost: O(its pixels); and the ground of each page that it touches is drawn again once.
TIERLINE_API Status add_scar(Scene& scene, Handle<ScarLayer> layer, const Frame& frame, Vec3 at, const Look& look = {},
                             Color tint = white, const Material& material = {});
/// The same for a clip's last frame, with the facing, team mask and shadow that a sprite would show.
/// The shadow lies directly under it.
TIERLINE_API Status add_scar(Scene& scene, Handle<ScarLayer> layer, const Clip& clip, Vec3 at, const Look& look = {},
                             Color tint = white, const Material& material = {});

/// Clears an area of the scene, in projected units, or else all. Pages that this leaves empty are freed.
/// In a layer that its family look turns, it clears the rectangle of the layer's own axes around that area.
/// Refuses an area that is not finite, has a negative side, or is of a layer that is scaled to nothing.
/// Cost: O(pages that it touches).
TIERLINE_API Status wipe_scars(Scene& scene, Handle<ScarLayer> layer, std::optional<Rect> area = {});

}  // namespace tierline

#include <tierline/detail/restore_macros.hpp>
