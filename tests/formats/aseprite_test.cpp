#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include <tierline/formats/map_scene.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

/// The files are described in make_aseprite.py.
class Aseprite : public Files {
protected:
    Sheet file(const std::string& name, const SheetOptions& options = {}) {
        return must(sheet_at("aseprite/" + name + ".aseprite", options));
    }
    static std::string all_frames(const Sheet& sheet) {
        return frames_of(must(sheet.sequence(0, sheet.frames.size())));
    }
    static std::vector<Color> pixels_of(const Frame& frame) {
        const Color* first = &frame.image.texture().bitmap.at(frame.source.x, frame.source.y);
        return {first, first + frame.source.width};
    }
    /// Of knight.aseprite with bytes replaced.
    Error error_with(std::size_t offset, const std::string& bytes) {
        files["bad.ase"] = bytes_of("aseprite/knight.aseprite").replace(offset, bytes.size(), bytes);
        return sheet_at("bad.ase").error();
    }
};

TEST_F(Aseprite, FramesShowTheVisibleLayersWithLinksAndZIndices) {
    const Sheet sheet = file("knight");
    EXPECT_EQ(all_frames(sheet), "ABAA AA.AEE FFG -");
    EXPECT_EQ(sheet.frames[0].frame.pivot, (Vec2{1, 2}));
    EXPECT_EQ(must(sheet.frame("2")).pivot, (Vec2{2, 3}));
    EXPECT_EQ(sheet.frames[2].duration, 30ms);
}

TEST_F(Aseprite, TagsBecomeClipsAndUserDataBecomesMarks) {
    const Sheet sheet = file("knight");
    EXPECT_EQ(must(sheet.clip("walk")).next_mark("fire", 0ms, Play::loop), 10ms);
    const Clip hit = must(sheet.clip("hit"));
    EXPECT_EQ(frames_of(hit), "- FFG AA.AEE FFG -");
    EXPECT_EQ(hit.play(), Play::once);
    EXPECT_EQ(hit.next_mark("start", 0ms, Play::once), 0ms);
    EXPECT_EQ(hit.next_mark("fire", 0ms, Play::once), 70ms);
    ASSERT_EQ(sheet.warnings.size(), 1U);
    EXPECT_NE(sheet.warnings[0].find("\"lost\""), std::string::npos);
}

TEST_F(Aseprite, LayersArePickedByNameGroupOrPath) {
    const auto first = [&](Rows layers) {
        return frames_of(file("knight", {.layers = std::move(layers)}).frames[0].frame);
    };
    EXPECT_EQ(first({"body", "spare"}), "AACA");
    EXPECT_EQ(first({"arms"}), "B");
    EXPECT_EQ(first({"hats"}), "DD");
    EXPECT_EQ(first({"left"}), "DD.B");
    EXPECT_EQ(first({"arms/left"}), "B");
    EXPECT_TRUE(is_error(sheet_at("aseprite/knight.aseprite", {.team_layers = {"{}"}}).error(), Code::not_found,
                         {"knight.aseprite", "\"{}\"", "\"spare\""}));
    EXPECT_TRUE(is_error(sheet_at("sheets/phaser.json", {.layers = {"body"}}).error(), Code::not_found,
                         {"phaser.json", "no layers"}));
}

TEST_F(Aseprite, ATeamLayerIsCoveredAndShadedByThoseAboveIt) {
    const Sheet sheet = file("banner", {.pivot = Vec2{}, .team_layers = {"cloth"}, .shadow_layers = {"shadow"}});
    EXPECT_EQ(pixels_of(sheet.frames[0].shadow), std::vector(2, Color{0, 0, 0, 128}));
    Scene scene{assets};
    scene.add_layer("all");
    scene.add(Sprite{must(sheet.sequence(0, 1)), {.team = {0, 0, 255, 255}}}, {});
    const Bitmap picture = drawn(scene, {0, 0, 4, 1});
    EXPECT_EQ(std::vector(picture.pixels().begin(), picture.pixels().end()),
              (std::vector<Color>{{0, 0, 255, 255}, {0, 0, 100, 255}, color_of('P'), {0, 0, 0, 128}}));
}

