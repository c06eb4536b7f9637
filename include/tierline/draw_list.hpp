#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tierline/color.hpp>
#include <tierline/detail/api.hpp>
#include <tierline/geometry.hpp>
#include <tierline/image.hpp>
#include <tierline/layer.hpp>
#include <tierline/material.hpp>

namespace tierline {

namespace detail {
struct ListAccess;

/// Holds a list's sprites and materials, if it has any, and copies them with it.
class TIERLINE_API ListSprites {
public:
    struct Data;

    ListSprites();
    ListSprites(const ListSprites& other);
    ListSprites(ListSprites&& other) noexcept;
    ListSprites& operator=(const ListSprites& other);
    ListSprites& operator=(ListSprites&& other) noexcept;
    ~ListSprites();

    std::unique_ptr<Data> data;
};
}  // namespace detail

enum class Blend : std::uint8_t {
    normal,    ///< Source over.
    additive,  ///< Adds light. The alpha under it stays.
    multiply,  ///< Darkens what is there. The alpha under it stays.
    erase,     ///< Takes away as much as its alpha says: for cutting shapes out of a target.
};

enum class Filter : std::uint8_t {
    nearest,
    linear,
    /// Linear, from a smaller copy of a frame that is drawn small, so that it does not shimmer. A scene picks the copy:
    /// in a quad of the game's own this is `linear`.
    mipmap,
    /// For pixel art at any zoom: as sharp as `nearest`, but a pixel that straddles two of the art's mixes them, so
    /// that all look equally wide and none shimmers. What is drawn small is filtered as by `mipmap`.
    pixel_art,
};

/// The longest chain of targets, of which each shows the next, that a back end draws. See `DrawList::use`.
inline constexpr int max_pass_depth = 8;

/// Takes the point (u, v) of a quad's source, from its top-left corner, to the pixel (x, y) + u·across + v·down.
/// The origin is a double so that neighbouring tiles meet exactly at any zoom.
struct Transform {
    double x = 0, y = 0;
    Vec2 across{1, 0};
    Vec2 down{0, 1};
    friend bool operator==(const Transform&, const Transform&) = default;
};

/// A half-open area of whole pixels, packed small.
struct PackedRect {
    std::int16_t left = 0, top = 0, right = 0, bottom = 0;

    /// The part of `area` that lies within 0 to `max_image_side`.
    [[nodiscard]] TIERLINE_API static PackedRect of(IntRect area);
    [[nodiscard]] constexpr int width() const { return right - left; }
    [[nodiscard]] constexpr int height() const { return bottom - top; }
    friend bool operator==(PackedRect, PackedRect) = default;
};

/// A textured or solid parallelogram. It covers the pixels whose centres lie inside both it and its clip.
/// Filters never read outside the source. A quad draws nothing if its transform is not finite, if its source is not
/// inside its texture, or if it packs more than 1024 source pixels into a pixel's width.
struct Quad {
    /// The `texture` of a quad that is filled with its tint.
    static constexpr std::uint32_t solid = 0xFFFFFFFF;

    Transform transform{};
    PackedRect source{0, 0, 1, 1};
    PackedRect clip{0, 0, max_image_side, max_image_side};
    std::uint32_t texture = solid;  ///< From `DrawList::use`.
    Color tint = white;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    std::uint32_t material = 0;  ///< From `DrawList::use`, or 0 for none.
    friend bool operator==(const Quad&, const Quad&) = default;
};

/// A place in the list at which the game draws something itself.
struct Marker {
    std::uint32_t tag = 0;
    std::uint64_t payload = 0;
    Pixel at{};
    std::size_t quads_before = 0;  ///< Set by the list.
    /// The layer that it follows, if `View::markers_after` asked for it. `at` is then the corner of the viewport.
    Layer after{};
    friend bool operator==(const Marker&, const Marker&) = default;
};

/// What a frame shows, far to near, as plain data. It keeps its images alive and points at no task, so a finished
/// list may go to another thread. Reuse one: `clear` keeps its memory.
class TIERLINE_API DrawList {
public:
    /// Keeps the image's current revision, and returns the number by which this list's quads name it.
    /// The number draws nothing for `Image{}`, or for a target in its own list. Cost: O(1); but a target that would
    /// close a cycle, or pass `max_pass_depth`, is drawn in memory as it is now, and the list keeps those pixels.
    [[nodiscard]] std::uint32_t use(const Image& image);
    /// The same for a material as it is now. `time` is for its shader, and for a palette that cycles.
    [[nodiscard]] std::uint32_t use(const Material& material, Duration time = {});

    /// Puts it over all that the list holds. Cost: O(1), amortised.
    void add(const Quad& quad) { quads_.push_back(quad); }
    void add(Marker marker);
    /// Empties the list, and lets go of its images. It does nothing during a scene's draw into this list.
    void clear();

    /// These are valid until the list changes. A quad's `texture` is an index into `textures`.
    /// A scene lists its sprites in a shorter form, so the first call of `quads` after a change costs O(quads).
    [[nodiscard]] std::span<const Quad> quads() const;
    [[nodiscard]] std::span<const Marker> markers() const { return markers_; }
    [[nodiscard]] std::span<const std::shared_ptr<const Texture>> textures() const { return textures_; }

private:
    friend struct detail::ListAccess;

    /// The quads at the start that are likely to be in the next frame too, shifted as the origin is.
    struct Background {
        std::size_t quads = 0;
        double origin_x = 0, origin_y = 0;  ///< The pixel of a point that is fixed to them.
        float zoom = 0;
    };

    /// A target that the list cannot show, and the number of its pixels.
    struct StandIn {
        std::weak_ptr<const void> identity;
        std::uint64_t revision = 0;
        std::size_t quads = 0;
        std::uint32_t number = 0;
    };

    mutable int depth_ = 0;       ///< More than that of any target's list that it shows.
    mutable bool shown_ = false;  ///< It is a target's, and some list uses that. Its depth is then fixed.
    std::vector<StandIn> stand_ins_;
    Background background_;
    std::vector<std::uint32_t> static_quads_;  ///< Later quads that are as likely to stay, in order.
    std::vector<Quad> quads_;                  ///< Without those of the sprites.
    detail::ListSprites sprites_;
    std::vector<Marker> markers_;
    std::vector<std::shared_ptr<const Texture>> textures_;
    std::vector<std::uint32_t> texture_index_;
};

/// One revision of a target: a list, drawn over a colour. Its markers are not called.
struct TargetPass {
    Color clear{};
    DrawList list{};
};

}  // namespace tierline
