// Art that was made for other engines.

#include <chrono>

#include <tierline/random.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

class ForeignArt : public Files {
protected:
    /// The top row of a sheet's first frame, in a team's colour.
    std::vector<Color> in_team(const Sheet& sheet, Color team) {
        Scene scene{assets};
        scene.add_layer("all");
        const Frame& frame = sheet.frames[0].frame;
        scene.add(Sprite{must(sheet.sequence(0, 1)), {.team = team, .offset = frame.pivot}}, {});
        const Bitmap picture = drawn(scene, {0, 0, static_cast<float>(frame.source.width), 1});
        return {picture.pixels().begin(), picture.pixels().end()};
    }
    Result<Sheet> loose(const std::string& path, SheetOptions options) {
        options.read = reader();
        return load_loose_sheet(assets, {&path, 1}, options);
    }
    Result<Sheet> atlas_with(std::string_view from, std::string_view to) {
        files["sheets/edited"] = replaced(bytes_of("sheets/new.atlas"), from, to);
        return sheet_at("sheets/edited");
    }

    static constexpr Color blue{0, 0, 255, 255};
};

TEST_F(ForeignArt, KeyColoursTakeTheTeamsColourAndKeepTheirShades) {
    const std::vector<Color> keys{{100, 0, 100, 255}, {200, 0, 200, 255}, {250, 150, 250, 255}};
    Bitmap art{{4, 1}, {200, 0, 199, 255}};
    std::ranges::copy(keys, art.pixels().begin());
    files["unit.png"] = must(encode_png(art));
    const Sheet sheet = must(loose("unit.png", {.team_colors = keys}));
    EXPECT_EQ(in_team(sheet, blue),
              (std::vector<Color>{{0, 0, 128, 255}, blue, {150, 150, 255, 255}, {200, 0, 199, 255}}));
    EXPECT_EQ(in_team(sheet, keys[1]), (std::vector<Color>{keys[0], keys[1], keys[2], {200, 0, 199, 255}}));

    files["grey.png"] = must(encode_png(Bitmap{{1, 1}, {60, 60, 60, 255}}));
    EXPECT_EQ(in_team(must(loose("grey.png", {.team_colors = {{60, 60, 60, 255}, {180, 180, 180, 255}}})), blue)[0],
              (Color{0, 0, 85, 255}));
    EXPECT_EQ(loose("unit.png", {.team_colors = std::vector(257, white)}).error().code, Code::limit);
}

TEST_F(ForeignArt, ARampKeepsItsOrderInEveryChannelOfEveryTeam) {
    Random random{1};
    for (int trial = 0; trial < 300; ++trial) {
        Bitmap art{{6, 1}};
        Color key = black;
        for (Color& pixel : art.pixels()) {
            for (std::uint8_t* channel : {&key.r, &key.g, &key.b})
                *channel = static_cast<std::uint8_t>(std::min(*channel + random.below(2) * random.below(110), 255U));
            pixel = key;
        }
        const Sheet sheet =
            must(pack_sheet(assets, {&art, 1}, {.team_colors = {art.pixels().begin(), art.pixels().end()}}));
        const std::vector<Color> shades =
            in_team(sheet, Color::rgb(trial % 2 == 0 ? 0xFF00FF : random.below(1U << 24U)));
        for (const auto channel : {&Color::r, &Color::g, &Color::b})
            EXPECT_TRUE(std::ranges::is_sorted(shades, {}, channel)) << trial;
    }
}

TEST_F(ForeignArt, PixelsThatAGameDecodedTakeTheSameOptions) {
    Bitmap art = picture({"KAB"});
    art.at(2, 0) = {255, 0, 255};
    const Sheet sheet = must(pack_sheet(assets, std::vector{art, Bitmap{}},
                                        {.transparent = {color_of('K')}, .team_colors = {art.at(2, 0)}}));
    EXPECT_EQ(in_team(sheet, blue), (std::vector<Color>{{}, color_of('A'), blue}));
    EXPECT_TRUE(must(sheet.frame("1")).source.empty());
    EXPECT_TRUE(is_error(pack_sheet(assets, {&art, 1}, {.team_palette = {1, 1}}).error(), Code::invalid, {"palette"}));
}

TEST_F(ForeignArt, ASequenceTakesDurationsAndOffsets) {
    using namespace std::chrono_literals;
    const Sheet sheet =
        must(load_grid_sheet(assets, "images/tiles.png", {{2, 2}}, {.read = reader(), .team_colors = {color_of('E')}}));
    const Clip clip = must(sheet.sequence(1, 2, Play::loop, {.durations = {10ms, 30ms}, .offsets = {{5, -1}}}));
    EXPECT_EQ(clip.length(), 40ms);
    EXPECT_EQ(clip.frame_at(10ms, Play::loop), 1U);
    EXPECT_EQ(clip.bounds(), (Rect{4, -2, 2, 2})) << "the team mask moves too";
    EXPECT_TRUE(
        is_error(sheet.sequence(0, 3, Play::loop, {.durations = {1ms, 2ms}}).error(), Code::invalid, {"3 frames"}));
    EXPECT_EQ(sheet.sequence(0, 1, Play::loop, {.offsets = {{NAN, 0}}}).error().code, Code::invalid);
}