TEST_F(Aseprite, ASliceIsAPointThatFollowsItsSprite) {
    const Sheet sheet = file("knight");
    Scene scene{assets, Projection::isometric(0.5F)};
    scene.add_layer("all");
    const Clip clip = must(sheet.sequence(0, 4));
    const TaskId knight = scene.add(Sprite{clip, {.scale = {2, 2}, .offset = {10, 0}}}, {.at = {40, 20}});
    const auto muzzle = [&] {
        const std::optional<Vec3> point = scene.position_of_point(knight, "muzzle");
        return point ? std::optional{scene.projection().project(*point) - scene.projection().project({40, 20})}
                     : std::nullopt;
    };
    EXPECT_EQ(muzzle(), std::nullopt);
    scene.update(10ms);
    EXPECT_EQ(muzzle(), (Vec2{12, -4}));
    EXPECT_EQ(scene.position_of_point(knight, "muzzle"), (Vec3{46, 14, 4}));
    scene.update(20ms);
    EXPECT_EQ(muzzle(), (Vec2{8, -4}));
    scene.update(30ms);
    EXPECT_EQ(muzzle(), std::nullopt);

    const Clip turning = must(
        Clip::facing(std::vector{must(sheet.sequence(0, 1)), must(sheet.sequence(1, 1)), must(sheet.sequence(2, 1))},
                     Facings::mirrored));
    scene.set_clip(knight, turning);
    scene.set_look(knight, {.heading = Angle::degrees(135)});
    EXPECT_EQ(muzzle(), (Vec2{-1, -2}));
    scene.set_family_look(knight, {.scale = {1, 3}, .heading = Angle::degrees(180)});
    EXPECT_EQ(muzzle(), (Vec2{1, -6}));
    scene.end(knight);
    EXPECT_EQ(muzzle(), std::nullopt);
}

TEST_F(Aseprite, AllDepthsAndTilemapsLoad) {
    EXPECT_EQ(pixels_of(file("grey").frames[0].frame), (std::vector<Color>{{90, 90, 90, 255}, {100, 100, 100, 128}}));
    EXPECT_EQ(all_frames(file("indexed")), "ABCB ADDB");
    EXPECT_EQ(rows_of(file("tilemap").frames[0].frame), (Rows{"ABBA", "CDDC", "CDCA", "ABDB"}));
}

TEST_F(Aseprite, GroupsHaveOpacityOnlyWhereTheFileSaysSo) {
    EXPECT_EQ(pixels_of(file("groups").frames[0].frame),
              (std::vector<Color>{{128, 0, 0, 128}, {0, 0, 128, 128}, {64, 0, 0, 64}}));
    EXPECT_EQ(pixels_of(file("old_groups").frames[0].frame),
              (std::vector<Color>{{255, 0, 0, 255}, {0, 0, 255, 255}, {64, 0, 0, 64}}));
}

TEST_F(Aseprite, EachBlendModeFollowsItsFormula) {
    // (200, 100, 50) under (60, 180, 120), worked out from the W3C's formulas.
    constexpr std::array<std::array<int, 3>, 19> expected{{{60, 180, 120},
                                                           {47, 71, 24},
                                                           {213, 209, 146},
                                                           {171, 141, 47},
                                                           {60, 100, 50},
                                                           {200, 180, 120},
                                                           {255, 255, 94},
                                                           {21, 35, 0},
                                                           {94, 164, 47},
                                                           {177, 125, 48},
                                                           {140, 80, 70},
                                                           {166, 139, 123},
                                                           {28, 178, 103},
                                                           {185, 105, 65},
                                                           {47, 167, 107},
                                                           {213, 113, 63},
                                                           {255, 255, 170},
                                                           {140, 0, 0},
                                                           {255, 142, 106}}};
    const Sheet sheet = file("blends");
    for (std::size_t mode = 0; mode < expected.size(); ++mode) {
        const std::vector<Color> pixels = pixels_of(sheet.frames[mode].frame);
        EXPECT_NEAR(pixels[0].r, expected[mode][0], 1) << mode;
        EXPECT_NEAR(pixels[0].g, expected[mode][1], 1) << mode;
        EXPECT_NEAR(pixels[0].b, expected[mode][2], 1) << mode;
        EXPECT_EQ(pixels[2], (Color{10, 20, 30, 255})) << "over nothing, every mode is normal";
    }
}

