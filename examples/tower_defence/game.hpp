#pragma once

// The rules: creeps walk a route, walls hold them up, and towers shoot them.
// Nothing here knows of a window or of input.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tierline/actions.hpp>
#include <tierline/effect.hpp>
#include <tierline/formats/map_scene.hpp>

namespace defence {

using namespace tierline;
using namespace std::chrono_literals;

inline constexpr Color blue = Color::rgb(0x2673FF), red = Color::rgb(0xFF4820), green = Color::rgb(0x60F060),
                       gold = Color::rgb(0xFFD84A);
inline constexpr int tower_price = 50, wall_price = 5, bounty = 8;
inline constexpr float tower_range = 150.0F;

enum class Building : std::uint8_t { tower, wall };

struct Art {
    Clip walker, hull, turret, missile, blast, glow;
    Effect burst, rubble;
    Font font;
    NinePatch panel;
    Map kit;  ///< It has no layers: only the grid and the tiles to build with.
    TerrainSet walls;
};

struct Score {
    int money = 120, lives = 10, wave = 0;
};

struct Creep : Sprite {
    float toughness = 1;  ///< How many hits it takes.
    float hits = 0;

    [[nodiscard]] static Rect bounds() { return {-28, -43, 56, 60}; }
    void draw(Canvas& canvas) const {  // a health bar, which the scene puts over the sprite
        canvas.fill({-13, -43, 26, 5}, black);
        canvas.fill({-12, -42, 24 * (1 - hits / toughness), 3}, mix(green, red, hits / toughness));
    }
};

/// A unit's dot on the minimap. It divides by the zoom to keep its size in pixels.
struct Blip {
    static void draw(Canvas& canvas) {
        const float side = 4 / canvas.view().zoom;
        canvas.fill({-side / 2, -side / 2, side, side}, white);
    }
};

class Game {
public:
    Game(Assets& assets, const Map& map, const Art& art) : map_(map), art_(art), scene_(assets, map.projection) {}

    Result<void> set_up() {
        const Result<PlacedMap> placed = add_map(scene_, map_, {.ground = ground_, .sorted = units_, .above = air_});
        if (!placed) return placed.error();
        // A map need not have a road along the route, so dot it, and keep towers off it.
        for (std::size_t leg = 1; leg < route_.size(); ++leg) {
            const int dots = 1 + static_cast<int>(length(route_[leg] - route_[leg - 1]) / 16);
            for (int dot = 0; dot < dots; ++dot) {
                const Vec3 at = mix(route_[leg - 1], route_[leg], static_cast<float>(dot) / static_cast<float>(dots));
                scene_.add(Sprite{art_.glow, {.scale = {0.3F, 0.3F}}}, {.layer = ground_, .at = at, .tint = red});
                road_.push_back(at);
            }
        }
        footprint_ = scene_.add(TileLayer{art_.kit.grid, art_.kit.tile_set()}, {.layer = ground_});
        if (Result<void> charted = add_chart(); !charted) return charted;
        restart();
        return {};
    }

    /// All of a battle descends from one group, so ending that takes every unit, shot and timer with it.
    void restart() {
        scene_.end(battle_);
        battle_ = scene_.add(Group{});
        creeps_ = scene_.add(Group{}, {.parent = battle_});
        scene_.add(ScarLayer{}, {.layer = ground_, .parent = battle_});
        walls_ = scene_.add(TileLayer{art_.kit.grid, art_.kit.tile_set(), {.tall = true}},
                            {.layer = units_, .parent = battle_, .pickable = false});
        score_ = {};
        for (const Vec3 site : {spot(71, 29), spot(66, 42)}) add_tower(site);
        scene_.run(battle_, &Game::send_waves, this);
    }

    void update(Duration dt, bool paused) {
        scene_.set_speed(battle_, paused ? 0 : 1);
        scene_.update(dt);
    }

