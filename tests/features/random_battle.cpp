#include "features/random_battle.hpp"

#include <iterator>

#include "support/materials.hpp"

namespace tierline::test {
namespace {

/// A task of the game's own.
struct Blot {
    Color color;
    NinePatch panel;
    void draw(Canvas& canvas) const {
        canvas.fill({-4, -4, 8, 2}, color);
        canvas.draw(panel, {-6, -2, 12, 6});
    }
};

}  // namespace
}  // namespace tierline::test

template <>
inline constexpr bool tierline::lingers<tierline::test::Blot> = true;

namespace tierline::test {
namespace {

bool one_in(Random& random, std::uint32_t count) {
    return random.below(count) == 0;
}

Color dim_color(Random& random) {
    return Color::rgb(random.below(1U << 24U) & 0x3F3F3FU);
}

float even(Random& random, int first, int count) {
    return static_cast<float>(first + 2 * static_cast<int>(random.below(static_cast<std::uint32_t>(count / 2))));
}

}  // namespace

RandomBattle::RandomBattle(std::uint64_t seed, Mix its_mix)
    : StageSet(seed % 2 == 0 ? Projection::top_down() : Projection::isometric()),
      mix(its_mix),
      fog(*Fog::make(assets, {.area = {-128, -128, 256, 256},
                              .cell_size = 8,
                              .unseen = seed % 3 == 0 ? black : Color{},
                              .remembered = seed % 5 == 0 ? Color{10, 10, 40, 128} : Color{}})) {
    view = {.viewport = {0, 0, 96, 96}};
    if (mix.darkens && seed % 7 < 3) view.ambient = Color::rgb(0x506080);
}

Vec3 RandomBattle::anywhere(Random& random, IntRect area) {
    return {even(random, area.x, area.width), even(random, area.y, area.height)};
}

Frame RandomBattle::any_frame(Random& random, int most) {
    const Size size{static_cast<int>(even(random, 4, 2 * most)), static_cast<int>(even(random, 4, 2 * most))};
    Bitmap pixels = speckles(size, random.below(1000));
    const Color tint = Color::rgb(0x404040).faded(one_in(random, 4) ? 0.5F : 1);
    for (Color& pixel : pixels.pixels()) pixel = pixel * tint;
    pixels.at(0, 0) = {};
    if (one_in(random, 2)) return Frame::whole(indexed_copy(assets, pixels));
    return Frame::whole(*assets.add_image(std::move(pixels)));
}

Clip RandomBattle::any_clip(Random& random) {
    const auto facing = [&] { return *Clip::make({{{any_frame(random), 30ms}, {any_frame(random), 50ms}}}); };
    const auto still = [&] { return *Clip::facing({{any_frame(random, 2), any_frame(random, 2)}}); };
    const Clip body = *Clip::facing({{facing(), facing()}});
    const Clip masked = one_in(random, 2) ? body : *body.with_team_mask(still());
    return one_in(random, 2) ? masked : *masked.with_shadow(still());
}

FamilyLook RandomBattle::any_family_look(Random& random) {
    const std::array<FamilyLook, 5> looks{
        {{}, {.scale = {-1, 1}}, {.scale = {2, 2}}, {.heading = Angle::degrees(180)}, {.scale = {-2, 2}}}};
    return looks[random.below(looks.size())];
}

Material RandomBattle::any_material(Random& random) {
    return one_in(random, 3) ? random_material(random, true) : Material{};
}

EmitterStyle RandomBattle::smoke(Random& random) {
    return {.clip = any_frame(random, 1), .rate = 125, .life = {0.1F, 0.1F}, .end_color = white};
}

Effect RandomBattle::any_effect(Random& random, bool nests) {
    // Its parts start between the instants that the properties look at, and between the births of particles.
    const auto part = [&](auto what) {
        const float start = one_in(random, 2) ? 0 : even(random, 0, 8) * 0.008F + 0.002F;
        return EffectPart{.what = std::move(what),
                          .start = {start, start},
                          .count = one_in(random, 4) ? 2 : 1,
                          .every = 0.016F,
                          .chance = one_in(random, 4) ? 0.5F : 1,
                          .at = anywhere(random, {-4, -4, 8, 8}),
                          .layer = one_in(random, 4) ? "air" : "",
                          .glows = one_in(random, 4)};
    };
    const EmitterStyle debris{.clip = any_frame(random, 1),
                              .burst = 3,
                              .life = {0.2F, 0.4F},
                              .speed = {20, 60},
                              .climb = {0, 40},
                              .acceleration = {0, 0, -900},
                              .colors = {{0.2F, dim_color(random)}},
                              .scales = {{0.3F, 2}},
                              .size = {0.5F, 1},
                              .spin = {-900, 900},
                              .rotates = true,
                              .drag = 8,
                              .landing = static_cast<EmitterStyle::Landing>(random.below(3))};
    const std::vector<EffectPart> kinds{
        part(SpritePart{any_clip(random)}),
        part(SpritePart{.clip = any_clip(random), .lifetime = 90ms, .fade = 60ms}),
        part(debris),
        part(LightStyle{.color = dim_color(random), .radius = 20, .lifetime = 1s}),
        part(BeamPart{{.color = dim_color(random), .lifetime = 1s}, Vec3{8, 4}}),
        part(DecalPart{any_frame(random, 3)}),
        part(mix.highlights ? *Effect::make({part(FlashStyle{dim_color(random), 1s})}) : Effect{}),
        part(nests ? any_effect(random, false) : Effect{})};
    std::vector<EffectPart> parts;
    std::ranges::copy_if(kinds, std::back_inserter(parts), [&](const EffectPart&) { return one_in(random, 3); });
    return *Effect::make(std::move(parts));
}

CellLook RandomBattle::any_cell_look(Random& random) {
    return {one_in(random, 2) ? white : Color::rgb(0x80C0FF), dim_color(random), even(random, -2, 8)};
}

void RandomBattle::lay_ground() {
    Random random{1};
    const bool is_isometric = scene.projection().is_isometric();
    const TileGrid grid = is_isometric ? TileGrid{TileGrid::Shape::isometric, {16, 8}} : TileGrid{.cell_size = {8, 8}};
    const TileSet tiles{{{}, {any_frame(random)}, {any_frame(random)}, {any_clip(random)}}};
    TileLayer flat{grid, tiles};
    TileLayer tall{grid, tiles, {.tall = true}};
    for (int at = 0; at < 256; ++at)
        (at % 23 == 0 ? tall : flat).set({at % 16 - 8, at / 16 - 8}, {.index = random.below(4) & 3U});
    for (int at = 0; at < 256; at += 23) {
        flat.set_look({at / 16 - 8, at % 16 - 8}, any_cell_look(random));
        tall.set_look({at % 16 - 8, at / 16 - 8}, any_cell_look(random));
    }
    floor = scene.add(std::move(flat), {.layer = ground, .material = any_material(random)});
    scars = scene.add(ScarLayer{}, {.layer = ground});
    trees = scene.add(std::move(tall), {.layer = units, .cover = CoverRole::hides});
}

void RandomBattle::add_extra(Random& random, TaskId root) {
    const Vec3 beside = anywhere(random, {-12, -12, 24, 24});
    const Placement child{.at = beside,
                          .parent = root,
                          .sub = static_cast<std::int16_t>(one_in(random, 3) ? -1 : 1),
                          .material = any_material(random)};
    const bool follows = one_in(random, 2) && mix.followers;
    const Placement attached{.layer = air, .parent = follows ? TaskId{} : root, .follow = follows ? root : TaskId{}};
    switch (random.below(16)) {
        case 0: scene.add(Sprite{any_clip(random), {.team = dim_color(random)}}, child); break;
        case 1: scene.add(Sprite{any_frame(random, 2)}, {.at = beside, .parent = root, .glows = true}); break;
        case 2: scene.add(Sprite{any_frame(random, 12)}, {.layer = ground, .at = beside, .parent = root}); break;
        case 3:
            scene.add(
                Light{{dim_color(random), 30, Angle::degrees(one_in(random, 2) ? 60 : 360), {}, Angle::degrees(30)}},
                attached);
            break;
        case 4: scene.add(Ring{24, {.shape = {.color = dim_color(random), .width = 2}}}, attached); break;
        case 5: scene.add(Trail{smoke(random)}, attached); break;
        case 6:
            scene.add(Emitter{{.clip = any_frame(random, 1), .burst = 5, .speed = {20, 90}}, random.bits()}, child);
            break;
        case 7: scene.add(Fade{{.from = 0.5F, .to = 0.5F}}, {.parent = root}); break;
        case 8: scene.add(Sprite{any_frame(random), {.blend = Blend::additive}}, child); break;
        case 9:
            scene.add(Sprite{any_frame(random), {.blend = mix.darkens ? Blend::multiply : Blend::normal}}, child);
            break;
        case 10: scene.add(Blot{dim_color(random), {any_frame(random, 2), {1, 1, 1, 1}}}, child); break;
        case 11: {
            Image target = *assets.add_target({8, 8});
            target.redraw()->add(Quad{.transform = {2, 2, {4, 0}, {0, 4}}, .tint = dim_color(random)});
            scene.add(Sprite{Frame::whole(target)}, child);
            break;
        }
        case 12:
            if (mix.highlights) scene.add(Outline{{dim_color(random), 3}}, {.parent = root});
            break;
        case 13:
            if (mix.highlights) scene.add(Flash{{dim_color(random).faded(0.5F), 1s}}, {.parent = root});
            break;
        case 14: scene.add(any_effect(random), one_in(random, 2) ? attached : child); break;
        default:
            if (mix.highlights)
                scene.add(Sprite{any_frame(random, 2)},
                          {.layer = air, .at = {0, 0, 12}, .parent = root, .zooms = false});
    }
}

TaskId RandomBattle::add_family(Random& random, Vec3 at) {
    const bool flies = one_in(random, 4);
    at.z = flies ? even(random, 10, 30) : 0;
    const Look look{.team = dim_color(random),
                    .heading = Angle::degrees(one_in(random, 2) ? 10 : 190),
                    .altitude = at.z,
                    .shadow_layer = one_in(random, 2) ? ground : Layer{}};
    const TaskId root =
        scene.add(Sprite{any_clip(random), look},
                  {.layer = flies ? air : units,
                   .at = at,
                   .depth = one_in(random, 3) ? even(random, -6, 12) : 0,
                   .tint = one_in(random, 4) ? Color::rgb(0xC0FF80) : white,
                   .needs = Sight::visible,
                   .cover = mix.highlights && one_in(random, 3) ? CoverRole::shows_through : CoverRole::inherited,
                   .family_look = any_family_look(random),
                   .pickable = !one_in(random, 5),
                   .material = any_material(random)});
    for (std::uint32_t count = random.below(5); count > 0; --count) add_extra(random, root);
    return root;
}

void RandomBattle::add_families(std::span<const std::uint64_t> seeds) {
    for (const std::uint64_t seed : seeds) {
        Random random{seed};
        families.push_back(add_family(random, anywhere(random, field)));
    }
}

void RandomBattle::change(Random random, std::vector<TaskId>& among, IntRect area) {
    const Vec3 at = anywhere(random, area);
    const auto any_family = [&] {
        return among.empty() ? TaskId{} : among[random.below(static_cast<std::uint32_t>(among.size()))];
    };
    const TaskId family = any_family();
    const Projected point = scene.projection().project(at);
    switch (random.below(15)) {
        case 0: among.push_back(add_family(random, at)); break;
        case 1: scene.end(family); break;
        case 2: scene.teleport(family, scene.parent(family) ? Vec3{} : at); break;
        case 3: scene.set_family_look(family, any_family_look(random)); break;
        case 4: {
            const std::vector<TaskId> children = scene.alive(family) ? scene.children(family) : std::vector<TaskId>{};
            const TaskId other = any_family();
            if (!children.empty() && scene.sprite(children[0]) != nullptr && other)
                scene.set_parent(children[0], other, Reattach::keep_offset);
            break;
        }
        case 5:
            if (TileLayer* tiles = scene.get(one_in(random, 2) ? floor : trees))
                tiles->set(tiles->grid().cell_at({point.x, point.y}), {.index = random.below(4) & 3U});
            break;
        case 6:
            add_scar(scene, scars, any_frame(random, 3), at,
                     {.blend = mix.darkens && one_in(random, 3) ? Blend::multiply : Blend::normal});
            break;
        case 7: wipe_scars(scene, scars, Rect{point.x - 4, point.y - 4, 8, 8}); break;
        case 8:
            scene.add(Decal{any_frame(random, 3), {.lifetime = 21ms, .stays_in = scars}},
                      {.layer = ground, .at = at, .needs = Sight::visible, .material = any_material(random)});
            break;
        case 9: scene.set_material(family, any_material(random)); break;
        case 10: scene.set_depth(family, even(random, -6, 12)); break;
        case 11:
            if (TileLayer* tiles = scene.get(one_in(random, 2) ? floor : trees))
                tiles->set_look(tiles->grid().cell_at({point.x, point.y}), any_cell_look(random));
            break;
        case 12:
            if (TileLayer* tiles = scene.get(trees))
                hedges.paint(*tiles, tiles->grid().cell_at({point.x, point.y}), "hedge", random.bits());
            break;
        case 13: {
            const Effect crater =
                *Effect::make({{.what = any_effect(random)}, {.what = ScarPart{any_frame(random, 3)}}});
            scene.add(crater, {.layer = units, .at = at});
            break;
        }
        default: {
            const auto land = [this, crater = any_frame(random, 3)](Self self, TaskId /*target*/) {
                add_scar(scene, scars, crater, self.position());
            };
            const TaskId shell =
                scene.add(Projectile{Sprite{any_frame(random, 1)}, at + Vec3{0, 10}, {.speed = 250}, land},
                          {.layer = air, .at = at, .needs = Sight::visible});
            scene.add(Trail{smoke(random)}, {.layer = air, .follow = shell});
        }
    }
}

View RandomBattle::any_view(Random& random) const {
    View other{.viewport = {0, 0, 64, 48},
               .centre = {random.between(-60, 60), random.between(-60, 60)},
               .zoom = random.between(0.3F, 3),
               .filter = static_cast<Filter>(random.below(4)),
               .between_ticks = one_in(random, 2) ? 1 : random.between(0, 1),
               .fog = one_in(random, 2) ? &fog : nullptr,
               .ambient = one_in(random, 2) ? white : dim_color(random),
               .material = any_material(random)};
    other.layers.set({static_cast<std::uint8_t>(random.below(5))}, false);
    return other;
}

}  // namespace tierline::test
