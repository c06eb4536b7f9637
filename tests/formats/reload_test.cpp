#include <chrono>

#include <tierline/actions.hpp>
#include <tierline/effects.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

class Reload : public Files {
protected:
    void SetUp() override { scene.add_layer("all"); }

    /// Saves a sheet whose frames, with their pivots at the top left, are these words. Its tags are "go/0" and so on.
    void save(const Rows& words, const std::string& tags = R"({"name": "go", "from": 0, "to": 0})") {
        std::string frames;
        std::string strip;
        for (int number = 0; const std::string& word : words) {
            frames += R"(,{"filename": "f)" + std::to_string(number++) +
                      R"(", "duration": 100, "frame": {"y": 0, "h": 1, "x": )" + std::to_string(strip.size()) +
                      R"(, "w": )" + std::to_string(word.size()) + "}}";
            strip += word;
        }
        files["s.png"] = png({strip});
        files["s.json"] = R"({"frames": [)" + frames.substr(1) + R"(], "meta": {"frameTags": [)" + tags + "]}}";
    }
    Sheet load() { return must(sheet_at("s.json", {.pivot = Vec2{}})); }
    [[nodiscard]] std::string shown(float left = 0) const { return rows_of(drawn(scene, {left, 0, 4, 1}))[0]; }

    Scene scene{assets};
};

TEST_F(Reload, SpritesShowNewPixelsSizesAndFrames) {
    save({"A"});
    Sheet sheet = load();
    const Clip kept = must(sheet.clip("go"));
    scene.add(Sprite{kept}, {});
    EXPECT_FALSE(must(reload_sheet(assets, sheet)));

    save({"BBB", "CC"}, R"({"name": "go", "from": 0, "to": 1})");
    EXPECT_TRUE(must(reload_sheet(assets, sheet)));
    EXPECT_EQ(shown(), "BBB.");
    scene.update(100ms);
    EXPECT_EQ(shown(), "CC..");
    EXPECT_EQ(frames_of(kept), "BBB CC");
    EXPECT_EQ(sheet.frames.size(), 2U);
    EXPECT_EQ(sheet.warnings, Rows{});
}

TEST_F(Reload, ArtThatGrowsIntoViewIsNotCulled) {
    save({"A"});
    Sheet sheet = load();
    scene.add(Sprite{must(sheet.clip("go"))}, {});
    for (int tick = 0; tick < 100; ++tick) {
        scene.update(10ms);
        ASSERT_EQ(shown(1500), "....");
    }
    save({std::string(1502, 'B')});
    must(reload_sheet(assets, sheet));
    EXPECT_EQ(shown(1500), "BB..");
}

TEST_F(Reload, ClipsThatAGameMadeFollowThroughManyReloads) {
    const std::string tags = R"({"name": "go/0", "from": 0, "to": 0}, {"name": "go/1", "from": 1, "to": 1})";
    save({"A", "B"}, tags);
    Sheet sheet = load();
    Frame moved = must(sheet.frame("f1"));
    moved.pivot.x -= 2;
    const Clip facings = must(sheet.clip("go"));
    const Clip still = moved;
    const Clip own = must(Clip::make(std::vector<ClipFrame>{{sheet.frames[1].frame, 1s}, {sheet.frames[0].frame, 1s}}));
    const Clip all = must(sheet.sequence(0, 2));
    const Clip chain = must(must(sheet.clips[0].clip.with_play(Play::once).with_mark(0, "m")).then(still));
    const TaskId sprite = scene.add(Sprite{facings, {.heading = Angle::degrees(120)}}, {});

    for (const Rows& words : {Rows{"C", "DD", "E"}, Rows{"FF", "G", "H"}}) {
        save(words, tags + R"(, {"name": "go/2", "from": 2, "to": 2})");
        must(reload_sheet(assets, sheet));
        EXPECT_EQ(frames_of(own), words[1] + " " + words[0]);
        EXPECT_EQ(frames_of(all), words[0] + " " + words[1] + " " + words[2]);
        EXPECT_EQ(frames_of(Clip{moved}), words[1]) << "from a frame that the game kept";
    }
    scene.set_heading(sprite, Angle::degrees(240));
    EXPECT_EQ(shown(), "H...");
    scene.set_clip(sprite, chain);
    EXPECT_EQ(shown(), "FF..");
    scene.update(100ms);
    EXPECT_EQ(shown(), "..G.");
    EXPECT_EQ(chain.next_mark("m", 0s, Play::once), 0s);
    moved = {};
    EXPECT_EQ(assets.image_count(), 1U) << "old art is kept alive";
}

TEST_F(Reload, AHalfWrittenSaveIsAnErrorAndKeepsTheOldArt) {
    save({"A"});
    Sheet sheet = load();
    scene.add(Sprite{must(sheet.clip("go"))}, {});
    save({"B"});
    for (const std::string path : {"s.json", "s.png"}) {
        const std::string whole = files[path];
        for (const std::size_t size : {std::size_t{0}, whole.size() / 2}) {
            files[path] = whole.substr(0, size);
            EXPECT_NE(reload_sheet(assets, sheet).error().message.find(path), std::string::npos);
            EXPECT_EQ(shown(), "A...");
            EXPECT_EQ(frames_of(sheet.frames[0].frame), "A");
        }
        files[path] = whole;
    }
    EXPECT_TRUE(must(reload_sheet(assets, sheet)));
    EXPECT_EQ(shown(), "B...");

    Sheet atlas = must(sheet_at("sheets/new.atlas"));
    files["sheets/new.atlas"] = bytes_of("sheets/new.atlas").substr(0, 69);
    EXPECT_TRUE(is_error(reload_sheet(assets, atlas).error(), Code::bad_data, {"new.atlas", "half written"}));
    EXPECT_EQ(atlas.frames.size(), 3U);
}

