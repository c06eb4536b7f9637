#include <tierline/formats/font_file.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

class BmFont : public Files {
protected:
    Result<Font> font_at(const std::string& path) { return load_font(assets, path, {.read = reader()}); }
    Result<Font> edited(std::string_view from, std::string_view to) {
        files["fonts/edited"] = replaced(bytes_of("fonts/bitmap.fnt"), from, to);
        return font_at("fonts/edited");
    }
    static Color first_pixel(const Font& font) {
        const Frame& frame = font.lay_out("A").glyphs.at(0).glyph->frame;
        return frame.image.texture().bitmap.at(frame.source.x, frame.source.y);
    }
};

TEST_F(BmFont, AllThreeFormsGiveTheSameFont) {
    files["fonts/windows.fnt"] = "\xEF\xBB\xBF" + replaced(bytes_of("fonts/bitmap.fnt"), "\n", "\r\n");
    for (const std::string name : {"bitmap.fnt", "bitmap.xml", "bitmap.bin", "windows.fnt"}) {
        const Font font = must(font_at("fonts/" + name));
        const TextLayout text = font.lay_out("A汉\nx");
        ASSERT_EQ(text.glyphs.size(), 3U) << name;
        EXPECT_EQ(text.size, (Vec2{4 - 2 + 3, 6})) << name;
        Rows pictures;
        std::vector<Vec2> corners;
        for (const auto& [glyph, pen] : text.glyphs) {
            pictures.push_back(frames_of(glyph->frame));
            corners.push_back(pen - glyph->frame.pivot);
        }
        EXPECT_EQ(pictures, (Rows{".BCD", "EFI", "P"})) << name;
        EXPECT_EQ(corners, (std::vector<Vec2>{{1, -1}, {2, 1}, {0, 3}})) << name;
    }
}

TEST_F(BmFont, APageWithNoAlphaOrWithAGlyphInEachChannelGivesCover) {
    files["images/keyed.png"] = must(encode_png(Bitmap{{8, 2}, {100, 100, 100, 255}}));
    EXPECT_EQ(first_pixel(must(font_at("fonts/bitmap.fnt"))), (Color{100, 100, 100, 100}));
    files["images/keyed.png"] = must(encode_png(Bitmap{{8, 2}, Color::straight(255, 0, 255, 51)}));
    EXPECT_EQ(first_pixel(must(edited("chnl=15", "chnl=4"))), white);
    EXPECT_EQ(first_pixel(must(edited("chnl=15", "chnl=2"))), Color{});
    EXPECT_EQ(first_pixel(must(edited("chnl=15", "chnl=8"))), (Color{51, 51, 51, 51}));
    files["fonts/bitmap.fnt"] = files["fonts/edited"];
    EXPECT_EQ(first_pixel(must(edited("alphaChnl=0", "alphaChnl=2"))), (Color{0, 0, 0, 102}));
}

TEST_F(BmFont, EachPresetOfItsGeneratorGivesItsLook) {
    const auto preset = [&](const std::string& roles, Color ink, Color background) {
        Bitmap page{{8, 2}, background};
        page.at(0, 0) = ink;
        files["images/keyed.png"] = must(encode_png(page));
        return first_pixel(must(edited("alphaChnl=0", roles)));
    };
    constexpr Color faint{51, 51, 51, 51};
    EXPECT_EQ(preset("alphaChnl=0 redChnl=4", faint, {}), faint);
    EXPECT_EQ(preset("alphaChnl=0 redChnl=3", {0, 0, 0, 51}, {}), (Color{0, 0, 0, 51}));
    EXPECT_EQ(preset("alphaChnl=4 redChnl=0", {51, 51, 51}, black), faint);
    EXPECT_EQ(preset("alphaChnl=4 redChnl=0", {204, 204, 204}, white), faint);
    EXPECT_EQ(preset("alphaChnl=1 redChnl=0", black, {}), black);
    const Color outline = Color::straight(128, 128, 128, 128);
    EXPECT_EQ(preset("alphaChnl=2 redChnl=2", outline, {}), (Color{1, 1, 1}));
    EXPECT_EQ(preset("alphaChnl=2 redChnl=2", {128, 128, 128}, black), (Color{1, 1, 1}));
    EXPECT_EQ(preset("alphaChnl=4 redChnl=2", {128, 128, 128}, black), (Color{1, 1, 1}));
    EXPECT_EQ(preset("alphaChnl=2 redChnl=2", white, {}), white);
}

TEST_F(BmFont, ItsIdsAreInItsCharacterSet) {
    const auto in_set = [&](const std::string& name, const std::string& id) {
        files["fonts/set"] = replaced(replaced(bytes_of("fonts/bitmap.fnt"), "27721", id), "\"\" unicode=1",
                                      '"' + name + "\" unicode=0");
        return font_at("fonts/set");
    };
    // The glyph is 3 wide, and is kerned by -2 after an A.
    const auto is_character = [&](const Result<Font>& font, const std::string& text) {
        return must(font).lay_out("A" + text).size.x == 5 && must(font).lay_out(text).size.x == 3;
    };
    EXPECT_TRUE(is_character(in_set("ANSI", "233"), "é"));
    EXPECT_TRUE(is_character(in_set("", "27721"), "汉"));
    EXPECT_TRUE(is_character(in_set("RUSSIAN", "27721"), "汉"));
    EXPECT_TRUE(is_error(in_set("OEM", "200").error(), Code::unsupported, {"set:1:1", "\"OEM\"", "Unicode"}));
    if (!has_part("ICONV")) return;
    EXPECT_TRUE(is_character(in_set("ANSI", "128"), "€"));
    EXPECT_TRUE(is_character(in_set("RUSSIAN", "198"), "Ж"));
    EXPECT_TRUE(is_character(in_set("238", "163"), "Ł"));
    EXPECT_TRUE(is_character(in_set("HEBREW", "224"), "א"));
    EXPECT_TRUE(in_set("ANSI", "129")) << "a byte with no character is left out";
}

