// An effect as a task: it adds each part as a child when that is due.

#include <tierline/effect.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <tierline/trails.hpp>

#include "core/split_mix.hpp"
#include "scene/effects/effect_data.hpp"
#include "scene/effects/effect_host.hpp"
#include "scene/effects/part_tasks.hpp"
#include "scene/world/instant.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace detail {
namespace {

/// The random values of one copy of a part. Each has its own place, so one spread does not change another's values.
class PartDice {
public:
    enum Place : std::uint8_t { start = 1, chance, choice, distance, way, scale, rotation, heading, seed };

    PartDice(std::uint64_t effect_seed, std::size_t part, int copy)
        : seed_(scrambled(effect_seed + (part * Effect::max_parts + static_cast<std::size_t>(copy)) * split_mix_step)) {
    }

    [[nodiscard]] std::uint64_t bits(Place place) const { return scrambled(seed_ + place * split_mix_step); }
    [[nodiscard]] float value(Place place, Spread spread) const {
        return spread.low == spread.high ? spread.low : random_between(spread.low, spread.high, bits(place));
    }

private:
    std::uint64_t seed_;
};

}  // namespace
}  // namespace detail

/// The work of a live effect.
class detail::EffectPlayer {
public:
    EffectPlayer(Effect& effect, Self self)
        : effect_(effect),
          state_(effect.playing_),
          scene_(self.scene()),
          world_(World::of(scene_)),
          task_(self),
          slot_(task_.slot) {}

    void begin() {
        // It may be a copy of one that plays. Only a nested one, which has no data yet, inherits anything.
        if (state_.data) state_ = {};
        state_.data = effect_.source_ ? effect_.source_->data : nullptr;
        state_.seed = effect_.options_.seed ? scrambled(*effect_.options_.seed) : default_seed(world_, slot_);
        state_.began = world_.animation.now(slot_);
        if (const std::optional<Target>& given = effect_.options_.target; !state_.is_aimed_away)
            state_.is_aimed_away = given && is_aimed_away(world_, slot_, *given);
    }

    /// From the task's present age.
    void play() {
        const Duration now = world_.animation.now(slot_);
        if (now > state_.began)
            state_.scarred_until = std::max(state_.scarred_until, state_.began_at_age + clamp_time(now - state_.began));
        state_.began = now;
        state_.began_at_age = world_.animation.age(slot_);
        state_.started_until = Duration{-1};
        world_.set_ends_with_parts(slot_, false);
        if (state_.timeline) scene_.stop(std::exchange(state_.timeline, {}));
        if (std::exchange(state_.is_finishing, false)) scene_.finish_in(task_, forever);
        for_each_part([&](TaskId part) { scene_.end(part); });

        if (const Duration next = add_due_parts(); next != forever) {
            state_.timeline = scene_.run(task_, run_timeline, &effect_, next);
            mark_target();
        }
        watch_followed();
    }

    /// With its new timeline. The parts may have changed their order, so each trail takes the way of the nearest.
    void play_reloaded() {
        struct Old {
            Trail trail;
            Vec3 at;
            Duration age;
        };
        std::vector<Old> old;
        for_each_trail([&](Trail& trail, Vec3 at, Duration age) { old.push_back({trail, at, age}); });
        play();
        if (old.empty()) return;
        for_each_trail([&](Trail& trail, Vec3 at, Duration age) {
            const Old& nearest =
                *std::ranges::min_element(old, {}, [at](const Old& each) { return length(each.at - at); });
            EmitterAccess::take_way(trail, nearest.trail, at - nearest.at, age - nearest.age);
        });
    }

    void watch_followed() {
        if (state_.watcher) scene_.stop(std::exchange(state_.watcher, {}));
        const TaskId followed = world_.slots().id(world_.hierarchy.target_of(slot_));
        if (followed && state_.data && state_.data->can_stop)
            state_.watcher = scene_.run(task_, stop_with, &effect_, followed);
    }

