#include "demo/battle.hpp"

#include <algorithm>
#include <cmath>

#include <tierline/actions.hpp>
#include <tierline/effects.hpp>

#include "backend.hpp"
#include "demo/lighting.hpp"

namespace tierline::demo {
namespace {

constexpr Color darkness = Color::rgb(0x101c18);
constexpr float sight_radius = 340;
/// More would be a tangle.
constexpr std::size_t most_range_rings = 2;

Map map_of(Assets& assets, const BattleOptions& options) {
    if (options.map.empty()) return app::value_of(load_map(assets, options.art + "/valley.tmx", {options.read_art}));
    return app::value_of(load_map(assets, options.map, options.map_options));
}

Fog make_fog(Assets& assets, Rect field) {
    // The margin keeps the trees on a map's edge out of the dark.
    constexpr float margin = 192;
    const Rect area{field.x - margin, field.y - margin, field.width + 2 * margin, field.height + 2 * margin};
    return app::value_of(Fog::make(assets, {area, 48, darkness, darkness.faded(0.42F)}));
}

Army make_army(const Terrain& terrain, Color color, Color light) {
    return {color, light, {}, Crowd{terrain.area()}, Flow{terrain, no_node}};
}

}  // namespace

Battle::Battle(const BattleOptions& options)
    : art_(assets_, options.art, options.read_art),
      map_(map_of(assets_, options)),
      survey_(map_),
      terrain_(survey_, map_.projection.is_isometric()),
      front_(survey_, terrain_, map_.projection),
      fog_(make_fog(assets_, terrain_.area())),
      scene_(assets_, map_.projection),
      world_{scene_,
             art_,
             terrain_,
             Layers{scene_},
             scene_.add(Group{}),
             Random{options.seed},
             {make_army(terrain_, Color::rgb(0x2673ff), Color::rgb(0x5ac8ff)),
              make_army(terrain_, Color::rgb(0xff471a), Color::rgb(0xff7846))}} {
    const Layers& layers = world_.layers;
    const PlacedMap placed =
        app::value_of(add_map(scene_, map_, {layers.ground, layers.field, layers.canopy, {}, world_.group, false}));
    scene_.set_cover(placed.group, CoverRole::hides);
    add_lamps(world_, map_, placed);
    for (std::size_t layer = 0; layer < map_.layers.size() && options.map.empty(); ++layer) {
        if (map_.layers[layer].name == "ripples") ripples_ = placed.layers[layer].tiles;
    }
    world_.craters = scene_.add(ScarLayer{}, {.layer = layers.marks, .parent = world_.group});
    const std::size_t units = options.units.value_or(units_to_fit(terrain_));
    deploy(world_, front_, west, units - units / 2);
    deploy(world_, front_, east, units / 2);

    // The player knows the land from home to the front.
    fog_.reveal(terrain_.centre(front_.homes[west]), 1100);
    for (const Node post : front_.posts) fog_.reveal(terrain_.centre(post), 950);
    muster();
    track();
    scout();
    scene_.every(world_.group, 600ms, [this] { track(); });
    scene_.every(world_.group, 120ms, [this] { scout(); });
}

void Battle::tick() {
    scene_.update(tick_time);
    muster();
}

/// Strikes off the dead, and notes where the living stand.
void Battle::muster() {
    for (Army& army : world_.armies) {
        std::erase_if(army.bodies, [&](const Body& body) { return !scene_.alive(body.unit); });
        for (Body& body : army.bodies) body = scene_.get(body.unit)->body();
        army.crowd.assign(army.bodies);
    }
    std::erase_if(selected_, [&](Handle<Unit> unit) { return !scene_.alive(unit); });
}

void Battle::track() {
    for (Army& army : world_.armies) {
        std::vector<Node> nodes;
        nodes.reserve(army.bodies.size());
        for (const Body& body : army.bodies) nodes.push_back(terrain_.node_at(body.at));
        army.trail = Flow{terrain_, nodes};
    }
}

void Battle::scout() {
    fog_.dim();
    for (const Body& body : world_.armies[west].bodies) fog_.reveal(body.at, sight_radius);
    if (over()) fog_.reveal(raised(middle_of(terrain_.area())), terrain_.area().width + terrain_.area().height);
}

View Battle::view(Size size) const {
    Vec3 sum;
    for (const Node post : front_.posts) sum = sum + terrain_.centre(post);
    const Projected centre = scene_.projection().project(sum * (1 / static_cast<float>(front_.posts.size())));
    View view{.viewport = {0, 0, size.width, size.height},
              .centre = {std::round(centre.x), std::round(centre.y)},
              .fog = &fog_,
              .fog_over = world_.layers.chart,
              .light_over = world_.layers.air};
    view.layers.set(world_.layers.chart, false);
    view.layers.set(world_.layers.heat, false);
    return view;
}

Vec3 Battle::ground_at(Projected point) const {
    for (int z = 256; z > 0; --z) {
        const Vec3 on_ray = scene_.projection().unproject(point, static_cast<float>(z));
        const float over_deck = on_ray.z - terrain_.top_at(on_ground(on_ray));
        if (over_deck <= 0 && over_deck > -4) return on_ray;
    }
    return scene_.projection().unproject(point);
}

Handle<Unit> Battle::own_unit(TaskId task) const {
    // A turret stands for its unit.
    const Handle<Unit> unit = scene_.as<Unit>(scene_.as<Unit>(task) ? task : scene_.parent(task));
    return unit && scene_.get(unit)->side() == west ? unit : Handle<Unit>{};
}

void Battle::select(std::span<const TaskId> tasks) {
    for (const Handle<Unit> unit : selected_) scene_.get(unit)->deselect();
    selected_.clear();
    for (const TaskId task : tasks) {
        const Handle<Unit> unit = own_unit(task);
        if (!unit || scene_.get(unit)->selected()) continue;
        scene_.get(unit)->select(selected_.size() < most_range_rings);
        selected_.push_back(unit);
    }
}

void Battle::send(Vec3 goal) {
    if (selected_.empty()) return;
    const Node node = terrain_.nearest(goal);
    const Vec3 at = terrain_.centre(node);
    const auto order = std::make_shared<const Order>(Order{at, {terrain_, node}, true});
    // The nearest go all the way, and the rest stop around them.
    std::ranges::stable_sort(selected_, {},
                             [&](Handle<Unit> unit) { return length(scene_.get(unit)->body().at - at); });
    float ahead = 0;
    for (const Handle<Unit> unit : selected_) scene_.get(unit)->obey(order, 8 + 16 * std::sqrt(ahead++));

    // Outside the battle's group, so that it answers the player during a pause too.
    const Placement place{.layer = world_.layers.signs, .at = at};
    const auto fade = [](Self self) { return tint_to(self, {}, 900ms, Ease::in); };
    const TaskId mark = scene_.spawn(Sprite{art_.ring}, place, fade);
    scene_.add(Label{art_.font, "Move", {.shadow = black}}, {.at = {0, 0, 8}, .parent = mark});
}

Color Battle::background() const {
    return map_.background.a == 255 ? map_.background : darkness;
}

}  // namespace tierline::demo