TEST_F(ForeignArt, APivotInPixelsCountsFromTheCornerOrFromTheOtherPivot) {
    EXPECT_EQ(must(loose("images/tiles.png", {.pivot_pixels = Vec2{20, 36}})).frames[0].frame.pivot, (Vec2{20, 36}));
    EXPECT_EQ(
        must(loose("images/tiles.png", {.pivot = Vec2{0.5F, 1}, .pivot_pixels = Vec2{0, -1}})).frames[0].frame.pivot,
        (Vec2{4, 1}));
}

TEST_F(ForeignArt, ASheetThatWasRenamedWithItsImagesLoadsWithWarnings) {
    files["units.png"] = png({"A"});
    files["units2.png"] = png({"B"});
    files["units.atlas"] = "pack.png\nsize:1,1\na\nbounds:0,0,1,1\n\npack2.png\nsize:1,1\nb\nbounds:0,0,1,1\n";
    files["units.json"] = R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "old2.png"}})";
    files["units.xml"] =
        "<TextureAtlas imagePath='sheet.png'><SubTexture name='a' width='1' height='1'/></TextureAtlas>";
    for (const auto& [path, frames] : {std::pair{"units.atlas", "A B"}, {"units.json", "A"}, {"units.xml", "A"}}) {
        const Sheet sheet = must(sheet_at(path));
        EXPECT_EQ(frames_of(must(sheet.sequence(0, sheet.frames.size()))), frames) << path;
        ASSERT_EQ(sheet.warnings.size(), sheet.frames.size()) << path;
        EXPECT_NE(sheet.warnings[0].find("is missing, so \"units.png\" is used"), std::string::npos) << path;
    }
}

TEST_F(ForeignArt, AMissingPageNeverTakesTheImageOfAnother) {
    files["units.png"] = png({"A"});
    const std::string own = "units.png\nsize:1,1\na\nbounds:0,0,1,1\n";
    const std::string lost = "icons.png\nsize:1,1\nb\nbounds:0,0,1,1\n";
    const Rows atlases{own + "\n" + lost, lost + "\n" + own};
    for (const std::string& atlas : atlases) {
        files["units.atlas"] = atlas;
        EXPECT_TRUE(is_error(sheet_at("units.atlas").error(), Code::not_found, {"icons.png"}));
    }
}

TEST_F(ForeignArt, APaletteRangeGoesByIndexAndNotByColour) {
    for (const std::string path : {"images/twins.png", "images/twins.bmp", "images/twins.gif", "images/twins.tga"}) {
        if (!can_read(path)) continue;
        EXPECT_EQ(in_team(must(loose(path, {.team_palette = {2, 1}})), blue),
                  (std::vector<Color>{color_of('A'), {200, 0, 0, 255}, blue}))
            << path;
    }
    const std::vector<Color> expected{color_of('A'), color_of('B'), color_of('C'), blue};
    EXPECT_EQ(in_team(must(sheet_at("aseprite/indexed.aseprite", {.team_palette = {3, 1}})), blue), expected);
    EXPECT_EQ(in_team(must(loose("aseprite/indexed.aseprite", {.team_palette = {3, 1}})), blue), expected);
    for (const std::string path : {"images/tiles.png", "aseprite/knight.aseprite"})
        EXPECT_TRUE(is_error(loose(path, {.team_palette = {2, 1}}).error(), Code::invalid, {path, "no palette"}));
    EXPECT_EQ(loose("images/twins.png", {.team_palette = {250, 7}}).error().code, Code::invalid);
}

TEST_F(ForeignArt, FacingsFitTogetherWhenOnlySomeShowTheTeam) {
    const Sheet sheet =
        must(load_grid_sheet(assets, "images/tiles.png", {{2, 2}}, {.read = reader(), .team_colors = {color_of('E')}}));
    EXPECT_TRUE(sheet.frames[0].team_mask.source.empty());
    EXPECT_EQ(sheet.frames[1].team_mask.source.width, 1);
    EXPECT_TRUE(Clip::facing(std::vector{must(sheet.sequence(0, 1)), must(sheet.sequence(1, 1))}));
}

TEST_F(ForeignArt, OptionsThatAreLikelyMistakesGetWarnings) {
    EXPECT_EQ(must(loose("images/tiles.png", {.pivot = Vec2{0.5F, 1.2F}, .team_colors = {color_of('A')}})).warnings,
              Rows{});
    EXPECT_EQ(must(loose("images/tiles.png", {.pivot = Vec2{20, 36}, .team_colors = {white}})).warnings.size(), 2U);
    EXPECT_TRUE(is_error(must(sheet_at("sheets/aseprite.json")).clip("run").error(), Code::not_found, {"\"nod\""}));
}