TEST_F(Aseprite, AnOldFileKeepsTheSaturationThatItsEditorShowed) {
    const Color today = pixels_of(file("saturation").frames[0].frame)[0];
    const Color old = pixels_of(file("old_saturation").frames[0].frame)[0];
    EXPECT_NEAR(today.r, 186, 1);
    EXPECT_EQ(today.g, today.b);
    EXPECT_NEAR(old.g - old.b, 80, 1);
}

TEST_F(Aseprite, ItStandsWhereverAnImageMay) {
    EXPECT_EQ(rows_of(must(load_bitmap("aseprite/knight.aseprite", reader()))), (Rows{"....", ".AB.", ".AA."}));
    const std::string tileset =
        "<tileset firstgid='10' tilewidth='2' tileheight='2'><image source='../aseprite/tilemap.aseprite'/></tileset>";
    const Map tiled = must(map_of(tmx(tileset + csv_layer("11,0,0,0"))));
    EXPECT_EQ(frames_of(tiled.tiles[tiled.layers[0].at({0, 0}).index].tile.clip), "BADC");
    files["ldtk/worlds.ldtk"] =
        replaced(bytes_of("ldtk/worlds.ldtk"), "../images/tiles.png", "../aseprite/tilemap.aseprite");
    EXPECT_EQ(frames_of(must(map_at("ldtk/worlds.ldtk")).tiles[2].tile.clip), "BADC");
    EXPECT_EQ(map_at("aseprite/knight.aseprite").error().code, Code::wrong_type);
}

TEST_F(Aseprite, ACorruptFileNamesTheByteAndTheCause) {
    const std::string whole = bytes_of("aseprite/knight.aseprite");
    const std::size_t cel = whole.find("\x05\x20") - 4;
    const std::string at_cel = "bad.ase: byte " + std::to_string(cel);
    EXPECT_TRUE(is_error(error_with(12, "\x18"), Code::bad_data, {"bad.ase: byte 0", "depth is 24"}));
    EXPECT_TRUE(is_error(error_with(132, "??"), Code::bad_data, {"byte 128", "no frame"}));
    EXPECT_TRUE(is_error(error_with(154, "\x05"), Code::bad_data, {"byte 144", "\"body\"", "deeper"}));
    EXPECT_TRUE(is_error(error_with(160, "\x40"), Code::unsupported, {"byte 144", "blend mode 64"}));
    EXPECT_TRUE(is_error(error_with(cel + 2, "\x01"), Code::bad_data, {at_cel, "size is wrong"}));
    EXPECT_TRUE(is_error(error_with(cel + 6, "\x20"), Code::bad_data, {at_cel, "layer 32"}));
    EXPECT_TRUE(is_error(error_with(cel + 13, "\x01"), Code::bad_data, {at_cel, "linked to frame 2"}));
    EXPECT_TRUE(is_error(error_with(cel + 22, "\x09"), Code::bad_data, {"frame 0", "fewer pixels"}));
    EXPECT_TRUE(is_error(error_with(cel + 26, "??"), Code::bad_data, {"byte " + std::to_string(cel + 26), "zlib"}));
    EXPECT_TRUE(is_error(error_with(cel + 22, "\xFF\xFF\xFF\xFF"), Code::limit, {"bad.ase", "pixels of layers"}));
    EXPECT_TRUE(is_error(error_with(8, "\xFF\xFF"), Code::limit, {"pixels a side"}));
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(Aseprite, ACutOffFileIsAnError) {
    expect_cuts_refused("aseprite/knight.aseprite", [&]() -> Result<bool> {
        const Result<Sheet> sheet = sheet_at("aseprite/knight.aseprite");
        return sheet ? Result<bool>{false} : sheet.error();
    });
}

}  // namespace
}  // namespace formats_test
