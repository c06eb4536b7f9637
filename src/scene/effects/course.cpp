#include <tierline/flight.hpp>

#include <tierline/actions.hpp>

#include "core/math.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline::detail {
namespace {

std::optional<Vec3> aim_point(const Scene& scene, const Target& target) {
    if (!finite(target.at)) return std::nullopt;
    if (target.task == TaskId{}) return target.at;
    const std::optional<Vec3> position = scene.position(target.task);
    return position ? std::optional{*position + target.at} : std::nullopt;
}

void face_along(Self self, Vec3 way, bool rotates) {
    const Sprite* sprite = self.scene().sprite(self);
    if (sprite == nullptr || way == Vec3{}) return;
    const SceneStore& scene = SceneStore::of(self.scene());
    way = scene.warp_of(scene.slots().find(self)).undo(way, scene.projection()).value_or(way);
    Look look = sprite->look();
    if (way.x != 0 || way.y != 0) look.heading = Angle::of({way.x, way.y});
    if (rotates) look.rotation = Angle::of(self.scene().projection().project(way) - Projected{});
    self.scene().set_look(self, look);
}

}  // namespace

Status Course::check() const {
    if (!finite(target_.at)) return invalid("`target` is not finite");
    if (std::isnan(flight_.speed) || !finite(flight_.arc))
        return invalid("the flight's `speed` or `arc` is not finite");
    return {};
}

void Course::start(Self self, Duration time, std::optional<Vec3> from) {
    const SceneStore& scene = SceneStore::of(self.scene());
    origin_ = from ? scene.in_world(scene.slots().find(self), *from) : self.position();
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
    if (flight_.homing) {
        const std::optional<Vec3> aim = aim_point(self.scene(), target_);
        if (aim && *aim != leg_to_) begin_leg(*aim);
    }
    const auto [at, way] = step_to(time);
    const Duration left = leg_time_ - (last_step_ - leg_start_);
    face_along(self, way, flight_.rotates);
    if (left < Duration{}) self.date_back(-left);
    const SceneStore& scene = SceneStore::of(self.scene());
    self.scene().move(self, scene.from_world(scene.slots().find(self), at));
    return std::max(left, Duration{});
}

Course::Step Course::step_to(Duration time) {
    last_step_ = time;
    const float share = share_of(time - leg_start_, leg_time_);
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double from = double{leg_from_.*axis} + leg_from_rest_.*axis;
        const double exact = share == 1 ? leg_to_.*axis : from + (leg_to_.*axis - from) * share;
        on_line_.*axis = static_cast<float>(exact);
        on_line_rest_.*axis = static_cast<float>(exact - on_line_.*axis);
    }

    Vec3 way = whole_leg();
    const float leg = length(way);
    const float whole = flown_before_leg_ + leg;
    Vec3 at = on_line_;
    if (flight_.arc != 0 && whole > 0) {
        const float progress = (flown_before_leg_ + leg * share) / whole;
        at.z += 4 * flight_.arc * progress * (1 - progress);
        way.z += 4 * flight_.arc * (1 - 2 * progress) * leg / whole;
    }
    return {at, way};
}

}  // namespace tierline::detail
