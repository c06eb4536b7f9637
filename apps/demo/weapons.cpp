#include "demo/weapons.hpp"

#include <tierline/actions.hpp>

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

/// For an effect. What happens at a carrier's height goes with the carriers, and a click goes through it.
Placement place_at(const World& world, Vec3 at) {
    const bool is_high = at.z > world.terrain.top_at(on_ground(at)) + 40;
    return {
        .layer = is_high ? world.layers.air : world.layers.field, .at = at, .parent = world.group, .pickable = false};
}

void show(World& world, const Effect& effect, Vec3 at) {
    world.scene.add(effect, place_at(world, at));
}

void show_following(World& world, const Effect& effect, TaskId task, Layer layer) {
    world.scene.add(effect, {.layer = layer, .parent = world.group, .follow = task, .pickable = false});
}

void fire_beam(World& world, const Effect& beam, const Unit& unit, Vec3 muzzle, Handle<Unit> target) {
    const Placement place{.layer = unit.body().flies ? world.layers.weather : world.layers.field,
                          .at = muzzle_of(unit, muzzle),
                          .parent = world.group,
                          .follow = unit.body().unit,
                          .tint = world.armies[unit.side()].light,
                          .pickable = false};
    world.scene.add(beam.with({.target = Target{target, chest}}), place);
}

/// Flashes a unit's gun, and returns the place for its shot.
Placement fire_from(World& world, const Unit& unit, Vec3 muzzle, float size) {
    Placement place = world.in_sight(world.layers.field, unit.body().at + muzzle_of(unit, muzzle), size, size);
    place.glows = true;
    place.pickable = false;
    show(world, world.art.muzzle, place.at);
    return place;
}

void fire_shell(World& world, const Unit& walker, float sideways, Handle<Unit> target) {
    if (!world.scene.alive(target)) return;
    const auto land = [&world, victims = 1 - walker.side()](Self self, TaskId /*target*/) {
        show(world, world.art.burst, self.position());
        hurt_all(world, victims, self.position(), 22, 10);
    };
    const Placement place = fire_from(world, walker, {9.6F, sideways, 21}, 6);
    world.scene.add(Projectile{Sprite{world.art.shell}, {target, chest}, {.speed = 190, .arc = 34}, land}, place);
}

void fire_missile(World& world, const Unit& tank, Handle<Unit> target) {
    const auto land = [&world](Self self, TaskId hit) {
        show(world, world.art.missile_hit, self.position());
        hurt(world, hit, 36);
    };
    const Sprite missile{world.art.missile, {.filter = Filter::linear}};
    const Placement place = fire_from(world, tank, {17, 0, 12}, 0);
    const TaskId shot =
        world.scene.add(Projectile{missile, {target, chest}, {.speed = 260, .arc = 5, .rotates = true}, land}, place);
    show_following(world, world.art.missile_smoke, shot, world.layers.field);
}

/// In step with the bolts of storm.effect.json.
Script storm_damage(Self self, World* world, std::size_t victims) {
    for (int bolt = 0; bolt < 7; ++bolt) {
        co_await wait(self, bolt == 0 ? 350ms : 150ms);
        hurt_all(*world, victims, self.position(), 60, 8);
    }
}

Script carrier_attack(Self self, World& world, const Unit& carrier, Handle<Unit> target) {
    const Body aimed_at = world.scene.get(target)->body();
    if (!aimed_at.flies && world.random.below(3) == 0) {
        const TaskId storm = world.scene.add(world.art.storm, place_at(world, aimed_at.at));
        world.scene.run(storm, storm_damage, &world, 1 - carrier.side());
        co_await wait(self, 1500ms);
        co_return;
    }
    fire_beam(world, world.art.lance, carrier, {16, 0, -6}, target);
    co_await wait(self, 400ms);
    hurt(world, target, 110);
}

Script crash(Self self, World* world) {
    const Vec3 from = self.position();
    const Vec2 site = on_ground(from) + self.scene().sprite(self)->look().heading.direction() * 50;
    const Vec3 to = raised(site, world->terrain.top_at(site));
    show_following(*world, world->art.falling, self, world->layers.air);
    const auto fall = [&](float fraction) {
        Look look = self.scene().sprite(self)->look();
        look.altitude = (from.z - to.z) * (1 - fraction);
        look.filter = Filter::linear;
        look.rotation = Angle::degrees(18 * fraction);
        self.scene().set_look(self, look);
        self.scene().move(self, mix(from, to, fraction));
    };
    co_await tween(self, 1300ms, Ease::in, fall);
    show(*world, world->art.crash, to);
}

}  // namespace

Script attack(Self self, World& world, const Unit& unit, Handle<Unit> target) {
    switch (unit.kind()) {
        case Kind::trooper:
            fire_beam(world, world.art.rifle, unit, {8, 0, 11}, target);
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
    } else {
        show(world, unit.kind() == Kind::trooper ? world.art.trooper_death : world.art.vehicle_death, at);
    }
    if (unit.kind() != Kind::tank) return;
    // On a deck, a wreck has to sort over the deck and under those who stand on it.
    Placement place = world.in_sight(at.z > 0 ? world.layers.field : world.layers.marks, at, 16);
    place.needs = Sight::remembered;
    world.scene.add(Decal{world.art.wreck, {.look = {.heading = unit.look().heading}, .lifetime = 12s}}, place);
}

}  // namespace tierline::demo
