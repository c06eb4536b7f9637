#include <chrono>

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

class Sheets : public Files {
protected:
    /// Twelve frames "a 0" to "a 11", one pixel each, from 'A' to 'L', as a hash.
    Result<Sheet> tagged(const std::string& tags) {
        files["s.png"] = png({"ABCDEFGHIJKL"});
        std::string frames;
        for (int index = 0; index < 12; ++index) {
            frames += replaced(R"(,"a #": {"frame": {"x": #, "y": 0, "w": 1, "h": 1}, "duration": 100})", "#",
                               std::to_string(index));
        }
        files["s.json"] = R"({"frames": {)" + frames.substr(1) + R"(}, "meta": {"frameTags": [)" + tags + "]}}";
        return sheet_at("s.json");
    }

    /// What the tag from 3 to 5 shows in its first ten tenths of a second; '-' once it has finished.
    std::string played(const std::string& more) {
        const Clip clip = must(must(tagged(R"({"name": "t", )" + more + R"(, "from": 3, "to": 5})")).clip("t"));
        std::string shown;
        for (Duration time{}; time < 1s; time += 100ms) {
            const bool over = clip.play() == Play::once && time >= clip.length();
            shown += over ? "-" : rows_of(clip.frame(clip.frame_at(time, clip.play())))[0];
        }
        return shown;
    }

    Result<Sheet> one_frame(const std::string& frame, const std::string& meta = R"("image": "s.png")") {
        files["s.json"] = R"({"frames": [{"filename": "f", )" + frame + R"(}], "meta": {)" + meta + "}}";
        return sheet_at("s.json");
    }

    void SetUp() override { files["s.png"] = must(encode_png(Bitmap{{64, 64}, color_of('A')})); }

    const std::string small_frame = R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1})";
};

TEST_F(Sheets, AHashKeepsFileOrder) {
    const Sheet sheet = must(tagged(R"({"name": "t", "from": 2, "to": 4})"));
    EXPECT_EQ(sheet.frames[2].name, "a 2");
    const Clip clip = must(sheet.clip("t"));
    ASSERT_EQ(clip.frame_count(), 3U);
    EXPECT_EQ(rows_of(clip.frame(0))[0] + rows_of(clip.frame(1))[0] + rows_of(clip.frame(2))[0], "CDE");
}

TEST_F(Sheets, TagsPlayInTheirDirections) {
    EXPECT_EQ(played(R"("direction": "forward")"), "DEFDEFDEFD");
    EXPECT_EQ(played(R"("direction": "reverse")"), "FEDFEDFEDF");
    EXPECT_EQ(played(R"("direction": "pingpong")"), "DEFEDEFEDE");
    EXPECT_EQ(played(R"("direction": "pingpong_reverse")"), "FEDEFEDEFE");
}

TEST_F(Sheets, ARepeatCountEndsTheClip) {
    EXPECT_EQ(played(R"("direction": "forward", "repeat": "2")"), "DEFDEF----");
    EXPECT_EQ(played(R"("direction": "reverse", "repeat": 1)"), "FED-------");
    EXPECT_EQ(played(R"("direction": "pingpong", "repeat": "3")"), "DEFEDEF---");
    EXPECT_EQ(played(R"("direction": "pingpong_reverse", "repeat": "2", "to": 3)"), "DD--------");
    EXPECT_TRUE(
        is_error(tagged(R"({"from": 0, "to": 11, "repeat": "999999999"})").error(), Code::limit, {"s.json:1:"}));
}

TEST_F(Sheets, ATagPastTheFramesIsAWarning) {
    const Sheet sheet = must(tagged(R"({"name": "long", "from": 2, "to": 12})"));
    ASSERT_EQ(sheet.warnings.size(), 1U);
    EXPECT_NE(sheet.warnings[0].find("\"long\""), std::string::npos);
    EXPECT_TRUE(is_error(sheet.clip("long").error(), Code::not_found, {"long"}));
}

