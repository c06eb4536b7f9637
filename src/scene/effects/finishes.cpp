#include <tierline/finishes.hpp>

#include "scene/effects/fading.hpp"

namespace tierline {

void Flash::draw(Canvas& canvas) const {
    canvas.finish(canvas.parent(), {.flash = detail::fading(style_.color, style_, canvas), .alone = style_.alone});
}

void Outline::draw(Canvas& canvas) const {
    const Color color = detail::fading(style_.color, style_, canvas);
    canvas.finish(canvas.parent(), {.outline = color, .outline_width = style_.width, .alone = style_.alone});
}

void Fade::draw(Canvas& canvas) const {
    const float share = canvas.age() >= style_.over ? 1 : detail::share_of(canvas.age(), style_.over);
    canvas.finish(canvas.parent(), {.opacity = mix(style_.from, style_.to, share)});
}

void Fade::on_retire(Scene& scene, const Scene::Retirement& why) const {
    if (style_.ends_parent && why.reason == Reason::finished) scene.end(why.last.parent);
}

}  // namespace tierline
