#include <chrono>

#include "support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

class AsepriteExport : public Files {
protected:
    struct Tag {
        std::string name;
        int from = 0, to = 0;
    };

    /// The frames show A, B, C and so on.
    Sheet exported(const Rows& names, const std::vector<Tag>& tags, const std::string& more = {}) {
        files["s.png"] = png({"ABCDEFGHIJKL"});
        std::string frames;
        for (int x = 0; const std::string& name : names)
            frames += R"(,{"filename": ")" + name + R"(", "frame": {"y": 0, "w": 1, "h": 1, "x": )" +
                      std::to_string(x++) + "}}";
        std::string listed;
        for (const auto& [name, from, to] : tags)
            listed += R"(,{"name": ")" + name + R"(", "from": )" + std::to_string(from) + R"(, "to": )" +
                      std::to_string(to) + "}";
        files["s.json"] = R"({"frames": [)" + frames.substr(1) +
                          R"(], "meta": {"app": "http://www.aseprite.org/", "frameTags": [)" + listed.substr(1) + "]" +
                          more + "}}";
        return must(sheet_at("s.json"));
    }
    std::string clips_of(const Rows& names, const std::vector<Tag>& tags, const std::string& more = {}) {
        std::string all;
        for (const auto& [name, clip] : exported(names, tags, more).clips)
            all += (all.empty() ? "" : ", ") + name + ": " + frames_of(clip);
        return all;
    }
};

TEST_F(AsepriteExport, FramesLeftOutAsEmptyAreBlank) {
    const Rows names{"hero 0.aseprite", "hero 2.aseprite", "hero 3.aseprite", "hero 4.aseprite"};
    EXPECT_EQ(clips_of(names, {{"blink", 0, 2}, {"burst", 3, 5}}), "blink: A - B, burst: C D -");
    EXPECT_EQ(exported(names, {{"blink", 0, 2}}).frames.size(), 4U);
    EXPECT_EQ(exported(names, {{"blink", 0, 2}}).warnings.size(), 1U);
    EXPECT_EQ(clips_of({"hero 1.ase", "hero 2.ase"}, {{"appear", 0, 2}}), "appear: - A B");
    EXPECT_EQ(clips_of({"0", "2", "3"}, {{"blink", 0, 1}, {"walk", 2, 3}}), "blink: A -, walk: B C");
}

TEST_F(AsepriteExport, ATagThatWasNotExportedBorrowsNoFrames) {
    const std::vector<Tag> tags{{"idle", 0, 2}, {"jump", 3, 5}, {"peak", 4, 4}};
    EXPECT_EQ(clips_of({"hero 3.aseprite", "hero 4.aseprite", "hero 5.aseprite"}, tags), "jump: A B C, peak: B");
    EXPECT_EQ(clips_of({"hero #jump 0.aseprite", "hero #jump 1.aseprite", "hero #jump 2.aseprite"}, tags),
              "jump: A B C, peak: B");
    EXPECT_EQ(clips_of({"hero #jump 3.aseprite", "hero #jump 4.aseprite", "hero #jump 5.aseprite"}, tags),
              "jump: A B C, peak: B");
    EXPECT_EQ(clips_of({"jump_0", "jump_1", "jump_2"}, tags), "jump: A B C, peak: B");
}

TEST_F(AsepriteExport, SplitTagsMayOverlapRepeatANameOrHaveOneFrame) {
    EXPECT_EQ(clips_of({"a #all 0.ase", "a #all 1.ase", "a #all 2.ase", "a #end 2.ase", "a #run 0.ase", "a #run 2.ase"},
                       {{"all", 1, 3}, {"end 2", 3, 3}, {"run", 5, 7}}),
              "all: A B C, end 2: D, run: E - F");
    EXPECT_EQ(clips_of({"a #go 0.ase", "a #go 1.ase", "a #go 0.ase", "a #go 1.ase"}, {{"go", 1, 2}, {"go", 4, 5}}),
              "go: A B, go: C D");
    EXPECT_EQ(clips_of({"a-idle-001", "a-idle-002", "a-walk_up-001", "a-walk-001"},
                       {{"idle", 1, 2}, {"walk_up", 4, 4}, {"walk", 6, 6}}),
              "idle: A B, walk_up: C, walk: D");
}

TEST_F(AsepriteExport, EachSpriteOfASheetCountsItsOwnFrames) {
    const Rows names{"knight 0.ase", "knight 1.ase", "knight 2.ase", "rock.ase", "archer 0.ase", "archer 1.ase"};
    EXPECT_EQ(clips_of(names, {{"stand", 0, 0}, {"march", 1, 2}, {"shoot", 0, 1}}), "stand: A, march: B C, shoot: E F");
    EXPECT_EQ(clips_of(names, {{"shoot", 0, 1}}), "knight/shoot: A B, archer/shoot: E F");
    EXPECT_EQ(clips_of({"a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase", "c.ase"}, {{"go", 1, 1}, {"run", 0, 1}}),
              "go: B, run: C D");
    EXPECT_EQ(exported(names, {{"shoot", 0, 1}}).warnings.size(), 1U);
    EXPECT_EQ(clips_of(names, {{"archer", 0, 1}}), "knight/archer: A B, archer/archer: E F");
    EXPECT_EQ(clips_of({"orc 0.ase", "orc 1.ase", "orc_b 0.ase", "orc_b 1.ase"}, {{"orc_b/go", 0, 1}}),
              "orc_b/go: C D");
    EXPECT_EQ(
        clips_of({"a (red) 0.ase", "a (red) 1.ase", "a (blue) 0.ase", "a (blue) 1.ase"}, {{"go", 0, 1}, {"run", 0, 1}}),
        "go: A B, run: C D");
    EXPECT_EQ(clips_of({"a #go 0.ase", "a #go 1.ase", "b #go 0.ase", "b #go 1.ase"}, {{"a/go", 1, 2}, {"b/go", 2, 3}}),
              "a/go: A B, b/go: C D");
    EXPECT_EQ(clips_of(names, {{"knight/go", 0, 0}, {"archer/go", 1, 1}}), "knight/go: A, archer/go: F");
    EXPECT_EQ(clips_of(names, {{"go", 0, 2}, {"go", 0, 1}}), "go: A B C, go: E F, knight/go: A B C, archer/go: E F");
    EXPECT_EQ(clips_of({"0", "1", "0", "1"}, {{"near", 0, 1}, {"far", 0, 1}}), "near: A B, far: C D");
    EXPECT_EQ(clips_of({"a #go 0.ase", "a #go 1.ase", "b #hit 0.ase", "b #hit 1.ase"}, {{"go", 0, 1}, {"hit", 2, 3}}),
              "go: A B, hit: C D");
    const Sheet unsure = exported({"a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"}, {{"go", 0, 1}});
    ASSERT_EQ(unsure.warnings.size(), 1U);
    EXPECT_NE(unsure.warnings[0].find("--tagname-format"), std::string::npos);
}

