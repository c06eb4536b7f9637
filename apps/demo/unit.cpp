#include "demo/unit.hpp"

#include <tierline/lights.hpp>
#include <tierline/retouches.hpp>
#include <tierline/shapes.hpp>

#include "demo/signs.hpp"
#include "demo/weapons.hpp"

namespace tierline::demo {
namespace {

constexpr Color selection_color = Color::rgb(0xe6ffb4);
constexpr float flying_height = 96;
constexpr float turn_degrees_a_second = 280;
constexpr float hovering_distance = 50;
constexpr float elbow_room = 7;
constexpr float whole_field = 8192;
/// Units close in to this share of their range, firing as they come.
constexpr float closing_share = 0.62F;

const Clip& clip_of(const Art& art, Kind kind, bool moving) {
    switch (kind) {
        case Kind::trooper: return moving ? art.trooper_walk : art.trooper_idle;
        case Kind::walker: return moving ? art.walker_walk : art.walker_idle;
        case Kind::tank: return art.hull;
        case Kind::carrier: break;
    }
    return art.carrier;
}

/// A unit vector along `offset`, or zero if that is no longer than `enough`.
Vec2 approach(Vec3 offset, float enough) {
    const float distance = length(on_ground(offset));
    return distance > enough ? on_ground(offset) * (1 / distance) : Vec2{};
}

}  // namespace

const Traits& traits_of(Kind kind) {
    static constexpr std::array<Traits, 4> table{{
        {.health = 45, .speed = 40, .radius = 7, .height = 18, .range = 130, .reload = 500ms},
        {.health = 120, .speed = 36, .radius = 13, .height = 34, .range = 220, .reload = 1500ms},
        {.health = 160, .speed = 46, .radius = 17, .height = 16, .range = 180, .reload = 1500ms},
        {.health = 1400, .speed = 42, .radius = 56, .height = 16, .range = 130, .reload = 900ms},
    }};
    return table[static_cast<std::size_t>(kind)];
}

Unit& Unit::enlist(World& world, Kind kind, std::size_t side, Vec3 at, Angle heading) {
    Scene& scene = world.scene;
    const Traits& traits = traits_of(kind);
    const bool flies = kind == Kind::carrier;
    Look look{.team = world.armies[side].color, .heading = heading};
    if (flies) {
        at.z = look.altitude = flying_height;
        look.shadow_layer = world.layers.canopy;
    }
    const Layer layer = flies ? world.layers.air : world.layers.field;
    Placement place = world.in_sight(layer, at, traits.radius * 0.8F, traits.height);
    place.cover = CoverRole::shows_through;
    place.age = from_seconds(world.random.between(0, 1));
    const Handle<Unit> handle = scene.emplace<Unit>(place, world, kind, side, look);

    Unit& unit = *scene.get(handle);
    unit.body_ = {handle, at, traits.radius, flies};
    unit.ticks_ = world.random.below(2);
    if (kind == Kind::tank) unit.turret_ = scene.add(Sprite{world.art.turret, look}, {.parent = handle, .sub = 1});
    if (kind == Kind::tank) {
        scene.add(Light{{.color = Color::rgb(0x8c8264), .radius = 110, .cone = Angle::degrees(60)}},
                  {.parent = handle});
    } else if (flies) {
        scene.add(Light{{.color = world.armies[side].light.faded(0.7F), .radius = 90}}, {.parent = handle});
    }
    scene.run(handle, [&unit](Self self) { return all(self, unit.watch(self), unit.fight(self)); });
    return unit;
}

Unit::Unit(World& world, Kind kind, std::size_t side, const Look& look)
    : Sprite(clip_of(world.art, kind, false), look),
      world_(world),
      kind_(kind),
      side_(side),
      health_(traits_of(kind).health),
      aim_(look.heading) {}

Script Unit::watch(Self self) {
    for (;;) {
        // Uneven waits keep an army from thinking, and firing, all at once.
        co_await wait(self, from_seconds(world_.random.between(0.2F, 0.6F)));
        choose_target();
    }
}

Script Unit::fight(Self self) {
    const Traits& traits = traits_of(kind_);
    for (;;) {
        co_await wait(self, from_seconds(world_.random.between(0.1F, 0.5F)));
        const Unit* target = self.scene().get(target_);
        if (target == nullptr || length(on_ground(target->body_.at - body_.at)) > traits.range) continue;
        attacking_ = true;
        co_await attack(self, world_, *this, target_);
        attacking_ = false;
        co_await wait(self, traits.reload);
    }
}

void Unit::choose_target() {
    const float range = traits_of(kind_).range;
    const float reach = body_.flies ? whole_field : range;
    const Unit* kept = world_.scene.get(target_);
    const bool keeps = kept != nullptr && length(on_ground(kept->body_.at - body_.at)) < range;
    if (keeps && body_.flies) return;
    float best = HUGE_VALF;
    engaged_ = false;
    if (!keeps) target_ = {};
    world_.armies[1 - side_].crowd.for_each_near(on_ground(body_.at), reach, [&](const Body& enemy) {
        const Vec3 off = enemy.at - body_.at;
        // Height counts extra, so that those on a bridge, under it and over it mostly fight among themselves.
        const float climb = body_.flies ? 0 : 1.6F * off.z;
        const float squared = off.x * off.x + off.y * off.y + climb * climb;
        if (squared > reach * reach + climb * climb) return;
        engaged_ = engaged_ || squared < range * range * closing_share * closing_share;
        if (keeps || squared > best) return;
        // Chance spreads their fire along the front.
        const float score = squared * world_.random.between(1, 4);
        if (score > best) return;
        best = score;
        target_ = enemy.unit;
    });
}

void Unit::update(Self self, Duration dt) {
    const float seconds = to_seconds(dt);
    const Unit* target = self.scene().get(target_);
    const Vec2 way = attacking_ && kind_ == Kind::walker ? Vec2{} : course(target);
    const bool moving = way != Vec2{};

    // Looking around is most of a tick's work, so units take turns at it.
    if (++ticks_ % 2 == 0) velocity_ = velocity_in_crowd(way);
    const Vec2 step = velocity_ * seconds;
    if (step != Vec2{}) {
        body_.at = body_.flies ? body_.at + raised(step) : world_.terrain.walk(body_.at, step);
        self.scene().move(self, body_.at);
    }

    const Angle turn = Angle::degrees(turn_degrees_a_second * seconds / (body_.flies ? 5.F : 1.F));
    const Angle ahead = moving ? Angle::of(way) : look().heading;
    aim_ = aim_.towards(target != nullptr ? Angle::of(on_ground(target->body_.at - body_.at)) : ahead, turn);
    const bool faces_ahead = kind_ == Kind::tank || (moving && under_orders());
    self.scene().set_heading(self, look().heading.towards(faces_ahead ? ahead : aim_, turn));
    self.scene().set_heading(turret_, aim_);
    pose(moving);
}

/// The way that it wants to go: a unit vector, or zero.
Vec2 Unit::course(const Unit* target) {
    if (body_.flies && under_orders()) return approach(order_->goal - body_.at, near_enough_);
    if (body_.flies) return target != nullptr ? approach(target->body_.at - body_.at, hovering_distance) : Vec2{};
    if (engaged_ && !under_orders()) return {};

    const Node node = world_.terrain.node_at(body_.at);
    if (order_ && order_->flow.distance(node) > near_enough_) return order_->flow.direction(node);
    if (under_orders()) return {};
    order_.reset();
    return world_.armies[1 - side_].trail.direction(node);
}

/// How fast it can go along `way`, with its neighbours pushing it and standing in front.
Vec2 Unit::velocity_in_crowd(Vec2 way) const {
    Vec2 push;
    float jam = 0;
    const float reach = body_.radius + traits_of(body_.flies ? Kind::carrier : Kind::tank).radius + elbow_room;
    for (const Army& army : world_.armies) {
        army.crowd.for_each_near(on_ground(body_.at), reach, [&](const Body& other) {
            const Vec3 off = body_.at - other.at;
            const float room = body_.radius + other.radius + elbow_room;
            const float squared = off.x * off.x + off.y * off.y;
            if (squared >= room * room || squared == 0 || std::abs(off.z) > 24) return;
            // The smaller gives way the more.
            const Vec2 shove = on_ground(off) * ((1 / std::sqrt(squared) - 1 / room) * 4 * other.radius / room);
            push = push + shove;
            jam += std::max(-shove.x * way.x - shove.y * way.y, 0.F);
        });
    }
    // Those who stand are harder to push, or the rear would shove the front into the enemy.
    const float push_speed = (way == Vec2{} ? 14.F : 40.F) / std::max(length(push), 1.F);
    return way * (traits_of(kind_).speed / (1 + jam * jam)) + push * push_speed;
}

void Unit::pose(bool moving) {
    // Each keeps the phase that it was given, so that they do not march in step.
    if (!attacking_ || kind_ != Kind::walker)
        world_.scene.switch_clip(body_.unit, clip_of(world_.art, kind_, moving), ClipPhase::same);
}

void Unit::hurt(float damage) {
    Scene& scene = world_.scene;
    health_ -= damage;
    if (health_ <= 0) {
        scene.end(body_.unit);
        return;
    }
    const Traits& traits = traits_of(kind_);
    // The harder the hit, the brighter.
    scene.add(Flash{{.color = white.faded(std::min(3 * damage / traits.health, 0.8F))}}, {.parent = body_.unit});
    scene.end(health_bar_);
    health_bar_ = scene.add(HealthBar{health_ / traits.health, std::min(traits.radius * 1.6F, 44.F), world_.density},
                            {.layer = body_.flies ? world_.layers.signs : world_.layers.canopy,
                             .at = {0, 0, traits.height + 10},
                             .parent = body_.unit,
                             .glows = true,
                             .takes_tint = false,
                             .zooms = false,
                             .pickable = false});
}

void Unit::obey(std::shared_ptr<const Order> order, float near_enough) {
    order_ = std::move(order);
    near_enough_ = near_enough;
}

void Unit::select(bool shows_range) {
    Scene& scene = world_.scene;
    outline_ =
        scene.add(Outline{{.color = selection_color, .width = world_.density}}, {.parent = body_.unit, .glows = true});
    if (!shows_range) return;
    const ShapeStyle dashed{.color = selection_color.faded(0.7F),
                            .width = 1.5F * world_.density,
                            .width_in_pixels = true,
                            .dash = 9,
                            .gap = 6};
    range_ring_ = scene.add(
        Ring{traits_of(kind_).range, {.shape = dashed}},
        {.layer = world_.layers.signs, .at = {0, 0, -look().altitude}, .parent = body_.unit, .pickable = false});
}

void Unit::deselect() {
    world_.scene.end(outline_);
    world_.scene.end(range_ring_);
}

void Unit::on_retire(Scene& /*scene*/, const Scene::Retirement& why) const {
    if (why.reason == Reason::ended) explode(world_, *this);
}

}  // namespace tierline::demo
