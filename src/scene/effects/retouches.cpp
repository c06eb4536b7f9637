#include <tierline/retouches.hpp>

#include "scene/world/fading.hpp"
#include "scene/world/world.hpp"

namespace tierline {

void Flash::draw(Canvas& canvas) const {
    canvas.retouch(canvas.parent(), {.flash = detail::fading(style_.color, style_, canvas), .alone = style_.alone});
}

void Outline::draw(Canvas& canvas) const {
    const Color color = detail::fading(style_.color, style_, canvas);
    canvas.retouch(canvas.parent(), {.outline = color, .outline_width = style_.width, .alone = style_.alone});
}

void Outline::note_birth(const detail::Birthday& birthday) const {
    float& widest = detail::World::of(birthday.scene).widest_outline;
    widest = std::max(widest, style_.width);
}

float Fade::opacity(Duration age) const {
    return mix(style_.from, style_.to, age >= style_.over ? 1 : detail::fraction_of(age, style_.over));
}

void Fade::draw(Canvas& canvas) const {
    canvas.retouch(canvas.parent(), {.opacity = opacity(canvas.age())});
}

void Fade::note_birth(const detail::Birthday& birthday) const {
    if (!style_.ends_parent) return;
    birthday.scene.after(birthday.task, style_.over, [](Self self) {
        const TaskId parent = self.scene().parent(self);
        self.scene().end(parent ? parent : self);
    });
}

}  // namespace tierline
