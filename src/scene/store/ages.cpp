// How far tasks have come: their clips, ages and lifetimes.

#include <algorithm>
#include <utility>

#include "draw/assets/clip_data.hpp"
#include "scene/store/scene_store.hpp"
#include "scene/store/sprite_shape.hpp"

namespace tierline::detail {
namespace {

History::Showing showing_of(const Sprite& sprite) {
    return {sprite.clip(), sprite.started(), sprite.look(), sprite.play(), SpriteAccess::pace(sprite)};
}

/// The time in `clip` that is as far through it as a sprite is through its own.
Duration same_phase_in(const ClipData& clip, Play play, const Sprite& sprite, Duration now) {
    const ClipData* old = ClipAccess::data(sprite.clip());
    if (old == nullptr) return {};
    const Playing playing{*old, clamp_time(sprite.clip_elapsed(now)), sprite.play()};
    const Duration turn = playing.clip->turn(playing.play);
    if (turn == Duration{}) return {};
    const Duration way = repeats(playing.play) ? playing.elapsed % turn : std::min(playing.elapsed, turn);
    return std::chrono::round<Duration>(clip.turn(play) * (std::chrono::duration<double, std::nano>{way} / turn));
}

}  // namespace

Status SceneStore::play(TaskId task, Clip* clip, std::optional<Play> how, std::optional<Duration> elapsed) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (elapsed && *elapsed < Duration{}) return invalid("`elapsed` is negative");
    Sprite& played = *sprite(task.slot);
    const Play chosen = how.value_or(clip != nullptr ? held(clip->play()) : played.play());
    if (chosen == Play::once) scheduler().reserve(task.slot, 1);
    History::Showing before = showing_of(played);
    if (clip != nullptr) {
        SpriteAccess::set_clip(played, std::move(*clip), chosen);
        on_changed(task.slot);
    }
    if (!elapsed) elapsed = played.clip_speed() < 0 ? elapsed_at(played, {}) : Duration{};
    start_clip(task.slot, played, clamp_time(*elapsed));
    note_showing(task.slot, std::move(before));
    scheduler().wake_watchers(task.slot);
    return {};
}

void SceneStore::start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed) noexcept {
    const Duration now = clocks().read(slots()[slot].clock);
    SpriteAccess::start(sprite, now, elapsed);
    Duration left = never;
    if (sprite.play() == Play::once) {
        left = SpriteAccess::time_for(sprite,
                                      sprite.clip_speed() < 0 ? elapsed : length_of_chain(sprite.clip()) - elapsed);
    }
    scheduler().set_timer(slot, clip_timer, left == never ? never : now + left);
}

Status SceneStore::switch_clip(TaskId task, const Clip& clip, ClipPhase phase) {
    if (const Status status = can_change_sprite(task); !status) return status;
    const Sprite& shown = *sprite(task.slot);
    const Play how = held(clip.play());
    const Duration now = clocks().read(slots()[task.slot].clock);
    const Duration elapsed = clamp_time(shown.clip_elapsed(now));
    const ClipData* data = ClipAccess::data(clip);
    Clip next = clip;
    if (clip == shown.clip() && (data == nullptr || Playing{*data, elapsed, shown.play()}.clip == data))
        return shown.play() != Play::once ? Status{} : play(task, &next, how, elapsed);
    if (phase == ClipPhase::start || !clip) return play(task, &next, how, {});
    return play(task, &next, how, same_phase_in(*ClipAccess::data(clip), how, shown, now));
}

