#pragma once

// A sprite in a list, and the one piece of arithmetic that turns it into quads.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "core/area.hpp"
#include "draw/assets/clip_data.hpp"
#include "draw/list/material_table.hpp"

namespace tierline::detail {

/// One frame of a clip, with its shadow and team mask, at one place.
struct Instance {
    Projected at{};
    // As words, because compilers take a Color apart into its channels.
    std::uint32_t tint = 0;
    std::uint32_t team = 0;  ///< Times the tint.
    FrameCode frame{};
    std::uint32_t clip = 0;   ///< Among those of its list.
    std::uint32_t style = 0;  ///< The same.
};

/// All else that decides an instance's quads. Most instances of a view share one.
struct InstanceStyle {
    Camera camera{};  ///< It gives the instance's pixel.
    Axes axes{};      ///< The look's scale and rotation, times the zoom.
    Point offset{};   ///< In pixels.
    double drop = 0;  ///< How many pixels lower the shadow lies.
    Axes family{};    ///< It is applied last: about the instance's pixel, or the point under that for the shadow.
    PackedRect clip{};
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    bool snaps = false;  ///< The instance's pixel is rounded first.
    /// The instance's pixel is the camera's origin, and its `at` takes the place of `offset`, before the zoom.
    bool is_local = false;
    std::uint32_t material = 0;

    [[nodiscard]] TIERLINE_INLINE Point pixel_of(Projected at) const {
        return is_local ? camera.origin : camera.to_pixel({at.x, at.y});
    }
    [[nodiscard]] TIERLINE_INLINE Point offset_of(Projected at) const {
        return is_local ? Point{at.x * camera.zoom, at.y * camera.zoom} : offset;
    }
    /// Holds the quads of a frame that has these bounds, before any rounding.
    [[nodiscard]] Edges bounds_of(const Edges& own, bool mirrored, Projected at) const {
        const Edges facing = mirrored ? Edges{-own.right, own.top, -own.left, own.bottom} : own;
        const Area look = Area::of(axes.apply(facing)).moved_by(offset_of(at));
        Area all = same_bits(family, Axes{}) ? look : Area::of(family.apply(look.edges()));
        (drop < 0 ? all.top : all.bottom) += drop;
        return all.moved_by(pixel_of(at)).edges();
    }
};

struct Paint {
    Color tint = white;
    Blend blend = Blend::normal;
    Filter filter = Filter::nearest;
    std::uint32_t material = 0;
};

/// Which frame a clip shows at a moment, counted in its facing; and the clip of its chain that has come by then.
struct ShownFrame {
    const ClipData* clip;
    std::size_t frame;