    [[nodiscard]] Cell cell_under(const View& view, Pixel pixel) const {
        return cell_at(scene_, walls_, view, pixel).value_or(Cell{});
    }
    [[nodiscard]] Vec3 centre_of(Cell cell) const {
        return map_.projection.unproject(art_.kit.projection.project(art_.kit.centre_of(cell)));
    }

    [[nodiscard]] bool can_build(Building building, Cell cell) const {
        const Cell land = map_.cell_at(centre_of(cell));
        const auto blocks = [&](auto& layer) { return map_.tiles[layer.at(land).index].properties.flag("blocked"); };
        const bool is_road = std::ranges::any_of(road_, [&](Vec3 dot) { return cell_of(dot) == cell; });
        // Props and towers cover what they block, so look at the cell through a view of one pixel.
        const View peephole{
            .viewport = {0, 0, 1, 1}, .centre = map_.projection.project(centre_of(cell)), .layers = {units_}};
        return score_.money >= price_of(building) && map_.cells.contains(land.x, land.y) && !has_wall(cell) &&
               (building == Building::wall || !is_road) && std::ranges::none_of(map_.layers, blocks) &&
               !scene_.pick(peephole, {0.5F, 0.5F});
    }

    void build(Building building, Cell cell) {
        if (!can_build(building, cell)) return;
        score_.money -= price_of(building);
        if (building == Building::tower) {
            add_tower(centre_of(cell));
        } else {
            art_.walls.paint(*scene_.get(walls_), cell, "Wall");  // its neighbours join it
            scene_.get(walls_)->set_look(cell, {.team = blue});
        }
    }

    /// Tints the cells around the pointer: green where the player can build, and red where not.
    void show_footprint(Building building, std::optional<Cell> pointed) {
        TileLayer& footprint = *scene_.get(footprint_);
        for (const Cell cell : std::exchange(tinted_, {})) {
            footprint.set(cell, {});
            footprint.set_look(cell, {});
        }
        for (int at = 0; pointed && at < 25; ++at) {
            const Cell cell = tinted_.emplace_back(Cell{pointed->x + at % 5 - 2, pointed->y + at / 5 - 2});
            const Color color = can_build(building, cell) ? green : red;
            footprint.set(cell, art_.kit.find_tile("walls", 32));
            footprint.set_look(cell, {.tint = cell == pointed ? color : color.faded(0.45F)});
        }
    }

    [[nodiscard]] static int price_of(Building building) {
        return building == Building::wall ? wall_price : tower_price;
    }
    /// The point so many percent along the map's sides, so that one route fits any map.
    [[nodiscard]] Vec3 spot(int x, int y) const {
        const IntRect& cells = map_.cells;
        return map_.centre_of({cells.x + cells.width * x / 100, cells.y + cells.height * y / 100});
    }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] LayerSet field_layers() const { return {ground_, units_, air_}; }
    [[nodiscard]] LayerSet minimap_layers() const { return {blips_}; }

private:
    [[nodiscard]] Cell cell_of(Vec3 point) const {
        return art_.kit.grid.cell_at(map_.projection.project(point) - Projected{});
    }
    [[nodiscard]] bool has_wall(Cell cell) const { return !art_.walls.at(*scene_.get(walls_), cell).empty(); }

    /// The land as one small picture under the blips, so that the minimap need not draw every tile in every frame.
    Result<void> add_chart() {
        Result<Image> chart = scene_.assets().add_target({528, 304});
        if (!chart) return chart.error();
        View view{.viewport = {0, 0, chart->size().width, chart->size().height}, .filter = Filter::mipmap};
        view.fit(map_.canvas);
        scene_.draw(view, *chart->redraw());
        const Look look{.scale = Vec2{1, 1} * (1 / view.zoom)};
        const Placement middle{.layer = blips_, .at = map_.projection.unproject(view.centre)};
        return scene_.add(Sprite{Frame::whole(*chart), look}, middle).status();
    }

