#pragma once

#include <tierline/sprite.hpp>

#include "core/math.hpp"

namespace tierline::detail {

[[nodiscard]] bool well_formed(const Look& look);

/// All that a clip can cover with this look, its shadow too, from its position. Empty if it shows nothing.
[[nodiscard]] Edges reach_of(const Clip& clip, const Look& look, Projection projection);

/// An upright box as wide and as tall as a sprite's clip, around its position.
[[nodiscard]] Box box_around(const Sprite& sprite, Projection projection);

struct SpriteAccess {
    static void start(Sprite& sprite, Duration time) { sprite.started_ = time; }
    static void set_clip(Sprite& sprite, Clip clip, Play play) {
        sprite.clip_ = std::move(clip);
        sprite.play_ = play;
    }
    static void swap(Sprite& sprite, Clip& clip, Duration& started, Look& look, Play& play) {
        std::swap(sprite.clip_, clip);
        std::swap(sprite.started_, started);
        std::swap(sprite.look_, look);
        std::swap(sprite.play_, play);
    }
    static Look& look(Sprite& sprite) { return sprite.look_; }
};

}  // namespace tierline::detail
