// Materials in a scene, and where they meet other features.

#include <limits>

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

struct Materials : FogSet {
    /// Three columns, each 4 wide: the entries 1, 2 and 3, which are 'a', 'a' and 'c'.
    [[nodiscard]] Frame flag() {
        std::vector<std::uint8_t> entries(std::size_t{12} * 4);
        for (std::size_t at = 0; at < entries.size(); ++at) entries[at] = static_cast<std::uint8_t>(1 + at % 12 / 4);
        return {*assets.add_indexed_image({12, 4}, entries, std::array{Color{}, ink('a'), ink('a'), ink('c')}),
                {0, 0, 12, 4},
                {}};
    }
    [[nodiscard]] std::string flag_at(int x, int y) const {
        return {letter_at(x + 2, y + 2), letter_at(x + 6, y + 2), letter_at(x + 10, y + 2)};
    }
    static Material swap(char letter) { return *Material::make({.palette = {2, {ink(letter)}}}); }

    Material halved = *Material::make({.matrix = ColorMatrix::scale(0.5F, 1, 1)});
};

TEST_F(Materials, APaletteGoesByEntryAndIsEachSpritesOwn) {
    const Frame art = flag();
    scene.add(Sprite{art}, {.layer = air, .material = swap('X')});
    scene.add(Sprite{art}, {.layer = air, .at = {20, 0}, .material = swap('Y')});
    scene.add(Sprite{art}, {.layer = air, .at = {40, 0}});
    put('a', {.layer = air, .at = {65, 10}, .material = swap('Z')});
    EXPECT_EQ(flag_at(0, 0) + flag_at(20, 0) + flag_at(40, 0) + letter_at(65, 5), "aXcaYcaaca");
}

TEST_F(Materials, APaletteCyclesOnTheClockOfItsTask) {
    const auto cycle = [](Duration step) {
        return *Material::make({.palette = {1, {ink('1'), ink('2'), ink('3')}, step}});
    };
    const TaskId forwards = scene.add(Group{}, {.layer = air});
    scene.add(Sprite{flag()}, {.parent = forwards, .material = cycle(100ms)});
    scene.add(Sprite{flag()}, {.layer = air, .at = {20, 0}, .material = cycle(-100ms)});
    EXPECT_EQ(flag_at(0, 0) + flag_at(20, 0), "123123");
    scene.update(150ms);
    EXPECT_EQ(flag_at(0, 0) + flag_at(20, 0), "312231");
    scene.set_speed(forwards, 0);
    scene.update(100ms);
    EXPECT_EQ(flag_at(0, 0) + flag_at(20, 0), "312312");
}

TEST_F(Materials, ReachAFamilyButNotAChildWithItsOwnOrThatTakesNoTint) {
    const TaskId root = scene.add(Group{}, {.layer = air});
    scene.add(Sprite{flag()}, {.parent = root});
    scene.add(Sprite{flag()}, {.at = {20, 0}, .parent = root, .material = swap('Y')});
    scene.add(Sprite{flag()}, {.at = {40, 0}, .parent = root, .takes_tint = false});
    Material material = swap('X');
    EXPECT_TRUE(scene.set_material(root, material));
    EXPECT_EQ(flag_at(0, 0) + flag_at(20, 0) + flag_at(40, 0), "aXcaYcaac");
    const DrawList before = list();
    EXPECT_TRUE(material.set({.palette = {3, {ink('Z')}}}));
    EXPECT_EQ(flag_at(0, 0), "aaZ");
    Bitmap earlier{{100, 100}};
    render_reference(before, Surface::of(earlier));
    EXPECT_EQ(earlier.at(6, 2), ink('X'));
    EXPECT_TRUE(scene.set_material(root, {}));
    EXPECT_EQ(flag_at(0, 0), "aac");
}

TEST_F(Materials, ApplyToTilesACanvasAndAWholeView) {
    TileLayer tiles{{.cell_size = {12, 4}}, TileSet{{{}, {flag()}}}};
    tiles.set({0, 0}, {.index = 1});
    const TaskId floor = scene.add(std::move(tiles), {.layer = ground});
    EXPECT_EQ(count('a'), 32);
    scene.set_material(floor, swap('X'));
    EXPECT_EQ(count('X'), 16);

    scene.add(Painter{[&, art = flag()](Canvas& canvas) {
                  canvas.set_material(swap('Y'));
                  canvas.draw(art);
                  canvas.set_material(halved);
                  canvas.fill({0, 10, 5, 1}, ink('d'));
              }},
              {.layer = air, .at = {50, 50}});
    EXPECT_EQ(count('Y'), 16);
    EXPECT_EQ(count('d' / 2), 5);

    view.material = halved;
    view.backdrop = ink('.');
    EXPECT_EQ(count('X' / 2), 16);
    EXPECT_EQ(letter_at(90, 90), '.' / 2);
}

