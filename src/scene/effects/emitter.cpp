#include <tierline/effects.hpp>

#include <algorithm>
#include <utility>

#include <tierline/actions.hpp>
#include <tierline/random.hpp>

#include "core/refusal.hpp"
#include "core/split_mix.hpp"
#include "scene/effects/particle_path.hpp"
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

template <class Value>
Value value_in_life(Value start, const LifeKeys<Value>& between, Value end, float fraction) {
    float from = 0;
    float to = 1;
    for (const auto& [at, value] : between.keys()) {
        if (at > fraction) {
            to = at;
            end = value;
            break;
        }
        from = at;
        start = value;
    }
    return mix(start, end, to > from ? (fraction - from) / (to - from) : 1);
}

template <class Value>
bool is_in_order(const LifeKeys<Value>& between) {
    float last = 0;
    return std::ranges::all_of(between.keys(),
                               [&](const auto& key) { return key.at >= std::exchange(last, key.at) && key.at <= 1; });
}

}  // namespace

/// Draws an emitter's particles, from the oldest to the newest.
class detail::ParticlePainter {
public:
    ParticlePainter(const Emitter& emitter, Canvas& canvas)
        : emitter_(emitter),
          style_(emitter.style_),
          canvas_(canvas),
          family_(DrawContext::of(canvas).transform()),
          projection_(canvas.projection()),
          position_(canvas.position()),
          look_{.blend = style_.blend, .filter = style_.filter} {}

    /// The times are in seconds.
    void draw(std::uint64_t number, double born, double age) {
        // Each value has its own place among the particle's numbers, so one spread does not change another's values.
        const auto value = [seed = emitter_.seed_ + number](std::uint64_t place, Spread spread) {
            return spread.low == spread.high
                       ? spread.low
                       : random_between(spread.low, spread.high, scrambled(seed + place * split_mix_step));
        };
        const float life = value(1, style_.life);
        if (age >= life) return;
        Vec2 start;
        if (style_.radius != 0)
            start = Angle::degrees(value(3, {0, 360})).direction() * (style_.radius * std::sqrt(value(2, {0, 1})));
        const bool has_past = !emitter_.aims_.empty() || !emitter_.way_.empty();
        const Duration birth = has_past ? from_seconds(born) : Duration{};
        look_.heading = aimed(Angle::degrees(value(4, style_.heading)), birth);
        const Vec2 velocity = look_.heading.direction() * value(5, style_.speed);

        const auto [since, origin, turn] =
            emitter_.way_.empty() ? Emitter::Waypoint{{}, position_, family_.heading} : waypoint_at(birth);
        const Path path{FamilyTransform::turned({start.x, start.y, 0}, turn),
                        FamilyTransform::turned({velocity.x, velocity.y, value(6, style_.climb)}, turn)};
        // The canvas adds the family's present heading.
        look_.heading = look_.heading + (turn - family_.heading);

        const auto time = static_cast<float>(age);
        float flown = time;
        if (style_.landing != EmitterStyle::Landing::none) {
            const std::optional<float> landed = time_of_landing(path, origin, time, life);
            if (landed && style_.landing == EmitterStyle::Landing::vanish) return;
            flown = landed.value_or(time);
        }
        const DragTime moved = DragTime::of(flown, style_.drag);
        // From the emitter, so that it is as fine far from the origin as near it.
        Vec3 at = offset_after(path, moved);
        look_.offset = project(projection_, at) - Projected{};
        at = FamilyTransform{family_.screen}.apply(at, projection_);
        if (!emitter_.way_.empty()) {
            look_.offset = look_.offset + canvas_.offset_of(origin);
            at = at + (origin - position_);
        }
        const float scale =
            value_in_life(style_.start_scale, style_.scales, style_.end_scale, time / life) * value(7, style_.size);
        look_.scale = {scale, scale};
        look_.rotation = Angle::degrees(value(8, style_.rotation) + value(9, style_.spin) * flown);
        if (style_.rotates) look_.rotation = look_.rotation + angle_of_way(path, moved);
        canvas_.begin_part(position_ + at);
        canvas_.draw(style_.clip, from_seconds(age), look_,
                     value_in_life(style_.start_color, style_.colors, style_.end_color, time / life));
    }

private:
    /// At birth, from the emitter, and before its family's map of the screen.
    struct Path {
        Vec3 start, velocity;
    };

