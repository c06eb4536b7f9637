#pragma once

// The tasks that only an effect adds.

#include <tierline/retouches.hpp>

#include "scene/frame/draw_context.hpp"
#include "scene/world/fading.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace detail {

/// A sprite part with a lifetime or a fade. Unlike a tween, it shows the right opacity at any age, with no update.
struct TimedClip {
    Clip clip;
    Look look;
    Play play;
    Duration time, fade;

    [[nodiscard]] Duration lifetime() const { return time; }
    [[nodiscard]] Rect bounds(Projection projection) const { return reach_of(clip, look, projection).rect(); }
    [[nodiscard]] Layer shadow_layer() const { return look.shadow_layer; }
    void draw(Canvas& canvas) const { canvas.draw(clip, play, canvas.age(), look, fading(white, time, fade, canvas)); }
};

/// A `Flash` would have to be a child of the target, and so would not have the effect's clock and life.
struct TargetFlash {
    TaskId target;
    FlashStyle style;

    [[nodiscard]] Duration lifetime() const { return style.lifetime; }
    void draw(Canvas& canvas) const {
        canvas.retouch(target, {.flash = fading(style.color, style, canvas), .alone = style.alone});
    }
};

/// A beam from its own place, which turns with its family.
struct PartBeam {
    BeamStyle style;
    Target to;
    bool is_relative;  ///< `to` is an offset, before the family's look.
    bool is_cut = false;

    void update(Self self, Duration /*dt*/) { is_cut = to.task && !self.scene().alive(to.task); }
    [[nodiscard]] bool finished() const { return is_cut; }
    [[nodiscard]] Duration lifetime() const { return style.lifetime; }
    void draw(Canvas& canvas) const {
        const Vec3 from = canvas.position();
        const Vec3 way = DrawContext::of(canvas).transform().apply(to.at, canvas.projection());
        Beam{from, is_relative ? Target{from + way} : to, style}.draw(canvas);
    }
};

}  // namespace detail

template <>
inline constexpr bool lingers<detail::TimedClip> = true;
template <>
inline constexpr bool lingers<detail::TargetFlash> = true;
template <>
inline constexpr bool lingers<detail::PartBeam> = true;

}  // namespace tierline
