#include <regex>
#include <set>

#include <nlohmann/json.hpp>

#include <tierline/formats/effect_file.hpp>

#include "formats/support.hpp"

namespace formats_test {
namespace {

using namespace std::chrono_literals;

class EffectFiles : public Files {
protected:
    Result<Effect> effect_at(const std::string& name) { return load_effect(assets, "effects/" + name, reader()); }
    /// Its parts begin on line 2.
    static std::string file_of(const std::string& parts) {
        return R"({"version": 1, "sheet": "../images/tiles.png", "parts": [)" + ("\n" + parts) + "]}";
    }
    Result<Effect> effect_of(const std::string& parts) {
        files["effects/e.json"] = file_of(parts);
        return effect_at("e.json");
    }
    Error error_of_text(const std::string& text) {
        files["effects/e.json"] = text;
        return effect_at("e.json").error();
    }
};

std::pair<float, float> ends(Spread spread) {
    return {spread.low, spread.high};
}

TEST_F(EffectFiles, Version1KeepsTheMeaningOfEveryKey) {
    const Effect effect = must(effect_at("v1_all_keys.effect.json"));
    ASSERT_EQ(effect.parts().size(), 9U);
    const EffectPart& first = effect.parts()[0];
    EXPECT_EQ(std::tuple(ends(first.start), first.count, first.every, first.chance, first.one_of),
              std::tuple(std::pair(0.1F, 0.2F), 3, 0.25F, 0.75F, "a"));
    EXPECT_TRUE(first.at == (Vec3{1, 2, 3}) && first.at_target && first.scatter == 4 && first.layer == "air");
    EXPECT_TRUE(first.depth == -5 && first.tint == Color(128, 0, 0, 128) && !first.takes_tint && first.glows);
    EXPECT_EQ(std::tuple(ends(first.scale), ends(first.rotation), ends(first.heading), first.needs),
              std::tuple(std::pair(1.F, 2.F), std::pair(-10.F, 10.F), std::pair(90.F, 90.F), Sight::remembered));
    EXPECT_TRUE(first.box == (Box{{-1, -2, 0}, {1, 2, 3}}));
    const auto& sprite = std::get<SpritePart>(first.what);
    EXPECT_EQ(frames_of(sprite.clip), "ABCD EFGH IJKL MNOP");
    EXPECT_TRUE(sprite.clip.length() == 200ms && sprite.clip.frame(0).pivot == (Vec2{1, 2}));
    EXPECT_TRUE(sprite.look == (Look{.scale = {-1, 2}, .blend = Blend::multiply, .filter = Filter::pixel_art}));
    EXPECT_TRUE(sprite.play == Play::ping_pong && sprite.lifetime == 700ms && sprite.fade == 300ms);

    const auto& dust = std::get<EmitterStyle>(effect.parts()[1].what);
    EXPECT_EQ(frames_of(dust.clip), "EFGH");
    EXPECT_TRUE(dust.burst == 7 && dust.rate == 20 && dust.emits_for == 500ms && dust.radius == 3 && dust.drag == 1.5F);
    EXPECT_EQ((std::vector{ends(dust.life), ends(dust.heading), ends(dust.speed), ends(dust.climb), ends(dust.size),
                           ends(dust.rotation), ends(dust.spin)}),
              (std::vector<std::pair<float, float>>{
                  {0.3F, 0.6F}, {10, 80}, {5, 30}, {40, 40}, {0.5F, 2}, {0, 90}, {-45, -45}}));
    EXPECT_TRUE(dust.acceleration == (Vec3{0, 1, -200}) && dust.landing == EmitterStyle::Landing::stay && dust.rotates);
    EXPECT_TRUE(dust.blend == Blend::additive && dust.filter == Filter::linear);
    EXPECT_TRUE(dust.start_color == Color(255, 0, 0) && dust.end_color == Color{});
    EXPECT_TRUE(dust.colors.keys()[1].at == 0.5F && dust.colors.keys()[1].value == Color(0, 255, 0));
    EXPECT_TRUE(dust.start_scale == 1 && dust.end_scale == 2);
    EXPECT_TRUE(dust.scales.keys()[1].at == 0.5F && dust.scales.keys()[1].value == 3);

    const EmitterStyle& smoke = std::get<TrailPart>(effect.parts()[2].what).style;
    EXPECT_TRUE(smoke.emits_for == forever && smoke.end_color == Color::rgb(0xABCDEF) && smoke.end_scale == 2);
    EXPECT_TRUE(smoke.landing == EmitterStyle::Landing::vanish);
    const auto& light = std::get<LightStyle>(effect.parts()[3].what);
    EXPECT_TRUE(light.color == Color::rgb(0xFFA046) && light.radius == 40 && light.cone == Angle::degrees(90));
    EXPECT_TRUE(light.flicker == 0.25F && light.flicker_rate == 4 && light.lifetime == 1s && light.fade == 500ms);
    EXPECT_EQ(rows_of(light.picture), (Rows{"IJ", "KL"}));
    const auto& [beam, to] = std::get<BeamPart>(effect.parts()[4].what);
    EXPECT_TRUE(beam.frame.source.width == 8 && beam.color == Color(0, 255, 255) && beam.width == 5);
    EXPECT_TRUE(beam.segment == 8 && beam.blend == Blend::normal && to == (Vec3{20, 0, 0}));
    EXPECT_TRUE(beam.lifetime == 400ms && beam.fade == 100ms);
    const DecalStyle& decal = std::get<DecalPart>(effect.parts()[5].what).style;
    EXPECT_TRUE(decal.lifetime == 1500ms && decal.fade == 1500ms);
    EXPECT_EQ(std::get<ScarPart>(effect.parts()[6].what).after, 200ms);
    const auto& flash = std::get<FlashStyle>(effect.parts()[7].what);
    EXPECT_TRUE(flash.color == Color(136, 136, 0, 136) && flash.alone && flash.lifetime == 300ms &&
                flash.fade == 200ms);
    EXPECT_EQ(std::get<Effect>(effect.parts()[8].what).parts().size(), 7U);
}

TEST_F(EffectFiles, Version1KeepsItsDefaults) {
    const Effect effect = must(effect_at("v1_defaults.effect.json"));
    const std::span<const EffectPart> parts = effect.parts();
    EXPECT_TRUE(ends(parts[0].start) == std::pair(0.F, 0.F) && parts[0].count == 1 && parts[0].chance == 1);
    EXPECT_TRUE(parts[0].needs == Sight::visible && parts[0].takes_tint && !parts[0].glows && !parts[0].box);
    const auto& sprite = std::get<SpritePart>(parts[0].what);
    EXPECT_TRUE(sprite.clip.length() == 100ms && sprite.look == Look{} && !sprite.play && sprite.lifetime == forever);
    const auto& dust = std::get<EmitterStyle>(parts[1].what);
    EXPECT_TRUE(ends(dust.life) == std::pair(1.F, 1.F) && ends(dust.heading) == std::pair(0.F, 360.F));
    EXPECT_TRUE(dust.start_color == white && dust.end_color == Color{} && dust.end_scale == 1 && dust.size.high == 1);
    const auto& light = std::get<LightStyle>(parts[2].what);
    EXPECT_TRUE(light.radius == 100 && light.flicker_rate == 10 && light.fade == 0s && !light.picture.image);
    const BeamStyle& beam = std::get<BeamPart>(parts[3].what).style;
    EXPECT_TRUE(beam.width == 3 && beam.segment == 16 && beam.blend == Blend::additive && !beam.frame.image);
    const DecalStyle& decal = std::get<DecalPart>(parts[4].what).style;
    EXPECT_TRUE(decal.lifetime == 10s && decal.fade == 2s);
    const auto& flash = std::get<FlashStyle>(parts[6].what);
    EXPECT_TRUE(flash.color == white && flash.lifetime == 150ms && flash.fade == 100ms);
}

TEST_F(EffectFiles, AreTakenAsPeopleTypeAndSaveThem) {
    const std::string typed = bytes_of("effects/v1_typed.effect.json");
    for (const std::string& text : {typed, "\xEF\xBB\xBF" + std::regex_replace(typed, std::regex{"\n"}, "\r\n"),
                                    std::regex_replace(typed, std::regex{"\n"}, "\r")}) {
        files["effects/e.json"] = text;
        const Effect effect = must(effect_at("e.json"));
        ASSERT_EQ(effect.parts().size(), 1U);
        const EffectPart& part = effect.parts()[0];
        EXPECT_TRUE(part.start.low == 0.5F && part.tint == Color::rgb(0xFF8000) && part.at == (Vec3{1, 2, 0}));
        EXPECT_EQ(part.layer, "a // b,]");
    }
    EXPECT_TRUE(is_error(error_of_text({"\xFF\xFE{\0}\0", 6}), Code::bad_data, {"e.json", "UTF-8"}));
}

TEST_F(EffectFiles, NameThePlaceAndTheKeyOfAMistake) {
    const std::vector<std::pair<std::string, Rows>> mistakes{
        {R"({"type": "flash", "colour": "#fff"})", {"e.json:2:19", R"("colour" is not a key)", R"(mean "color"?)"}},
        {R"({"type": "particles", "brust": 3})", {R"(mean "burst"?)"}},
        {R"({"type": "particles", "burst": 3, "scale": [0, 1]})", {R"(mean "scales"?)"}},
        {R"({"type": "light", "LifeTime": 3})", {R"("LifeTime" is not a key)", R"(mean "lifetime"?)"}},
        {R"({"tpye": "light"})", {R"(mean "type"?)"}},
        {R"({"type": "partical"})", {R"("type" cannot be "partical"; did you mean "particles"?)"}},
        {R"({"type": "sprite", "blend": "screen"})", {R"(the choices are "normal", "additive")"}},
        {R"({"type": "light"})", {"e.json:2:1", R"(needs "lifetime": seconds, or "forever")"}},
        {R"({"type": "sprite", "play": "loop"})", {R"(needs "lifetime")"}},
        {R"({"type": "trail", "rate": 5})", {R"(needs "emits_for")"}},
        {R"({"type": "particles", "climb": 5})", {R"(needs "rate")", "burst"}},
        {R"({"type": "decal", "lifetime": "2s"})", {R"("lifetime" has "2s", but needs seconds)"}},
        {R"({"type": "flash", "start": -1})", {R"("start" has "-1", but needs a number from 0 to 3600)"}},
        {R"({"type": "flash", "start": "0,5"})", {R"("start" has "0,5")"}},
        {R"({"type": "flash", "color": "red"})", {R"("color" has "red", but needs a colour)"}},
        {R"({"type": "flash", "color": [255, 0, 0]})", {R"("color" needs a colour)"}},
        {R"({"type": "particles", "burst": 1, "colors": [255, 128, 100]})", {R"("255", but needs a colour)"}},
        {R"({"type": "flash", "every": 1})", {R"(needs "count")"}},
        {R"({"type": "particles", "burst": 1, "emits_for": 1})", {R"(needs "rate")"}},
        {R"({"type": "flash", "fade": 0, "fade": 1})", {"e.json:2:30", R"("fade" is given twice)"}},
        {R"({"type": "scar", "at": 5})", {R"("at" must be [X, Y] or [X, Y, Z])"}},
        {R"({"type": "scar", "box": [1, 0, 0, 0, 1, 1]})", {"low corner first"}},
        {R"({"type": "particles", "burst": 1, "scales": [[0.5, 1], [0.2, 1]]})", {"must not go down"}},
        {R"({"type": "particles", "burst": 1, "scales": [1, [0.2, 1]]})", {"all values, or all pairs"}},
        {R"({"type": "scar", "sheet": {"file": "x", "framesize": [1, 1]}})", {R"(mean "frame_size"?)"}},
        {"{\"type\": \"flash\"}\n{}", {"e.json:3:1", "bad JSON"}}};
    for (const auto& [parts, words] : mistakes)
        EXPECT_TRUE(is_error(effect_of(parts).error(), Code::bad_data, words)) << parts;

    EXPECT_TRUE(is_error(effect_of(R"({"type": "scar", "clip": "nope"})").error(), Code::not_found, {":2:18", "nope"}));
    EXPECT_TRUE(is_error(effect_of(R"({"type": "scar", "sheet": "x.png"})").error(), Code::not_found,
                         {"e.json:2:18", "effects/x.png"}));
    EXPECT_TRUE(is_error(error_of_text(R"({"parts": []})"), Code::bad_data, {R"(write "version": 1)"}));
    EXPECT_TRUE(is_error(error_of_text(R"({"version": 2, "new": 1})"), Code::unsupported, {"version 2", "up to 1"}));
    EXPECT_TRUE(is_error(error_of_text(R"({"frames": []})"), Code::wrong_type, {"not an effect"}));
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(EffectFiles, ThatIncludeThemselvesOrArePastALimitAreRefused) {
    const auto including = [](const std::string& name, int count = 1) {
        return R"({"type": "effect", "count": )" + std::to_string(count) + R"(, "file": ")" + name + "\"}";
    };
    files["effects/other.json"] = file_of(including("../effects/e.json"));
    EXPECT_TRUE(is_error(effect_of(including("other.json")).error(), Code::bad_data,
                         {"other.json:2", "includes itself: effects/e.json includes effects/other.json includes"}));
    for (int level = 0; level < 9; ++level)
        files["effects/" + std::to_string(level)] = file_of(level < 8 ? including(std::to_string(level + 1)) : "");
    EXPECT_TRUE(effect_at("0"));
    EXPECT_TRUE(is_error(effect_of(including("0")).error(), Code::limit, {"8 levels"}));
    files["effects/wide"] = file_of(R"({"type": "flash", "count": 200})");
    EXPECT_TRUE(is_error(effect_of(including("wide", 200)).error(), Code::limit, {"e.json:1", "4096 parts"}));
    EXPECT_TRUE(is_error(effect_of(repeated(R"({"type": "flash"},)", 257)).error(), Code::limit, {"256 parts"}));
    EXPECT_TRUE(is_error(effect_of(R"({"type": "particles", "burst": 60000, "count": 5})").error(), Code::limit,
                         {"262144 particles"}));
    EXPECT_TRUE(is_error(effect_of(repeated(" ", max_effect_file_bytes)).error(), Code::limit, {"bytes"}));
}

TEST_F(EffectFiles, ShareTheirSheetsUnlessTheFilesDiffer) {
    const Effect first = must(effect_of(R"({"type": "sprite"})"));
    const Effect second = must(effect_of(R"({"type": "decal"})"));
    EXPECT_EQ(assets.image_count(), 1U);
    files["images/tiles.png"] = png({"Z"});
    const Effect third = must(effect_of(R"({"type": "sprite"})"));
    EXPECT_EQ(frames_of(std::get<SpritePart>(third.parts()[0].what).clip), "Z");
}

TEST_F(EffectFiles, ATrailKeepsItsWayThroughAReload) {
    files["effects/a.png"] = png({"A"});
    Effect effect = must(effect_of(R"({"type": "trail", "sheet": {"file": "a.png", "pivot": [0, 0]}, "rate": 10,
                                      "emits_for": "forever", "life": 5, "colors": ["#ffffff"]})"));
    Scene scene{assets};
    scene.add_layer("all");
    const TaskId rocket = scene.add(Group{});
    scene.add(effect, {.follow = rocket});
    for (const float x : {2.F, 4.F, 6.F}) {
        scene.move(rocket, {x, 0});
        scene.update(100ms);
    }
    EXPECT_EQ(rows_of(drawn(scene, {1, 0, 6, 1}))[0], ".A.A.A");
    files["effects/a.png"] = png({"B"});
    std::string& text = files["effects/e.json"];
    text.insert(text.find('\n'), R"({"type": "light", "lifetime": 1},)");
    EXPECT_TRUE(must(reload_effect(assets, effect)));
    scene.update(10ms);
    EXPECT_EQ(rows_of(drawn(scene, {1, 0, 6, 1}))[0], ".B.B.B");
}

TEST_F(EffectFiles, ReloadWhilePlayingAndKeepTheOldOneThroughAHalfWrittenSave) {
    files["effects/a.png"] = png({"A"});
    const auto inner = [](const std::string& more) {
        return file_of(R"({"type": "sprite", "sheet": {"file": "a.png", "pivot": [0, 0]}, "lifetime": 1)" + more + "}");
    };
    files["effects/inner"] = inner("");
    Effect effect = must(effect_of(R"({"type": "effect", "file": "inner"})"));
    const Effect copy = effect.with({.seed = 1});
    Scene scene{assets};
    scene.add_layer("all");
    const TaskId playing = scene.add(copy);
    scene.update(400ms);
    const auto row = [&] { return rows_of(drawn(scene, {0, 0, 3, 1}))[0]; };
    EXPECT_FALSE(must(reload_effect(assets, effect)));

    const std::string moved = inner(R"(, "at": [2, 0])");
    for (std::size_t size = 0; size < moved.size(); ++size) {
        files["effects/inner"] = moved.substr(0, size);
        ASSERT_TRUE(is_error(reload_effect(assets, effect).error(), Code::bad_data, {"effects/inner"}));
    }
    scene.update(100ms);
    EXPECT_EQ(row(), "A..");
    files["effects/inner"] = moved;
    EXPECT_TRUE(must(reload_effect(assets, effect)));
    scene.update(100ms);
    EXPECT_EQ(row(), "..A");
    files["effects/a.png"] = png({"B"});
    EXPECT_TRUE(must(reload_effect(assets, effect)));
    scene.update(399ms);
    EXPECT_EQ(row(), "..B");
    scene.update(1ms);
    EXPECT_FALSE(scene.alive(playing));
    Effect in_code = must(Effect::make({}));
    EXPECT_EQ(reload_effect(assets, in_code).error().code, Code::invalid);
}

TEST_F(EffectFiles, HaveTheKeysThatTheSchemaLists) {
    const auto schema = nlohmann::json::parse(must(read_file(TIERLINE_SOURCE_DIR "/assets/effect.schema.json")));
    const auto sample = nlohmann::json::parse(bytes_of("effects/v1_all_keys.effect.json"));
    EXPECT_EQ(schema["definitions"]["part"]["properties"]["type"]["enum"].size(), sample["parts"].size());
    for (nlohmann::json part : sample["parts"]) {
        part["sheet"] = "../images/tiles.png";
        part.erase("clip");
        if (part["type"] == "flash" || part["type"] == "effect") part.erase("sheet");
        part["0123456789"] = 1;
        const std::string message = effect_of(part.dump()).error().message;
        const std::string listed = message.substr(message.find("the choices are"));
        const std::regex word{R"~("(\w+)")~"};
        const std::set<std::string> read{std::sregex_token_iterator{listed.begin(), listed.end(), word, 1}, {}};
        std::set<std::string> described;
        for (const auto& key : schema["definitions"][part["type"].get<std::string>() + "_part"]["properties"].items())
            described.insert(key.key());
        EXPECT_EQ(read, described) << part["type"];
    }
}

}  // namespace
}  // namespace formats_test
