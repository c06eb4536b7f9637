// Palettes, colour matrices, the pixel art filter and the game's shaders, on every back end.

#include <array>
#include <chrono>
#include <string>
#include <vector>

#include <tierline/retouches.hpp>
#include <tierline/scene.hpp>

#include "backends/conformance.hpp"
#include "support/materials.hpp"

namespace tierline::test {
namespace {

Material with_shader(const std::string& body, MaterialStyle style = {}) {
    style.shader = Shader{"vec4 fragment(vec2 uv) {\n" + body + "\n}"};
    return *Material::make(std::move(style));
}

TEST_P(Conformance, RecoloursWithPalettesAndMatrices) {
    Random random{3};
    sheet = indexed_copy(assets, noise({24, 24}, 1));
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const bool spins : {false, true}) {
            list.clear();
            add_grid(filter, [&](Quad& quad, float i, int left, int top) {
                if (spins) spin(quad, i, left, top);
                quad.material = list.use(random_material(random), std::chrono::milliseconds{left});
                if (i > 7) quad.tint = amber;
                if (i > 9) quad.texture = Quad::solid;
            });
            EXPECT_TRUE(draws_nearly_alike());
        }
    }
}

TEST_P(Conformance, ShowsTheColoursOfAPaletteExactlyAlsoPastTheTextureLimit) {
    const std::array<std::uint8_t, 9> entries{0, 1, 2, 3, 2, 1, 0, 2, 3};
    const Image art = *assets.add_indexed_image({9, 1}, entries, std::array{Color{}, red, red, green});
    const Material swap = *Material::make({.palette = {0, {white, Color::rgb(0x123456), Color::rgb(0xFEDCBA)}}});
    for (const int limit : {0, 4}) {
        open({.max_texture_side = limit}, {9, 1});
        list.clear();
        Quad quad = whole(list, art);
        quad.material = list.use(swap);
        list.add(quad);
        const Bitmap drawn = draw();
        const std::array expected{slate, Color::rgb(0x123456), Color::rgb(0xFEDCBA), green};
        for (std::size_t x = 0; x < entries.size(); ++x) EXPECT_EQ(drawn.pixels()[x], expected[entries[x]]) << x;
    }
}

TEST_P(Conformance, FollowsAPaletteThatCyclesOrChangesAndArtThatIsEdited) {
    sheet = indexed_copy(assets, noise({24, 24}, 1));
    Random random{5};
    Material material = *Material::make({.palette = {0, {red, green, amber, white}, std::chrono::seconds{1}}});
    for (int frame = 0; frame < 9; ++frame) {
        if (frame % 3 == 2) paint_part(sheet, {frame, 8, 3, 3}, green);
        if (frame > 5) material.set(random_material(random).style());
        list.clear();
        Quad quad = whole(list, sheet);
        quad.material = list.use(material, std::chrono::seconds{frame});
        list.add(quad);
        list.add(whole(list, sheet, 30));
        EXPECT_TRUE(draws_alike()) << "frame " << frame;
    }
}

TEST_P(Conformance, RecoloursATarget) {
    open();
    Image page = *assets.add_target({30, 30});
    for (int frame = 0; frame < 2; ++frame) {
        DrawList& pass = *page.redraw(amber);
        pass.add(whole(pass, sheet, frame));
        list.clear();
        Quad quad = whole(list, page);
        quad.material = list.use(*Material::make({.matrix = ColorMatrix::sepia()}));
        list.add(quad);
        EXPECT_TRUE(matches(draw(), reference(list, size, slate), tolerance(3)));
    }
}

TEST_P(Conformance, ShowsPixelArtSharpAndEven) {
    Bitmap stripes{{24, 2}, black};
    for (int x = 1; x < 24; x += 2) stripes.at(x, 0) = stripes.at(x, 1) = white;
    const Image art = image(stripes);
    for (const float zoom : {1.5F, 2.3F, 3.0F, 4.7F}) {
        list.clear();
        Quad quad = whole(list, art);
        quad.transform = {0.3, 0, {zoom, 0}, {0, 4}};
        quad.filter = Filter::pixel_art;
        list.add(quad);
        const Bitmap drawn = draw(black);
        for (int stripe = 1; stripe < 21; stripe += 2) {
            // From the middle of one dark stripe to that of the next. With `nearest`, widths differ by a whole pixel.
            const auto middle = [&](int of) { return static_cast<int>(0.3F + (static_cast<float>(of) + 0.5F) * zoom); };
            int light = 0;
            int mixed = 0;
            for (int x = middle(stripe - 1); x < middle(stripe + 1); ++x) {
                light += drawn.at(x, 3).r;
                mixed += drawn.at(x, 3).r % 255 != 0 ? 1 : 0;
            }
            if (zoom > 2) {
                EXPECT_NEAR(static_cast<float>(light) / 255, zoom, 0.2) << zoom;
            }
            EXPECT_LE(mixed, 3) << zoom;
        }
    }
}

