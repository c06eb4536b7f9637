#include "scene/world/animation.hpp"

#include <algorithm>
#include <cmath>

#include "draw/assets/clip_data.hpp"
#include "scene/world/sprite_changes.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace detail {
namespace {

/// The time in `clip` that is as far through it as a sprite is through its own.
Duration same_phase_in(const ClipData& clip, Play play, const Sprite& sprite, Duration elapsed) {
    const ClipData* old = ClipAccess::data(sprite.clip());
    if (old == nullptr) return {};
    const Playing playing{*old, elapsed, sprite.play()};
    const Duration turn = playing.clip->turn(playing.play);
    if (turn == Duration{}) return {};
    const Duration way = repeats(playing.play) ? playing.elapsed % turn : std::min(playing.elapsed, turn);
    return std::chrono::round<Duration>(clip.turn(play) * (std::chrono::duration<double, std::nano>{way} / turn));
}

}  // namespace

Duration Animation::now(std::uint32_t slot) const {
    return world_.clocks().read(records_.clock(slot));
}

Duration Animation::age(std::uint32_t slot) const {
    return slot == no_slot ? Duration{} : clamp_time(now(slot) - records_.born(slot));
}

void Animation::add(std::uint32_t slot, Duration age, Duration lifetime) noexcept {
    const Duration born = records_.born(slot) = now(slot) - age;
    if (Sprite* sprite = records_.sprite(slot)) {
        SpriteAccess::set_look(*sprite, sprite->look());
        start_clip(slot, *sprite, elapsed_at(*sprite, age), false);
    }
    if (lifetime != never) world_.scheduler().set_timer(slot, lifetime_timer, born + clamp_time(lifetime));
}

void Animation::start_clip(std::uint32_t slot, Sprite& sprite, Duration elapsed, bool had_timer) noexcept {
    const Duration start = now(slot);
    SpriteAccess::start(sprite, start, elapsed);
    if (sprite.play() != Play::once && !had_timer) return;
    Duration left = never;
    if (sprite.play() == Play::once)
        left = SpriteAccess::time_for(sprite,
                                      sprite.clip_speed() < 0 ? elapsed : length_of_chain(sprite.clip()) - elapsed);
    world_.scheduler().set_timer(slot, clip_timer, left == never ? never : start + left);
}

void Animation::play(std::uint32_t slot, Sprite& sprite, const Clip& clip, Play how, std::optional<Duration> elapsed) {
    if (how == Play::once) world_.scheduler().reserve(slot, 1);
    const bool was_once = sprite.play() == Play::once;
    const bool may_reach_further = !reaches_no_further(clip, sprite.clip());
    change_sprite(world_, slot, sprite, [&] {
        SpriteAccess::set_clip(sprite, clip, how);
        start_clip(slot, sprite, clamp_time(elapsed ? *elapsed : elapsed_at(sprite, {})), was_once);
    });
    if (was_once != (how == Play::once)) world_.refresh(slot);
    if (may_reach_further) world_.families.note_reach(slot);
    world_.scheduler().wake_watchers(slot);
}

void Animation::set_pace(std::uint32_t slot, Sprite& sprite, std::int16_t pace) {
    if (sprite.play() == Play::once) world_.scheduler().reserve(slot, 1);
    change_sprite(world_, slot, sprite, [&] {
        Duration elapsed = clamp_time(sprite.clip_elapsed(now(slot)));
        SpriteAccess::set_pace(sprite, pace);
        if (pace < 0) {
            // From its start there is no way back; and one that has long been held must not wait as long again.
            const Duration last = elapsed_at(sprite, {});
            const ClipData* clip = ClipAccess::data(sprite.clip());
            const bool is_held = clip != nullptr && !repeats(Playing{*clip, elapsed, sprite.play()}.play);
            if (elapsed == Duration{} || (is_held && elapsed > last)) elapsed = last;
        }
        start_clip(slot, sprite, elapsed, false);
    });
    world_.scheduler().wake_watchers(slot);
}