TEST_F(Sheets, ATrimmedFrameMirrorsAboutItsUntrimmedCentre) {
    const Sheet sheet = must(one_frame(R"("frame": {"x": 0, "y": 0, "w": 10, "h": 20}, "sourceSize": {"w": 32, "h": 32},
                                          "spriteSourceSize": {"x": 4, "y": 6, "w": 10, "h": 20})"));
    const Rect bounds = Clip{sheet.frames[0].frame}.bounds();
    EXPECT_EQ((Rect{16 - bounds.x - bounds.width, 16 + bounds.y, bounds.width, bounds.height}), (Rect{18, 6, 10, 20}));
}

TEST_F(Sheets, InnerPaddingDoesNotMoveAFrame) {
    const Sheet sheet = must(one_frame(R"("frame": {"x": 0, "y": 0, "w": 12, "h": 12}, "sourceSize": {"w": 8, "h": 8},
                                          "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8})"));
    EXPECT_EQ(sheet.frames[0].frame.pivot, (Vec2{6, 6}));
}

TEST_F(Sheets, ARotatedFrameIsSetUpright) {
    Bitmap atlas{{22, 12}, color_of('A')};
    atlas.at(21, 2) = color_of('B');
    atlas.at(2, 11) = color_of('C');
    files["s.png"] = must(encode_png(atlas));
    const Rows rows =
        rows_of(must(one_frame(R"("frame": {"x": 2, "y": 2, "w": 10, "h": 20}, "rotated": true)")).frames[0].frame);
    ASSERT_EQ(rows.size(), 20U);
    EXPECT_EQ(rows.front(), "BAAAAAAAAA");
    EXPECT_EQ(rows.back(), "AAAAAAAAAC");
}

TEST_F(Sheets, APivotIsAShareOfTheFrame) {
    const Sheet sheet =
        must(one_frame(R"("frame": {"x": 0, "y": 0, "w": 20, "h": 40}, "pivot": {"x": 0.5, "y": 0.25})"));
    EXPECT_EQ(Clip{sheet.frames[0].frame}.bounds(), (Rect{-10, -10, 20, 40}));
}

TEST_F(Sheets, ASliceGivesPivotsFromEachOfItsKeysOn) {
    const Sheet sheet = must(sheet_at("sheets/aseprite.json"));
    EXPECT_EQ(sheet.frames[0].frame.pivot, (Vec2{2, 3}));
    EXPECT_EQ(sheet.frames[1].frame.pivot, (Vec2{3, 5}));
    EXPECT_EQ(sheet.frames[2].frame.pivot, (Vec2{1, 1}));
    EXPECT_EQ(must(sheet.clip("nod")).length(), 40ms + 60ms + 80ms + 60ms + 40ms);
}

TEST_F(Sheets, AMultiPackLoadsFromEitherFile) {
    for (const std::string path : {"sheets/pack-0.json", "sheets/pack-1.json"}) {
        const Sheet sheet = must(sheet_at(path));
        EXPECT_EQ(sheet.frames.size(), 2U);
        const Clip clip = must(sheet.clip("both"));
        EXPECT_EQ(rows_of(clip.frame(0)), (Rows{"MN", "OP"}));
        EXPECT_EQ(rows_of(clip.frame(1)), (Rows{"FH", "EG", "BD", "AC"}));
        EXPECT_EQ(Clip{must(sheet.frame("first"))}.bounds(), (Rect{0, -8, 4, 8}));
        EXPECT_EQ(Clip{must(sheet.frame("second"))}.bounds(), (Rect{-1, 0, 1, 1}));
    }
    EXPECT_EQ(rows_of(must(must(sheet_at("sheets/phaser.json")).frame("b"))), Rows{"OP"});
}

TEST_F(Sheets, AnImageIsAlsoSoughtBesideTheFileOrEmbedded) {
    EXPECT_TRUE(one_frame(small_frame, R"("image": "C:\\Users\\美术\\s.png")"));
    EXPECT_TRUE(is_error(one_frame(small_frame, R"("image": "art/none.bmp")").error(), Code::not_found,
                         {"s.json:1:", "art/none.bmp"}));
    const std::string black_png =
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
    const Frame frame =
        must(one_frame(small_frame, R"("image": "data:image/png;base64,)" + black_png + '"')).frames[0].frame;
    EXPECT_EQ(frame.image.texture().bitmap.at(frame.source.x, frame.source.y), black);
}

TEST_F(Sheets, AMissingClipOrFrameNamesTheFile) {
    const Sheet sheet = must(sheet_at("sheets/aseprite.json"));
    EXPECT_TRUE(is_error(sheet.clip("wlak").error(), Code::not_found, {"sheets/aseprite.json", "wlak"}));
    EXPECT_TRUE(is_error(sheet.frame("wlak").error(), Code::not_found, {"sheets/aseprite.json", "wlak"}));
    EXPECT_DEATH(static_cast<void>(*sheet.clip("wlak")), "aseprite.json: \"wlak\"");
}

TEST_F(Sheets, BadSheetsAreErrors) {
    EXPECT_TRUE(is_error(one_frame(R"("frame": {"x": 60, "y": 0, "w": 5, "h": 1})").error(), Code::bad_data,
                         {"\"f\"", "outside", "64x64"}));
    EXPECT_TRUE(
        is_error(one_frame(R"("frame": {"x": 0, "y": 0, "w": 5})").error(), Code::bad_data, {"\"h\" is missing"}));
    EXPECT_TRUE(is_error(one_frame(small_frame + R"(, "duration": -1)").error(), Code::bad_data, {"negative"}));
    EXPECT_TRUE(is_error(one_frame(small_frame, R"("scale": "0")").error(), Code::bad_data, {"scale"}));
    EXPECT_TRUE(is_error(sheet_at("tiled/town.tmj").error(), Code::wrong_type, {"not a sheet"}));
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(Sheets, AGridSkipsItsMarginAndSpacing) {
    files["g.png"] = png({".......", ".AB.CD.", ".......", ".EF.GH."});
    const Sheet sheet = must(load_grid_sheet(assets, "g.png", {{2, 1}, 1, 1}, {reader(), 30ms}));
    ASSERT_EQ(sheet.frames.size(), 4U);
    EXPECT_EQ(rows_of(must(sheet.frame("2"))), Rows{"EF"});
    EXPECT_EQ(must(sheet.sequence(1, 3)).length(), 90ms);
    EXPECT_EQ(sheet.sequence(2, 3).error().code, Code::invalid);
    EXPECT_EQ(load_grid_sheet(assets, "g.png", {{0, 1}}, {reader()}).error().code, Code::invalid);
    EXPECT_EQ(load_grid_sheet(assets, "g.png", {{8, 1}}, {reader()}).error().code, Code::invalid);
}

TEST_F(Sheets, ATallStripFitsOrdinaryPages) {
    Bitmap strip{{16, 4112}, color_of('A')};
    strip.at(15, 4111) = color_of('Z');
    files["strip.png"] = must(encode_png(strip));
    const Frame last = must(load_grid_sheet(assets, "strip.png", {{16, 16}}, {reader()})).frames.back().frame;
    EXPECT_EQ(rows_of(last).back().back(), 'Z');
    EXPECT_LE(last.image.size().height, 2048);
}

TEST_F(Sheets, LooseImagesShareAPage) {
    const Rows paths{"s.png", "images/tiles.png"};
    const Sheet sheet = must(load_loose_sheet(assets, paths, {reader()}));
    EXPECT_EQ(assets.image_count(), 1U);
    EXPECT_EQ(rows_of(must(sheet.frame("images/tiles.png")))[0], "ABEFIJMN");
}

TEST_F(Sheets, FacingsAndMasksAreFoundByName) {
    const std::string facings = R"({"name": "go/0", "from": 0, "to": 1}, {"name": "go/1", "from": 2, "to": 3})";
    const std::string mask = R"(, {"name": "go.team/0", "from": 4, "to": 5})";
    EXPECT_EQ(must(must(tagged(facings + mask + replaced(mask, "/0", "/1"))).clip("go")).frame_count(), 2U);
    EXPECT_TRUE(is_error(must(tagged(facings + mask)).clip("go").error(), Code::invalid, {"go.team", "facings"}));
}

TEST(DemoArt, EverySheetLoadsWithoutWarnings) {
    Assets assets;
    for (const std::string name : {"blast", "burst", "carrier", "sparks", "storm", "tank", "trooper", "walker"}) {
        const Sheet sheet = must(load_sheet(assets, TIERLINE_SOURCE_DIR "/assets/" + name + ".json"));
        EXPECT_EQ(sheet.warnings, Rows{});
        const std::string& tag = sheet.clips.at(0).name;
        EXPECT_GT(must(sheet.clip(tag.substr(0, tag.find('/')))).bounds().width, 0) << name;
    }
}

}  // namespace
}  // namespace formats_test
