#include <tierline/actions.hpp>

#include "draw/assets/clip_data.hpp"
#include "queue/task_store.hpp"

namespace tierline {
namespace {

/// Waits until `next_time(sprite, elapsed, just_seen)` after the sprite's start, asking again if the clip changes.
/// `just_seen` says that this script has been told of `event` at this very moment, and now wants the next.
template <class NextTime>
Script until_clip_time(Self self, std::uint64_t event, NextTime next_time) {
    detail::Strand& strand = co_await detail::ThisStrand{};
    while (const Sprite* sprite = self.scene().sprite(self)) {
        const Duration now = self.now();
        const detail::ClipEvent seen{now, sprite->started(), event};
        const std::optional<Duration> time = next_time(*sprite, now - sprite->started(), strand.last_event == seen);
        const Duration due = time ? sprite->started() + *time : detail::never;
        if (due <= now) {
            strand.last_event = seen;
            co_return;
        }
        if (strand.scheduler->serves(detail::TasksAccess::store(self.scene())) && strand.task == TaskId{self}.slot) {
            strand.scheduler->park(strand, due, &strand.scheduler->watchers_of(strand.task));
            co_await std::suspend_always{};
            continue;
        }
        // The script belongs to another task, whose clock may run at any other speed.
        const Sprite waited_for = *sprite;
        const auto is_unchanged = [&] {
            const Sprite* same = self.scene().sprite(self);
            return same != nullptr && same->clip() == waited_for.clip() && same->started() == waited_for.started();
        };
        while (is_unchanged() && self.now() < due) co_await next_step(self);
        if (is_unchanged()) {
            strand.last_event = {self.now(), waited_for.started(), event};
            co_return;
        }
    }
}

Duration end_of_turn(const Sprite& sprite, Duration elapsed, bool just_seen) {
    const Duration length = sprite.clip().length();
    if (length == Duration{} || sprite.play() == Play::once || sprite.play() == Play::hold) return length;
    const Duration way_back = detail::ClipAccess::data(sprite.clip())->way_back();
    const Duration turn = length + (sprite.play() == Play::ping_pong ? way_back : Duration{});
    const bool at_an_end = elapsed > Duration{} && elapsed % turn == Duration{};
    return at_an_end && !just_seen ? elapsed : detail::clamp_time(elapsed - elapsed % turn + turn);
}

}  // namespace

float detail::share_of(Duration part, Duration whole) {
    if (part >= whole) return 1;
    return clamp_share(static_cast<float>(static_cast<double>(part.count()) / static_cast<double>(whole.count())));
}

float eased(Ease ease, float share) {
    const double done = detail::clamp_share(share);
    const double left = 1 - done;
    if (done == 0) return 0;
    switch (ease) {
        case Ease::linear: break;
        case Ease::in: return static_cast<float>(done * done);
        case Ease::out: return static_cast<float>(1 - left * left);
        case Ease::in_out: return static_cast<float>(done * done * (3 - 2 * done));
        case Ease::overshoot: return static_cast<float>(1 + left * left * (1.7 - 2.7 * left));
    }
    return static_cast<float>(done);
}

Script move_to(Self self, Vec3 to, Duration time, Ease ease) {
    const Vec3 from = self.scene().placement(self).value_or(Placement{}).at;
    const auto apply = [&](float share) { self.scene().move(self, mix(from, to, share)); };
    co_await tween(self, time, ease, apply);
}

Script tint_to(Self self, Color to, Duration time, Ease ease) {
    const Color from = self.scene().placement(self).value_or(Placement{}).tint;
    const auto apply = [&](float share) { self.scene().set_tint(self, mix(from, to, share)); };
    co_await tween(self, time, ease, apply);
}

Script fly_to(Self self, Target target, Flight flight) {
    detail::Course course{target, flight};
    course.start(self, self.now());
    for (Duration left = course.advance(self); left > Duration{}; left = course.advance(self)) {
        co_await next_step(self, left);
    }
}

Script play(Self self, Clip clip) {
    if (self.scene().set_clip(self, std::move(clip), Play::hold)) co_await until_clip_ends(self);
}

Script until_clip_ends(Self self) {
    return until_clip_time(self, 0, end_of_turn);
}

Script until_mark(Self self, std::string_view mark) {
    const auto next_time = [mark](const Sprite& sprite, Duration elapsed, bool just_seen) {
        return sprite.clip().next_mark(mark, elapsed + Duration{just_seen ? 1 : 0}, sprite.play());
    };
    return until_clip_time(self, std::hash<std::string_view>{}(mark), next_time);
}

}  // namespace tierline