TEST_F(Reload, NoStartOfAnAtlasReplacesItUntilItStopsChanging) {
    for (const std::string path : {"sheets/old.atlas", "sheets/new.atlas"}) {
        Sheet sheet = must(sheet_at(path));
        expect_cuts_refused(path, [&]() -> Result<bool> {
            const Result<bool> changed = reload_sheet(assets, sheet);
            return changed ? Result<bool>{false} : changed;
        });
        const std::string repacked = replaced(bytes_of(path), "8,2", "8, 2");
        files[path] = repacked.substr(0, repacked.find("\n../images/keyed.png"));
        EXPECT_TRUE(is_error(reload_sheet(assets, sheet).error(), Code::bad_data, {path, "half written"}));
        EXPECT_EQ(sheet.frames.size(), 3U);
        EXPECT_TRUE(must(reload_sheet(assets, sheet))) << "the last region was deleted on purpose";
        EXPECT_EQ(sheet.frames.size(), 2U);
    }
}

TEST_F(Reload, AClipThatIsGoneKeepsItsArtWithAWarning) {
    save({"A"}, R"({"name": "go", "from": 0, "to": 0}, {"name": "unused", "from": 0, "to": 0})");
    Sheet sheet = load();
    scene.add(Sprite{must(sheet.clip("go"))}, {});
    save({"B"}, R"({"name": "renamed", "from": 0, "to": 0})");
    must(reload_sheet(assets, sheet));
    EXPECT_EQ(shown(), "A...");
    ASSERT_EQ(sheet.warnings.size(), 1U);
    EXPECT_NE(sheet.warnings[0].find("\"go\""), std::string::npos);
    save({"C"});
    must(reload_sheet(assets, sheet));
    EXPECT_EQ(shown(), "C...");
}

TEST_F(Reload, ATileSetGetsTheNewFrames) {
    save({"A", "B"}, R"({"name": "go", "from": 0, "to": 1})");
    Sheet sheet = load();
    TileLayer tiles{{.cell_size = {1, 1}}, TileSet{{Tile{}, Tile{must(sheet.clip("go"))}}}};
    tiles.set({0, 0}, {1});
    scene.add(std::move(tiles), {});
    save({"C", "D", "E", "F"}, R"({"name": "go", "from": 0, "to": 3})");
    must(reload_sheet(assets, sheet));
    scene.update(350ms);
    EXPECT_EQ(shown(), "F...");
}

TEST_F(Reload, ReachesDecalsAndFramesWithTheirBounds) {
    save({"A"});
    Sheet sheet = load();
    scene.add(Decal{must(sheet.clip("go"))}, {});
    scene.add(sheet.frames[0].frame, {.at = {10, 0}});
    EXPECT_EQ(shown(2) + shown(12), "........");
    save({"BBBB"});
    must(reload_sheet(assets, sheet));
    EXPECT_EQ(shown(2) + shown(12), "BB..BB..");
}

TEST_F(Reload, WhatPlaysOnceOrWaitsForItsClipGoesByTheNewLength) {
    save({"A", "B"});
    Sheet sheet = load();
    const Clip once = must(sheet.sequence(0, 2, Play::once));
    scene.add(Sprite{once}, {});
    scene.add(once, {});
    scene.spawn(Sprite{once, Play::hold}, {}, [](Self self) { return until_clip_ends(self); });
    scene.update(50ms);
    save({"A", "B", "C", "D"});
    must(reload_sheet(assets, sheet));
    scene.update(349ms);
    EXPECT_EQ(scene.size(), 3U);
    scene.update(1ms);
    EXPECT_EQ(scene.size(), 0U);
}

TEST_F(Reload, ATagThatPlaysOnceEndsNoTaskUnlessTheGameSaysSo) {
    save({"A", "B"}, R"({"name": "go", "from": 0, "to": 1, "repeat": "1"})");
    const Clip once = must(load().clip("go"));
    ASSERT_EQ(once.play(), Play::once);
    scene.add(Sprite{once}, {});
    scene.add(once, {.at = {1, 0}});
    scene.add(Sprite{once, Play::once}, {.at = {2, 0}});
    scene.add(Sprite{once.with_play(Play::once)}, {.at = {3, 0}});
    scene.update(1s);
    EXPECT_EQ(shown(), "BB..");
}

TEST_F(Reload, GridsReloadTooButNotASheetMadeByHand) {
    files["g.png"] = png({"AB"});
    Sheet sheet = must(load_grid_sheet(assets, "g.png", {{1, 1}}, {reader()}));
    const Clip second = must(sheet.sequence(1, 1));
    files["g.png"] = png({"CD"});
    must(reload_sheet(assets, sheet));
    EXPECT_EQ(frames_of(second), "D");
    Sheet own;
    EXPECT_EQ(reload_sheet(assets, own).error().code, Code::invalid);
}

}  // namespace
}  // namespace formats_test
