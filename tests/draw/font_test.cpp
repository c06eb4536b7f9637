#include <tierline/font.hpp>

#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

namespace tierline {
namespace {

/// Every glyph is 10 wide, and "AV" is kerned by -3.
Font font_of(std::u32string_view characters) {
    std::vector<Glyph> glyphs;
    for (const char32_t character : characters) glyphs.push_back({character, {}, 10});
    return {{.ascent = 8, .line_height = 12}, glyphs, {{U'V', U'V', 1}, {U'A', U'V', -3}}};
}

std::u32string characters_of(const Font& font, std::string_view text) {
    std::u32string characters;
    for (const PlacedGlyph& placed : font.lay_out(text).glyphs) characters += placed.glyph->character;
    return characters;
}

std::vector<Vec2> pens_of(const TextLayout& layout) {
    std::vector<Vec2> pens;
    pens.reserve(layout.glyphs.size());
    for (const PlacedGlyph& placed : layout.glyphs) pens.push_back(placed.pen);
    return pens;
}

TEST(Fonts, AdvanceAndKernWithinALine) {
    const TextLayout layout = font_of(U"VA").lay_out("AVA\nV");
    EXPECT_EQ(pens_of(layout), (std::vector<Vec2>{{0, 8}, {7, 8}, {17, 8}, {0, 20}}));
    EXPECT_EQ(layout.size, (Vec2{27, 24}));
}

TEST(Fonts, EachOfUnicodesLineEndsStartsALine) {
    for (const std::string end : {"\n", "\r\n", "\r", "\v", "\f", "\xC2\x85", "\u2028", "\u2029"})
        EXPECT_EQ(pens_of(font_of(U"A").lay_out(std::string{"A"}.append(end).append(end).append("A"), 0, 100)),
                  (std::vector<Vec2>{{0, 8}, {0, 32}}));
}

TEST(Fonts, AGlyphTakesTheLastColourThatHoldsItsFirstByte) {
    const std::vector<TextColor> colors{{1, 5, black}, {5, 1, white}, {99, 1, black}};
    EXPECT_EQ(font_of(U"A汉 ").lay_out("A汉 AA", 0, 20, colors).colors,
              (std::vector<std::optional<Color>>{{}, black, white, {}}));
    EXPECT_TRUE(font_of(U"A").lay_out("AA").colors.empty());
}

/// The lines of text in a width of this many glyphs, with '|' between them.
std::u32string wrapped(std::string_view text, float glyphs) {
    const Font font = font_of(U"abc -1\u00A0汉。「");
    std::u32string lines;
    float baseline = 8;
    for (const auto& [glyph, pen] : font.lay_out(text, 0, 10 * glyphs).glyphs) {
        for (; baseline < pen.y; baseline += 12) lines += U'|';
        lines += glyph->character;
    }
    return lines;
}

TEST(Fonts, WrapBetweenWordsOrElseInsideThem) {
    EXPECT_EQ(wrapped("aa bb   cc a", 5), U"aa bb|cc a");
    EXPECT_EQ(wrapped("  a bbbbbbb c\n\nc", 3), U"  a|bbb|bbb|b c||c");
    EXPECT_EQ(wrapped("aa-bb a-1", 4), U"aa-|bb|a-1");
    EXPECT_EQ(wrapped("a b\u00A0c", 4), U"a|b\u00A0c");
    EXPECT_EQ(wrapped("aa\u00ADbb\u00ADcc", 5), U"aabb-|cc");
    EXPECT_EQ(wrapped("aa\u00AD\nb", 5), U"aa|b");
    EXPECT_EQ(wrapped("  aaaa", 4), U"  aa|aa");
    EXPECT_EQ(wrapped("汉汉汉。汉「汉", 3), U"汉汉|汉。汉|「汉");
    EXPECT_EQ(wrapped("ab", 0.5F), U"a|b");
    EXPECT_EQ(wrapped(std::string(150, 'a') + " b", 100),
              std::u32string(100, U'a') + U"|" + std::u32string(50, U'a') + U" b");
}

TEST(Fonts, AlignWrappedLinesInTheirWidth) {
    const Font font = font_of(U"A ");
    EXPECT_EQ(font.lay_out("AA A", 0, 35).size, (Vec2{20, 24}));
    const TextLayout right = font.lay_out("AA A", 1, 35);
    EXPECT_EQ(pens_of(right), (std::vector<Vec2>{{15, 8}, {25, 8}, {25, 20}}));
    EXPECT_EQ(right.size, (Vec2{35, 24}));
}

TEST(Fonts, AlignShorterLines) {
    const Font font = font_of(U"A");
    EXPECT_EQ(pens_of(font.lay_out("A\n\nAA", 0.5F)), (std::vector<Vec2>{{5, 8}, {0, 32}, {10, 32}}));
    EXPECT_EQ(pens_of(font.lay_out("AA\nA", 1)), (std::vector<Vec2>{{0, 8}, {10, 8}, {10, 20}}));
}

TEST(Fonts, TextFromAWindowsEditorIsSetLikeAnyOther) {
    const Font font = font_of(U"A?");
    EXPECT_EQ(pens_of(font.lay_out("\uFEFFA\r\nA\r\n")), pens_of(font.lay_out("A\nA")));
}

TEST(Fonts, ReadCharactersOfEveryLength) {
    const std::u32string all = U"\U0010FFFF\U00010000\uFFFF\u0800\u07FF\u0080A";
    EXPECT_EQ(characters_of(font_of(all), "\U0010FFFF\U00010000\uFFFF\u0800\u07FF\u0080A"), all);
}

TEST(Fonts, BadBytesShowAsAReplacementAndSwallowNothing) {
    const Font font = font_of(U"\uFFFD?Z/");
    for (const std::string bad :
         {"\x80", "\xFF", "\xC3", "\xE2\x82", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_EQ(characters_of(font, bad), U"\uFFFD");
        EXPECT_EQ(characters_of(font, bad + "Z"), U"\uFFFDZ");
    }
}

TEST(Fonts, AMissingCharacterFallsBack) {
    EXPECT_EQ(characters_of(font_of(U"A?\uFFFD"), "AB"), U"A\uFFFD");
    EXPECT_EQ(characters_of(font_of(U"A?"), "AB"), U"A?");
    EXPECT_EQ(characters_of(font_of(U"A"), "ABA"), U"AA");
    EXPECT_EQ(characters_of(Font{}, "A"), U"");
    EXPECT_EQ(font_of(U"A").lay_out("").size, Vec2{});
}

TEST(Fonts, ATabGoesToTheNextStopThatIsASpaceAway) {
    EXPECT_EQ(pens_of(font_of(U"A? ").lay_out("\tA\tAAAA\tA")),
              (std::vector<Vec2>{{40, 8}, {80, 8}, {90, 8}, {100, 8}, {110, 8}, {160, 8}}));
    // With no glyph for it, a space is a quarter of a line.
    EXPECT_EQ(pens_of(font_of(U"A?").lay_out("A\tA A")), (std::vector<Vec2>{{0, 8}, {24, 8}, {37, 8}}));
}

TEST(Fonts, SpacesAndControlCharactersThatTheFontLacksShowNothing) {
    const Font font = font_of(U"A? \x02");
    const std::string_view text = "A\u00A0A\a\x1B\u200B\u00AD\uFE0FA\x02";
    EXPECT_EQ(characters_of(font, text), U"AAA\x02");
    EXPECT_EQ(pens_of(font.lay_out(text)), (std::vector<Vec2>{{0, 8}, {20, 8}, {30, 8}, {40, 8}}));
}

}  // namespace
}  // namespace tierline
