#include <tierline/formats/map_scene.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

class World : public Files {
protected:
    void SetUp() override {
        if (has_part("PCRE2")) return;
        EXPECT_TRUE(is_error(level().error(), Code::unsupported, {"land.world", "TIERLINE_PCRE2"}));
        GTEST_SKIP() << "this build has no PCRE2";
    }
    Result<Map> level(const std::string& name = {}) {
        return load_map(assets, "tiled/land.world", {reader(), name, [this](const std::string& folder) {
                                                         EXPECT_EQ(folder, "tiled/");
                                                         return Result<Rows>{listed};
                                                     }});
    }
    Result<Map> with_pattern(const std::string& pattern) {
        std::string escaped;
        for (const char character : pattern) escaped.append(character == '\\' ? 2 : 1, character);
        files["tiled/land.world"] =
            R"({"maps": [{"fileName": "town.tmx"}], "patterns": [{"regexp": ")" + escaped + R"("}]})";
        return level();
    }

    Rows listed{"field_2_10.tmx", "field_-1_0.tmx", "field_1_100.tmx", "old_field_1_1.tmx", "field_1_1.tmx~"};
};

TEST_F(World, ItsMapsAreLevelsWithPlaces) {
    const Map town = must(level());
    EXPECT_EQ(town.levels, (Rows{"town.tmx", "old_isometric.json", "field_-1_0.tmx", "field_2_10.tmx"}));
    EXPECT_EQ(town.level_position, (Vec3{-8, 4, 0}));
    EXPECT_EQ(town.layers.size(), must(map_at("tiled/town.tmx")).layers.size());

    files["tiled/old_isometric.json"] = tmx("", "orientation='isometric' tilewidth='4'");
    const Map isometric = must(level("old_isometric.json"));
    EXPECT_EQ(isometric.projection.project(isometric.level_position).x + isometric.canvas.x, 100);

    files["tiled/field_-1_0.tmx"] = tmx(csv_layer("1,0,0,0", "offsetx='-3'"));
    const Map field = must(level("field_-1_0.tmx"));
    EXPECT_EQ(field.level_position, (Vec3{-3, 0, 0}));
    EXPECT_EQ(field.canvas, (Rect{0, 0, 4, 4}));
}

TEST_F(World, AMissingOrWrongMapIsNamed) {
    EXPECT_TRUE(is_error(level("east.tmx").error(), Code::not_found, {"land.world", "\"east.tmx\"", "\"town.tmx\""}));
    EXPECT_TRUE(is_error(level("field_2_10.tmx").error(), Code::not_found, {"land.world:3:", "tiled/field_2_10.tmx"}));
    files["tiled/land.world"] = R"({"maps": [{"fileName": "land.world"}]})";
    EXPECT_TRUE(is_error(level().error(), Code::bad_data, {"not a Tiled map"}));
    files["tiled/land.world"] = R"({"type": "world"})";
    EXPECT_TRUE(is_error(level().error(), Code::not_found, {"no maps"}));
}

TEST_F(World, PatternsAreReadOrRefusedAndNeverHang) {
    listed = {"ow-p0002-n0013-o0000.tmx", "a_1_2.tmx", std::string(250, 'a')};
    EXPECT_EQ(must(with_pattern(R"(ow-p0*(\d+)-n0*(\d+)-o0000\.tmx)")).levels.back(), listed[0]);
    EXPECT_EQ(must(with_pattern(R"(\w_([^_]+)_(.?))")).levels.back(), listed[1]);
    for (const std::string good : {R"(^.+?_(\d+)_(\d+)\.(?:tmx|tmj)$)", R"((?i)A_(?<x>\d)_(?<y>[[:digit:]])(?=\.TMX))"})
        EXPECT_EQ(must(with_pattern(good)).levels, (Rows{"town.tmx", listed[1]})) << good;
    EXPECT_TRUE(is_error(with_pattern("(a*)(a*)" + repeated("a*", 100) + "[bc]").error(), Code::limit,
                         {"land.world:1:", "pattern"}));
    EXPECT_TRUE(is_error(with_pattern(R"((\d+))").error(), Code::bad_data, {"land.world:1:", "two captures"}));
    for (const std::string bad : {"([a)(b)", "(a)(b", "*(a)(b)", R"((\q)(b))"})
        EXPECT_TRUE(is_error(with_pattern(bad).error(), Code::bad_data, {"the pattern is bad at"})) << bad;
}

TEST_F(World, ALostMapIsAWarningUnlessItIsAskedFor) {
    files["tiled/land.world"] = R"({"maps": [{"fileName": "draft.tmx"}, {"fileName": "town.tmx"}],
                                    "properties": [{"name": "season", "type": "string", "value": "winter"}]})";
    const Map town = must(level());
    EXPECT_EQ(town.level, "town.tmx");
    EXPECT_EQ(town.levels, (Rows{"draft.tmx", "town.tmx"}));
    EXPECT_NE(town.warnings.at(0).find("tiled/draft.tmx"), std::string::npos);
    EXPECT_EQ(town.world_properties.text("season"), "winter");
    EXPECT_TRUE(is_error(level("draft.tmx").error(), Code::not_found, {"tiled/draft.tmx"}));
}

}  // namespace
}  // namespace formats_test