    void add_tower(Vec3 at) {
        const Look look{.team = blue};
        const auto hull = scene_.add(Sprite{art_.hull, look}, {.layer = units_, .at = at, .parent = battle_});
        scene_.spawn(Sprite{art_.turret, look}, {.parent = hull, .sub = +1}, &Game::guard, this);
        scene_.add(Blip{}, {.layer = blips_, .parent = hull, .tint = blue});
    }

    Script send_waves(Self self) {
        for (score_.wave = 1;; ++score_.wave) {
            const Creep model{Sprite{art_.walker, {.team = red}}, static_cast<float>(2 + score_.wave * score_.wave)};
            for (int count = 0; count < 4 + 2 * score_.wave; ++count) {
                const Placement start{.layer = units_, .at = route_.front(), .parent = creeps_};
                const TaskId creep = scene_.spawn(model, start, &Game::march, this);
                scene_.add(Blip{}, {.layer = blips_, .parent = creep, .tint = red});
                co_await wait(self, 900ms);
            }
            co_await wait(self, 8s);
        }
    }

    Script march(Self self) {
        for (const Vec3 dot : road_) {
            const Cell ahead = cell_of(dot);
            for (int blows = 1; has_wall(ahead); ++blows) {
                co_await wait(self, 500ms);
                if (blows < 6 || !has_wall(ahead)) continue;
                art_.walls.erase(*scene_.get(walls_), ahead);
                scene_.add(art_.rubble,
                           {.layer = units_, .at = centre_of(ahead), .parent = battle_, .pickable = false});
            }
            co_await fly_to(self, dot, {.speed = 55});
        }
        --score_.lives;  // a creep that is killed takes its script with it, and never gets here
    }

    Script guard(Self self) {
        const auto way_to = [&](TaskId creep) { return scene_.position(creep).value_or(Vec3{}) - self.position(); };
        const auto in_range = [&](TaskId creep) { return length(way_to(creep)) < tower_range; };
        constexpr Vec3 gun_height{0, 0, 16};
        for (;;) {
            co_await wait(self, 700ms);
            const std::vector<TaskId> creeps = scene_.children(creeps_);
            const auto prey = std::ranges::find_if(creeps, in_range);
            if (prey == creeps.end()) continue;
            scene_.set_heading(self, Angle::of(on_ground(way_to(*prey))));
            scene_.add(Projectile{Sprite{art_.missile},
                                  {*prey, gun_height},
                                  {.speed = 240, .arc = 24, .rotates = true},
                                  [this](Self shot, TaskId target) { hit(shot.position(), target); }},
                       {.layer = air_, .at = self.position() + gun_height, .parent = battle_});
        }
    }

    void hit(Vec3 at, TaskId target) {
        auto* creep = scene_.get<Creep>(target);  // null if another shot got there first
        const bool kills = creep != nullptr && ++creep->hits >= creep->toughness;
        const Placement place{.layer = air_, .at = at, .parent = battle_};
        scene_.add(art_.burst, place);
        if (kills) scene_.add(Sprite{art_.blast, Play::once}, place);
        if (kills && scene_.end(target)) score_.money += bounty;
    }

    const Map& map_;
    const Art& art_;
    Scene scene_;
    Layer ground_ = scene_.add_layer("ground", Sort::by_creation), units_ = scene_.add_layer("units", Sort::by_box),
          air_ = scene_.add_layer("air", Sort::by_y), blips_ = scene_.add_layer("blips", Sort::by_creation);
    /// In the valley, this is the road under the bridge.
    std::vector<Vec3> route_{spot(78, 23), spot(75, 30), spot(70, 44), spot(63, 48), spot(55, 50),
                             spot(39, 50), spot(33, 54), spot(27, 62), spot(24, 73)};
    std::vector<Vec3> road_;  ///< A dot for every few steps of the route.
    Handle<TileLayer> walls_, footprint_;
    std::vector<Cell> tinted_;
    TaskId battle_, creeps_;
    Score score_;
};

}  // namespace defence
