#pragma once

#include <cstdint>
#include <memory>

#include "demo/world.hpp"

namespace tierline::demo {

enum class Kind : std::uint8_t { trooper, walker, tank, carrier };

struct Traits {
    float health;
    float speed;
    float radius, height;
    float range;
    Duration reload;
};

[[nodiscard]] const Traits& traits_of(Kind kind);

/// A place to go to, shared by all who were sent there.
struct Order {
    Vec3 goal{};
    Flow flow;

    /// The player's: units stop for nothing on the way, and stay there. Otherwise they go on to hunt.
    bool strict = false;
};

/// A sprite that marches, fights and dies.
class Unit : public Sprite {
public:
    /// Adds a unit on the ground at `at`, or in the air over it.
    static Unit& enlist(World& world, Kind kind, std::size_t side, Vec3 at, Angle heading);
    Unit(World& world, Kind kind, std::size_t side, const Look& look);

    void update(Self self, Duration dt);
    void on_retire(Scene& scene, const Scene::Retirement& why) const;

    /// Ends the unit if that is the last of its health.
    void hurt(float damage);
    /// It has arrived once it is within `near_enough` of the goal.
    void obey(std::shared_ptr<const Order> order, float near_enough);
    void select(bool shows_range);
    void deselect();

    [[nodiscard]] bool selected() const { return world_.scene.alive(outline_); }
    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] std::size_t side() const { return side_; }
    [[nodiscard]] float health() const { return health_; }
    [[nodiscard]] const Body& body() const { return body_; }
    /// Where its gun points.
    [[nodiscard]] Angle aim() const { return aim_; }

private:
    Script watch(Self self);
    Script fight(Self self);
    void choose_target();
    [[nodiscard]] bool under_orders() const { return order_ && order_->strict; }
    [[nodiscard]] Vec2 course(const Unit* target);
    [[nodiscard]] Vec2 velocity_in_crowd(Vec2 way) const;
    void pose(bool moving);

    World& world_;
    Kind kind_;
    std::size_t side_;
    Body body_;
    float health_;
    Angle aim_;
    Vec2 velocity_;
    std::uint32_t ticks_ = 0;
    bool engaged_ = false;  ///< An enemy is near enough to stop for.
    bool attacking_ = false;
    Handle<Unit> target_;
    std::shared_ptr<const Order> order_;
    float near_enough_ = 0;
    TaskId turret_, health_bar_, outline_, range_ring_;
};

}  // namespace tierline::demo
