#include "demo/deployment.hpp"

#include <algorithm>

#include "demo/unit.hpp"

namespace tierline::demo {
namespace {

constexpr float no_mans_land = 70;
constexpr float post_radius = 110;
constexpr std::size_t nodes_a_unit = 5;
/// On less land than this, a carrier would hide the battle.
constexpr std::size_t least_nodes_for_carriers = 1500;

Kind kind_of(std::size_t number) {
    using enum Kind;
    constexpr std::array mixture{walker,  tank, trooper, trooper, trooper, walker,
                                 trooper, tank, trooper, trooper, trooper};
    // A great army has fewer carriers for its size, or they would hide it.
    return number % (number < 250 ? 85 : 341) == 1 ? carrier : mixture[number % mixture.size()];
}

/// Carriers lead, and every third unit is a reserve that comes from further back.
std::size_t room_for(std::size_t number, std::size_t vanguard_room) {
    if (kind_of(number) == Kind::carrier) return vanguard_room / 2;
    return number % 3 == 0 ? 4 * vanguard_room : vanguard_room;
}

/// The places on one side of a post, those first that are near it and near the way from home.
std::vector<Node> approaches(const Terrain& terrain, const Flow& from_home, Node post, const Flow& to_post) {
    const float march = from_home.distance(post);
    std::vector<Node> nodes;
    std::ranges::copy_if(terrain.nodes(), std::back_inserter(nodes), [&](Node node) {
        return from_home.distance(node) <= march - std::min(no_mans_land, march / 2);
    });
    std::ranges::stable_sort(nodes, {},
                             [&](Node node) { return to_post.distance(node) + 0.5F * from_home.distance(node); });
    return nodes;
}

}  // namespace

Front::Front(const Survey& survey, const Terrain& terrain, Projection projection) {
    const auto on_screen = [&](Node node) { return projection.project(terrain.centre(node)); };
    const auto [top, bottom] = std::ranges::minmax(terrain.nodes(), {}, [&](Node node) { return on_screen(node).y; });
    const auto [left, right] = std::ranges::minmax(terrain.nodes(), {}, [&](Node node) { return on_screen(node).x; });
    const Projected low{on_screen(left).x, on_screen(top).y};
    const Projected high{on_screen(right).x, on_screen(bottom).y};
    const auto spot = [&](float across, float down) {
        return projection.unproject({mix(low.x, high.x, across), mix(low.y, high.y, down)});
    };

    homes = {terrain.nearest(survey.homes[west].value_or(spot(0, 0.5F))),
             terrain.nearest(survey.homes[east].value_or(spot(1, 0.5F)))};
    const std::vector chosen{spot(0.5F, 0.5F), spot(0.5F, 0.35F), spot(0.5F, 0.65F)};
    for (const Vec3 post : survey.posts.empty() ? chosen : survey.posts) posts.push_back(terrain.nearest(post));
}

std::size_t units_to_fit(const Terrain& terrain) {
    return std::clamp<std::size_t>(terrain.nodes().size() / 24 * 2, 12, 500);
}

void deploy(World& world, const Front& front, std::size_t side, std::size_t units) {
    const Terrain& terrain = world.terrain;
    const Flow from_home{terrain, front.homes[side]};
    for (std::size_t lane = 0; lane < front.posts.size(); ++lane) {
        const Node post = front.posts[lane];
        const auto order = std::make_shared<const Order>(Order{terrain.centre(post), {terrain, post}});
        const std::vector<Node> nodes = approaches(terrain, from_home, post, order->flow);
        const std::size_t vanguard_room = (units / front.posts.size() + 1) * nodes_a_unit;
        for (std::size_t number = lane; number < units; number += front.posts.size()) {
            const std::size_t room = std::min(nodes.size(), room_for(number, vanguard_room));
            const Vec3 centre = terrain.centre(nodes[world.random.below(static_cast<std::uint32_t>(room))]);
            const Vec3 at = terrain.walk(centre, {world.random.between(-7, 7), world.random.between(-7, 7)});
            const bool cramped = kind_of(number) == Kind::carrier && terrain.nodes().size() < least_nodes_for_carriers;
            Unit& unit = Unit::enlist(world, cramped ? Kind::tank : kind_of(number), side, at,
                                      Angle::of(on_ground(order->goal - at)));
            unit.obey(order, post_radius);
            world.armies[side].bodies.push_back(unit.body());
        }
    }
}

}  // namespace tierline::demo