TEST_F(AsepriteExport, AWholeExportKeepsItsOrderWhateverItsNames) {
    for (const Rows& names :
         {Rows{"hero_001.png", "hero_002.png", "hero_003.png", "hero_004.png"},
          Rows{"hero 1.aseprite", "hero 2.aseprite", "hero 3.aseprite", "hero 4.aseprite"},
          Rows{"walk_0", "walk_1", "walk_2", "walk_3"}, Rows{"walk 0.ase", "walk 1.ase", "walk 2.ase", "walk 3.ase"},
          Rows{"orc (2) 0.ase", "orc (2) 1.ase", "orc (2) 2.ase", "orc (2) 3.ase"},
          Rows{"walk0", "walk1", "idle0", "idle1"}, Rows{"walk", "walk", "idle", "idle"},
          Rows{"a_walk_0", "a_walk_1", "a_idle_2", "a_idle_3"}, Rows{"p", "q", "r", "s"}, Rows{"x", "x", "x", "x"},
          Rows{"100", "100", "80", "120"}, Rows{"a_0", "a_1", "b_0", "b_1"},
          Rows{"walk 0.ase", "walk 1.ase", "idle 0.ase", "idle 1.ase"}, Rows{"a 0.", "a 1.", "a 2.", "a 3."},
          Rows{"a 0.psd", "a 1.psd", "a 2.psd", "a 3.psd"},
          Rows{"a (walk) 0.ase", "a (walk) 1.ase", "a (idle) 0.ase", "a (idle) 1.ase"}}) {
        EXPECT_EQ(clips_of(names, {{"walk", 0, 1}, {"idle", 2, 3}}), "walk: A B, idle: C D") << names[0];
    }
    for (const Rows& names : {Rows{"hit1", "hit1", "hit2", "hit2"}, Rows{"hit10", "hit11", "hit20", "hit21"}})
        EXPECT_EQ(clips_of(names, {{"hit1", 0, 1}, {"hit2", 2, 3}}), "hit1: A B, hit2: C D") << names[0];
    EXPECT_EQ(clips_of({"up_0", "up_1", "down_0", "down_1"}, {{"all", 0, 3}, {"up", 0, 1}, {"down", 2, 3}}),
              "all: A B C D, up: A B, down: C D");
    EXPECT_EQ(clips_of({"a0.ase", "a1.ase", "a2.ase"}, {{"go", 0, 2}}), "go: A B C");
    EXPECT_EQ(clips_of({"a 1.ase", "a 2.ase", "a 3.ase", "a 4.ase"}, {{"go", 1, 2}}), "go: B C");
}

TEST_F(AsepriteExport, SplitLayersArePutTogetherAgain) {
    const Sheet sheet = must(sheet_at("sheets/split.json"));
    const Clip walk = must(sheet.clip("walk"));
    EXPECT_EQ(frames_of(walk), "AB EI");
    EXPECT_EQ(walk.next_mark("step", 0ms, Play::loop), 40ms);
    ASSERT_EQ(sheet.frames.size(), 3U);
    ASSERT_EQ(sheet.frames[1].points.size(), 1U);
    EXPECT_EQ(sheet.frames[1].points[0].at, (Vec2{0.5F, 0}));
    EXPECT_EQ(frames_of(must(must(sheet_at("sheets/split.json", {.layers = {"gear"}})).clip("walk"))), "- I");

    const Rows names{"a (low) 0.ase", "a (low) 1.ase", "a (high) 1.ase"};
    EXPECT_EQ(clips_of(names, {{"go", 0, 1}}), "go: A C");
    const std::string layers =
        R"(, "layers": [{"name": "low", "blendMode": "normal"}, {"name": "high", "blendMode": "normal" @}])";
    EXPECT_EQ(clips_of(names, {{"go", 0, 1}}, replaced(layers, "@", R"(, "cels": [{"frame": 1, "zIndex": -1}])")),
              "go: A B");
    EXPECT_EQ(clips_of({"low/0", "low/1", "high/1"}, {{"go", 0, 1}}, replaced(layers, "@", "")), "go: A C");
    EXPECT_EQ(clips_of(names, {{"go", 0, 1}}, replaced(layers, R"("normal" @)", R"("multiply")")), "go: A ?");
}

}  // namespace
}  // namespace formats_test