    void stop() {
        state_.is_stopped = true;
        for_each_part([&](TaskId part) {
            if (const auto nested = scene_.as<Effect>(part)) {
                tierline::stop(scene_, nested);
            } else if (const auto trail = scene_.as<Trail>(part)) {
                tierline::stop(scene_, trail);
            } else if (is_endless(part.slot)) {
                const auto emitter = scene_.as<Emitter>(part);
                emitter ? tierline::stop(scene_, emitter) : scene_.finish_in(part, {});
            }
        });
    }

private:
    /// No hook runs meanwhile, so `visit` may end the part.
    template <class Visit>
    void for_each_part(const Visit& visit) {
        const Slots& slots = world_.slots();
        for (std::uint32_t child = slots[slot_].first_child; child != no_slot;) {
            const std::uint32_t part = std::exchange(child, slots[child].next);
            if (slots[part].is_part) visit(slots.id(part));
        }
    }
    template <class Visit>
    void for_each_trail(const Visit& visit) {
        world_.slots().walk_down(slot_, [&](std::uint32_t slot) {
            if (slot != slot_ && !world_.slots()[slot].is_part) return false;
            if (const auto trail = scene_.as<Trail>(world_.slots().id(slot)))
                visit(*scene_.get(trail), world_.hierarchy.position(slot), scene_.age(trail));
            return true;
        });
    }
    [[nodiscard]] bool is_endless(std::uint32_t part) const {
        if (const Sprite* sprite = world_.records.sprite(part)) return sprite->play() != Play::once;
        const Slot& slot = world_.slots()[part];
        return traits_of(*slot.type).lifetime(slot.object) == forever;
    }

    // Time

    static Script run_timeline(Self self, Effect* effect, Duration next) {
        while (next != forever) {
            co_await wait(self, next - self.scene().age(self));
            next = EffectPlayer{*effect, self}.add_due_parts();
        }
    }

    static Script stop_with(Self self, Effect* effect, TaskId followed) {
        co_await until_ended(self, followed);
        EffectPlayer{*effect, self}.stop();
    }

    /// Returns the age at which the next one starts.
    Duration add_due_parts() {
        const Duration age = world_.animation.age(slot_);
        Duration next = forever;
        find_target();
        for (std::size_t index = 0; state_.data && index < state_.data->parts.size(); ++index) {
            const EffectPart& part = state_.data->parts[index];
            for (int copy = 0; copy < part.count; ++copy) {
                const PartDice dice{state_.seed, index, copy};
                const Duration start = start_of(part, copy, dice.value(PartDice::start, part.start));
                if (start <= state_.started_until || !is_chosen(index, copy, dice)) continue;
                if (start > age) {
                    next = std::min(next, start);
                } else if (is_wanted(part, age - start)) {
                    add_part(part, dice, start, age - start);
                }
            }
        }
        state_.started_until = age;
        if (next != forever) return next;
        world_.set_ends_with_parts(slot_, true);
        state_.is_finishing = !world_.has_parts(slot_);
        if (state_.is_finishing) scene_.finish_in(task_, {});
        return forever;
    }

    [[nodiscard]] bool is_chosen(std::size_t index, int copy, const PartDice& dice) const {
        const auto [first, number, count] = state_.data->choices[index];
        if (count > 1 && PartDice{state_.seed, first, copy}.bits(PartDice::choice) % count != number) return false;
        const float chance = state_.data->parts[index].chance;
        return chance == 1 || dice.value(PartDice::chance, {0, 1}) < chance;
    }

    /// A part that is over by now is left out, unless it may leave a scar.
    [[nodiscard]] bool is_wanted(const EffectPart& part, Duration age) const {
        // Its target had ended before it began.
        if (part.at_target && effect_.options_.target && !target_) return false;
        if (std::holds_alternative<Effect>(part.what) || std::holds_alternative<ScarPart>(part.what)) return true;
        if (state_.is_stopped && (std::holds_alternative<TrailPart>(part.what) || lifetime_of(part) == forever))
            return false;
        return age == Duration{} || age < lifetime_of(part);
    }

    // Places

    void find_target() {
        target_ = effect_.options_.target;
        if (const TaskId task = target_ ? TaskId{} : host_of(world_, slot_)) target_ = Target{task};
        if (!target_ || !target_->task || scene_.alive(target_->task)) return;
        const std::optional<Vec3> last = scene_.position(state_.target_mark);
        if (last) state_.targets_needs = Instant{world_}.needs(state_.target_mark.slot);
        target_ = last ? std::optional{Target{*last + target_->at}} : std::nullopt;
    }