TEST_F(ForeignArt, OnePivotServesAWholeSheet) {
    const Sheet sheet = must(sheet_at("sheets/aseprite.json", {.pivot = Vec2{0.5F, 1}}));
    EXPECT_EQ(sheet.frames[0].frame.pivot, (Vec2{2, 4}));
    EXPECT_EQ(sheet.frames[2].frame.pivot, (Vec2{3, 6}));
    EXPECT_EQ(must(load_grid_sheet(assets, "images/tiles.png", {{4, 2}}, {.read = reader(), .pivot = Vec2{0.25F, 1}}))
                  .frames[1]
                  .frame.pivot,
              (Vec2{1, 2}));
}

TEST_F(ForeignArt, APolygonsFrameLeavesOutItsNeighbours) {
    const Sheet sheet = must(sheet_at("sheets/polygon.json"));
    EXPECT_EQ(rows_of(must(sheet.frame("sail"))), (Rows{"EFI.", "G..."}));
    EXPECT_EQ(rows_of(must(sheet.frame("turned"))), (Rows{"JL", ".K", ".H", ".."}));
    files["sheets/bad.json"] = replaced(bytes_of("sheets/polygon.json"), "[0, 1, 2]", "[0, 1, 3]");
    EXPECT_TRUE(is_error(sheet_at("sheets/bad.json").error(), Code::bad_data, {"bad.json:1:", "polygon"}));
}

TEST_F(ForeignArt, BothLayoutsOfALibGdxAtlasGiveTheSameSheet) {
    files["sheets/windows.atlas"] = "\xEF\xBB\xBF" + replaced(bytes_of("sheets/old.atlas"), "\n", "\r\n");
    for (const std::string path : {"sheets/old.atlas", "sheets/new.atlas", "sheets/windows.atlas"}) {
        const Sheet sheet = must(sheet_at(path));
        EXPECT_EQ(frames_of(must(sheet.clip("walk"))), "KILJOM EFGH") << path;
        EXPECT_EQ(must(sheet.frame("walk_10")).pivot, (Vec2{2, 2})) << path;
        EXPECT_EQ(frames_of(must(sheet.frame("red button"))), ".B") << path;
        EXPECT_EQ(sheet.warnings, Rows{}) << path;
    }
}

TEST_F(ForeignArt, AnAtlasMayBeTurnedAnyQuarterScaledOrPremultiplied) {
    EXPECT_EQ(frames_of(must(must(atlas_with("rotate:90", "rotate:270")).frame("walk_2"))), "MOJLIK");
    EXPECT_EQ(frames_of(must(must(atlas_with("offsets:1,3,6,6", "rotate:180")).frame("walk_10"))), "HGFE");
    EXPECT_EQ(must(atlas_with("repeat:none", "scale:0.5")).frames[0].frame.scale, 2);
    files["images/tiles.png"] = must(encode_png(Bitmap{{8, 2}, Color::straight(102, 102, 102, 153)}));
    const Frame frame = must(atlas_with("repeat:none", "pma:true")).frames[0].frame;
    EXPECT_EQ(frame.image.texture().bitmap.at(frame.source.x, frame.source.y), (Color{102, 102, 102, 153}));
}

TEST_F(ForeignArt, ABadAtlasNamesTheLine) {
    EXPECT_TRUE(is_error(atlas_with("2,0,2,2", "2,0,2").error(), Code::bad_data, {"edited:6:1", "4 numbers"}));
    EXPECT_TRUE(
        is_error(atlas_with("2,0,2,2", "7,0,2,2").error(), Code::bad_data, {"edited:4:1", "walk_10", "outside"}));
    EXPECT_TRUE(is_error(atlas_with("rotate:90", "rotate:45").error(), Code::unsupported, {"edited:11:1"}));
    EXPECT_TRUE(is_error(atlas_with("keyed", "gone").error(), Code::not_found, {"edited:13:1", "gone.png"}));
    EXPECT_TRUE(is_error(atlas_with("bounds:0,0,2,1\nsplit:1,0,0,0\n", "").error(), Code::bad_data,
                         {"edited:15:1", "cut off"}));
    const std::string old = bytes_of("sheets/old.atlas");
    files["sheets/cut"] = old.substr(0, old.rfind("  offset:"));
    EXPECT_TRUE(is_error(sheet_at("sheets/cut").error(), Code::bad_data, {"cut:27:1", "\"offset\"", "cut off"}));
    EXPECT_EQ(assets.image_count(), 0U);
    EXPECT_EQ(must(atlas_with("0,0,0\n", "0,0,0")).warnings.size(), 1U);
}

}  // namespace
}  // namespace formats_test
