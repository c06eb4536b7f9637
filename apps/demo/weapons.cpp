#include "demo/weapons.hpp"

#include <tierline/actions.hpp>
#include <tierline/trails.hpp>

#include "demo/lighting.hpp"
#include "demo/signs.hpp"

namespace tierline::demo {
namespace {

/// Where a shot strikes a unit.
constexpr Vec3 chest{0, 0, 10};

/// A point on a unit's gun: x is forward, and y to its right.
Vec3 muzzle_of(const Unit& unit, Vec3 offset) {
    const Vec2 forward = unit.aim().direction();
    return raised(forward * offset.x + Vec2{-forward.y, forward.x} * offset.y, offset.z);
}

void hurt(World& world, TaskId target, float damage) {
    if (Unit* unit = world.scene.get(world.scene.as<Unit>(target))) unit->hurt(damage);
}

void hurt_all(World& world, std::size_t side, Vec3 centre, float radius, float damage) {
    world.armies[side].crowd.for_each_near(on_ground(centre), radius, [&](const Body& body) {
        if (length(body.at - centre) < radius) hurt(world, body.unit, damage);
    });
}

/// What happens at a carrier's height goes with the carriers.
Layer layer_at(const World& world, Vec3 at) {
    return at.z > world.terrain.top_at(on_ground(at)) + 40 ? world.layers.air : world.layers.field;
}

void light_up(World& world, const Clip& fire, Vec3 at, float half_width) {
    add_firelight(world, at, 24 + 6 * half_width, fire.length());
    if (half_width < 10) return;
    const float scale = 7 * half_width / static_cast<float>(world.art.glow.source.width);
    Placement place = world.aglow(world.layers.heat, at + Vec3{0, 0, 2 * half_width});
    place.tint = Color::rgb(0xff0000);
    world.scene.add(
        Decal{world.art.glow,
              {.look = {.scale = {scale, 1.3F * scale}}, .lifetime = 2 * fire.length(), .fade = fire.length()}},
        place);
}

void show_once(World& world, const Clip& clip, Vec3 at, float half_width) {
    world.scene.add(Sprite{clip, Play::once}, world.aglow(layer_at(world, at), at, half_width, 2 * half_width));
    light_up(world, clip, at, half_width);
}

void leave_mark(World& world, const Clip& clip, Vec3 at, const DecalStyle& style) {
    // On a deck, a mark has to sort over the deck and under those who stand on it.
    Placement place = world.in_sight(at.z > 0 ? world.layers.field : world.layers.marks, at, 16);
    place.needs = Sight::remembered;
    world.scene.add(Decal{clip, style}, place);
}

/// One on the ground stays for good. One on a deck must sort, so it fades.
void leave_crater(World& world, Vec3 at, float scale) {
    const Look look{.scale = {scale, scale}, .filter = Filter::linear};
    if (at.z > 0) {
        leave_mark(world, world.art.scorch, at, {.look = look, .lifetime = 12s});
    } else {
        add_scar(world.scene, world.craters, world.art.scorch, at, look, white.faded(0.7F));
    }
}

void emit(World& world, const EmitterStyle& style, Vec3 at) {
    Placement place = world.in_sight(layer_at(world, at), at);
    place.glows = style.blend == Blend::additive;
    place.pickable = false;
    world.scene.add(Emitter{style, world.random.bits()}, place);
}

void throw_sparks(World& world, Vec3 at, std::uint32_t count) {
    emit(world,
         {.clip = world.art.spark,
          .burst = count,
          .life = {0.35F, 0.8F},
          .speed = {20, 70},
          .climb = {50, 110},
          .acceleration = {0, 0, -240},
          .end_scale = 0.6F,
          .blend = Blend::additive,
          .filter = Filter::linear},
         at + chest);
}

void smoulder(World& world, Vec3 at) {
    add_firelight(world, at, 50, 3s);
    emit(world,
         {.clip = world.art.puff,
          .rate = 5,
          .emits_for = 3s,
          .life = {1.2F, 1.8F},
          .radius = 4,
          .heading = {-70, -30},
          .speed = {4, 9},
          .climb = {16, 26},
          .start_color = Color::straight(70, 66, 64, 210),
          .start_scale = 0.4F,
          .end_scale = 1.2F,
          .filter = Filter::linear},
         at + chest);
}

void fire_beam(World& world, const Unit& unit, Vec3 muzzle, Handle<Unit> target, float width, Duration time) {
    const Layer layer = unit.body().flies ? world.layers.weather : world.layers.field;
    const Target from{unit.body().unit, muzzle_of(unit, muzzle)};
    for (const auto& [color, share] : {std::pair{world.armies[unit.side()].light, 1.F}, {white, 0.4F}}) {
        const BeamStyle style{world.art.beam, width * share, color, Blend::normal, time, time / 2};
        world.scene.add(Beam{from, {target, chest}, style},
                        {.layer = layer, .parent = world.group, .glows = true, .pickable = false});
    }
}

Script shell(Self self, World* world, Handle<Unit> target, std::size_t victims) {
    co_await fly_to(self, {target, chest}, {.speed = 190, .arc = 34});
    hurt_all(*world, victims, self.position(), 22, 10);
    self.scene().set_layer(self, layer_at(*world, self.position()));
    light_up(*world, world->art.burst, self.position(), 7);
    co_await play(self, world->art.burst);
}

void fire_shell(World& world, const Unit& walker, float sideways, Handle<Unit> target) {
    const Vec3 muzzle = walker.body().at + muzzle_of(walker, {9.6F, sideways, 21});
    if (!world.scene.alive(target)) return;
    show_once(world, world.art.flash, muzzle, 4);
    world.scene.spawn(Sprite{world.art.shell}, world.aglow(world.layers.field, muzzle, 6, 6), shell, &world, target,
                      1 - walker.side());
}

void fire_missile(World& world, const Unit& tank, Handle<Unit> target) {
    const Vec3 muzzle = tank.body().at + muzzle_of(tank, {17, 0, 12});
    const auto land = [&world](Self self, TaskId hit) {
        show_once(world, world.art.burst, self.position(), 10);
        throw_sparks(world, self.position() - chest, 4);
        hurt(world, hit, 36);
    };
    show_once(world, world.art.flash, muzzle, 4);
    const TaskId missile = world.scene.add(Projectile{Sprite{world.art.missile, {.filter = Filter::linear}},
                                                      {target, chest},
                                                      {.speed = 260, .arc = 5, .rotates = true},
                                                      land},
                                           world.aglow(world.layers.field, muzzle));
    const EmitterStyle smoke{.clip = world.art.puff,
                             .rate = 30,
                             .life = {0.3F, 0.45F},
                             .climb = {4, 10},
                             .start_color = white.faded(0.5F),
                             .start_scale = 0.15F,
                             .end_scale = 0.45F,
                             .filter = Filter::linear};
    world.scene.add(Trail{smoke, world.random.bits()}, {.layer = world.layers.field,
                                                        .parent = world.group,
                                                        .follow = missile,
                                                        .needs = Sight::visible,
                                                        .pickable = false});
}

void strike(World& world, Vec3 under_cloud, std::size_t victims) {
    const Vec2 way = Angle::degrees(world.random.between(0, 360)).direction();
    Vec3 at = under_cloud + raised(way * world.random.between(15, 60));
    if (world.terrain.node_at(at) == no_node) at = under_cloud;
    world.scene.add(Lightning{world.art, under_cloud + Vec3{0, 0, 70}, world.random.bits()},
                    world.aglow(world.layers.weather, at));
    leave_crater(world, at, 0.8F);
    hurt_all(world, victims, at, 30, 30);
}

Script storm(Self self, World* world, std::size_t victims) {
    co_await wait(self, 350ms);
    for (int bolt = 0; bolt < 7; ++bolt) {
        strike(*world, self.position(), victims);
        co_await wait(self, 150ms);
    }
    co_await until_clip_ends(self);
}

Script carrier_attack(Self self, World& world, const Unit& carrier, Handle<Unit> target) {
    const Body aimed_at = world.scene.get(target)->body();
    if (!aimed_at.flies && world.random.below(3) == 0) {
        world.scene.spawn(Sprite{world.art.storm, Play::hold}, world.in_sight(world.layers.weather, aimed_at.at), storm,
                          &world, 1 - carrier.side());
        co_await wait(self, 1500ms);
        co_return;
    }
    fire_beam(world, carrier, {16, 0, -6}, target, 7, 700ms);
    co_await wait(self, 400ms);
    throw_sparks(world, aimed_at.at, 8);
    hurt(world, target, 110);
}

Script crash(Self self, World* world) {
    const Vec3 from = self.position();
    const Vec2 site = on_ground(from) + self.scene().sprite(self)->look().heading.direction() * 50;
    const Vec3 to = raised(site, world->terrain.top_at(site));
    self.scene().every(self, 200ms, [world](Self hulk) { show_once(*world, world->art.blast, hulk.position(), 14); });
    const auto fall = [&](float share) {
        Look look = self.scene().sprite(self)->look();
        look.altitude = (from.z - to.z) * (1 - share);
        look.filter = Filter::linear;
        look.rotation = Angle::degrees(18 * share);
        self.scene().set_look(self, look);
        self.scene().move(self, mix(from, to, share));
    };
    co_await tween(self, 1300ms, Ease::in, fall);
    for (const Vec3 off : {Vec3{-22, 14}, Vec3{18, -20}, Vec3{14, 14}})
        show_once(*world, world->art.blast, to + off, 14);
    leave_crater(*world, to, 3);
    throw_sparks(*world, to, 40);
    smoulder(*world, to);
}

}  // namespace

Script attack(Self self, World& world, const Unit& unit, Handle<Unit> target) {
    switch (unit.kind()) {
        case Kind::trooper:
            fire_beam(world, unit, {8, 0, 11}, target, 3, 200ms);
            hurt(world, target, 5);
            break;
        case Kind::walker:
            world.scene.set_clip(self, world.art.walker_fire, Play::hold);
            co_await until_mark(self, "left");
            fire_shell(world, unit, -6.6F, target);
            co_await until_mark(self, "right");
            fire_shell(world, unit, 6.6F, target);
            co_await until_clip_ends(self);
            break;
        case Kind::tank: fire_missile(world, unit, target); break;
        case Kind::carrier: co_await carrier_attack(self, world, unit, target); break;
    }
}

void explode(World& world, const Unit& unit) {
    const Vec3 at = unit.body().at;
    if (unit.kind() == Kind::carrier) {
        world.scene.spawn(Sprite{unit.clip(), unit.look()}, world.in_sight(world.layers.weather, at), crash, &world);
    } else if (unit.kind() == Kind::trooper) {
        show_once(world, world.art.burst, at, 7);
        leave_crater(world, at, 0.6F);
    } else {
        show_once(world, world.art.blast, at, 14);
        throw_sparks(world, at, 14);
        smoulder(world, at);
        leave_crater(world, at, 1.5F);
    }
    if (unit.kind() == Kind::tank) {
        leave_mark(world, world.art.wreck, at, {.look = {.heading = unit.look().heading}, .lifetime = 12s});
    }
}

}  // namespace tierline::demo
