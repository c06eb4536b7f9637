// Weights, collections, sizes and colours. make_binaries.py describes the fonts.

#include <tuple>

#include <tierline/effects.hpp>
#include <tierline/formats/font_file.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

class FontFaces : public Files {
protected:
    void SetUp() override {
        if (!has_part("FREETYPE")) GTEST_SKIP() << "this build has no FreeType";
    }
    Result<Font> font_at(const std::string& name, FontOptions options = {}) {
        options.em_size = options.em_size.value_or(10);
        options.read = reader();
        return load_font(assets, "fonts/" + name, options);
    }
    static int width_of_bar(const Result<Font>& font) {
        return must(font).lay_out("I").glyphs.at(0).glyph->frame.source.width;
    }
    Bitmap shown(Label label) {
        Scene scene{assets};
        scene.add_layer("all");
        scene.add(std::move(label));
        return drawn(scene, {0, 0, 24, 12});
    }

    static constexpr Color yellow{255, 255, 0};
};

TEST_F(FontFaces, AVariableFontIsRegularUnlessAWeightIsAskedFor) {
    EXPECT_EQ(width_of_bar(font_at("variable.ttf")), 4);
    EXPECT_EQ(width_of_bar(font_at("variable.ttf", {.weight = 700})), 7);
    EXPECT_EQ(width_of_bar(font_at("variable.ttf", {.weight = 1000})), 9);
    EXPECT_EQ(must(font_at("variable.ttf", {.weight = 700})).lay_out("II").size.x, 16);
    EXPECT_EQ(width_of_bar(font_at("blocks.ttf", {.fallbacks = {"fonts/variable.ttf"}})), 4);
    EXPECT_TRUE(font_at("variable.ttf", {.weight = 700, .fallbacks = {"fonts/blocks.ttf"}}));
    EXPECT_TRUE(is_error(font_at("blocks.ttf", {.weight = 700}).error(), Code::invalid, {"blocks.ttf", "weight 400"}));
}

TEST_F(FontFaces, AFaceOfACollectionIsChosenByItsName) {
    EXPECT_EQ(width_of_bar(font_at("faces.ttc")), 1);
    EXPECT_EQ(width_of_bar(font_at("faces.ttc", {.face = "Wide"})), 3);
    EXPECT_EQ(width_of_bar(font_at("blocks.ttf", {.face = "Wide Regular", .fallbacks = {"fonts/faces.ttc"}})), 3);
    EXPECT_TRUE(is_error(font_at("faces.ttc", {.face = "Tall"}).error(), Code::not_found,
                         {"faces.ttc", "\"Tall\"", "\"Narrow Regular\", \"Wide Regular\""}));
}

TEST_F(FontFaces, APixelFontIsCrispAtItsEmSizeAndAtMultiples) {
    for (const int times : {1, 2}) {
        const Font font = must(font_at("pixel.ttf", {.em_size = 12.0F * static_cast<float>(times)}));
        for (const auto& [text, width, height] : {std::tuple{"x", 4, 5}, {"-", 4, 1}}) {
            const Frame frame = font.lay_out(text).glyphs.at(0).glyph->frame;
            const std::span<const Color> page = frame.image.texture().bitmap.pixels();
            EXPECT_EQ((Size{frame.source.width, frame.source.height}), (Size{width * times, height * times})) << text;
            EXPECT_EQ(std::ranges::count(page, white) + std::ranges::count(page, Color{}), std::ssize(page));
        }
    }
}

TEST_F(FontFaces, AColourGlyphKeepsItsColoursAtTheFontsSize) {
    for (const std::string name : {"layers.ttf", "pictures.ttf"}) {
        for (const Font& font : {must(font_at(name)), must(font_at("shaping.ttf", {.fallbacks = {"fonts/" + name}}))}) {
            const Bitmap picture = shown({font, "😀😀", {.color = yellow, .shadow = black, .anchor = {}}});
            EXPECT_EQ(font.lay_out("😀😀").size.x, 18) << name;
            EXPECT_EQ(picture.at(9, 0), (Color{255, 0, 0})) << name;
            EXPECT_EQ(picture.at(16, 7), (Color{0, 0, 255})) << name;
            EXPECT_EQ(picture.at(17, 8), black) << name;
        }
    }
    EXPECT_TRUE(is_error(font_at("paints.ttf").error(), Code::unsupported, {"paints.ttf", "COLR version 1"}));
}

TEST_F(FontFaces, ASelectorChoosesTheColourFormOfACharacter) {
    if (!has_part("HARFBUZZ")) GTEST_SKIP() << "this build has no HarfBuzz";
    const Font font = must(font_at("blocks.ttf", {.fallbacks = {"fonts/pictures.ttf"}}));
    EXPECT_FALSE(font.lay_out("A").glyphs.at(0).glyph->has_color);
    EXPECT_TRUE(font.lay_out("A\uFE0F").glyphs.at(0).glyph->has_color);
}

TEST_F(FontFaces, PartsOfALabelHaveTheirOwnColoursButItsAlphaAndShadow) {
    const Font font = must(font_at("variable.ttf"));
    const Color blue{0, 0, 255};
    const Bitmap solid = shown({font, "III", {.color = yellow, .shadow = black, .anchor = {}}, {{1, 1, blue}}});
    EXPECT_EQ((std::vector{solid.at(0, 0), solid.at(5, 0), solid.at(10, 0), solid.at(6, 8)}),
              (std::vector{yellow, blue, yellow, black}));
    EXPECT_EQ(shown({font, "III", {.color = yellow.faded(0.2F), .anchor = {}}, {{1, 1, blue}}}).at(5, 0),
              blue.faded(0.2F));

    Scene scene{assets};
    scene.add_layer("all");
    const auto label = scene.add(Label{font, "I", {.anchor = {}}});
    EXPECT_TRUE(set_text(scene, label, "I", {{0, 1, blue}}));
    EXPECT_EQ(drawn(scene, {0, 0, 2, 2}).at(0, 0), blue);
    EXPECT_TRUE(set_text(scene, label, "I"));
    EXPECT_EQ(drawn(scene, {0, 0, 2, 2}).at(0, 0), white);
}

TEST_F(FontFaces, ColoursFollowTheirBytesThroughShapingAndWrapping) {
    if (!has_part("HARFBUZZ")) GTEST_SKIP() << "this build has no HarfBuzz";
    const TextLayout text = must(font_at("shaping.ttf")).lay_out("بب To", 0, 20, {{0, 2, yellow}, {6, 99, black}});
    EXPECT_EQ(text.colors, (std::vector<std::optional<Color>>{{}, yellow, {}, black}));
}

}  // namespace
}  // namespace formats_test
