// An effect as a value: checking and measuring its timeline.

#include <tierline/effect.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/refusal.hpp"
#include "draw/assets/clip_data.hpp"
#include "scene/effects/effect_data.hpp"
#include "scene/world/sprite_shape.hpp"

namespace tierline {
namespace detail {
namespace {

const EmitterStyle* particles_of(const EffectPart& part) {
    const auto* trail = std::get_if<TrailPart>(&part.what);
    return trail != nullptr ? &trail->style : std::get_if<EmitterStyle>(&part.what);
}

Status check_what(const EffectPart& part) {
    const Overloaded check{
        [](const SpritePart& sprite) { return check_look(sprite.look); },
        [](const EmitterStyle& style) { return Emitter{style}.check({}); },
        [](const TrailPart& trail) { return Emitter{trail.style}.check({}); },
        [](const LightStyle& light) { return finite(light.radius) ? Status{} : invalid("`radius` is not finite"); },
        [](const BeamPart& beam) { return Beam{Vec3{}, beam.to.value_or(Vec3{}), beam.style}.check({}); },
        [](const DecalPart& decal) { return check_look(decal.style.look); },
        [](const ScarPart& scar) { return check_look(scar.look); },
        [](const FlashStyle&) { return Status{}; },
        [](const Effect&) { return Status{}; }};
    return std::visit(check, part.what);
}

Status check_part(const EffectPart& part) {
    for (const float time : {part.start.low, part.start.high, part.every}) {
        if (!finite(time) || time < 0) return invalid("`start` or `every` is negative or not finite");
    }
    if (part.count < 0) return invalid("`count` is negative");
    if (std::isnan(part.chance) || part.chance < 0 || part.chance > 1) return invalid("`chance` is not from 0 to 1");
    if (!finite(part.at) || !finite(part.scatter) || !finite(part.depth))
        return invalid("`at`, `scatter` or `depth` is not finite");
    for (const auto [low, high] : {part.scale, part.rotation, part.heading}) {
        if (!finite(Vec2{low, high})) return invalid("`scale`, `rotation` or `heading` is not finite");
    }
    if (part.box && !well_formed(*part.box)) return invalid("`box` is not finite, or its min is past its max");
    if (part.needs > Sight::visible) return invalid("`needs` is no Sight");
    return check_what(part);
}

/// The most that are alive at once.
double particle_count(const EmitterStyle& style) {
    const double life = std::max(std::abs(style.life.low), std::abs(style.life.high));
    return style.burst +
           std::max<double>(style.rate, 0) * std::min<double>(life, to_seconds(clamp_time(style.emits_for)));
}

void add_layer_name(EffectData& data, const std::string& name) {
    if (!name.empty() && std::ranges::count(data.layers, name) == 0) data.layers.push_back(name);
}

void add_to_totals(EffectData& data, const EffectPart& part) {
    add_layer_name(data, part.layer);
    data.tasks += part.count;
    data.can_stop = data.can_stop || std::holds_alternative<TrailPart>(part.what);
    if (const EmitterStyle* style = particles_of(part)) data.particles += part.count * particle_count(*style);
    const auto* effect = std::get_if<Effect>(&part.what);
    if (effect == nullptr || EffectSource::of(*effect) == nullptr) {
        data.can_stop = data.can_stop || lifetime_of(part) == forever;
        return;
    }
    const EffectData& nested = *EffectSource::of(*effect)->data;
    for (const std::string& name : nested.layers) add_layer_name(data, name);
    data.tasks += part.count * nested.tasks;
    data.particles += part.count * nested.particles;
    data.nesting = std::max(data.nesting, nested.nesting + 1);
    data.can_stop = data.can_stop || nested.can_stop;
}

EffectData::Choice choice_of(std::span<const EffectPart> parts, std::uint32_t index) {
    const std::string& name = parts[index].one_of;
    if (name.empty()) return {index};
    const auto among = [&](std::span<const EffectPart> some) {
        return static_cast<std::uint32_t>(std::ranges::count(some, name, &EffectPart::one_of));
    };
    return {static_cast<std::uint32_t>(std::ranges::find(parts, name, &EffectPart::one_of) - parts.begin()),
            among(parts.first(index)), among(parts)};
}

Error past_effect_limit(int limit, const char* what) {
    return {Code::limit, "the effect is past the limit of " + std::to_string(limit) + " " + what};
}

}  // namespace

Play play_of(const SpritePart& sprite) {
    return sprite.play.value_or(sprite.lifetime == forever ? Play::once : held(sprite.clip.play()));
}

Duration lifetime_of(const EffectPart& part) {
    const Overloaded lifetime{
        [](const SpritePart& sprite) {
            return std::min(sprite.lifetime, play_of(sprite) == Play::once ? length_of_chain(sprite.clip) : forever);
        },
        [](const EmitterStyle& style) { return Emitter{style}.lifetime(); },
        [](const TrailPart& trail) { return Emitter{trail.style}.lifetime(); },
        [](const LightStyle& light) { return light.lifetime; },
        [](const BeamPart& beam) { return beam.style.lifetime; },
        [](const DecalPart& decal) { return decal.style.lifetime; },
        [](const ScarPart& scar) { return clamp_time(scar.after) + passing_scar_time; },
        [](const FlashStyle& flash) { return flash.lifetime; },
        [](const Effect& effect) { return effect.length(); }};
    const Duration time = std::visit(lifetime, part.what);
    return time == forever ? forever : clamp_time(time);
}

Duration start_of(const EffectPart& part, int copy, float start) {
    // To the microsecond, so that a float's 0.1 is the 100 ms that was meant.
    const Duration time = clamp_time(from_seconds(double{start} + double{part.every} * copy));
    return clamp_time(std::chrono::round<std::chrono::microseconds>(time));
}

}  // namespace detail

Result<Effect> Effect::make(std::vector<EffectPart> parts) {
    detail::EffectData data{std::move(parts)};
    std::int64_t copies = 0;
    for (std::uint32_t index = 0; index < data.parts.size(); ++index) {
        const EffectPart& part = data.parts[index];
        if (const Status status = detail::check_part(part); !status)
            return Error{status.code(), "part " + std::to_string(index) + ": " + status.message()};
        copies += std::max(part.count, 1);
        if (copies > max_parts) return detail::past_effect_limit(max_parts, "parts, with their copies");
        data.choices.push_back(detail::choice_of(data.parts, index));
        detail::add_to_totals(data, part);
    }
    if (data.tasks > max_tasks) return detail::past_effect_limit(max_tasks, "parts, with those of nested effects");
    if (data.particles > max_particles) return detail::past_effect_limit(max_particles, "particles");
    if (data.nesting > max_nesting) return detail::past_effect_limit(max_nesting, "levels of nested effects");
    Effect effect;
    effect.source_ = std::make_shared<detail::EffectSource>();
    effect.source_->data = std::make_shared<const detail::EffectData>(std::move(data));
    return effect;
}

Effect Effect::with(const EffectOptions& options) const {
    Effect effect;
    effect.source_ = source_;
    effect.options_ = options;
    return effect;
}

std::span<const EffectPart> Effect::parts() const {
    return source_ ? std::span{source_->data->parts} : std::span<const EffectPart>{};
}

std::span<const std::string> Effect::layers() const {
    return source_ ? std::span{source_->data->layers} : std::span<const std::string>{};
}

Duration Effect::length() const {
    Duration longest{};
    for (const EffectPart& part : parts()) {
        if (part.count == 0) continue;
        const Duration lifetime = detail::lifetime_of(part);
        if (lifetime == forever) return forever;
        const Duration start = detail::start_of(part, part.count - 1, std::max(part.start.low, part.start.high));
        longest = std::max(longest, detail::clamp_time(start + lifetime));
    }
    return longest;
}

Status Effect::check(detail::AskedByScene /*asker*/, const Scene& scene) const {
    if (scene.layer_count() == 0) return detail::invalid("the scene has no layer yet");
    if (options_.target && !detail::finite(options_.target->at)) return detail::invalid("`target` is not finite");
    if (!std::ranges::all_of(layers(), [&](const std::string& name) { return bool{scene.find_layer(name)}; }))
        return {Code::not_found, "the scene lacks a layer that the effect names: see `Effect::layers`"};
    return {};
}

}  // namespace tierline