TEST_P(Conformance, FiltersPixelArtAsTheReferenceDoesIfItRunsShaders) {
    add_grid(Filter::pixel_art, [](Quad& quad, float i, int left, int top) {
        quad.transform = {0, 0, {1.1F + i * 0.13F, 0}, {0, 2.6F - i * 0.1F}};
        if (i > 5) spin(quad, i, left, top);
    });
    const Bitmap drawn = draw();
    // The others enlarge by a whole factor, and then filter linearly.
    const bool is_true = GetParam().runs_shaders || GetParam().name == "cpu";
    EXPECT_TRUE(is_true ? is_nearly_alike(drawn) : matches_nearby(drawn, list, slate, 64));
}

TEST_P(Conformance, RunsTheGamesShaderOrSaysThatItCannot) {
    open();
    Bitmap second{{2, 1}, red};
    second.at(1, 0) = green;
    const std::array materials{
        with_shader("return picture(vec2(1.0 - uv.x, uv.y));", {.matrix = ColorMatrix::grey()}),
        with_shader("return vec4(parameters[0], parameters[7], time, 1);", {.parameters = {0.2F, 0, 0, 0, 0, 0, 0, 1}}),
        with_shader("return second_image(uv);", {.second_image = image(second)}),
        with_shader("return vec4(floor(position), picture_size.y, 255) / 255.0;")};
    for (int i = 0; i < 4; ++i) {
        Quad quad = sprite({i * 20.0, 3});
        quad.material = list.use(materials[static_cast<std::size_t>(i)], std::chrono::milliseconds{400});
        list.add(quad);
    }
    list.add(sprite({80, 3}));
    const Status status = target->render(list, {.clear = slate});
    const Bitmap drawn = target->read();
    Bitmap expected{size, slate};
    EXPECT_EQ(render_reference(list, Surface::of(expected)).code(), Code::unsupported);
    if (!GetParam().runs_shaders) {
        EXPECT_EQ(status.code(), Code::unsupported);
        EXPECT_TRUE(matches(drawn, expected, tolerance(2)));
        return;
    }
    EXPECT_TRUE(status);
    Bitmap shaded = expected;
    for (int y = 3; y < 12; ++y) {
        for (int x = 0; x < 12; ++x) {
            shaded.at(x, y) = expected.at(11 - x, y);
            shaded.at(20 + x, y) = {51, 255, 102, 255};
            const Color exact = x < 6 ? red : green;
            shaded.at(40 + x, y) = x < 3 || x > 8 ? exact : drawn.at(40 + x, y);
            shaded.at(60 + x, y) = {static_cast<std::uint8_t>(60 + x), static_cast<std::uint8_t>(y), 9, 255};
        }
    }
    EXPECT_TRUE(matches(drawn, shaded, 2));
}

TEST_P(Conformance, TellsAShaderWhichPartOfASpriteItDraws) {
    const auto block = [&](Color color, float left) {
        return Frame{image(Bitmap{{4, 4}, color}), {0, 0, 4, 4}, {-left, 0}};
    };
    Scene scene{assets};
    const Clip clip = *Clip{block(red, 0)}.with_shadow(block(black, 4))->with_team_mask(block(white, 8));
    const Material by_role = with_shader("return vec4(role == role_body, role == role_shadow, role == role_team, 1);");
    scene.add(Sprite{clip, {.team = white}}, {.layer = scene.add_layer("units"), .material = by_role});
    scene.draw({.viewport = {0, 0, 120, 90}, .centre = {60, 45}}, list);
    open();
    EXPECT_EQ(bool{target->render(list, {.clear = black})}, GetParam().runs_shaders);
    const Bitmap drawn = target->read();
    EXPECT_EQ(drawn.at(1, 1), red);
    EXPECT_EQ(drawn.at(5, 1), GetParam().runs_shaders ? green : black);
    EXPECT_EQ(drawn.at(9, 1), GetParam().runs_shaders ? Color::rgb(0x0000FF) : white);
}

