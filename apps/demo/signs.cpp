#include "demo/signs.hpp"

#include <algorithm>

#include <tierline/random.hpp>

namespace tierline::demo {
namespace {

constexpr Color bolt_color = Color::rgb(0x8f7bff);

/// Breaks a line at a point near its middle, again and again; some of the breaks fork.
void draw_bolt(Canvas& canvas, const Frame& beam, Random& random, Vec2 from, Vec2 to, float width, float opacity) {
    const Vec2 along = to - from;
    if (length(along) < 10) {
        canvas.line(from, to, width * 3, beam, bolt_color.faded(opacity), Blend::additive);
        canvas.line(from, to, width, beam, white.faded(opacity));
        return;
    }
    const Vec2 across{-along.y, along.x};
    const Vec2 bend = mix(from, to, 0.5F) + across * random.between(-0.2F, 0.2F);
    draw_bolt(canvas, beam, random, from, bend, width, opacity);
    draw_bolt(canvas, beam, random, bend, to, width, opacity);
    if (random.below(5) < 2) {
        const Vec2 tip = bend + along * 0.35F + across * random.between(-0.45F, 0.45F);
        draw_bolt(canvas, beam, random, bend, tip, width * 0.6F, opacity);
    }
}

}  // namespace

void HealthBar::draw(Canvas& canvas) const {
    constexpr Color amber = Color::rgb(0xffd23c);
    canvas.fill(bounds(), black.faded(0.7F));
    canvas.fill({-width / 2 * scale, -scale, std::max(width * share, 1.F) * scale, 2 * scale},
                mix(mix(Color::rgb(0xff3c28), amber, 2 * share), Color::rgb(0x5cf046), 2 * share - 1));
}

void Lightning::draw(Canvas& canvas) const {
    const float opacity = 2 - 2 * to_seconds(canvas.age()) / to_seconds(lifetime());
    Random random{seed};
    canvas.light(bolt_color.faded(opacity), 90);
    canvas.draw(art.glow, {.scale = {2.4F, 1.3F}, .blend = Blend::additive, .filter = Filter::linear},
                bolt_color.faded(opacity));
    draw_bolt(canvas, art.beam, random, canvas.offset_of(from), {}, 2.6F, opacity);
}

}  // namespace tierline::demo