    /// A follower stays where its target ends, which is where the later parts then go.
    void mark_target() {
        const std::optional<Target>& given = effect_.options_.target;
        if (!given || !scene_.alive(given->task) || scene_.alive(state_.target_mark)) return;
        state_.target_mark = scene_.add(Group{}, {.parent = task_, .follow = given->task});
        if (state_.target_mark) world_.hierarchy.detach(state_.target_mark.slot, Sight::unseen);
    }

    [[nodiscard]] Vec3 in_world_units(Vec3 offset) const {
        return world_.records.options(slot_).transform.apply(offset, world_.projection());
    }

    [[nodiscard]] Placement placement_of(const EffectPart& part, const PartDice& dice, Vec3 offset) const {
        const float scale = dice.value(PartDice::scale, part.scale);
        Placement place{.layer = part.layer.empty() ? Layer{} : world_.find_layer(part.layer),
                        .at = offset,
                        .parent = task_,
                        .depth = part.depth + (part.layer.empty() ? world_.slots()[slot_].depth : 0),
                        .box = part.box,
                        .tint = part.tint,
                        .needs = part.needs,
                        .glows = part.glows,
                        .family_look = {{scale, scale},
                                        Angle::degrees(dice.value(PartDice::rotation, part.rotation)),
                                        Angle::degrees(dice.value(PartDice::heading, part.heading))},
                        .takes_tint = part.takes_tint};
        if (part.at_target && target_) {
            place.follow = target_->task;
            place.at = scene_.position(target_->task).value_or(Vec3{}) + target_->at + in_world_units(offset);
            place.in_world = true;
        }
        return place;
    }

    // Parts

    void add_part(const EffectPart& part, const PartDice& dice, Duration start, Duration age) {
        Vec3 offset = part.at;
        if (part.scatter != 0) {
            const Vec2 way = Angle::degrees(dice.value(PartDice::way, {0, 360})).direction() *
                             (part.scatter * std::sqrt(dice.value(PartDice::distance, {0, 1})));
            offset = offset + Vec3{way.x, way.y, 0};
        }
        Placement place = placement_of(part, dice, offset);
        place.age = age;
        const std::uint64_t seed = dice.bits(PartDice::seed);
        const Overloaded add{
            [&](const SpritePart& sprite) { return add_sprite(sprite, lifetime_of(part), place); },
            [&](const EmitterStyle& style) { return adopt(scene_.emplace<Emitter>(place, style, seed)); },
            [&](const TrailPart& trail) { return adopt(scene_.emplace<Trail>(place, trail.style, seed)); },
            [&](const LightStyle& style) { return adopt(scene_.emplace<Light>(place, style, seed)); },
            [&](const BeamPart& beam) { return add_beam(beam, place); },
            [&](const DecalPart& decal) {
                DecalStyle style = decal.style;
                style.look = with_team(style.look);
                return adopt(scene_.emplace<Decal>(place, decal.clip, style));
            },
            [&](const ScarPart& scar) { return add_scar(scar, start, place); },
            [&](const FlashStyle& style) {
                // Fog judges the target itself.
                place.needs = Sight::unseen;
                return target_ && target_->task ? adopt(scene_.add(TargetFlash{target_->task, style}, place)) : no_slot;
            },
            [&](const Effect& nested) { return add_nested(nested, seed, start, place); }};
        const std::uint32_t added = std::visit(add, part.what);
        if (added == no_slot || !is_remote(part)) return;
        world_.records[added].is_remote = 1;
        if (part.at_target) world_.hierarchy.detach(added, state_.targets_needs);
    }

    /// As in `Record`.
    [[nodiscard]] bool is_remote(const EffectPart& part) const {
        if (state_.is_aimed_away != true || !target_) return false;
        if (target_->task && target_->task == host_of(world_, slot_)) return false;
        const auto* beam = std::get_if<BeamPart>(&part.what);
        return part.at_target || std::holds_alternative<FlashStyle>(part.what) || (beam != nullptr && !beam->to);
    }