TEST_P(Conformance, TellsAShaderTheSizeOfAFrameThatIsDrawnSmall) {
    Scene scene{assets};
    scene.add(
        Sprite{Frame::whole(image(Bitmap{{64, 48}, white}))},
        {.layer = scene.add_layer("units"), .material = with_shader("return vec4(picture_size, 0, 255) / 255.0;")});
    open();
    for (const float zoom : {1.0F, 0.7F, 0.3F}) {
        list.clear();
        scene.draw({.viewport = {0, 0, 120, 90}, .zoom = zoom, .filter = Filter::mipmap}, list);
        EXPECT_EQ(bool{target->render(list, {.clear = black})}, GetParam().runs_shaders);
        EXPECT_EQ(target->read().at(60, 45), (GetParam().runs_shaders ? Color{64, 48, 0} : white)) << zoom;
    }
}

TEST_P(Conformance, ShowsNoOutlineInsideAFamilyThatAShaderMakesTransparent) {
    Scene scene{assets};
    const auto block = [&](int side) { return Sprite{Frame::whole(image(Bitmap{{side, side}, green}))}; };
    const TaskId hull =
        scene.add(block(30), {.layer = scene.add_layer("units"), .material = with_shader("return vec4(0);")});
    scene.add(block(10), {.parent = hull});
    scene.add(Outline{{.color = red, .width = 2}}, {.parent = hull});
    scene.draw({.viewport = {0, 0, 120, 90}}, list);
    open();
    EXPECT_EQ(bool{target->render(list, {.clear = black})}, GetParam().runs_shaders);
    const Bitmap drawn = target->read();
    EXPECT_EQ(drawn.at(44, 45), red);
    EXPECT_EQ(drawn.at(54, 45), GetParam().runs_shaders ? black : green);
}

TEST_P(Conformance, DrawsWithoutAShaderThatDoesNotCompileAndNamesItsLine) {
    const Shader broken{"vec4 fragment(vec2 uv) {\n\n    return picture(uv) * glow;\n}", "100% {glow}.glsl"};
    Quad quad = sprite({3, 3});
    quad.material = list.use(*Material::make({.matrix = ColorMatrix::grey(), .shader = broken}));
    list.add(quad);
    open();
    const bool runs_shaders = GetParam().runs_shaders;
    for (int frame = 0; frame < 2; ++frame)
        EXPECT_EQ(target->render(list, {.clear = slate}).code(), runs_shaders ? Code::invalid : Code::unsupported);
    Bitmap expected{size, slate};
    render_reference(list, Surface::of(expected));
    EXPECT_TRUE(matches(target->read(), expected, tolerance(2)));
    if (!runs_shaders) return;

    const std::string message = target->compile(broken).error().message;
    EXPECT_TRUE(message.starts_with("100% {glow}.glsl: ")) << message;
    // Mesa and glslang write "0:3", and NVIDIA "0(3)".
    EXPECT_TRUE(message.find(":3") != std::string::npos || message.find("0(3)") != std::string::npos) << message;
    EXPECT_NE(message.find("glow", 16), std::string::npos) << message;
    EXPECT_EQ(message.find("warning"), std::string::npos) << message;
    EXPECT_FALSE(target->compile(Shader{"// It has no function."}));
    EXPECT_TRUE(target->compile(Shader{"\xEF\xBB\xBFvec4 fragment(vec2 uv) {\r\n return picture(uv);\r\n}"}));
}

TEST_P(Conformance, DrawsSpritesWithMaterialsAmongOthersInOneCall) {
    Scene scene{assets};
    const Layer units = scene.add_layer("units");
    Random random{2};
    const Frame art = Frame::whole(indexed_copy(assets, noise({4, 4}, 1)));
    const Material shaded = with_shader("return picture(uv);");
    for (int unit = 0; unit < 1500; ++unit) {
        const std::array materials{Material{}, shaded, random_material(random)};
        const int row = unit / 50;
        scene.add(Sprite{art}, {.layer = units,
                                .at = {static_cast<float>(unit % 50 * 2), static_cast<float>(row * 3)},
                                .material = materials[static_cast<std::size_t>(unit % 3)]});
    }
    scene.draw({.viewport = {0, 0, 120, 90}, .centre = {56, 42}}, list);
    open();
    EXPECT_EQ(bool{target->render(list, {.clear = slate})}, GetParam().runs_shaders);
    EXPECT_EQ(target->draw_calls(), GetParam().runs_shaders ? 1U : 0U);
    Bitmap expected{size, slate};
    render_reference(list, Surface::of(expected));
    EXPECT_TRUE(matches(target->read(), expected, tolerance(4)));
}

}  // namespace
}  // namespace tierline::test