Status Animation::set_age(TaskId task, Duration age) {
    if (const Status status = world_.can_change(task); !status) return status;
    if (age < Duration{}) return invalid("`age` is negative");
    age = clamp_time(age);
    const std::uint32_t slot = task.slot;
    const SceneTraits& traits = traits_of(*world_.slots()[slot].type);
    const Duration lifetime = traits.lifetime != nullptr ? traits.lifetime(world_.slots()[slot].object) : never;
    if (const Status status = world_.can_change(task); !status) return status;
    world_.scheduler().reserve(slot, 2);

    const Duration ahead = age - this->age(slot);
    const Duration born = records_.born(slot) = now(slot) - age;
    if (Sprite* sprite = records_.sprite(slot)) {
        change_sprite(world_, slot, *sprite, [&] {
            SpriteAccess::shift(*sprite, -ahead);
            const bool before_start = sprite->clip_speed() > 0 && sprite->started() > now(slot);
            start_clip(slot, *sprite, before_start ? Duration{} : clamp_time(sprite->clip_elapsed(now(slot))), false);
        });
    }
    if (lifetime != never) world_.scheduler().set_timer(slot, lifetime_timer, born + clamp_time(lifetime));
    tell_aged(task, age, ahead);
    return {};
}

void Animation::tell_aged(TaskId task, Duration age, Duration ahead) {
    world_.scheduler().grow_older(task.slot, ahead);
    const Slot& slot = world_.slots()[task.slot];
    if (const auto on_aged = traits_of(*slot.type).on_aged)
        world_.call_task(task.slot, [&] { on_aged(slot.object, {static_cast<Scene&>(world_.owner()), task}, age); });
}

Status Animation::finish_in(TaskId task, Duration time) {
    if (const Status status = world_.can_change(task); !status) return status;
    if (time < Duration{}) return invalid("`time` is negative");
    world_.scheduler().reserve(task.slot, 1);
    world_.scheduler().set_timer(task.slot, lifetime_timer, time == never ? never : now(task.slot) + clamp_time(time));
    return {};
}

void Animation::follow_reload(std::uint32_t slot) {
    const Slot& task = world_.slots()[slot];
    const SceneTraits& traits = traits_of(*task.type);
    if (const Duration lifetime = traits.lives_as_its_clip ? traits.lifetime(task.object) : never; lifetime != never) {
        world_.scheduler().reserve(slot, 1);
        world_.scheduler().set_timer(slot, lifetime_timer, std::max(records_.born(slot) + lifetime, now(slot)));
    }
    Sprite* sprite = records_.sprite(slot);
    if (sprite == nullptr) return;
    if (sprite->play() == Play::once) {
        world_.scheduler().reserve(slot, 1);
        start_clip(slot, *sprite, clamp_time(sprite->clip_elapsed(now(slot))), true);
    }
    world_.scheduler().wake_watchers(slot);
}

void Animation::note_new_clock(std::uint32_t slot, Duration jump) const noexcept {
    records_.born(slot) = std::clamp(records_.born(slot) + jump, -longest_time, longest_time);
    if (Sprite* sprite = records_.sprite(slot)) SpriteAccess::shift(*sprite, jump);
}

}  // namespace detail

using detail::World;

Status Scene::set_clip(TaskId sprite, const Clip& clip, std::optional<Play> play) {
    World& world = World::as_it_is(*this);
    Sprite* shown = detail::sprite_to_change(world, sprite);
    if (shown == nullptr) return detail::refusal_of_sprite(world, sprite);
    world.animation.play(sprite.slot, *shown, clip, play.value_or(detail::held(clip.play())), {});
    return {};
}

namespace {

TIERLINE_NOINLINE Status switch_with_checks(World& world, TaskId sprite, const Clip& clip, ClipPhase phase) {
    Sprite* shown = detail::sprite_to_change(world, sprite);
    if (shown == nullptr) return detail::refusal_of_sprite(world, sprite);
    const detail::ClipData* data = detail::ClipAccess::data(clip);
    const bool is_same = clip == shown->clip();
    if (is_same && shown->play() != Play::once && (data == nullptr || !data->next)) return {};

    const Play how = data != nullptr ? detail::held(data->play) : Play::loop;
    std::optional<Duration> start;
    if (is_same || (phase == ClipPhase::same && data != nullptr)) {
        const Duration elapsed = detail::clamp_time(shown->clip_elapsed(world.animation.now(sprite.slot)));
        const bool goes_on =
            is_same && (data == nullptr || detail::Playing{*data, elapsed, shown->play()}.clip == data);
        if (goes_on && shown->play() != Play::once) return {};
        if (goes_on || phase == ClipPhase::same)
            start = goes_on ? elapsed : detail::same_phase_in(*data, how, *shown, elapsed);
    }
    world.animation.play(sprite.slot, *shown, clip, how, start);
    return {};
}

}  // namespace

