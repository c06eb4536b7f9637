#include "demo/unit.hpp"

#include "demo/signs.hpp"
#include "demo/weapons.hpp"

namespace tierline::demo {
namespace {

constexpr float flying_height = 96;
constexpr float turn_degrees_a_second = 280;
constexpr float jostle_speed = 60;
constexpr float whole_field = 8192;
/// Units close in to this share of their range, firing as they come.
constexpr float closing_share = 0.6F;

const Clip& clip_of(const Art& art, Kind kind, bool moving) {
    switch (kind) {
        case Kind::trooper: return moving ? art.trooper_walk : art.trooper_idle;
        case Kind::walker: return moving ? art.walker_walk : art.walker_idle;
        case Kind::tank: return art.hull;
        case Kind::carrier: break;
    }
    return art.carrier;
}

/// A unit vector along `offset`, or zero if that is no longer than `near`.
Vec2 approach(Vec3 offset, float near) {
    const float distance = length(flat(offset));
    return distance > near ? flat(offset) * (1 / distance) : Vec2{};
}

}  // namespace

const Traits& traits_of(Kind kind) {
    static constexpr std::array<Traits, 4> table{{
        {.health = 60, .speed = 40, .radius = 7, .height = 18, .range = 100, .reload = 900ms},
        {.health = 190, .speed = 36, .radius = 13, .height = 34, .range = 160, .reload = 2200ms},
        {.health = 260, .speed = 46, .radius = 17, .height = 16, .range = 135, .reload = 2000ms},
        {.health = 1500, .speed = 42, .radius = 56, .height = 16, .range = 130, .reload = 900ms},
    }};
    return table[static_cast<std::size_t>(kind)];
}

Handle<Unit> Unit::enlist(World& world, Kind kind, std::size_t side, Vec3 at, std::shared_ptr<const Order> order) {
    Scene& scene = world.scene;
    const Traits& traits = traits_of(kind);
    const bool flies = kind == Kind::carrier;
    Look look{.team = world.armies[side].color, .heading = Angle::of(flat(order->goal - at))};
    if (flies) {
        at.z = look.altitude = flying_height;
        look.shadow_layer = world.layers.canopy;
    }
    const Layer layer = flies ? world.layers.air : world.layers.field;
    const Handle<Unit> handle =
        scene.emplace<Unit>(world.in_sight(layer, at, traits.radius * 0.8F, traits.height), world, kind, side, look);

    Unit& unit = *scene.get(handle);
    unit.body_ = {handle, at, traits.radius, flies};
    unit.order_ = std::move(order);
    if (kind == Kind::tank) unit.turret_ = scene.add(Sprite{world.art.turret, look}, {.parent = handle, .sub = 1});
    scene.run(handle, [&unit](Self self) { return unit.fight(self); });
    return handle;
}

Unit::Unit(World& world, Kind kind, std::size_t side, const Look& look)
    : Sprite(clip_of(world.art, kind, false), look),
      world_(world),
      kind_(kind),
      side_(side),
      health_(traits_of(kind).health),
      aim_(look.heading) {}

Script Unit::fight(Self self) {
    const Traits& traits = traits_of(kind_);
    for (;;) {
        // Uneven waits keep an army from thinking, and firing, all at once.
        co_await wait(self, from_seconds(world_.random.between(0.1F, 0.7F)));
        const Unit* target = nearest_enemy(body_.flies ? whole_field : traits.range);
        target_ = target != nullptr ? target->body_.unit : Handle<Unit>{};
        if (target == nullptr || length(flat(target->body_.at - body_.at)) > traits.range) continue;
        co_await wait(self, 250ms);  // To turn to it.
        attacking_ = true;
        co_await attack(self, world_, *this, target_);
        attacking_ = false;
        co_await wait(self, traits.reload);
    }
}

const Unit* Unit::nearest_enemy(float reach) const {
    const Unit* nearest = nullptr;
    float least = reach * reach;
    world_.armies[1 - side_].crowd.near(flat(body_.at), reach, [&](const Body& enemy) {
        if (enemy.flies && kind_ == Kind::tank) return;
        const Vec3 off = enemy.at - body_.at;
        // Height counts threefold on the ground, so that those on a bridge and those under it fight apart.
        const float climb = body_.flies || enemy.flies ? 0 : 3 * off.z;
        const float squared = off.x * off.x + off.y * off.y + climb * climb;
        const Unit* unit = squared < least ? world_.scene.get(enemy.unit) : nullptr;
        if (unit == nullptr) return;
        nearest = unit;
        least = squared;
    });
    return nearest;
}

void Unit::update(Self self, Duration dt) {
    const float seconds = to_seconds(dt);
    const Unit* target = self.scene().get(target_);
    const Vec2 way = attacking_ && kind_ == Kind::walker ? Vec2{} : course(target);
    const bool moving = way != Vec2{};

    const Vec2 step = (way * traits_of(kind_).speed + jostling() * jostle_speed) * seconds;
    if (step != Vec2{}) {
        body_.at = body_.flies ? body_.at + raised(step) : world_.terrain.walk(body_.at, step);
        self.scene().move(self, body_.at);
    }

    const Angle turn = Angle::degrees(turn_degrees_a_second * seconds / (body_.flies ? 5.F : 1.F));
    const Angle ahead = moving ? Angle::of(way) : look().heading;
    aim_ = aim_.towards(target != nullptr ? Angle::of(flat(target->body_.at - body_.at)) : ahead, turn);
    const bool faces_its_aim = kind_ != Kind::tank && (!moving || (target != nullptr && !(order_ && order_->strict)));
    self.scene().set_heading(self, look().heading.towards(faces_its_aim ? aim_ : ahead, turn));
    self.scene().set_heading(turret_, aim_);
    pose(moving);
}

/// The way that it wants to go: a unit vector, or zero.
Vec2 Unit::course(const Unit* target) {
    const float stand_off = body_.flies ? 30 : traits_of(kind_).range * closing_share;
    const Vec2 to_target = target != nullptr ? approach(target->body_.at - body_.at, stand_off) : Vec2{};
    const bool strict = order_ && order_->strict;
    if (body_.flies) return strict ? approach(order_->goal - body_.at, order_->radius) : to_target;
    if (target != nullptr && !target->body_.flies && to_target == Vec2{} && !strict) return {};

    const Node node = world_.terrain.node_at(body_.at);
    if (order_ && order_->flow.distance(node) > order_->radius) return order_->flow.direction(node);
    if (strict) return {};
    order_.reset();
    return world_.armies[1 - side_].trail.direction(node);
}

/// How the neighbours push it: a vector no longer than 1.
Vec2 Unit::jostling() const {
    Vec2 push;
    const float reach = body_.radius + traits_of(body_.flies ? Kind::carrier : Kind::tank).radius;
    for (const Army& army : world_.armies) {
        army.crowd.near(flat(body_.at), reach, [&](const Body& other) {
            const Vec3 off = body_.at - other.at;
            const float room = body_.radius + other.radius;
            const float squared = off.x * off.x + off.y * off.y;
            if (squared >= room * room || squared == 0 || std::abs(off.z) > 24) return;
            // The smaller gives way the more.
            push = push + flat(off) * ((1 / std::sqrt(squared) - 1 / room) * 6 * other.radius / room);
        });
    }
    return push * (1 / std::max(length(push), 1.F));
}

void Unit::pose(bool moving) {
    const Clip& wanted = clip_of(world_.art, kind_, moving);
    if (wanted == clip() || (attacking_ && kind_ == Kind::walker)) return;
    world_.scene.set_clip(body_.unit, wanted);
    // So that they do not march in step.
    world_.scene.seek(body_.unit, from_seconds(world_.random.between(0, 1)));
}

void Unit::hurt(float damage) {
    Scene& scene = world_.scene;
    health_ -= damage;
    if (health_ <= 0) {
        scene.end(body_.unit);
        return;
    }
    const Traits& traits = traits_of(kind_);
    scene.end(health_bar_);
    health_bar_ = scene.add(HealthBar{health_ / traits.health, std::min(traits.radius * 1.6F, 44.F)},
                            {.layer = world_.layers.signs, .at = {0, 0, traits.height + 10}, .parent = body_.unit});
}

void Unit::set_selected(bool selected) {
    world_.scene.end(ring_);
    if (!selected) return;
    ring_ = world_.scene.add(SelectionRing{world_.art.ring, body_.radius + 2}, {.parent = body_.unit, .sub = -1});
}

void Unit::on_retire(Scene& /*scene*/, const Scene::Retirement& why) const {
    if (why.reason == Reason::ended) explode(world_, *this);
}

}  // namespace tierline::demo
