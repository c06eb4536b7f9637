#pragma once

// The arithmetic from a picture's place to its quad. It is all inline, since a crowd's frame is mostly this.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include <tierline/sprite.hpp>

#include "core/inlining.hpp"
#include "draw/assets/clip_data.hpp"
#include "draw/assets/image_data.hpp"
#include "scene/copies/frame_copies.hpp"
#include "scene/frame/viewing.hpp"
#include "scene/space/warp.hpp"

namespace tierline::detail {

/// Where one source pixel's sides go on screen.
struct Axes {
    Vec2 across, down;

    [[nodiscard]] Axes scaled(float factor) const { return {across * factor, down * factor}; }
};

// Filters for the stock tasks alone. As `Filter::mipmap` does, they become nearest or linear when a quad is made.

/// Mipmap, for tiles that meet along clear pixels; see `FrameCopies::smooth`.
inline constexpr Filter mipmap_with_edges{0xFE};
/// Linear, for a frame whose outermost pixels repeat those of its neighbours. They are read, but clipped away, so the
/// frames show as one picture. The quad must be neither turned nor mirrored.
inline constexpr Filter linear_inside_rim{0xFF};

/// Moves a quad by a warp about one pixel.
inline void warp_about(const Warp& warp, Point pivot, Point& at, Axes& axes) {
    const Point way = warp.apply(Point{at.x - pivot.x, at.y - pivot.y});
    at = {pivot.x + way.x, pivot.y + way.y};
    axes = {warp.apply(axes.across), warp.apply(axes.down)};
}

struct Paint {
    Color tint = white;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
};

/// Which of a clip's pictures a quad shows.
enum class Role : std::uint8_t { shadow, body, team };

/// Which of a clip's frames and facings a sprite shows.
struct Pose {
    std::size_t frame = 0;
    Facing facing;
};

/// Where a picture lies, in pixels.
struct Footprint {
    Point pivot;  ///< From the corner of its source.
    Area reach;   ///< From that corner too.

    TIERLINE_INLINE static Footprint of(const Cel& cel, Axes axes) {
        if (axes.across.y == 0 && axes.down.x == 0) [[likely]] {
            const Point size{axes.across.x * cel.size.x, axes.down.y * cel.size.y};
            return {{cel.pivot_x * axes.across.x, cel.pivot_y * axes.down.y},
                    {std::min(size.x, 0.0), std::min(size.y, 0.0), std::max(size.x, 0.0), std::max(size.y, 0.0)}};
        }
        return {{cel.pivot_x * axes.across.x + cel.pivot_y * axes.down.x,
                 cel.pivot_x * axes.across.y + cel.pivot_y * axes.down.y},
                reach_of(axes, cel.size)};
    }

    static Area reach_of(Axes axes, Vec2 size) {
        const Vec2 wide = axes.across * size.x;
        const Vec2 tall = axes.down * size.y;
        return {std::min(wide.x, 0.F) + std::min(tall.x, 0.F), std::min(wide.y, 0.F) + std::min(tall.y, 0.F),
                std::max(wide.x, 0.F) + std::max(tall.x, 0.F), std::max(wide.y, 0.F) + std::max(tall.y, 0.F)};
    }
};

/// Whether a task's pixel is rounded before a picture is put there. With its pivot inside a pixel, as that of an odd
/// size is, the picture would otherwise take each step at another point of a move than its parent or the view does.
struct Rounding {
    std::uint8_t axes = 0;  ///< Bit 0 for x, and bit 1 for y.

    TIERLINE_INLINE static Rounding of(const Cel& cel, Axes sides, Paint paint) {
        if (paint.filter != Filter::nearest || sides.across.y != 0 || sides.down.x != 0) return {};
        // At any other scale, sprites that meet could be rounded apart.
        const auto rounds = [](double pivot, double scale) { return !is_whole(pivot * scale) && is_whole(scale); };
        return {static_cast<std::uint8_t>((rounds(cel.pivot_x, sides.across.x) ? 1 : 0) |
                                          (rounds(cel.pivot_y, sides.down.y) ? 2 : 0))};
    }

    [[nodiscard]] TIERLINE_INLINE Point apply(Point pixel) const {
        if (axes == 0) [[likely]]
            return pixel;
        return {(axes & 1U) != 0 ? nearest_edge(pixel.x) : pixel.x, (axes & 2U) != 0 ? nearest_edge(pixel.y) : pixel.y};
    }
};

/// Makes one view's quads, and hands them to a sink. A sink has `bool wants(const Area& pixels)`, which is asked with
/// the bounds of each quad, and `Quad& add()`, which gives a new quad if it said yes. A quad is written in place: one
/// that is put together and then copied stalls on its narrow stores. With `void warp(Point& at, Axes& axes)`, a sink
/// can move a quad before it is made.
class QuadMaker {
public:
    /// The quads name their textures as `list` does.
    void begin(const Viewing& viewing, DrawList& list, Assets& assets) {
        copies_.begin(assets);
        viewing_ = viewing;
        zoom_ = viewing.view->zoom;
        filter_ = viewing.view->filter;
        heading_of_x_ = heading_of_x(viewing.projection);
        list_ = &list;
        known_ = {};
    }

