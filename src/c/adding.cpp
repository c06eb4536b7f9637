// The stock tasks, and the game's own.

#include <tierline/shapes.hpp>
#include <tierline/trails.hpp>

#include "c/callback.hpp"
#include "c/values.hpp"

using namespace tierline;
using namespace tierline::c;

namespace {

EmitterStyle emitter_style_from(tl_clip clip, const tl_emitter_style& style) {
    return {.clip = peek(clip),
            .burst = style.burst,
            .rate = style.rate,
            .emits_for = time_from(style.emits_for),
            .life = from(style.life),
            .radius = style.radius,
            .heading = from(style.heading),
            .speed = from(style.speed),
            .climb = from(style.climb),
            .acceleration = from(style.acceleration),
            .start_color = from(style.start_color),
            .end_color = from(style.end_color),
            .start_scale = style.start_scale,
            .end_scale = style.end_scale,
            .blend = from(style.blend),
            .filter = from(style.filter),
            .size = from(style.size),
            .rotation = from(style.rotation),
            .spin = from(style.spin),
            .rotates = style.rotates,
            .drag = style.drag,
            .landing = choice_from(style.landing, EmitterStyle::Landing::vanish, "landing")};
}

template <class Particles>
tl_code add_particles(tl_scene scene, tl_clip clip, const tl_emitter_style* style, const tl_placement* placement,
                      tl_task* out) {
    const tl_emitter_style given = or_default(style, tl_default_emitter_style);
    return add_to(scene, out, [&](Scene& own) {
        return own.emplace<Particles>(from(placement), emitter_style_from(clip, given), given.seed);
    });
}

struct OwnHooks {
    Callback<tl_update> update;
    Callback<tl_paint> draw;
    Callback<tl_retire> on_retire;
    std::optional<Rect> bounds;
};

/// It has only the members that the game gave, since the scene visits a task for each that it has.
template <bool Updates, bool Draws, bool HasBounds>
class OwnTask : public Sprite {
public:
    OwnTask(const Sprite& sprite, OwnHooks& hooks) : Sprite(sprite), hooks_(std::move(hooks)) {}

    void update(Self self, Duration dt)
        requires Updates
    {
        hooks_.update(to_c(TaskId{self}), to_c(dt));
    }
    void draw(Canvas& canvas) const
        requires Draws
    {
        hooks_.draw(Loan<tl_canvas>{canvas}.handle());
    }
    [[nodiscard]] Rect bounds() const
        requires HasBounds
    {
        return hooks_.bounds.value_or(Rect{});
    }
    void on_retire(Scene& /*scene*/, const Scene::Retirement& why) {
        hooks_.on_retire(to_c(why.task), static_cast<tl_reason>(why.reason));
    }

private:
    OwnHooks hooks_;
};

template <bool Updates>
tl_code add_own(tl_scene scene, tl_clip clip, OwnHooks& hooks, const tl_look* look, const tl_placement* placement,
                tl_task* out) {
    const auto add = [&]<class Task>(std::type_identity<Task>) {
        return add_to(scene, out, [&](Scene& own) {
            return own.emplace<Task>(from(placement), Sprite{copy_or_none(clip), from(look)}, hooks);
        });
    };
    if (!hooks.draw) return add(std::type_identity<OwnTask<Updates, false, false>>{});
    if (!hooks.bounds) return add(std::type_identity<OwnTask<Updates, true, false>>{});
    return add(std::type_identity<OwnTask<Updates, true, true>>{});
}

}  // namespace

tl_code tl_scene_add_group(tl_scene scene, const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) { return own.add(Group{}, from(placement)); });
}

tl_clip_options tl_default_clip_options() {
    return {};
}

tl_code tl_scene_add_sprite(tl_scene scene, tl_clip clip, const tl_clip_options* options, const tl_look* look,
                            const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const std::optional<Play> play = from(or_default(options, tl_default_clip_options).play);
        return own.add(play ? Sprite{peek(clip), *play, from(look)} : Sprite{peek(clip), from(look)}, from(placement));
    });
}

tl_effect_options tl_default_effect_options() {
    return {};
}