TEST_F(BmFont, APageThatWasRenamedWithTheFontIsFound) {
    for (const std::string image : {"fonts/title.png", "fonts/title_0.png"}) {
        files = {{"fonts/title.fnt", replaced(bytes_of("fonts/bitmap.fnt"), "../images/keyed.png", "arial_0.png")}};
        files[image] = bytes_of("images/keyed.png");
        EXPECT_EQ(frames_of(must(font_at("fonts/title.fnt")).lay_out("汉").glyphs[0].glyph->frame), "EFI") << image;
    }
}

TEST_F(BmFont, InASkinItsPageHasTheFontsOwnName) {
    const auto in_skin = [&](const std::string& regions) {
        files["skin.png"] = png({"ABEFIJMN", "........"});
        files["skin.atlas"] = "skin.png\nsize:8,2\n" + regions;
        const Font font = must(load_font(assets, "fonts/bitmap.fnt", {.read = reader(), .page_sheet = "skin.atlas"}));
        return frames_of(font.lay_out("汉").glyphs[0].glyph->frame);
    };
    EXPECT_EQ(in_skin("keyed\nbounds:0,0,8,2\nbitmap\nbounds:1,0,7,2\n"), "FIJ");
    EXPECT_EQ(in_skin("bitmap\nindex:0\nbounds:2,0,6,2\n"), "IJM");
    EXPECT_EQ(in_skin("button\nbounds:2,0,6,2\n"), "EFI") << "with no region, the page is its file";
}

TEST_F(BmFont, APageMayBeATrimmedRegionOfAnAtlas) {
    files["fonts/packed"] = replaced(bytes_of("fonts/bitmap.fnt"), "../images/keyed.png", "page.png");
    files["skin.atlas"] = "images/keyed.png\nsize:8,2\npage\nbounds:0,0,4,2\noffsets:1,0,8,2\n";
    const Font font = must(load_font(assets, "fonts/packed", {.read = reader(), .page_sheet = "skin.atlas"}));
    EXPECT_EQ(frames_of(font.lay_out("A").glyphs[0].glyph->frame), "...C");
    EXPECT_EQ(frames_of(font.lay_out("汉").glyphs[0].glyph->frame), "BEF");
    EXPECT_TRUE(is_error(font_at("fonts/packed").error(), Code::not_found, {"fonts/packed:3:1", "fonts/page.png"}));
}

TEST_F(BmFont, BadFontsAreErrorsWithTheirPlaces) {
    EXPECT_TRUE(is_error(edited("x=2 ", "x=20").error(), Code::bad_data, {"edited:6:1"}));
    EXPECT_TRUE(is_error(edited("x=2 ", "x=20 ").error(), Code::bad_data, {"edited:6:1", "outside", "8x2"}));
    EXPECT_TRUE(is_error(edited("page=0", "page=1").error(), Code::bad_data, {"edited:5:1", "page"}));
    EXPECT_TRUE(is_error(edited("count=1", "count=2").error(), Code::bad_data, {"edited:8:1", "cut off"}));
    EXPECT_TRUE(edited("count=3", "count=30")) << "the kernings follow, so nothing is lost";
    EXPECT_TRUE(is_error(edited("width=2 height=2", "width=30000 height=30000").error(), Code::limit, {"pixels"}));
    files["fonts/cut.bin"] = bytes_of("fonts/bitmap.bin").substr(0, 100);
    EXPECT_TRUE(is_error(font_at("fonts/cut.bin").error(), Code::bad_data, {"cut.bin: byte 74", "cut off"}));
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(BmFont, ACutOffFileIsAnErrorOrHasAllItsGlyphs) {
    for (const std::string path : {"fonts/bitmap.fnt", "fonts/bitmap.xml", "fonts/bitmap.bin"}) {
        expect_cuts_refused(path, [&]() -> Result<bool> {
            const Result<Font> font = font_at(path);
            return font ? Result<bool>{font->lay_out("汉A").size == Vec2{7, 3}} : font.error();
        });
    }
}

TEST_F(BmFont, AGridGivesOneCharacterACell) {
    const Font font = must(load_grid_font(assets, "images/tiles.png", {{2, 2}}, {U'0', 1, reader()}));
    const TextLayout text = font.lay_out("1\n30");
    ASSERT_EQ(text.glyphs.size(), 3U);
    EXPECT_EQ(rows_of(text.glyphs[0].glyph->frame), (Rows{"EF", "GH"}));
    EXPECT_EQ(text.glyphs[2].pen - text.glyphs[2].glyph->frame.pivot, (Vec2{3, 2}));
    EXPECT_EQ(text.size, (Vec2{6, 4}));
}

}  // namespace
}  // namespace formats_test
