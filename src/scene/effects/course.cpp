#include <tierline/flight.hpp>

#include <utility>

#include <tierline/actions.hpp>

#include "core/math.hpp"
#include "draw/assets/clip_data.hpp"
#include "scene/world/world.hpp"

namespace tierline::detail {
namespace {

std::optional<Vec3> aim_point(const Scene& scene, const Target& target) {
    if (!finite(target.at)) return std::nullopt;
    if (target.task == TaskId{}) return target.at;
    const std::optional<Vec3> position = scene.position(target.task);
    return position ? std::optional{*position + target.at} : std::nullopt;
}

}  // namespace

void Course::face_along(Self self, Vec3 way) {
    Scene& scene = self.scene();
    const World& world = World::of(scene);
    const std::uint32_t slot = world.slots().find(self);
    const Sprite* sprite = world.records.sprite(slot);
    if (sprite == nullptr || way == Vec3{}) return;
    if (world.records[slot].transformed != 0)
        way = world.records.options(slot).transform.undo(way, world.projection()).value_or(way);
    if (std::exchange(faced_, way) != way) {
        heading_ = Angle::of({way.x, way.y});
        if (flight_.rotates) rotation_ = Angle::of(project(world.projection(), way) - Projected{});
    }
    const Angle heading = way.x != 0 || way.y != 0 ? heading_ : sprite->look().heading;
    if (flight_.rotates) {
        Look look = sprite->look();
        look.heading = heading;
        look.rotation = rotation_;
        scene.set_look(self, look);
    } else if (heading != sprite->look().heading) {
        scene.set_heading(self, heading);
    }
}

void Course::keep_shadow_down(World& world, std::uint32_t slot, float z) const {
    const Sprite* sprite = world.records.sprite(slot);
    if (sprite == nullptr || !sprite->clip() || ClipAccess::data(sprite->clip())->shadow.empty()) return;
    if (shadow_ == Shadow::on_its_line && flight_.arc == 0) return;
    const float altitude = sprite->look().altitude;
    const float level = altitude != 0 ? origin_.z - altitude : 0;
    Options options = world.records.options(slot);
    options.shadow_level = shadow_ == Shadow::on_its_line ? on_line_.z - altitude : level;
    const float highest = std::max({z, origin_.z, leg_to_.z}) + std::abs(flight_.arc) - options.shadow_level;
    // With room to spare, since a change has the family's bounds worked out again.
    if (highest > options.highest && finite(2 * highest)) options.highest = 2 * highest;
    if (options.highest > 0 && options != world.records.options(slot)) world.hierarchy.set_options(slot, options);
}

void Course::place_shadow(Self self) {
    origin_ = leg_to_ = self.position();
    keep_shadow_down(World::of(self.scene()), TaskId{self}.slot, origin_.z);
}

void Course::free_shadow(World& world, TaskId task) {
    if (!world.can_change(task) || world.records.options(task.slot).highest == 0) return;
    Options options = world.records.options(task.slot);
    options.shadow_level = options.highest = 0;
    world.hierarchy.set_options(task.slot, options);
}

Status Course::check() const {
    if (!finite(target_.at)) return invalid("`target` is not finite");
    if (std::isnan(flight_.speed) || !finite(flight_.arc))
        return invalid("the flight's `speed` or `arc` is not finite");
    return {};
}

void Course::start(Self self, Duration time, std::optional<Vec3> from) {
    const World& scene = World::of(self.scene());
    origin_ = from ? scene.hierarchy.in_world(scene.slots().find(self), *from) : self.position();
    set_out(self.scene(), time);
}

void Course::start_again(Self self, Duration time, std::optional<Vec3> from) {
    started_ ? set_out(self.scene(), time) : start(self, time, from);
}

void Course::set_out(const Scene& scene, Duration time) {
    started_ = true;
    last_step_ = time;
    leg_from_ = on_line_ = origin_;
    leg_from_rest_ = on_line_rest_ = {};
    flown_before_leg_ = 0;
    begin_leg(aim_point(scene, target_).value_or(on_line_));
}

Vec3 Course::whole_leg() const {
    return leg_to_ - leg_from_ - leg_from_rest_;
}

void Course::begin_leg(Vec3 to) {
    flown_before_leg_ += length(on_line_ - leg_from_ + (on_line_rest_ - leg_from_rest_));
    leg_from_ = on_line_;
    leg_from_rest_ = on_line_rest_;
    leg_to_ = to;
    leg_start_ = last_step_;
    leg_time_ = flight_.speed > 0 ? from_seconds(double{length(whole_leg())} / flight_.speed) : Duration{};
}

Duration Course::advance(Self self, Duration time) {
    if (flight_.homing && target_.task != TaskId{}) {
        const std::optional<Vec3> aim = aim_point(self.scene(), target_);
        if (aim && *aim != leg_to_) begin_leg(*aim);
    }
    const auto [at, way] = step_to(time);
    const Duration left = leg_time_ - (last_step_ - leg_start_);
    face_along(self, way);
    if (left < Duration{}) self.date_back(-left);
    World& scene = World::of(self.scene());
    const std::uint32_t slot = scene.slots().find(self);
    keep_shadow_down(scene, slot, at.z);
    self.scene().move(self, scene.records.motion(slot).moves_freely != 0 ? at : scene.hierarchy.from_world(slot, at));
    return std::max(left, Duration{});
}

Course::Step Course::step_to(Duration time) {
    last_step_ = time;
    const float fraction = fraction_of(time - leg_start_, leg_time_);
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double from = double{leg_from_.*axis} + leg_from_rest_.*axis;
        const double exact = fraction == 1 ? leg_to_.*axis : from + (leg_to_.*axis - from) * fraction;
        on_line_.*axis = static_cast<float>(exact);
        on_line_rest_.*axis = static_cast<float>(exact - on_line_.*axis);
    }

    Vec3 way = whole_leg();
    Vec3 at = on_line_;
    if (flight_.arc == 0) return {at, way};
    const float leg = length(way);
    if (const float whole = flown_before_leg_ + leg; whole > 0) {
        const float progress = (flown_before_leg_ + leg * fraction) / whole;
        at.z += 4 * flight_.arc * progress * (1 - progress);
        way.z += 4 * flight_.arc * (1 - 2 * progress) * leg / whole;
    }
    return {at, way};
}

}  // namespace tierline::detail