    /// Before the family's map of the screen.
    [[nodiscard]] Vec3 offset_after(const Path& path, DragTime moved) const {
        return path.start + path.velocity * moved.time + style_.acceleration * moved.half_squared;
    }
    [[nodiscard]] Angle angle_of_way(const Path& path, DragTime moved) const {
        const Vec3 velocity = path.velocity * moved.speed_left + style_.acceleration * moved.time;
        return Angle::of(project(projection_, velocity != Vec3{} ? velocity : style_.acceleration) - Projected{});
    }
    [[nodiscard]] TIERLINE_NOINLINE std::optional<float> time_of_landing(const Path& path, Vec3 origin, float age,
                                                                         float life) const {
        const auto place = [&](float time) {
            const Vec3 offset = offset_after(path, DragTime::of(time, style_.drag));
            return origin + FamilyTransform{family_.screen}.apply(offset, projection_);
        };
        const Hills& hills = DrawContext::of(canvas_).stage().world().hills();
        return landing_time(hills, age, life, style_.acceleration.z <= 0, place);
    }
    Angle aimed(Angle heading, Duration birth) {
        const auto& aims = emitter_.aims_;
        while (aims_passed_ < aims.size() && aims[aims_passed_].since <= birth) ++aims_passed_;
        return aims_passed_ != 0 ? heading + aims[aims_passed_ - 1].heading : heading;
    }
    const Emitter::Waypoint& waypoint_at(Duration birth) {
        const auto& way = emitter_.way_;
        while (waypoint_ + 1 < way.size() && way[waypoint_ + 1].age <= birth) ++waypoint_;
        return way[waypoint_];
    }

    const Emitter& emitter_;
    const EmitterStyle& style_;
    Canvas& canvas_;
    const FamilyTransform& family_;
    Projection projection_;
    Vec3 position_;
    Look look_;
    std::size_t aims_passed_ = 0, waypoint_ = 0;
};

Emitter::Emitter(EmitterStyle style, std::uint64_t seed) : style_(std::move(style)), seed_(Random{seed}.bits()) {}

Status Emitter::check(detail::AskedByScene /*asker*/) const {
    for (const auto [low, high] : {style_.life, style_.heading, style_.speed, style_.climb}) {
        if (!detail::finite(Vec2{low, high}))
            return detail::invalid("the emitter's `life`, `heading`, `speed` or `climb` is not finite");
    }
    if (!detail::finite(Rect{style_.rate, style_.radius, style_.start_scale, style_.end_scale}) ||
        !detail::finite(style_.acceleration))
        return detail::invalid("the emitter's `rate`, `radius`, `acceleration` or scale is not finite");
    for (const auto [low, high] : {style_.size, style_.rotation, style_.spin}) {
        if (!detail::finite(Vec2{low, high}))
            return detail::invalid("the emitter's `size`, `rotation` or `spin` is not finite");
    }
    if (!detail::finite(style_.drag) || style_.drag < 0)
        return detail::invalid("the emitter's `drag` is negative or not finite");
    if (!is_in_order(style_.colors) || !is_in_order(style_.scales) ||
        !std::ranges::all_of(style_.scales.keys(), [](const auto& key) { return detail::finite(key.value); }))
        return detail::invalid("the emitter's `colors` or `scales` are not finite, or not in order from 0 to 1");
    return {};
}

Duration Emitter::lifetime() const {
    const Duration emitting = style_.rate > 0 ? style_.emits_for : Duration{};
    return emitting == forever ? forever : detail::clamp_time(emitting) + from_seconds(largest(style_.life));
}

Rect Emitter::bounds(Projection projection) const {
    const float life = largest(style_.life);
    const float over_ground = std::abs(style_.radius) + largest(style_.speed) * life;
    const Vec3 pulled = style_.acceleration * (life * life / 2);
    const float half_width = over_ground * (projection.is_isometric() ? 1.5F : 1);
    const float half_height = half_width * (projection.is_isometric() ? projection.k() : 1) +
                              largest(style_.climb) * life * detail::rise_of(projection);
    float scale = largest({style_.start_scale, style_.end_scale});
    for (const auto& key : style_.scales.keys()) scale = std::max(scale, std::abs(key.value));
    scale *= largest(style_.size);
    // Any rotation has the same reach.
    const bool turns = style_.rotates || largest(style_.rotation) != 0 || largest(style_.spin) != 0;
    const Angle rotation = Angle::degrees(turns ? 1 : 0);
    detail::Edges picture = detail::reach_of(style_.clip, {.scale = {scale, scale}, .rotation = rotation}, projection);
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
    detail::ParticlePainter painter{*this, canvas};
    const double age = exact_seconds(canvas.age());
    const double life = largest(style_.life);
    const std::uint32_t burst = std::min(style_.burst, max_particles);
    for (std::uint32_t number = 0; age < life && number < burst; ++number) painter.draw(number, 0, age);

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
        painter.draw(burst + number, born, age - born);
    }
}

}  // namespace tierline
