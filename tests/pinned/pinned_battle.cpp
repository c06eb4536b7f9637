#include "pinned_battle.hpp"

#include <bit>
#include <chrono>
#include <vector>

#include <tierline/actions.hpp>
#include <tierline/effect.hpp>
#include <tierline/lights.hpp>
#include <tierline/random.hpp>
#include <tierline/retouches.hpp>
#include <tierline/shapes.hpp>
#include <tierline/tile_layer.hpp>

namespace tierline::test {
namespace {

using namespace std::chrono_literals;

/// FNV-1a, over whole fields.
struct Hash {
    std::uint64_t value = 0xCBF29CE484222325;

    void add(std::uint64_t field) { value = (value ^ field ^ field >> 32U) * 0x100000001B3; }
    /// It takes the image by its id, since a list may number its textures in any order.
    void add(const Quad& quad, const DrawList& list) {
        add(std::bit_cast<std::uint64_t>(quad.transform.x));
        add(std::bit_cast<std::uint64_t>(quad.transform.y));
        add(std::bit_cast<std::uint64_t>(quad.transform.across));
        add(std::bit_cast<std::uint64_t>(quad.transform.down));
        add(std::bit_cast<std::uint64_t>(quad.source));
        add(std::bit_cast<std::uint64_t>(quad.clip));
        add(quad.texture == Quad::solid ? Quad::solid : list.textures()[quad.texture]->id);
        add(std::bit_cast<std::uint32_t>(quad.tint));
        add(static_cast<std::uint64_t>(quad.blend));
        add(static_cast<std::uint64_t>(quad.filter));
    }
};

class PinnedBattle {
public:
    PinnedBattle() {
        lay_ground();
        scene_.set_speed(army_, 1.37);
        for (int count = 0; count < 60; ++count) units_.push_back(add_unit());
    }

    /// Adds every picture effect.
    void dress() {
        ambient_ = Color::rgb(0x405090);
        filter_ = Filter::mipmap;
        scars_ = scene_.add(ScarLayer{}, {.layer = ground_});
        for (const TaskId task : scene_.children({})) scene_.set_cover(task, CoverRole::hides);
        for (std::size_t at = 0; at < units_.size(); ++at) {
            const Placement on_it{.parent = units_[at], .glows = at % 4 == 0};
            scene_.set_cover(units_[at], CoverRole::shows_through);
            scene_.set_glows(units_[at], at % 7 == 0);
            switch (at % 5) {
                case 0: scene_.add(Flash{{any_color(), 2s, 2s}}, on_it); break;
                case 1: scene_.add(Outline{{any_color(), 2.5F, 3s, 2s}}, on_it); break;
                case 2: scene_.add(Fade{{.over = 3s}}, on_it); break;
                case 3: scene_.add(Ring{17.3F, {.shape = {.width = 1.7F, .dash = 5, .gap = 3}}}, on_it); break;
                default:
                    scene_.add(Light{{any_color(), 47, Angle::degrees(random_.between(30, 600)), {}, {}, 0.5F}, at},
                               on_it);
            }
        }
        const EmitterStyle debris{.clip = spark_,
                                  .burst = 9,
                                  .life = {1, 2},
                                  .speed = {20, 70},
                                  .climb = {30, 90},
                                  .acceleration = {3, 0, -170},
                                  .colors = {{0.7F, white}},
                                  .scales = {{0.3F, 1.7F}},
                                  .size = {0.6F, 1.2F},
                                  .spin = {-300, 300},
                                  .rotates = true,
                                  .drag = 1.3F,
                                  .landing = EmitterStyle::Landing::stay};
        scene_.add(
            *Effect::make({{.what = debris, .start = {0, 0.7F}, .count = 4, .scatter = 50, .scale = {0.7F, 1.2F}}}),
            {.layer = field_, .depth = 3.3F});
    }

    void tick(DrawList& list) {
        scene_.update(33'333'333ns);
        fog_.dim();
        for (const TaskId unit : std::span{units_}.first(8)) fog_.reveal(scene_.position(unit).value_or(Vec3{}), 70);
        scene_.draw({.viewport = {0, 0, 240, 160},
                     .centre = {3.7F, -8.2F},
                     .zoom = 1.3F,
                     .filter = filter_,
                     .between_ticks = 0.3F,
                     .fog = &fog_,
                     .ambient = ambient_},
                    list);
        scene_.draw({.viewport = {240, 0, 80, 160}}, list);
    }

private:
    /// A disc of noise with a soft rim.
    Frame disc(int side) {
        Bitmap bitmap{{side, side}};
        for (int at = 0; at < side * side; ++at) {
            const int x = 2 * (at % side) + 1 - side;
            const int y = 2 * (at / side) + 1 - side;
            const int alpha = std::clamp((side * side - x * x - y * y) * 800 / (side * side), 0, 255);
            const Color noise = any_color();
            bitmap.at(at % side, at / side) =
                Color::straight(noise.r, noise.g, noise.b, static_cast<std::uint8_t>(alpha));
        }
        return Frame::whole(*assets_.add_image(std::move(bitmap)));
    }
    Clip film(int side) { return *Clip::make({{{disc(side), 70ms}, {disc(side), 45ms}, {disc(side), 110ms}}}); }
    Color any_color() { return Color::rgb(random_.below(0x1000000)); }
    Vec3 any_place() { return {random_.between(-90, 90), random_.between(-90, 90)}; }