Status SceneStore::set_clip_speed(TaskId task, double speed) {
    if (const Status status = can_change_sprite(task); !status) return status;
    if (!(std::abs(speed) <= 127)) return invalid("`speed` is not from -127 to 127");
    const auto pace = static_cast<std::int16_t>(floor_to_int(speed * SpriteAccess::full_pace + 0.5));
    Sprite& played = *sprite(task.slot);
    if (pace == SpriteAccess::pace(played)) return {};
    if (played.play() == Play::once) scheduler().reserve(task.slot, 1);
    History::Showing before = showing_of(played);
    Duration elapsed = clamp_time(played.clip_elapsed(clocks().read(slots()[task.slot].clock)));
    SpriteAccess::set_pace(played, pace);
    if (pace < 0) {
        // From its start there is no way back; and one that has long been held must not wait as long again.
        const Duration last = elapsed_at(played, {});
        const ClipData* clip = ClipAccess::data(played.clip());
        const bool is_held = clip != nullptr && !repeats(Playing{*clip, elapsed, played.play()}.play);
        if (elapsed == Duration{} || (is_held && elapsed > last)) elapsed = last;
    }
    start_clip(task.slot, played, elapsed);
    on_changed(task.slot);
    note_showing(task.slot, std::move(before));
    scheduler().wake_watchers(task.slot);
    return {};
}

Status SceneStore::set_age(TaskId task, Duration age) {
    if (const Status status = can_change(task); !status) return status;
    if (age < Duration{}) return invalid("`age` is negative");
    age = clamp_time(age);
    const std::uint32_t slot = task.slot;
    const SceneTraits& traits = traits_of(*slots()[slot].type);
    const Duration lifetime = traits.lifetime != nullptr ? traits.lifetime(slots()[slot].object) : never;
    if (const Status status = can_change(task); !status) return status;
    scheduler().reserve(slot, 2);

    const Duration now = clocks().read(slots()[slot].clock);
    const Duration ahead = age - age_of(slot);
    const Duration born = own_place(slot).born = now - age;
    scheduler().grow_older(slot, ahead);
    if (Sprite* as_sprite = sprite(slot)) {
        History::Showing before = showing_of(*as_sprite);
        SpriteAccess::shift(*as_sprite, -ahead);
        const bool before_start = as_sprite->clip_speed() > 0 && as_sprite->started() > now;
        start_clip(slot, *as_sprite, before_start ? Duration{} : clamp_time(as_sprite->clip_elapsed(now)));
        note_showing(slot, std::move(before));
    }
    if (lifetime != never) scheduler().set_timer(slot, lifetime_timer, born + clamp_time(lifetime));
    tell_aged(task, age);
    return {};
}

void SceneStore::tell_aged(TaskId task, Duration age) {
    const SceneTraits& traits = traits_of(*slots()[task.slot].type);
    if (traits.on_aged == nullptr) return;
    call_task(task.slot, [&] { traits.on_aged(slots()[task.slot].object, {static_cast<Scene&>(owner()), task}, age); });
}

Duration SceneStore::age_of(std::uint32_t slot) const {
    return slot == no_slot ? Duration{} : clamp_time(clocks().read(slots()[slot].clock) - born(slot));
}

Status SceneStore::finish_in(TaskId task, Duration time) {
    if (const Status status = can_change(task); !status) return status;
    if (time < Duration{}) return invalid("`time` is negative");
    scheduler().reserve(task.slot, 1);
    const Duration now = clocks().read(slots()[task.slot].clock);
    scheduler().set_timer(task.slot, lifetime_timer, time == never ? never : now + clamp_time(time));
    return {};
}

void SceneStore::on_clock_changed(std::uint32_t slot, Duration jump) noexcept {
    row(slot).clock() = slots()[slot].clock;
    if (jump == Duration{}) return;
    own_place(slot).born = std::clamp(born(slot) + jump, -longest_time, longest_time);
    if (Sprite* as_sprite = sprite(slot)) SpriteAccess::shift(*as_sprite, jump);
    if (!slots()[slot].eventful) return;
    history_.showings.change_all(history_.life_of(slot).showing, [jump](History::Showing& then) {
        then.started = SpriteAccess::shifted_start(then.started, then.pace, jump);
    });
}

}  // namespace tierline::detail
