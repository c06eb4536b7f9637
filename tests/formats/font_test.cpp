#include <tierline/formats/font_file.hpp>
#include <tierline/surface.hpp>

#include <tierline/random.hpp>
#include "support.hpp"

namespace formats_test {
namespace {

class FontFile : public Files {
protected:
    void SetUp() override {
        if (has_part("FREETYPE")) return;
        EXPECT_TRUE(is_error(load_font(assets, "fonts/blocks.ttf", {.read = reader()}).error(), Code::unsupported,
                             {"blocks.ttf", "TIERLINE_FREETYPE"}));
        GTEST_SKIP() << "this build has no FreeType";
    }

    /// At this size a glyph's width tells which it is; see make_binaries.py.
    Font shaping(FontOptions options = {}) {
        options.pixel_height = 20;
        options.read = reader();
        return must(load_font(assets, "fonts/shaping.ttf", options));
    }
    static std::vector<int> widths_of(const Font& font, std::string_view text) {
        std::vector<int> widths;
        for (const PlacedGlyph& placed : font.lay_out(text).glyphs) widths.push_back(placed.glyph->frame.source.width);
        return widths;
    }
};

TEST_F(FontFile, GlyphsHaveTheirShapesAdvancesAndKerning) {
    const Font font = must(load_font(assets, "fonts/blocks.ttf", {.pixel_height = 30, .read = reader()}));
    const TextLayout text = font.lay_out("AV A");
    ASSERT_EQ(text.glyphs.size(), 4U);
    EXPECT_EQ(text.size, (Vec2{18 - 3 + 12 + 9 + 18, 33}));
    EXPECT_EQ(text.glyphs[1].pen, (Vec2{15, 24}));
    const Frame& block = text.glyphs[0].glyph->frame;
    EXPECT_EQ(block.pivot, (Vec2{-3, 18}));
    EXPECT_EQ((Size{block.source.width, block.source.height}), (Size{12, 18}));
    EXPECT_EQ(block.image.texture().bitmap.at(block.source.x + 5, block.source.y + 5), white);
}

TEST_F(FontFile, OtherGlyphsAreMadeOnFirstUse) {
    const Font font = must(load_font(assets, "fonts/blocks.ttf", {.pixel_height = 30, .read = reader()}));
    const Image first_page = font.lay_out("A").glyphs[0].glyph->frame.image;
    const std::uint64_t revision = first_page.texture().revision;
    const TextLayout text = font.lay_out("汉字汉");
    ASSERT_EQ(text.glyphs.size(), 2U);
    EXPECT_EQ(text.glyphs[0].glyph, text.glyphs[1].glyph);
    const Frame& block = text.glyphs[0].glyph->frame;
    EXPECT_EQ(block.source.width, 24);
    EXPECT_EQ(block.image.texture().bitmap.at(block.source.x + 23, block.source.y + 23), white);
    EXPECT_EQ(first_page.texture().revision, revision) << "other threads may be drawing it";
}

TEST_F(FontFile, NamedCharactersAndTheirLigaturesAreMadeAtOnce) {
    const Font font = shaping({.characters = "ب汉\xFF", .fallbacks = {"fonts/blocks.ttf"}});
    const std::size_t images = assets.image_count();
    EXPECT_GE(font.lay_out("fi ببب 汉").glyphs.size(), 7U);
    EXPECT_EQ(assets.image_count(), images);
}

TEST_F(FontFile, AFontMakesGlyphsAfterItsStoreHasGone) {
    Font font;
    {
        Assets brief;
        font = must(load_font(brief, "fonts/blocks.ttf", {.pixel_height = 10, .read = reader()}));
    }
    EXPECT_EQ(widths_of(font, "汉"), std::vector{8});
}

TEST_F(FontFile, AGlyphMadeDuringADrawShowsInIt) {
    const Font font = shaping({.fallbacks = {"fonts/blocks.ttf"}});
    const Scene scene{assets};
    DrawList list;
    scene.draw_overlay({0, 0, 20, 10}, list, [&](Canvas& canvas) {
        canvas.draw(font.lay_out("ب"), {0, 0});
        canvas.draw(font.lay_out("汉"), {10, 0});
    });
    Bitmap picture{{20, 10}};
    render_reference(list, Surface::of(picture));
    EXPECT_EQ(picture.at(3, 6), white);
    EXPECT_EQ(picture.at(13, 2), white);
}

TEST_F(FontFile, AFallbackGivesWhatTheFontLacksAtTheSameSize) {
    const Font font = shaping({.fallbacks = {"fonts/blocks.ttf"}});
    EXPECT_EQ(widths_of(font, "T汉Ao"), (std::vector{5, 8, 4, 4}));
    EXPECT_EQ(font.lay_out("汉").glyphs[0].pen, font.lay_out("T").glyphs[0].pen);
    EXPECT_TRUE(
        is_error(load_font(assets, "fonts/blocks.ttf", {.read = reader(), .fallbacks = {"images/tiles.png"}}).error(),
                 Code::bad_data, {"images/tiles.png"}));
}

class Shaping : public FontFile {
    void SetUp() override {
        if (!has_part("HARFBUZZ")) GTEST_SKIP() << "this build has no HarfBuzz";
    }
};

TEST_F(Shaping, KerningLigaturesAndMarksComeFromTheFontsTables) {
    const Font font = shaping();
    EXPECT_EQ(font.lay_out("To").size.x, 6 - 2 + 5);
    EXPECT_EQ(widths_of(font, "fif"), (std::vector{6, 2}));
    EXPECT_EQ(widths_of(font, "f\u200Ci"), (std::vector{2, 1}));
    const TextLayout marked = font.lay_out("o\u0301o");
    ASSERT_EQ(marked.glyphs.size(), 3U);
    EXPECT_EQ(marked.glyphs[1].pen - marked.glyphs[0].pen, (Vec2{2, -5}));
    EXPECT_EQ(marked.glyphs[2].pen.x, 5);
    EXPECT_EQ(widths_of(shaping({.language = "tr"}), "i"), std::vector{11});
}

TEST_F(Shaping, ArabicJoinsAndRunsRightToLeftAroundWhatDoesNot) {
    const Font font = shaping();
    EXPECT_EQ(widths_of(font, "ببب ب"), (std::vector{7, 0, 10, 9, 8}));
    EXPECT_EQ(widths_of(font, "بب To"), (std::vector{5, 4, 0, 10, 8}));
    EXPECT_EQ(widths_of(font, "To بب"), (std::vector{5, 4, 0, 10, 8}));
    EXPECT_EQ(widths_of(font, "بب 1"), (std::vector{3, 0, 10, 8}));
}

TEST_F(Shaping, JoinersAndMarksOfDirectionTakeNoLetterWithThem) {
    const Font font = shaping();
    EXPECT_EQ(widths_of(font, "ب\u200Cب"), (std::vector{7, 7}));
    EXPECT_EQ(widths_of(font, "\u200Fبب\u200F"), (std::vector{10, 8}));
    EXPECT_EQ(widths_of(font, "\u200Eo\u200Do\u2028"), (std::vector{4, 4}));
}

TEST_F(Shaping, RightToLeftLinesWrapFromTheirFirstWord) {
    const TextLayout text = shaping().lay_out("بب ب", 1, 25);
    ASSERT_EQ(text.glyphs.size(), 3U);
    EXPECT_EQ(text.glyphs[1].pen, (Vec2{25 - 9, 8}));
    EXPECT_EQ(text.glyphs[2].pen, (Vec2{25 - 8, 29}));
}

TEST_F(Shaping, LinesBreakByUnicodesRulesAndTabsHaveStops) {
    const Font font = shaping({.fallbacks = {"fonts/blocks.ttf"}});
    EXPECT_EQ(font.lay_out("汉汉汉汉汉", 0, 20).size, (Vec2{18, 3 * 21}));
    EXPECT_EQ(widths_of(font, "oo\u00ADoo"), (std::vector{4, 4, 4, 4}));
    EXPECT_EQ(font.lay_out("oo\u00ADoo", 0, 16).size, (Vec2{13, 2 * 21}));
    EXPECT_EQ(font.lay_out("o\u0301o\u0301", 0, 1).size.y, 2 * 21);
    EXPECT_EQ(font.lay_out("o\to").glyphs.back().pen.x, 12);
    EXPECT_EQ(font.lay_out("o\x1C\xFF\ro\n\no", 0, 100).glyphs.size(), 3U);
}

TEST_F(FontFile, AGlyphFarLargerThanItsLineIsRefused) {
    // The table "hhea" gives the ascent and descent after its version. Here they become 4 units and none.
    std::string font = bytes_of("fonts/blocks.ttf");
    const std::size_t entry = font.find("hhea");
    const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(font[entry + at])}; };
    files["giant.ttf"] = font.replace(byte(10) * 256 + byte(11) + 4, 4, {0, 4, 0, 0});
    EXPECT_TRUE(
        is_error(load_font(assets, "giant.ttf", {.read = reader()}).error(), Code::limit, {"giant.ttf", "32 lines"}));
}

