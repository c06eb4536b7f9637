#include <tierline/effects.hpp>

#include <algorithm>
#include <utility>

#include <tierline/actions.hpp>
#include <tierline/random.hpp>

#include "core/refusal.hpp"
#include "scene/frame/draw_context.hpp"
#include "scene/space/projection.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace {

float largest(Spread spread) {
    return std::max(std::abs(spread.low), std::abs(spread.high));
}

double exact_seconds(Duration time) {
    return std::chrono::duration<double>{time}.count();
}

}  // namespace

Emitter::Emitter(EmitterStyle style, std::uint64_t seed) : style_(std::move(style)), seed_(Random{seed}.bits()) {}

Status Emitter::check(detail::AskedByScene /*asker*/) const {
    for (const auto [low, high] : {style_.life, style_.heading, style_.speed, style_.climb}) {
        if (!detail::finite(Vec2{low, high}))
            return detail::invalid("the emitter's `life`, `heading`, `speed` or `climb` is not finite");
    }
    if (!detail::finite(Rect{style_.rate, style_.radius, style_.start_scale, style_.end_scale}) ||
        !detail::finite(style_.acceleration))
        return detail::invalid("the emitter's `rate`, `radius`, `acceleration` or scale is not finite");
    return {};
}

Duration Emitter::lifetime() const {
    const Duration emitting = style_.rate > 0 ? style_.emits_for : Duration{};
    return emitting == forever ? forever : detail::clamp_time(emitting) + from_seconds(largest(style_.life));
}

Vec3 Emitter::place_at(Duration age) const {
    const auto next = std::ranges::upper_bound(way_, age, {}, &Waypoint::age);
    return (next == way_.begin() ? next : next - 1)->at;
}

Rect Emitter::bounds(Projection projection) const {
    const float life = largest(style_.life);
    const float over_ground = std::abs(style_.radius) + largest(style_.speed) * life;
    const Vec3 pulled = style_.acceleration * (life * life / 2);
    const float half_width = over_ground * (projection.is_isometric() ? 1.5F : 1);
    const float half_height = half_width * (projection.is_isometric() ? projection.k() : 1) +
                              largest(style_.climb) * life * detail::rise_of(projection);
    const float scale = largest({style_.start_scale, style_.end_scale});
    detail::Edges picture = detail::reach_of(style_.clip, {.scale = {scale, scale}}, projection);
    picture.add(detail::reach_of(style_.clip, {.scale = {-scale, -scale}}, projection));
    if (picture.empty()) return {};

    detail::Edges reach;
    for (const Vec2 centre : {Vec2{}, projection.project(pulled) - Projected{}}) {
        reach.add(centre + Vec2{picture.left - half_width, picture.top - half_height});
        reach.add(centre + Vec2{picture.right + half_width, picture.bottom + half_height});
    }
    return reach.rect();
}

void Emitter::draw(Canvas& canvas) const {
    if (!way_.empty()) {
        const auto [low, high] = birthplaces_;
        detail::Edges all;
        for (const float z : {low.z, high.z}) {
            for (const Vec2 corner : {on_ground(low), on_ground(high), Vec2{low.x, high.y}, Vec2{high.x, low.y}})
                all.add(canvas.offset_of({corner.x, corner.y, z}));
        }
        const detail::Area needed = detail::Area::of(detail::Edges::of(canvas.needed_area()));
        if (!needed.touched_from(detail::Edges::of(bounds(canvas.projection())))
                 .widened(1)
                 .overlaps(detail::Area::of(all)))
            return;
    }
    const double age = exact_seconds(canvas.age());
    const double life = largest(style_.life);
    const std::uint32_t burst = std::min(style_.burst, max_particles);
    for (std::uint32_t number = 0; age < life && number < burst; ++number) draw_particle(canvas, number, 0, age);

    // The stream's particle n is born n / rate seconds after the start, from n = 1.
    const double newest = std::floor(std::min(age, exact_seconds(style_.emits_for)) * style_.rate);
    const double oldest = std::max({std::ceil((age - life) * style_.rate), newest - max_particles + 1, 1.0});
    if ((style_.burst > max_particles && age < life) ||
        newest - std::max(std::ceil((age - life) * style_.rate), 1.0) >= max_particles)
        detail::DrawContext::of(canvas).stage().note_loss({Code::limit, "an emitter has more than `max_particles`"});
    const bool streams = style_.rate > 0 && oldest <= newest && newest < 0x1p53;
    if (!streams) return;
    for (auto number = static_cast<std::uint64_t>(oldest); number <= static_cast<std::uint64_t>(newest); ++number) {
        const double born = static_cast<double>(number) / style_.rate;
        draw_particle(canvas, burst + number, born, age - born);
    }
}

void Emitter::draw_particle(Canvas& canvas, std::uint64_t number, double born, double age) const {
    Random random{seed_ + number};
    const auto draw_from = [&](Spread spread) {
        // It takes a number in any case, so that one spread does not change the values of another.
        return spread.low != spread.high ? random.between(spread.low, spread.high)
                                         : (static_cast<void>(random.bits()), spread.low);
    };
    const float life = draw_from(style_.life);
    if (age >= life) return;
    const float distance = style_.radius * std::sqrt(draw_from({0, style_.radius != 0 ? 1.F : 0}));
    const Angle bearing = Angle::degrees(draw_from({0, style_.radius != 0 ? 360.F : 0}));
    const Vec2 start = distance != 0 ? bearing.direction() * distance : Vec2{};
    Angle heading = Angle::degrees(draw_from(style_.heading));
    if (!aims_.empty()) {
        const auto later = std::ranges::upper_bound(aims_, from_seconds(born), {}, &Aim::since);
        if (later != aims_.begin()) heading = heading + (later - 1)->heading;
    }
    const Vec2 velocity = heading.direction() * draw_from(style_.speed);
    const float climb = draw_from(style_.climb);

    const auto time = static_cast<float>(age);
    const Projection projection = canvas.projection();
    const detail::FamilyTransform& family = detail::DrawContext::of(canvas).transform();
    // From the emitter, so that it is as fine far from the origin as near it.
    const Vec3 way = Vec3{start.x, start.y, 0} + Vec3{velocity.x, velocity.y, climb} * time;
    Vec3 at = detail::FamilyTransform::turned(way, family.heading) + style_.acceleration * (time * time / 2);
    Vec2 offset = detail::project(projection, at) - Projected{};
    at = detail::FamilyTransform{family.screen}.apply(at, projection);
    if (!way_.empty()) {
        const Vec3 birthplace = place_at(from_seconds(born));
        offset = offset + canvas.offset_of(birthplace);
        at = at + (birthplace - canvas.position());
    }
    const float scale = mix(style_.start_scale, style_.end_scale, time / life);
    canvas.begin_part(canvas.position() + at);
    canvas.draw(style_.clip, from_seconds(age),
                {.heading = heading, .scale = {scale, scale}, .offset = offset, .blend = style_.blend},
                mix(style_.start_color, style_.end_color, time / life));
}

}  // namespace tierline
