#include <tierline/retouches.hpp>

#include "scene/world/fading.hpp"

namespace tierline {

void Flash::draw(Canvas& canvas) const {
    canvas.retouch(canvas.parent(), {.flash = detail::fading(style_.color, style_, canvas), .alone = style_.alone});
}

void Outline::draw(Canvas& canvas) const {
    const Color color = detail::fading(style_.color, style_, canvas);
    canvas.retouch(canvas.parent(), {.outline = color, .outline_width = style_.width, .alone = style_.alone});
}

void Fade::draw(Canvas& canvas) const {
    const float fraction = canvas.age() >= style_.over ? 1 : detail::fraction_of(canvas.age(), style_.over);
    canvas.retouch(canvas.parent(), {.opacity = mix(style_.from, style_.to, fraction)});
}

void Fade::note_birth(const detail::Birthday& birthday) const {
    if (!style_.ends_parent) return;
    birthday.scene.after(birthday.task, style_.over, [](Self self) {
        const TaskId parent = self.scene().parent(self);
        self.scene().end(parent ? parent : self);
    });
}

}  // namespace tierline