tl_code tl_scene_add_effect(tl_scene scene, tl_effect effect, const tl_effect_options* options,
                            const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [seed, target, team] = or_default(options, tl_default_effect_options);
        const EffectOptions chosen{seed != 0 ? std::optional<std::uint64_t>{seed} : std::nullopt, optional_from(target),
                                   from(team)};
        return own.add(peek(effect).effect.with(chosen), from(placement));
    });
}

tl_code tl_scene_stop_effect(tl_scene scene, tl_task task) {
    return guarded([&] {
        const auto own = pin(scene);
        if (const auto effect = own->as<Effect>(from(task))) return stop(*own, effect);
        if (const auto trail = own->as<Trail>(from(task))) return stop(*own, trail);
        return stop(*own, typed<Emitter>(*own, task, "an effect, an emitter or a trail"));
    });
}

tl_code tl_scene_add_projectile(tl_scene scene, tl_clip clip, tl_target target, const tl_flight* flight,
                                const tl_look* look, const tl_placement* placement, tl_task* out) {
    Callback on_end{flight != nullptr ? flight->on_end : tl_action{}};
    return add_to(scene, out, [&](Scene& own) {
        Projectile::OnLanding land;
        if (on_end) land = [action = on_end.share()](Self self, TaskId /*target*/) { (*action)(to_c(TaskId{self})); };
        return own.emplace<Projectile>(from(placement), Sprite{peek(clip), from(look)}, from(target), from(flight),
                                       std::move(land));
    });
}

tl_beam_style tl_default_beam_style() {
    const BeamStyle usual;
    return {{},
            usual.width,
            to_c(usual.color),
            static_cast<tl_blend>(usual.blend),
            to_c(usual.lifetime),
            to_c(usual.fade),
            cookie};
}

tl_code tl_scene_add_beam(tl_scene scene, tl_target start, tl_target end, const tl_beam_style* style,
                          const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [clip, width, color, blend, lifetime, fade, mark] = or_default(style, tl_default_beam_style);
        const BeamStyle chosen{clip.id != 0 ? first_frame(clip) : Frame{},
                               width,
                               from(color),
                               from(blend),
                               time_from(lifetime),
                               time_from(fade)};
        return own.add(Beam{from(start), from(end), chosen}, from(placement));
    });
}

tl_emitter_style tl_default_emitter_style() {
    const EmitterStyle usual;
    tl_emitter_style style{};
    style.emits_for = to_c(usual.emits_for);
    style.life = to_c(usual.life);
    style.heading = to_c(usual.heading);
    style.start_color = to_c(usual.start_color);
    style.start_scale = usual.start_scale;
    style.end_scale = usual.end_scale;
    style.size = to_c(usual.size);
    style.cookie = cookie;
    return style;
}

tl_code tl_scene_add_emitter(tl_scene scene, tl_clip clip, const tl_emitter_style* style, const tl_placement* placement,
                             tl_task* out) {
    return add_particles<Emitter>(scene, clip, style, placement, out);
}

tl_code tl_scene_add_trail(tl_scene scene, tl_clip clip, const tl_emitter_style* style, const tl_placement* placement,
                           tl_task* out) {
    return add_particles<Trail>(scene, clip, style, placement, out);
}

tl_decal_style tl_default_decal_style() {
    return {to_c(DecalStyle{}.lifetime), to_c(DecalStyle{}.fade), {}, cookie};
}

tl_code tl_scene_add_decal(tl_scene scene, tl_clip clip, const tl_decal_style* style, const tl_look* look,
                           const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [lifetime, fade, stays_in, mark] = or_default(style, tl_default_decal_style);
        const auto scars = stays_in.value != 0 ? typed<ScarLayer>(own, stays_in, "a scar layer") : Handle<ScarLayer>{};
        return own.add(Decal{peek(clip), {from(look), time_from(lifetime), time_from(fade), scars}}, from(placement));
    });
}

tl_code tl_scene_add_scar_layer(tl_scene scene, const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) { return own.add(ScarLayer{}, from(placement)); });
}

tl_code tl_scene_add_scar(tl_scene scene, tl_task scars, tl_clip clip, tl_vec3 at, const tl_look* look) {
    return guarded([&] {
        const auto own = pin(scene);
        return add_scar(*own, typed<ScarLayer>(*own, scars, "a scar layer"), peek(clip), from(at), from(look));
    });
}