    void lay_ground() {
        const TileGrid grid{TileGrid::Shape::isometric, {32, 16}};
        TileLayer grass{grid, TileSet{{{}, {film(34)}}}};
        grass.set_block({-7, -7, 14, 14}, std::vector(196, TileRef{1}));
        scene_.add(std::move(grass), {.layer = ground_});
        TileLayer trees{grid, TileSet{{{}, {disc(40)}}}, {.tall = true}};
        for (int at = -5; at < 5; ++at) trees.set({at, at * at % 7 - 3}, {.index = 1, .mirror_x = at < 0});
        scene_.add(std::move(trees), {.layer = field_});
        // Three bars that each lie behind the next.
        for (const Box& bar :
             {Box{{0, 0, 10}, {30, 10, 20}}, Box{{10, 10, -10}, {20, 20, 20}}, Box{{20, -10, 0}, {30, 20, 10}}}) {
            scene_.add(Sprite{disc(64)}, {.layer = field_, .at = {-20, 30}, .box = bar});
        }
    }

    TaskId add_unit() {
        const Look look{.team = any_color(), .shadow_layer = ground_};
        const Placement placement{.layer = field_, .at = any_place(), .parent = army_, .needs = Sight::remembered};
        const TaskId unit = scene_.spawn(Sprite{walk_, look}, placement, [this](Self self) { return fight(self); });
        const Look turned{.scale = {0.7F, 1.1F}, .rotation = Angle::radians(random_.between(0, 6))};
        scene_.add(Sprite{spark_, Play::ping_pong, turned}, {.at = {0, 0, 6}, .parent = unit, .sub = 1});
        return unit;
    }

    Script fight(Self self) {
        for (std::uint32_t shots = 1 + random_.below(3); shots > 0; --shots) {
            const Vec3 goal = any_place();
            const Color tint = any_color();
            co_await all(self, move_to(self, goal, 700ms, Ease::overshoot), tint_to(self, tint, 300ms, Ease::in_out));
            const TaskId enemy = units_[random_.below(60)];
            scene_.add(Beam{TaskId{self}, enemy, {.lifetime = 200ms, .fade = 150ms}}, {.layer = field_});
            scene_.add(Projectile{Sprite{spark_},
                                  enemy,
                                  {.speed = 170, .arc = 25, .rotates = true},
                                  [this](Self shell, TaskId) { burst(shell.position()); }},
                       {.layer = air_, .at = self.position()});
            const Vec3 retreat = any_place();
            co_await first(self, fly_to(self, retreat, {.speed = 90}), wait(self, 400ms));
        }
    }

    void burst(Vec3 at) {
        const EmitterStyle sparks{.clip = spark_,
                                  .burst = 6,
                                  .life = {0.2F, 0.6F},
                                  .speed = {20, 60},
                                  .climb = {30, 70},
                                  .acceleration = {0, 0, -150},
                                  .end_scale = 0.3F,
                                  .blend = Blend::additive};
        scene_.add(Emitter{sparks, random_.bits()}, {.layer = field_, .at = at});
        scene_.add(Decal{spark_, {{.blend = Blend::multiply}, 900ms, 600ms, scars_}}, {.layer = ground_, .at = at});
    }

    Random random_{2003};
    Assets assets_;
    Clip spark_ = film(9);
    Clip walk_ = [this] {
        const std::vector<Clip> facings{film(20), film(21), film(22), film(23), film(24)};
        const Clip still = *Clip::facing(std::vector<Clip>(5, disc(12)), Facings::mirrored);
        return *Clip::facing(facings, Facings::mirrored)->with_team_mask(still)->with_shadow(still);
    }();
    Fog fog_ = *Fog::make(assets_, {.area = {-120, -120, 240, 240}, .cell_size = 17});
    std::vector<TaskId> units_;
    Scene scene_{assets_, Projection::isometric()};
    Layer ground_ = scene_.add_layer("ground", Sort::by_creation);
    Layer field_ = scene_.add_layer("field", Sort::by_box);
    Layer air_ = scene_.add_layer("air", Sort::by_y);
    Handle<ScarLayer> scars_;
    Color ambient_ = white;
    Filter filter_ = Filter::linear;
    TaskId army_ = scene_.add(Group{});
};

}  // namespace

BattleHashes hash_battle(const Render& render, bool with_effects) {
    PinnedBattle battle;
    if (with_effects) battle.dress();
    Hash lists;
    Hash pixels;
    Bitmap picture{{320, 160}};
    for (int tick = 1; tick <= 72; ++tick) {
        DrawList list;
        battle.tick(list);
        for (const Quad& quad : list.quads()) lists.add(quad, list);
        if (tick % 12 != 0) continue;
        if (!render(list, Surface::of(picture), {.clear = black})) return {};
        for (const Color pixel : picture.pixels()) pixels.add(std::bit_cast<std::uint32_t>(pixel));
    }
    return {lists.value, pixels.value};
}

}  // namespace tierline::test