    [[nodiscard]] const Viewing& viewing() const { return viewing_; }
    [[nodiscard]] DrawList& list() const { return *list_; }
    [[nodiscard]] FrameCopies& copies() { return copies_; }
    [[nodiscard]] Paint paint(Color tint, Blend blend, std::optional<Filter> filter = {}) const {
        return {tint, blend, filter.value_or(filter_)};
    }

    /// In place of the view's, until the next call.
    void set_zoom(float zoom) { zoom_ = zoom; }
    [[nodiscard]] float zoom() const { return zoom_; }

    [[nodiscard]] Axes axes_of(const Look& look) const {
        const Vec2 scale = look.scale * zoom_;
        if (look.rotation == Angle{}) return {{scale.x, 0}, {0, scale.y}};
        const Vec2 turn = look.rotation.direction();
        return {turn * scale.x, Vec2{-turn.y, turn.x} * scale.y};
    }
    [[nodiscard]] Point offset_of(const Look& look) const {
        return {look.offset.x * double{zoom_}, look.offset.y * double{zoom_}};
    }
    [[nodiscard]] TIERLINE_INLINE Pose pose_of(const ClipData& clip, Duration elapsed, Play play, Angle heading) const {
        return {clip.frame_at(elapsed, play), clip.facing_at(heading.in_degrees() + heading_of_x_)};
    }

    /// Puts the cel's pivot on the pixel `at`.
    template <class Sink>
    TIERLINE_INLINE void add_picture(const Cel& cel, Point at, Axes axes, Paint paint, Sink& sink) {
        if (cel.image == nullptr || paint.tint == Color{}) return;
        if constexpr (requires { sink.warp(at, axes); }) sink.warp(at, axes);
        const Footprint footprint = Footprint::of(cel, axes);
        const Point corner{at.x - footprint.pivot.x, at.y - footprint.pivot.y};
        if (sink.wants(footprint.reach.moved_by(corner))) write(sink.add(), cel, corner, axes, paint);
    }

    template <class Sink>
    void add_solid(Point corner, Axes axes, Size size, Paint paint, Sink& sink) const {
        if (size.width <= 0 || size.height <= 0 || paint.tint == Color{}) return;
        sink.warp(corner, axes);
        const Area reach = Footprint::reach_of(axes, {static_cast<float>(size.width), static_cast<float>(size.height)});
        if (!sink.wants(reach.moved_by(corner))) return;
        fill(sink.add(), corner, axes, PackedRect::of({0, 0, size.width, size.height}), {paint.tint, paint.blend});
    }

    /// The cel must have an image.
    TIERLINE_INLINE void write(Quad& quad, const Cel& cel, Point corner, Axes axes, Paint paint) {
        fill(quad, corner, axes, cel.source, paint);
        if (paint.filter >= Filter::mipmap) [[unlikely]] {
            settle_filter(quad, *cel.image);
        } else {
            quad.texture = number_of(*cel.image);
        }
    }

    /// Calls `add(role, cel, drop, axes, paint)` for each picture of a clip, far to near. It lies `drop` pixels below
    /// the look's offset.
    template <class Add>
    TIERLINE_INLINE void for_each_picture(const ClipData& clip, Pose pose, const Look& look, Color tint,
                                          const Add& add) const {
        Axes axes = axes_of(look);
        if (pose.facing.mirrored) axes.across = axes.across * -1;
        const Filter filter = look.filter.value_or(filter_);
        const auto add_from = [&](Role role, const Track& track, double drop, Color color, Blend blend) {
            const Cel& cel = track.cel_at(pose.facing.index, pose.frame);
            add(role, cel, drop, axes.scaled(cel.scale), Paint{color, blend, filter});
        };
        if (!clip.shadow.empty()) {
            add_from(Role::shadow, clip.shadow, look.altitude * rise_of(viewing_.projection) * viewing_.lens.zoom, tint,
                     Blend::normal);
        }
        add_from(Role::body, clip.body, 0, tint, look.blend);
        if (!clip.team.empty())
            add_from(Role::team, clip.team, 0, tint == white ? look.team : look.team * tint, Blend::additive);
    }

    /// All of a quad but its texture.
    TIERLINE_INLINE void fill(Quad& quad, Point corner, Axes axes, PackedRect source, Paint paint) const {
        quad.transform.x = corner.x;
        quad.transform.y = corner.y;
        quad.transform.across = axes.across;
        quad.transform.down = axes.down;
        quad.source = source;
        quad.clip = viewing_.clip;
        quad.tint = paint.tint;
        quad.blend = paint.blend;
        quad.filter = paint.filter;
    }

    std::uint32_t number_of(const Image& image) {
        const Texture* texture = ImageAccess::data(image)->current.get();
        Known& known = known_[hash_of(texture, known_bits)];
        if (known.texture != texture) [[unlikely]]
            known = {texture, list_->use(image)};
        return known.number;
    }

private:
    /// Gives a quad its texture, and a filter that back ends have.
    void settle_filter(Quad& quad, const Image& image);

    static constexpr unsigned known_bits = 7;
    struct Known {
        const Texture* texture = nullptr;
        std::uint32_t number = 0;
    };

    Viewing viewing_;
    FrameCopies copies_;
    float zoom_ = 1, heading_of_x_ = 0;
    Filter filter_ = Filter::nearest;
    DrawList* list_ = nullptr;
    std::array<Known, 1U << known_bits> known_{};
};

}  // namespace tierline::detail