tl_light_style tl_default_light_style() {
    const LightStyle usual;
    return {to_c(usual.color),          usual.radius,     usual.cone.in_degrees(),
            usual.heading.in_degrees(), usual.flicker,    usual.flicker_rate,
            to_c(usual.lifetime),       to_c(usual.fade), cookie};
}

tl_code tl_scene_add_light(tl_scene scene, const tl_light_style* style, const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [color, radius, cone, heading, flicker, rate, lifetime, fade, mark] =
            or_default(style, tl_default_light_style);
        // With this inside the braces, g++ 12 gives a false warning about `picture`.
        const std::pair times{time_from(lifetime), time_from(fade)};
        const LightStyle chosen{from(color), radius, Angle::degrees(cone), {},          Angle::degrees(heading),
                                flicker,     rate,   times.first,          times.second};
        return own.add(Light{chosen}, from(placement));
    });
}

tl_label_style tl_default_label_style() {
    const LabelStyle usual;
    return {to_c(usual.color),
            to_c(usual.shadow),
            to_c(usual.anchor),
            usual.width,
            to_c(usual.lifetime),
            to_c(usual.fade),
            cookie};
}

tl_code tl_scene_add_label(tl_scene scene, tl_font font, const char* text, const tl_label_style* style,
                           const tl_placement* placement, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [color, shadow, anchor, width, lifetime, fade, mark] = or_default(style, tl_default_label_style);
        const LabelStyle chosen{from(color), from(shadow), from(anchor), time_from(lifetime), time_from(fade), width};
        return own.add(Label{peek(font), text_from(text), chosen}, from(placement));
    });
}

tl_code tl_scene_set_text(tl_scene scene, tl_task label, const char* text) {
    return guarded([&] {
        const auto own = pin(scene);
        return set_text(*own, typed<Label>(*own, label, "a label"), text_from(text));
    });
}

tl_code tl_scene_add_ring(tl_scene scene, float radius, const tl_shape_style* style, const tl_placement* placement,
                          tl_task* out) {
    return add_to(scene, out, [&](Scene& own) { return own.add(Ring{radius, {from(style)}}, from(placement)); });
}

tl_flash_style tl_default_flash_style() {
    const FlashStyle usual;
    return {to_c(usual.color), to_c(usual.lifetime), to_c(usual.fade), cookie};
}

tl_code tl_scene_add_flash(tl_scene scene, tl_task parent, const tl_flash_style* style, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [color, lifetime, fade, mark] = or_default(style, tl_default_flash_style);
        return own.add(Flash{{from(color), time_from(lifetime), time_from(fade)}}, {.parent = from(parent)});
    });
}

tl_outline_style tl_default_outline_style() {
    const OutlineStyle usual;
    return {to_c(usual.color), usual.width, to_c(usual.lifetime), to_c(usual.fade), cookie};
}

tl_code tl_scene_add_outline(tl_scene scene, tl_task parent, const tl_outline_style* style, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [color, width, lifetime, fade, mark] = or_default(style, tl_default_outline_style);
        return own.add(Outline{{from(color), width, time_from(lifetime), time_from(fade)}}, {.parent = from(parent)});
    });
}

tl_fade_style tl_default_fade_style() {
    const FadeStyle usual;
    return {usual.from, usual.to, to_c(usual.over), usual.ends_parent, cookie};
}

tl_code tl_scene_add_fade(tl_scene scene, tl_task parent, const tl_fade_style* style, tl_task* out) {
    return add_to(scene, out, [&](Scene& own) {
        const auto [start, end, over, ends_parent, mark] = or_default(style, tl_default_fade_style);
        return own.add(Fade{{start, end, time_from(over), ends_parent}}, {.parent = from(parent)});
    });
}

tl_own_task tl_default_own_task() {
    return {};
}

tl_code tl_scene_add_task(tl_scene scene, const tl_own_task* own, const tl_look* look, const tl_placement* placement,
                          tl_task* out) {
    const auto [clip, update, draw, bounds, on_retire] = or_default(own, tl_default_own_task);
    OwnHooks hooks{Callback{update}, Callback{draw}, Callback{on_retire}, optional_from(bounds)};
    return (hooks.update ? add_own<true> : add_own<false>)(scene, clip, hooks, look, placement, out);
}