    /// This and the calls below give the part's slot, or `no_slot`.
    template <class Task>
    std::uint32_t adopt(const Added<Task>& added) {
        if (!added) world_.unreported_loss = added.status();
        if (!scene_.alive(added)) return no_slot;
        world_.make_part(TaskId{added}.slot);
        return TaskId{added}.slot;
    }

    [[nodiscard]] Look with_team(Look look) const {
        if (look.team == Color{}) look.team = effect_.options_.team;
        return look;
    }

    std::uint32_t add_sprite(const SpritePart& part, Duration lifetime, Placement& place) {
        if (part.lifetime == forever && part.fade == Duration{})
            return adopt(scene_.emplace<Sprite>(place, part.clip, play_of(part), with_team(part.look)));
        if (!place.box) place.box = box_around(Sprite{part.clip, part.look}, world_.projection());
        return adopt(scene_.add(TimedClip{part.clip, with_team(part.look), play_of(part), lifetime, part.fade}, place));
    }

    std::uint32_t add_beam(const BeamPart& part, const Placement& place) {
        if (!part.to && !target_) return no_slot;
        return adopt(
            scene_.add(PartBeam{part.style, part.to ? Target{*part.to} : *target_, part.to.has_value()}, place));
    }

    std::uint32_t add_scar(const ScarPart& part, Duration start, Placement& place) {
        const Vec3 at = place.in_world ? place.at : world_.hierarchy.position(slot_) + in_world_units(place.at);
        DecalStyle style{.look = with_team(part.look), .lifetime = clamp_time(part.after)};
        for (const TaskId task : world_.scar_layers) {
            const Handle<ScarLayer> layer = scene_.as<ScarLayer>(task);
            if (layer && !style.stays_in && (!place.layer || place.layer == world_.layer_of(task.slot)))
                style.stays_in = layer;
        }
        if (!world_.hills().carries(at)) style.stays_in = {};
        if (style.stays_in) {
            if (start + style.lifetime <= state_.scarred_until) return no_slot;
            // Until then it lies where the scar will.
            place.layer = world_.layer_of(TaskId{style.stays_in}.slot);
            place.depth = 0;
        } else {
            style.lifetime += passing_scar_time;
        }
        return adopt(scene_.emplace<Decal>(place, part.clip, style));
    }

    std::uint32_t add_nested(const Effect& nested, std::uint64_t seed, Duration start, Placement& place) {
        // Its own parts are judged where they are.
        place.needs = Sight::unseen;
        Effect child = nested.with({seed, target_ ? target_ : effect_.options_.target, effect_.options_.team});
        child.playing_.scarred_until = std::max(state_.scarred_until - start, Duration{-1});
        child.playing_.is_stopped = state_.is_stopped;
        child.playing_.is_aimed_away = state_.is_aimed_away;
        child.playing_.targets_needs = state_.targets_needs;
        return adopt(scene_.add(std::move(child), place));
    }

    Effect& effect_;
    Effect::Playing& state_;
    Scene& scene_;
    World& world_;
    TaskId task_;
    std::uint32_t slot_;
    std::optional<Target> target_;
};

void Effect::note_birth(const detail::Birthday& birthday) {
    detail::EffectPlayer{*this, {birthday.scene, birthday.task}}.begin();
}

void Effect::on_aged(Self self, Duration /*age*/) {
    detail::EffectPlayer{*this, self}.play();
}

void Effect::after_set_follow(detail::AskedByScene /*asker*/, Self self) {
    detail::EffectPlayer{*this, self}.watch_followed();
}

void Effect::after_reload(detail::AskedByScene asker, Self self) {
    if (!source_ || source_->data == playing_.data || !check(asker, self.scene())) return;
    playing_.data = source_->data;
    detail::EffectPlayer{*this, self}.play_reloaded();
}

Status stop(Scene& scene, Handle<Effect> effect) {
    if (const Status status = detail::World::of(scene).can_change(effect); !status) return status;
    detail::EffectPlayer{*scene.get(effect), {scene, effect}}.stop();
    return {};
}

}  // namespace tierline