TEST_F(Materials, AMatrixAlsoChangesTheTeamColour) {
    const Clip clip =
        *Clip{block('\0')}.with_team_mask(Frame{*assets.add_image(Bitmap{{10, 10}, white}), {0, 0, 10, 10}, {5, 10}});
    scene.add(Sprite{clip, {.team = Color::rgb(0x00FF00)}},
              {.layer = air, .at = {50, 50}, .material = *Material::make({.matrix = ColorMatrix::grey()})});
    EXPECT_EQ(picture().at(50, 45), Color::rgb(0xB6B6B6));
}

TEST_F(Materials, WhatAPaletteMakesTransparentIsNotPickedOutlinedOrShownThrough) {
    const Material holed = *Material::make({.palette = {1, {Color{}, Color{}}}});
    const TaskId unit = scene.add(Sprite{flag()}, {.layer = units, .at = {20, 20}, .material = holed});
    EXPECT_FALSE(scene.pick(view, {22, 22}));
    EXPECT_EQ(scene.pick(view, {30, 22}), unit);

    const TaskId outline = scene.add(Outline{{ink('O'), 1}}, {.parent = unit});
    EXPECT_EQ(flag_at(20, 20), "..c");
    EXPECT_EQ(letter_at(27, 22), 'O');
    EXPECT_EQ(letter_at(19, 22), '.');
    scene.end(outline);

    scene.set_cover(unit, CoverRole::shows_through);
    put('W', {.layer = units, .at = {26, 40}, .cover = CoverRole::hides}, {30, 30});
    EXPECT_EQ(flag_at(20, 20).substr(0, 2), "WW");
    EXPECT_NE(picture().at(30, 22), ink('W'));
}

TEST_F(Materials, AShaderChangesNeitherPicksNorOutlines) {
    const Material shaded = *Material::make({.shader = Shader{"vec4 fragment(vec2 uv) { return vec4(0); }"}});
    const TaskId unit = scene.add(Sprite{flag()}, {.layer = units, .at = {20, 20}, .material = shaded});
    scene.add(Outline{{ink('O'), 1}}, {.parent = unit});
    EXPECT_EQ(scene.pick(view, {22, 22}), unit);
    const DrawList drawn = list();
    EXPECT_EQ(std::ranges::count_if(drawn.quads(), [](const Quad& quad) { return quad.material != 0; }), 1);
    EXPECT_EQ(letter_at(19, 22), 'O');
}

TEST_F(Materials, GhostsAndScarsKeepThem) {
    const auto memory = scene.add(GhostGroup{fog});
    const std::vector<TaskId> seen{
        scene.add(Sprite{flag()}, {.layer = units, .at = {20, 20}, .needs = Sight::visible, .material = swap('G')})};
    see(0, 100);
    EXPECT_TRUE(remember(scene, memory, seen));
    see(80, 100);
    scene.end(seen[0]);
    EXPECT_EQ(flag_at(20, 20), "aGc");

    view.fog = nullptr;
    EXPECT_TRUE(add_scar(scene, scene.add(ScarLayer{}, {.layer = ground}), flag(), {40, 60}, {}, white, swap('S')));
    EXPECT_EQ(flag_at(40, 60), "aSc");
}

TEST_F(Materials, AGhostShowsThemAsTheyWereLastSeen) {
    struct Painted {
        Frame frame;
        Material material;
        void draw(Canvas& canvas) const {
            canvas.set_material(material);
            canvas.draw(frame);
        }
    };
    Material material = swap('F');
    const auto memory = scene.add(GhostGroup{fog});
    const std::vector<TaskId> seen{
        scene.add(Sprite{flag()}, {.layer = units, .at = {20, 20}, .needs = Sight::visible, .material = material}),
        scene.add(Painted{flag(), material}, {.layer = units, .at = {40, 60}, .needs = Sight::visible})};
    see(0, 100);
    for (const char letter : {'F', 'G'}) {
        material.set(swap(letter).style());
        EXPECT_TRUE(remember(scene, memory, seen));
    }
    EXPECT_EQ(ghosts_of(scene, memory).at(0).pictures.at(0).material, material);
    see(80, 100);
    material.set(swap('H').style());
    EXPECT_TRUE(remember(scene, memory, seen));
    EXPECT_EQ(flag_at(20, 20) + flag_at(40, 60), "aGcaGc");
    const Material saved = ghosts_of(scene, memory).at(0).pictures.at(0).material;
    EXPECT_EQ(saved.style().palette.colors, swap('G').style().palette.colors);
}

