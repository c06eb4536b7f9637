#include <tierline/effects.hpp>

#include <algorithm>

#include <tierline/retouches.hpp>

#include "core/refusal.hpp"
#include "draw/assets/clip_data.hpp"
#include "draw/assets/image_data.hpp"
#include "scene/scars/scar_access.hpp"
#include "scene/world/fading.hpp"
#include "scene/world/sprite_shape.hpp"
#include "scene/world/world.hpp"

namespace tierline {
namespace {

using detail::fading;

std::optional<Vec3> shown_point(const Canvas& canvas, const Target& target) {
    if (target.task == TaskId{}) return target.at;
    const std::optional<Vec3> position = canvas.position(target.task);
    return position ? std::optional{*position + target.at} : std::nullopt;
}

Vec3 own_at(Self self) {
    return self.scene().placement(self).value_or(Placement{}).at;
}

/// That of a decal. If the layer of its scar has the same one, that applies all but the palette: a scar has no entries.
Material own_material_of(const detail::World& world, std::uint32_t decal, std::uint32_t layer) {
    const Material& material = world.records.options(decal).material;
    if (material != world.records.options(layer).material) return material;
    return material.style().palette.colors.empty() ? Material{}
                                                   : *Material::make({.palette = material.style().palette});
}

/// All that tinted a decal which has just ended, but for what tints the layer of its scar too.
Color tint_of_scar(const detail::World& world, std::uint32_t decal, std::uint32_t layer) {
    const detail::Slots& slots = world.slots();
    const auto tinting = [&](std::uint32_t slot) {
        return world.records.options(slot).takes_tint ? slots[slot].parent : detail::no_slot;
    };
    const auto tints_layer = [&](std::uint32_t slot) {
        std::uint32_t above = layer;
        while (above != detail::no_slot && above != slot) above = tinting(above);
        return above == slot;
    };
    Color tint = white;
    for (std::uint32_t slot = decal; !tints_layer(slot); slot = tinting(slot)) tint = tint * world.records[slot].tint;
    world.history.for_each_ended_child(decal, [&](std::uint32_t child) {
        if (*slots[child].type->tag == detail::type_tag<Fade> && slots[child].reason == Reason::parent_ended)
            tint = tint.faded(static_cast<const Fade*>(slots[child].object)->opacity(world.animation.age(child)));
    });
    return tint;
}

/// Whether a line of this width may touch an area.
bool may_touch(Rect area, Vec2 from, Vec2 to, float width) {
    const Vec2 margin = Vec2{1, 1} * (std::abs(width) + 1);
    detail::Edges line;
    for (const Vec2 point : {from - margin, from + margin, to - margin, to + margin}) line.add(point);
    return line.overlaps(detail::Edges::of(area));
}

}  // namespace

Projectile::Projectile(const Sprite& sprite, const Target& target, const Flight& flight, OnLanding on_landing)
    : Sprite(sprite.clip(), detail::held(sprite.play()), sprite.look()),
      course_(target, flight, detail::Course::Shadow::on_ground_level),
      on_landing_(std::move(on_landing)) {}

void Projectile::note_birth(const detail::Birthday& birthday) {
    course_.place_shadow({birthday.scene, birthday.task});
    if (birthday.is_early) birthday.scene.run(birthday.task, &Projectile::set_out, this);
}

Script Projectile::set_out(Self self) {
    if (course_.started()) co_return;
    const Vec3 from = own_at(self);
    detail::Course trial = course_;
    trial.start(self, self.scene().age(self));
    co_await next_step(self, trial.advance(self, self.scene().age(self)));
    if (course_.started() || own_at(self) != from) co_return;
    trial.advance(self, self.scene().age(self));
    head_start_ = {from, own_at(self)};
}

void Projectile::update(Self self, Duration /*dt*/) {
    if (!course_.started()) {
        const bool is_ahead = head_start_ && head_start_->to == own_at(self);
        course_.start(self, {}, is_ahead ? std::optional{head_start_->from} : std::nullopt);
    }
    landed_ = course_.advance(self, self.scene().age(self)) == Duration{};
    if (landed_ && on_landing_) on_landing_(self, course_.target());
}

void Projectile::on_aged(Self self, Duration age) {
    course_.start_again(self, {}, head_start_ ? std::optional{head_start_->from} : std::nullopt);
    const bool is_there = course_.advance(self, age) == Duration{};
    self.scene().teleport(self, own_at(self));
    if (!is_there) return;
    const ScriptId landing = self.scene().after(self, {}, [this](Self shell) {
        if (!landed_) update(shell, {});
        if (landed_) shell.scene().finish_in(shell, {});
    });
    self.scene().set_age(landing, age - course_.arrival());
}

Beam::Beam(const Target& from, const Target& to, BeamStyle style) : from_(from), to_(to), style_(std::move(style)) {}

Status Beam::check(detail::AskedByScene /*asker*/) const {
    if (!detail::finite(from_.at) || !detail::finite(to_.at)) return detail::invalid("`from` or `to` is not finite");
    return detail::finite(style_.width) ? Status{} : detail::invalid("the beam's `width` is not finite");
}

void Beam::update(Self self, Duration /*dt*/) {
    const auto gone = [&](TaskId task) { return task != TaskId{} && !self.scene().alive(task); };
    cut_ = gone(from_.task) || gone(to_.task);
}

void Beam::draw(Canvas& canvas) const {
    const std::optional<Vec3> from = shown_point(canvas, from_);
    const std::optional<Vec3> to = shown_point(canvas, to_);
    if (!from || !to || !may_touch(canvas.needed_area(), canvas.offset_of(*from), canvas.offset_of(*to), style_.width))
        return;
    const Color color = fading(style_.color, style_, canvas);
    const detail::CurrentFrame whole{style_.frame};
    const bool solid = style_.frame.source.empty();
    const int wanted = std::clamp(detail::ceil_to_int(length(*to - *from) / style_.segment), 1, max_segments);
    for (int index = 0; index < wanted; ++index) {
        const auto point = [&](float at) { return mix(*from, *to, at / static_cast<float>(wanted)); };
        const auto start = static_cast<float>(index);
        if (!canvas.in_sight(point(start + 0.5F))) continue;
        canvas.begin_part(point(start + 0.5F));
        const Vec2 first = canvas.offset_of(point(start));
        const Vec2 last = canvas.offset_of(point(start + 1));
        if (solid) {
            canvas.line(first, last, style_.width, color, style_.blend);
            continue;
        }
        // Each segment shows its own columns of the frame, and at least one.
        Frame strip = *whole;
        const int left = index * strip.source.width / wanted;
        strip.source.x += left;
        strip.source.width = std::max((index + 1) * strip.source.width / wanted - left, 1);
        canvas.line(first, last, style_.width, strip, color, style_.blend);
    }
}

Decal::Decal(Clip clip, const DecalStyle& style) : clip_(std::move(clip)), style_(style) {}

Status Decal::check(detail::AskedByScene /*asker*/) const {
    return detail::check_look(style_.look);
}

Rect Decal::bounds(Projection projection) const {
    return detail::reach_of(clip_, style_.look, projection).rect();
}

void Decal::draw(Canvas& canvas) const {
    const bool stays = style_.stays_in && canvas.position(style_.stays_in).has_value();
    canvas.lie_on_ground();
    canvas.draw(clip_, canvas.age(), style_.look, stays ? white : fading(white, style_, canvas));
}

void Decal::on_retire(Scene& scene, const Scene::Retirement& why) {
    if (!style_.stays_in || why.reason != Reason::finished) return;
    const Duration last = std::max(detail::clamp_time(style_.lifetime) - Duration{1}, Duration{});
    detail::World& world = detail::World::of(scene);
    const std::uint32_t slot = why.task.slot;
    const detail::Scar scar{.clip = &clip_,
                            .elapsed = last,
                            .play = clip_.play(),
                            .look = style_.look,
                            .tint = tint_of_scar(world, slot, world.slots().find(style_.stays_in)),
                            .family = world.records.options(slot).transform,
                            .material = own_material_of(world, slot, world.slots().find(style_.stays_in))};
    const Status status = detail::ScarAccess::add(scene, style_.stays_in, scar, why.last.at);
    if (status == Code::limit) world.unreported_loss = {Code::limit, "a decal's scar was past the limits of its layer"};
}

Label::Label(Font font, std::string_view text, const LabelStyle& style, const std::vector<TextColor>& colors)
    : font_(std::move(font)),
      says_(text),
      colors_(colors),
      text_(font_.lay_out(text, style.anchor.x, style.width, colors)),
      style_(style) {}

Vec2 Label::corner() const {
    // On whole units, so that unzoomed text stays sharp.
    return {std::round(-text_.size.x * style_.anchor.x), std::round(-text_.size.y * style_.anchor.y)};
}

Rect Label::bounds() const {
    detail::Edges all;
    for (const auto& [glyph, pen] : text_.glyphs) {
        const detail::Edges own = detail::frame_edges(glyph->frame);
        if (own.empty()) continue;
        all.add(corner() + pen + Vec2{own.left, own.top});
        all.add(corner() + pen + Vec2{own.right + 1, own.bottom + 1});
    }
    return all.rect();
}

void Label::draw(Canvas& canvas) const {
    if (style_.shadow != Color{}) {
        // Each glyph is drawn as a frame, so that one with a colour of its own casts the same shadow.
        const Vec2 start = corner() + Vec2{1, 1};
        const Color shadow = fading(style_.shadow, style_, canvas);
        for (const auto& [glyph, pen] : text_.glyphs) canvas.draw(glyph->frame, {.offset = start + pen}, shadow);
    }
    canvas.draw(text_, corner(), fading(style_.color, style_, canvas));
}

Status set_text(Scene& scene, Handle<Label> label, std::string_view text, const std::vector<TextColor>& colors) {
    Label* changed = scene.get(label);
    if (const Status status = detail::World::of(scene).can_change(label); !status) return status;
    if (changed->says_ == text && changed->colors_ == colors) return {};
    changed->says_.reserve(text.size());
    changed->colors_.reserve(colors.size());
    changed->font_.lay_out_into(changed->text_, text, changed->style_.anchor.x, changed->style_.width, colors);
    changed->says_ = text;
    changed->colors_ = colors;
    return scene.set_bounds(label, changed->bounds());
}

}  // namespace tierline