Status Scene::switch_clip(TaskId sprite, const Clip& clip, ClipPhase phase) {
    World& world = World::as_it_is(*this);
    // A game that poses its units in each tick mostly gives the loop that is showing.
    const Sprite* shown = detail::sprite_ready_to_change(world, sprite);
    if (shown != nullptr && shown->clip() == clip && shown->play() == Play::loop) return {};
    return switch_with_checks(world, sprite, clip, phase);
}

Status Scene::pose_many(std::span<const TaskId> sprites, const Poses& poses) {
    if (World::of(*this).drawing()) return detail::during_draw;
    for (const std::size_t count : {poses.headings.size(), poses.clip_indices.size(), poses.tints.size()}) {
        if (count != 0 && count != sprites.size())
            return detail::invalid("`headings`, `clip_indices` or `tints` differs in size from `sprites`");
    }
    if (!std::ranges::all_of(poses.headings, [](Angle heading) { return detail::finite(heading.in_degrees()); }))
        return detail::invalid("`headings` holds an angle that is not finite");
    if (!poses.clip_indices.empty() && std::ranges::max(poses.clip_indices) >= poses.clips.size())
        return detail::invalid("`clip_indices` holds an index past `clips`");
    if (poses.clip_indices.empty() && !poses.clips.empty() && !sprites.empty())
        return detail::invalid("`clips` is given without `clip_indices`");
    if (const Status moved = poses.places.empty() ? Status{} : move_many(sprites, poses.places); !moved) return moved;
    if (poses.headings.empty() && poses.clips.empty() && poses.tints.empty()) return {};

    Status answer;
    const auto note = [&](Status status) {
        if (!status && status != Code::stale) [[unlikely]]
            answer = status;
    };
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        if (!poses.headings.empty()) note(set_heading(sprites[index], poses.headings[index]));
        if (!poses.clips.empty()) note(switch_clip(sprites[index], poses.clips[poses.clip_indices[index]]));
        if (!poses.tints.empty()) note(set_tint(sprites[index], poses.tints[index]));
    }
    return answer;
}

Status Scene::seek(TaskId sprite, Duration elapsed) {
    World& world = World::as_it_is(*this);
    Sprite* shown = detail::sprite_to_change(world, sprite);
    if (shown == nullptr) return detail::refusal_of_sprite(world, sprite);
    if (elapsed < Duration{}) return detail::invalid("`elapsed` is negative");
    world.animation.play(sprite.slot, *shown, shown->clip(), shown->play(), elapsed);
    return {};
}

Status Scene::set_clip_speed(TaskId sprite, double speed) {
    World& world = World::as_it_is(*this);
    Sprite* shown = detail::sprite_to_change(world, sprite);
    if (shown == nullptr) return detail::refusal_of_sprite(world, sprite);
    if (!(std::abs(speed) <= 127)) return detail::invalid("`speed` is not from -127 to 127");
    const auto pace = static_cast<std::int16_t>(detail::floor_to_int(speed * detail::SpriteAccess::full_pace + 0.5));
    if (pace != detail::SpriteAccess::pace(*shown)) world.animation.set_pace(sprite.slot, *shown, pace);
    return {};
}

Status Scene::set_age(TaskId task, Duration age) {
    return World::of(*this).animation.set_age(task, age);
}

Duration Scene::age(TaskId task) const {
    return World::of(*this).animation.age(store().slots().find(task));
}

Status Scene::finish_in(TaskId task, Duration time) {
    return World::of(*this).animation.finish_in(task, time);
}

}  // namespace tierline