TEST_F(FontFile, BadFilesAndSizesAreErrors) {
    files["cut.ttf"] = bytes_of("fonts/blocks.ttf").substr(0, 200);
    for (const std::string path : {"cut.ttf", "images/tiles.png"}) {
        EXPECT_TRUE(is_error(load_font(assets, path, {.read = reader()}).error(), Code::bad_data, {path, "font"}));
    }
    EXPECT_EQ(load_font(assets, "fonts/blocks.ttf", {.pixel_height = 0, .read = reader()}).error().code, Code::invalid);
}

TEST_F(Shaping, EachWrappedLineTakesAllTheWordsThatFit) {
    const Font font = shaping();
    Random random{1};
    const std::array<std::string, 6> letters{"o", "A", "V", "f", "i", "o\u0301"};
    std::vector<std::string> words(60);
    for (std::string& word : words) {
        for (std::uint32_t count = 1 + random.below(4); count > 0; --count) word += letters[random.below(6)];
    }
    for (const float width : {45.F, 61.F, 100.F, 333.F}) {
        std::string text = words[0];
        std::string by_hand = text;
        std::string line = text;
        for (const std::string& word : std::span{words}.subspan(1)) {
            const std::string next = (random.below(8) == 0 ? "\t" : " ") + word;
            const bool fits = font.lay_out(line + next).size.x <= width;
            text += next;
            by_hand += fits ? next : "\n" + word;
            line = fits ? line.append(next) : word;
        }
        EXPECT_TRUE(std::ranges::equal(font.lay_out(text, 0, width).glyphs, font.lay_out(by_hand).glyphs, {},
                                       &PlacedGlyph::pen, &PlacedGlyph::pen))
            << width;
    }
}

TEST_F(Shaping, ALetterKeepsThousandsOfMarksOnOneLine) {
    std::string text = "o";
    for (int mark = 0; mark < 5000; ++mark) text += "\u0301";
    const TextLayout layout = shaping().lay_out(text, 0, 100);
    EXPECT_EQ(layout.glyphs.size(), 5001U);
    EXPECT_EQ(layout.size, shaping().lay_out("o").size);
}

}  // namespace
}  // namespace formats_test