    TIERLINE_INLINE static ShownFrame at(const ClipData& clip, Duration elapsed, Play play) {
        const ClipData::Lookup& lookup = clip.lookup;
        if (lookup.duration == 0 || play == Play::ping_pong || elapsed < Duration{}) [[unlikely]] {
            // WebAssembly returns a pair in memory. Without this copy, the usual case would go through memory too.
            const auto [later_clip, frame] = in_any_clip(clip, elapsed, play);
            return {later_clip, frame};
        }
        if (lookup.frames == 1) return {&clip, 0};
        const std::uint64_t steps = static_cast<std::uint64_t>(elapsed.count()) / lookup.duration;
        // With no branch, since loops and blasts are mixed.
        const std::uint64_t last = (lookup.frames - 1) | (0 - static_cast<std::uint64_t>(play == Play::loop));
        return {&clip, static_cast<std::size_t>(std::min(steps, last) % lookup.frames)};
    }

private:
    TIERLINE_NOINLINE static ShownFrame in_any_clip(const ClipData& clip, Duration elapsed, Play play) {
        const Playing playing{clip, elapsed, play};
        return {playing.clip, playing.clip->frame_at(playing.elapsed, playing.play)};
    }
};

inline std::uint32_t word_of(const Color& color) {
    return std::bit_cast<std::uint32_t>(color);
}

/// As `Color`'s product. It is not inline, for the reason that `Instance` gives.
TIERLINE_NOINLINE inline std::uint32_t tinted(std::uint32_t color, std::uint32_t tint) {
    return word_of(std::bit_cast<Color>(color) * std::bit_cast<Color>(tint));
}

/// It has no place yet. `degrees` is as `ClipData::facing_at` takes it, and the colours are from `word_of`.
TIERLINE_INLINE Instance instance_of(ShownFrame shown, float degrees, std::uint32_t tint, std::uint32_t team) {
    const FrameCode frame = shown.clip->facing_at(degrees).later(shown.frame);
    unsigned roles = shown.clip->lookup.roles[frame.frame()];
    if (tint != word_of(white)) [[unlikely]] {
        team = tinted(team, tint);
        if (tint == 0) roles = 0;
    }
    if (team == 0) roles &= ~bit_of(Role::team);
    return {{}, tint, team, {frame.bits | roles}};
}

/// Where a picture's pivot lies, in pixels from the corner of its source.
TIERLINE_INLINE Point pivot_of(const Cel& cel, const Axes& axes) {
    return axes.apply(Point{cel.pivot.x, cel.pivot.y});
}

/// What a picture of this size covers, in pixels from the corner of its source.
TIERLINE_INLINE Area extent_of(Vec2 size, const Axes& axes) {
    const Vec2 wide = axes.across * size.x;
    const Vec2 tall = axes.down * size.y;
    return {std::min(wide.x, 0.F) + std::min(tall.x, 0.F), std::min(wide.y, 0.F) + std::min(tall.y, 0.F),
            std::max(wide.x, 0.F) + std::max(tall.x, 0.F), std::max(wide.y, 0.F) + std::max(tall.y, 0.F)};
}

/// A task's pixel, rounded if the picture needs that. With its pivot inside a pixel, as that of an odd size is, the
/// picture would otherwise take each step at another point of a move than its parent or the view does.
TIERLINE_INLINE Point rounded_for(const Cel& cel, const Axes& axes, Filter filter, Point pixel) {
    if (filter != Filter::nearest || axes.across.y != 0 || axes.down.x != 0) return pixel;
    // At any other scale, sprites that meet could be rounded apart.
    const auto rounded = [](double at, double pivot, double scale) TIERLINE_INLINE_LAMBDA {
        return !is_whole(pivot * scale) && is_whole(scale) ? nearest_edge(at) : at;
    };
    return {rounded(pixel.x, cel.pivot.x, axes.across.x), rounded(pixel.y, cel.pivot.y, axes.down.y)};
}

/// The pixel of a picture's pivot, and its axes.
struct PicturePlace {
    Point at;
    Axes axes;
};

/// For a task at `pixel`. `look` is the style's axes, which may be mirrored.
TIERLINE_INLINE PicturePlace place_of(const Cel& cel, const InstanceStyle& style, const Axes& look, Point pixel,
                                      Point offset, double drop) {
    Axes axes = look.scaled(cel.scale);
    const Point origin = rounded_for(cel, axes, style.filter, pixel);
    Point at{origin.x + offset.x, origin.y + offset.y + drop};
    if (!same_bits(style.family, Axes{})) style.family.apply_about({pixel.x, pixel.y + drop}, at, axes);
    return {at, axes};
}

/// Calls `visit(role, part, at, axes, paint)` for each picture of an instance, far to near. Its pivot lies on `at`.
template <class Visit>
TIERLINE_INLINE void for_each_picture(const Instance& instance, const FrameTable& table, const InstanceStyle& style,
                                      const Visit& visit) {
    Point pixel = style.pixel_of(instance.at);
    const Point offset = style.offset_of(instance.at);
    if (style.snaps) pixel = {nearest_edge(pixel.x), nearest_edge(pixel.y)};
    Axes look = style.axes;
    if (instance.frame.is_mirrored()) look.across = look.across * -1;
    const auto add = [&](Role role, double drop, std::uint32_t tint, Blend blend,
                         MaterialUse use) TIERLINE_INLINE_LAMBDA {
        if (!instance.frame.has(role)) return;
        const FrameTable::Part& part = table.frames[instance.frame.frame()][static_cast<std::size_t>(role)];
        const auto [at, axes] = place_of(part.cel, style, look, pixel, offset, drop);
        visit(role, part, at, axes,
              Paint{std::bit_cast<Color>(tint), blend, style.filter, material_for(style.material, use)});
    };
    add(Role::shadow, style.drop, instance.tint, Blend::normal, MaterialUse::shadow);
    add(Role::body, 0, instance.tint, style.blend, MaterialUse::art);
    add(Role::team, 0, instance.team, Blend::additive, MaterialUse::team);
}

/// All of a quad but its texture. It is written in place: one that is put together and then copied stalls on its
/// narrow stores.
TIERLINE_INLINE void fill_quad(Quad& quad, Point corner, const Axes& axes, PackedRect source, PackedRect clip,
                               Paint paint) {
    quad.transform.x = corner.x;
    quad.transform.y = corner.y;
    quad.transform.across = axes.across;
    quad.transform.down = axes.down;
    quad.source = source;
    quad.clip = clip;
    quad.tint = paint.tint;
    quad.blend = paint.blend;
    quad.filter = paint.filter;
    quad.material = paint.material;
}

}  // namespace tierline::detail
