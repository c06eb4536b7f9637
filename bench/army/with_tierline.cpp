#include "army/with_tierline.hpp"

#include <cmath>

namespace bench::army {
namespace {

Frame frame_at(const Image& atlas, int column, int row, Size size = square) {
    return {atlas,
            {column * side, row * side, size.width, size.height},
            {static_cast<float>(size.width) / 2, static_cast<float>(size.height) * 0.75F}};
}

Clip clip_at(const Image& atlas, int kind, int first_column, int count = clip_frames) {
    std::vector<Clip> facings;
    for (int facing = 0; facing < facings_of(kind); ++facing) {
        std::vector<ClipFrame> steps;
        for (int column = first_column; column < first_column + count; ++column)
            steps.push_back({frame_at(atlas, column, row_of(kind, facing)), frame_time});
        facings.push_back(*Clip::make(steps));
    }
    return *Clip::facing(facings);
}

Look look_of(const Unit& unit) {
    return {.team = teams[unit.team], .heading = heading_of(unit.kind, unit.facing)};
}

}  // namespace

WithTierline::WithTierline(Assets& assets, const Image& atlas, Game& game)
    : game_(game),
      scene_(assets, game.is(Workload::boxes) ? Projection::isometric() : Projection::top_down()),
      fog_(*Fog::make(assets, {.area = {0, 0, field, field}, .cell_size = fog_cell})),
      shadows_(game.is(Variant::shadow_layer) ? scene_.add_layer("shadows", Sort::by_creation) : Layer{}),
      ground_(scene_.add_layer("ground", game.is(Workload::boxes) ? Sort::by_box : Sort::by_y)),
      over_(scene_.add_layer("over", Sort::by_creation)) {
    if (game.is(Variant::timer)) timer_owner_ = scene_.add(Group{});
    make_clips(atlas);
    make_view();
    const Sprite house{frame_at(atlas, 0, 0, house_size)};
    for (const Vec3 at : game.houses) scene_.add(house, {.at = at, .box = Box{{-32, -32, 0}, {32, 32, 64}}});
}

void WithTierline::frame() {
    if (game_.is(Variant::timer)) {
        scene_.after(timer_owner_, game_.tick, [this] { pose_all(); });
    } else {
        send_changes();
    }
    scene_.update(game_.tick);
    if (game_.is(Workload::fog)) reveal();
    for (const float fraction : game_.tick_fractions) {
        list_.clear();
        view_.between_ticks = fraction;
        scene_.draw(view_, list_);
    }
}

void WithTierline::make_clips(const Image& atlas) {
    for (int kind = 0; kind < kinds; ++kind) {
        for (int column = 0; column < mask_column; column += clip_frames) {
            const Clip body = *clip_at(atlas, kind, column).with_team_mask(clip_at(atlas, kind, mask_column + column));
            body_clips_.push_back(*body.with_shadow(clip_at(atlas, kind, shadow_column + column)));
        }
        const Clip turret = clip_at(atlas, kind, turret_column, 1);
        turret_clips_.push_back(*turret.with_team_mask(clip_at(atlas, kind, turret_column + 1, 1)));
    }
    for (int health = 0; health < healths; ++health)
        bar_clips_.emplace_back(frame_at(atlas, bar_column, health, bar_size));
    blast_ = clip_at(atlas, 0, 0);
    sparks_.clip = frame_at(atlas, 0, 0, spark_size);
}

void WithTierline::make_view() {
    if (game_.is(Variant::zoom)) view_.zoom = 0.7F;
    const auto zoomed = [&](float length) { return static_cast<int>(std::lround(length * view_.zoom)); };
    view_.viewport = {0, 0, zoomed(screen.width), zoomed(screen.height)};
    view_.centre = {screen.width / 2.F, screen.height / 2.F};
    if (game_.is(Workload::boxes)) view_.centre = {0, field / 2.F};
    if (game_.is(Workload::fog)) {
        view_.fog = &fog_;
        view_.fog_over = ground_;
    }
}

const Clip& WithTierline::clip_of(const Unit& unit) const {
    return body_clips_[std::size_t{unit.kind} * actions + unit.action];
}

void WithTierline::add(Unit& unit) {
    Placement place{.layer = ground_, .at = unit.at, .age = scene_.now() - unit.since};
    if (game_.is(Workload::boxes)) place.box = Box{{-4, -4, 0}, {4, 4, 20}};
    if (game_.is(Workload::fog)) place.needs = Sight::visible;
    if (game_.is(Variant::mirrored)) place.family_look.scale = {-1, 1};
    if (game_.is(Variant::shows_through)) place.cover = CoverRole::shows_through;
    Look look = look_of(unit);
    look.shadow_layer = shadows_;
    unit.body = scene_.add(Sprite{clip_of(unit), look}, place);
    if (game_.is(Variant::clip_speed)) scene_.set_clip_speed(unit.body, clip_speeds_.between(0.5F, 1.5F));
    if (!game_.has_families()) return;

    unit.turret = scene_.add(Sprite{turret_clips_[unit.kind], {.team = look.team}},
                             {.at = {0, 0, turret_height}, .parent = unit.body});
    const bool zooms = !game_.is(Variant::unzoomed_bars);
    unit.bar = scene_.add(Sprite{bar_clips_[unit.health]},
                          {.layer = over_, .at = {0, 0, bar_height}, .parent = unit.body, .zooms = zooms});
}

void WithTierline::add(const Effect& effect) {
    const Placement place{.at = {effect.from.x, effect.from.y, 0}};
    const Vec3 to = place.at + Vec3{effect.velocity.x, effect.velocity.y, 0} * effect_life;
    switch (effect.kind) {
        case Effect::blast: scene_.add(Sprite{blast_, Play::once}, place); break;
        case Effect::shell: scene_.add(Projectile{Sprite{turret_clips_[0]}, to, {shell_speed}}, place); break;
        case Effect::sparks: scene_.add(Emitter{sparks_, effect.seed}, place); break;
    }
}

void WithTierline::send_changes() {
    const bool families = game_.has_families();
    for (const TaskId body : game_.fallen) scene_.end(body);
    for (Unit& unit : game_.units) {
        if (!unit.body) add(unit);
        scene_.move(unit.body, unit.at);
        if (unit.turned) scene_.set_heading(unit.body, heading_of(unit.kind, unit.facing));
        if (unit.switched) scene_.switch_clip(unit.body, clip_of(unit));
        if (families && unit.aimed) scene_.set_heading(unit.turret, heading_of(unit.kind, unit.aim));
        if (families && unit.hurt) scene_.switch_clip(unit.bar, bar_clips_[unit.health]);
    }
    for (const Effect& effect : game_.begun) add(effect);
}

/// As docs/own-simulation.md advises: it needs no record of what changed.
void WithTierline::pose_all() {
    for (const TaskId body : game_.fallen) scene_.end(body);
    for (Unit& unit : game_.units) {
        if (!unit.body) add(unit);
        scene_.move(unit.body, unit.at);
        scene_.switch_clip(unit.body, clip_of(unit));
        scene_.set_look(unit.body, look_of(unit));
        scene_.set_tint(unit.body, white);
    }
}

void WithTierline::reveal() {
    const auto middle_of_cell = [](float along) {
        const int cell = static_cast<int>(along) / fog_cell;
        return (static_cast<float>(cell) + 0.5F) * fog_cell;
    };
    fog_.dim();
    for (const Unit& unit : game_.units)
        fog_.reveal({middle_of_cell(unit.at.x), middle_of_cell(unit.at.y)}, (sight_cells + 0.5F) * fog_cell);
}

}  // namespace bench::army