TEST_F(Materials, AScarKeepsAMaterialThatItSharesWithItsLayer) {
    const Material both = *Material::make({.palette = {2, {ink('x')}}, .matrix = ColorMatrix::scale(0.5F, 1, 1)});
    const TaskId group = scene.add(Group{}, {.layer = ground, .material = both});
    const auto scars = scene.add(ScarLayer{}, {.parent = group});
    scene.add(Decal{flag(), {.lifetime = 10ms, .stays_in = scars}}, {.at = {20, 20}, .parent = group});
    view.fog = nullptr;
    const Bitmap as_decal = picture();
    scene.update(20ms);
    EXPECT_EQ(count('x' / 2), 16);
    EXPECT_EQ(largest_difference(picture(), as_decal), 0);
}

TEST_F(Materials, AViewInACornerTakesATargetOfItsOwnSize) {
    scene.add(Sprite{flag()}, {.layer = air, .at = {44.5F, 47}});
    view.viewport = {70, 81, 25, 14};
    view.markers_after = {air};
    const Bitmap plain = picture();
    const Pixel marked = list().markers()[0].at;
    view.material = *Material::make({});
    EXPECT_EQ(count('c'), 16);
    EXPECT_EQ(largest_difference(picture(), plain), 0);
    const DrawList drawn = list();
    EXPECT_EQ(drawn.markers()[0].at, marked);
    EXPECT_EQ(drawn.textures()[0]->size, (Size{25, 14}));
}

TEST_F(Materials, ThePixelArtFilterIsSharpAndDoesNotJump) {
    scene.add(Sprite{Frame::whole(*assets.add_image(speckles({64, 64})))}, {.layer = air, .at = {50, 50}});
    view.zoom = 3;
    const Bitmap nearest = picture();
    view.filter = Filter::pixel_art;
    EXPECT_EQ(largest_difference(picture(), nearest), 0);
    view.zoom = 2.6F;
    EXPECT_LT(shimmer(*this, Filter::pixel_art), shimmer(*this, Filter::nearest) * 0.6);
}

TEST(ColorMatrices, CombineMixAndClamp) {
    const Color orange = Color::rgb(0xC86400);
    EXPECT_EQ(ColorMatrix{}.apply(orange), orange);
    EXPECT_EQ(ColorMatrix::grey().apply(orange), Color::rgb(0x727272));
    EXPECT_EQ(ColorMatrix::grey().apply(white), white);
    EXPECT_EQ(ColorMatrix::scale(2, 2, 2).apply(orange), Color::rgb(0xFFC800));
    EXPECT_EQ(ColorMatrix::scale(2, 2, 2).apply({100, 50, 0, 128}), (Color{128, 100, 0, 128}));
    EXPECT_EQ((ColorMatrix::scale(1, 0, 0) * ColorMatrix::grey()).apply(orange), Color::rgb(0x720000));
    EXPECT_EQ(mix(ColorMatrix{}, ColorMatrix::scale(0, 0, 0), 0.5F).apply(orange), Color::rgb(0x643200));
    EXPECT_EQ((ColorMatrix{.blue = {0, 0, 0, 1}}.apply({0, 0, 0, 128})), (Color{0, 0, 128, 128}));
}

TEST(MaterialStyles, OutOfRangeAreRefusedAndChangeNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Material material = *Material::make({.matrix = ColorMatrix::grey()});
    for (const MaterialStyle& style : {MaterialStyle{.palette = {-1, {white}}},
                                       {.palette = {255, {white, white}}},
                                       {.matrix = ColorMatrix::scale(16, 1, 1)},
                                       {.matrix = ColorMatrix::scale(nan, 1, 1)},
                                       {.parameters = {nan}}}) {
        EXPECT_EQ(Material::make(style).error().code, Code::invalid);
        EXPECT_EQ(material.set(style).code(), Code::invalid);
    }
    EXPECT_EQ(material.style().matrix, ColorMatrix::grey());
    EXPECT_EQ(Material{}.set({}).code(), Code::invalid);
    EXPECT_FALSE(Assets{}.add_indexed_image({1, 1}, std::array<std::uint8_t, 1>{1}, std::array{white}));
    EXPECT_FALSE(Assets{}.add_indexed_image({2, 1}, std::array<std::uint8_t, 1>{0}, std::array{white}));
}

}  // namespace
}  // namespace tierline::test
