#pragma once

// What the game looks like: its pictures, its layers and its scenery. All scenes share one `Art`.

#include <map>
#include <string>
#include <utility>

#include <tierline/formats/font_file.hpp>
#include <tierline/formats/image_file.hpp>
#include <tierline/formats/sheet.hpp>

#include "land.hpp"
#include "rules.hpp"

namespace skirmish {

inline constexpr Duration tick_time{1'000'000'000 / ticks_a_second};
inline constexpr Layer ground_layer{1}, field_layer{2}, air_layer{3}, signs_layer{4};
inline constexpr int fog_cell = 20, fog_cells = map_paces / fog_cell;

inline Color team_color(int player) {
    return Color::rgb(player == 0 ? 0x2673FF : 0xFF4820);
}

/// A health bar, once something is hurt.
struct Bar {
    int health = 1, most = 1;

    [[nodiscard]] static Rect bounds() { return {-12, -2, 24, 4}; }
    void draw(Canvas& canvas) const {
        if (health == most) return;
        const float share = static_cast<float>(health) / static_cast<float>(most);
        canvas.fill(bounds(), black);
        canvas.fill({-11, -1, 22 * share, 2}, mix(Color::rgb(0xFF3020), Color::rgb(0x60F060), share));
    }
};

struct Art {
    std::map<std::pair<Kind, int>, Clip> clips;  ///< By kind and owner.
    Clip walk, turret, scorch;
    EmitterStyle smoke;
    std::vector<Clip> trees;
    Font font;
    GroundHeights heights;
    Frame land;

    [[nodiscard]] const Clip& clip_of(const Thing& thing) const {
        return thing.kind == Kind::soldier && thing.moving ? walk : clips.at({thing.kind, thing.owner});
    }
};

/// The art is the game's own, so a fault in it is a bug, and `*` aborts with the message.
inline Art load_art(Assets& assets) {
    const auto sheet = [&](const std::string& name) { return *load_sheet(assets, ART "/" + name + ".json"); };
    const auto picture = [&](const std::string& name, Vec2 pivot) {
        Frame frame = Frame::whole(*assets.add_image(*load_bitmap(ART "/tiles/" + name + ".png")));
        frame.pivot = pivot;
        return Clip{frame};
    };
    const auto prop = [&](const std::string& name, Vec2 pivot, const std::string& shadow, Vec2 shadow_pivot) {
        return *picture("structures/" + name, pivot).with_shadow(picture("shadows/" + shadow, shadow_pivot));
    };
    const Sheet trooper = sheet("trooper");
    const Sheet tank = sheet("tank");
    const Sheet sparks = sheet("sparks");
    const std::map<Kind, Clip> shared{{Kind::soldier, *trooper.clip("idle")},
                                      {Kind::tank, *tank.clip("hull")},
                                      {Kind::transport, *sheet("carrier").clip("fly")},
                                      {Kind::bullet, *sparks.clip("spark")},
                                      {Kind::shell, *sparks.clip("shell")},
                                      {Kind::spark, *sheet("burst").clip("burst")},
                                      {Kind::blast, *sheet("blast").clip("blast")}};
    Art art;
    for (const int owner : {0, 1}) {
        for (const auto& [kind, clip] : shared) art.clips[{kind, owner}] = clip;
        const std::string side = owner == 0 ? "west_" : "east_";
        art.clips[{Kind::keep, owner}] = prop(side + "keep", {116, 115}, side + "keep", {124, 66});
        art.clips[{Kind::tower, owner}] = prop(side + "tower", {29, 79}, side + "tower", {36, 20});
        art.clips[{Kind::reactor, owner}] = prop(side + "reactor", {43, 60}, side + "reactor", {52, 30});
    }
    art.walk = *trooper.clip("walk");
    art.turret = *tank.clip("turret");
    art.scorch = *sparks.clip("scorch");
    art.smoke = {.clip = *sparks.clip("puff"),
                 .burst = 9,
                 .life = {1.2F, 2.2F},
                 .radius = 14,
                 .climb = {14, 34},
                 .start_color = Color::straight(60, 56, 52, 170),
                 .end_scale = 2.4F};
    art.trees = {prop("high_pine0", {24, 67}, "pine0", {32, 18}), prop("high_pine1", {25, 79}, "pine0", {32, 18}),
                 prop("high_maple0", {32, 61}, "pine0", {32, 18})};
    art.font = *load_grid_font(assets, ART "/font.png", {.frame_size = {10, 16}});
    art.heights = survey_hills();
    art.land = Frame::whole(*assets.add_image(paint_land(assets, art.heights)));
    return art;
}

/// Gives a new scene all that never changes.
inline void add_scenery(Scene& scene, const Art& art) {
    scene.add_layer("ground", Sort::by_creation);
    for (const char* name : {"field", "air", "signs"}) scene.add_layer(name, Sort::by_y);
    scene.set_heights(art.heights);
    const Vec2 middle = in_paces(spot(0, 0));
    scene.add(Sprite{art.land}, {.layer = ground_layer, .at = {middle.x, middle.y}, .pickable = false});
    Random random{7};
    const auto scatter = [&](int reach) { return static_cast<int>(random.below(201)) * reach / 100 - reach; };
    for (const Point wood : {Point{-730, -20}, Point{-300, -340}, Point{-400, 390}, Point{0, 330}, Point{-700, -350}}) {
        for (std::size_t count = 0; count < 22; ++count) {
            const Point at = spot(wood.x + scatter(90), wood.y + scatter(45), static_cast<int>(count % 2));
            scene.add(
                Sprite{art.trees[count % art.trees.size()], {.shadow_layer = ground_layer}},
                {.layer = field_layer, .at = ground_at(scene, at), .needs = Sight::remembered, .pickable = false});
        }
    }
}

inline Look look_of(const Thing& thing) {
    const bool flies = thing.kind == Kind::transport;
    return {.team = team_color(thing.owner),
            .heading = Angle::of(in_paces(thing.kind == Kind::soldier ? thing.aim : thing.way)),
            .scale = flies ? Vec2{0.7F, 0.7F} : Vec2{1, 1},
            .altitude = static_cast<float>(thing.carrier != 0 ? 28 : thing.lift),  // the hills make it exact
            .shadow_layer = is_building(thing.kind) ? Layer{} : ground_layer};
}

/// A building fades in as it goes up, and is blackened while it burns.
inline Color tint_of(const World& world, const Thing& thing) {
    if (is_burning(thing)) return Color::rgb(0x907068);
    if (!is_going_up(world, thing)) return white;
    return white.faded(mix(0.3F, 1, static_cast<float>(world.tick - thing.since) / building_ticks));
}

/// Where a thing's task goes: in the world or, for a passenger, from the transport that it hangs under.
inline Vec3 place_of(const Scene& scene, const Thing& thing) {
    const auto seat = static_cast<float>(6 * thing.seat - 9);
    if (thing.carrier != 0) return {seat, -seat, -30};
    // Ties go by creation, and a load makes ghosts in another order. Half a step off, none ties with a unit.
    const float nudge = is_building(thing.kind) ? 0.5F / pace : 0;
    return ground_at(scene, thing.at) + Vec3{nudge, 0, static_cast<float>(is_shot(thing.kind) ? 14 : thing.lift)};
}

/// A shot that lands when the rules say that it does.
inline Projectile projectile_of(const Scene& scene, const Art& art, const Thing& shot) {
    const Vec3 to = ground_at(scene, shot.goal) + Vec3{0, 0, 8};
    const float speed = length(to - place_of(scene, shot)) / to_seconds(flight_ticks(shot) * tick_time);
    return {Sprite{art.clip_of(shot)}, to, {.speed = speed, .arc = shot.kind == Kind::shell ? 36.0F : 0.0F}};
}

}  // namespace skirmish

template <>
inline constexpr bool tierline::lingers<skirmish::Bar> = true;
