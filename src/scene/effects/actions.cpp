#include <tierline/actions.hpp>

#include <string>

#include "draw/assets/clip_data.hpp"
#include "queue/task_store.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace {

/// Waits until the sprite has gone `way_to_go(sprite, elapsed, just_seen)` further through its clip, asking again if
/// that changes. `just_seen` says that this script has been told of `event` at this very moment, and now wants the
/// next.
template <class WayToGo>
Script until_clip_time(Self self, std::uint64_t event, WayToGo way_to_go) {
    detail::Strand& strand = co_await detail::ThisStrand{};
    while (const Sprite* sprite = self.scene().sprite(self)) {
        const Duration now = self.now();
        const bool just_seen = strand.last_event == detail::ClipEvent{now, sprite->started(), event};
        const std::optional<Duration> way = way_to_go(*sprite, sprite->clip_elapsed(now), just_seen);
        const Duration time = way ? detail::SpriteAccess::time_for(*sprite, *way) : detail::never;
        const Duration due = time == detail::never ? time : now + time;

        const Sprite waited_for = *sprite;
        // A reload gives a clip a new table.
        const auto table_of = [](const Sprite& own) {
            return own.clip() ? detail::ClipAccess::data(own.clip())->table : nullptr;
        };
        const std::shared_ptr<const detail::FrameTable> table = table_of(waited_for);
        const auto is_unchanged = [&] {
            const Sprite* same = self.scene().sprite(self);
            return same != nullptr && same->clip() == waited_for.clip() && table_of(*same) == table &&
                   same->play() == waited_for.play() && same->started() == waited_for.started() &&
                   same->clip_speed() == waited_for.clip_speed();
        };
        const bool is_own =
            strand.scheduler->serves(detail::TasksAccess::store(self.scene())) && strand.task == TaskId{self}.slot;
        while (is_unchanged() && self.now() < due) {
            if (is_own) {
                strand.scheduler->park(strand, due, &strand.scheduler->watchers_of(strand.task));
                co_await std::suspend_always{};
            } else {
                // The script belongs to another task, whose clock may run at any other speed.
                co_await next_step(self);
            }
        }
        if (is_unchanged()) {
            strand.last_event = {self.now(), waited_for.started(), event};
            co_return;
        }
    }
}

Duration way_to_end_of_turn(const Sprite& sprite, Duration elapsed, bool just_seen) {
    const Duration length = sprite.clip().length();
    const bool is_backwards = sprite.clip_speed() < 0;
    if (length == Duration{}) return {};
    if (!detail::repeats(sprite.play())) return is_backwards ? elapsed : length - elapsed;
    const Duration turn = detail::ClipAccess::data(sprite.clip())->turn(sprite.play());
    if (elapsed % turn == Duration{}) return (elapsed > Duration{} || is_backwards) && !just_seen ? Duration{} : turn;
    return is_backwards ? elapsed % turn : turn - elapsed % turn;
}

/// How far back a frame with this mark is next entered, from its end.
std::optional<Duration> way_back_to_mark(const Sprite& sprite, std::string_view mark, Duration elapsed) {
    const detail::ClipData* clip = detail::ClipAccess::data(sprite.clip());
    if (clip == nullptr || clip->length == Duration{}) return std::nullopt;
    const Duration turn = clip->turn(sprite.play());
    std::optional<Duration> least;
    const auto consider = [&](Duration end) {
        Duration way = elapsed - (end - Duration{1});
        if (detail::repeats(sprite.play())) way = (way % turn + turn) % turn;
        if (way >= Duration{} && (!least || way < *least)) least = way;
    };
    for (const auto& [frame, name] : clip->marks) {
        if (name != mark) continue;
        consider(clip->ends[frame]);
        if (sprite.play() == Play::ping_pong && frame > 0 && frame + 1 < clip->ends.size())
            consider(turn + clip->ends[0] - clip->start_of(frame));
    }
    return least;
}

}  // namespace

float detail::fraction_of(Duration part, Duration whole) {
    if (part >= whole) return 1;
    return clamp_fraction(static_cast<float>(static_cast<double>(part.count()) / static_cast<double>(whole.count())));
}

float eased(Ease ease, float fraction) {
    const double done = detail::clamp_fraction(fraction);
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
    const auto apply = [&](float fraction) { self.scene().move(self, mix(from, to, fraction)); };
    co_await tween(self, time, ease, apply);
}

Script tint_to(Self self, Color to, Duration time, Ease ease) {
    const Color from = self.scene().placement(self).value_or(Placement{}).tint;
    const auto apply = [&](float fraction) { self.scene().set_tint(self, mix(from, to, fraction)); };
    co_await tween(self, time, ease, apply);
}

Script fly_to(Self self, Target target, Flight flight) {
    detail::Course course{target, flight, detail::Course::Shadow::on_its_line};
    const detail::OnExit land{[world = &detail::World::of(self.scene()), task = TaskId{self}] {
        detail::has_memory_for([&] { detail::Course::free_shadow(*world, task); });
    }};
    course.start(self, detail::script_time(self));
    const auto advance = [&] { return course.advance(self, detail::script_time(self)); };
    for (Duration left = advance(); left > Duration{}; left = advance()) co_await detail::NextStep{{}, left};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): a coroutine must own its arguments
Script play(Self self, Clip clip) {
    if (self.scene().set_clip(self, clip, Play::hold)) co_await until_clip_ends(self);
}

Script until_clip_ends(Self self) {
    return until_clip_time(self, 0, way_to_end_of_turn);
}

Script until_mark(Self self, std::string_view mark) {
    const auto way_to_go = [mark = std::string{mark}](const Sprite& sprite, Duration elapsed,
                                                      bool just_seen) -> std::optional<Duration> {
        const Duration past{just_seen ? 1 : 0};
        if (sprite.clip_speed() < 0) {
            const std::optional<Duration> way = way_back_to_mark(sprite, mark, elapsed - past);
            return way ? std::optional{*way + past} : std::nullopt;
        }
        const std::optional<Duration> time = sprite.clip().next_mark(mark, elapsed + past, sprite.play());
        return time ? std::optional{*time - elapsed} : std::nullopt;
    };
    return until_clip_time(self, std::hash<std::string_view>{}(mark), way_to_go);
}

}  // namespace tierline
