#include <filesystem>
#include <random>

#include <tierline/formats/atlas.hpp>
#include <tierline/formats/font_file.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

using ImageFile = Files;

TEST_F(ImageFile, LosslessFormatsGiveTheSamePixels) {
    for (const std::string name : {"tiles.png", "tiles.bmp", "indexed.bmp", "tiles.gif"}) {
        EXPECT_EQ(rows_of(must(load_bitmap("images/" + name, reader()))), (Rows{"ABEFIJMN", "CDGHKLOP"})) << name;
    }
    for (const std::string name : {"keyed.png", "keyed.gif"}) {
        EXPECT_EQ(rows_of(must(load_bitmap("images/" + name, reader()))), (Rows{".BEFIJMN", "CDGHKLOP"})) << name;
    }
}

TEST_F(ImageFile, PixelsArePremultiplied) {
    EXPECT_EQ(must(load_bitmap("images/grey.png", reader())), Bitmap({3, 2}, {100, 100, 100, 128}));
}

TEST_F(ImageFile, JpegIsCloseToItsSource) {
    for (const std::string name : {"orange.jpg", "progressive.jpg"}) {
        const Bitmap bitmap = must(load_bitmap("images/" + name, reader()));
        ASSERT_EQ(bitmap.size(), (Size{24, 16}));
        EXPECT_NEAR(bitmap.at(23, 15).r, 240, 2);
        EXPECT_NEAR(bitmap.at(23, 15).b, 20, 2);
        EXPECT_EQ(bitmap.at(23, 15).a, 255);
    }
}

TEST_F(ImageFile, ABitmapStoredFromTheTopLoads) {
    files["down.bmp"] = bytes_of("images/tiles.bmp").replace(22, 4, "\xFE\xFF\xFF\xFF");
    EXPECT_EQ(rows_of(must(load_bitmap("down.bmp", reader()))), (Rows{"CDGHKLOP", "ABEFIJMN"}));
}

TEST_F(ImageFile, ACutOffFileIsAnErrorOrHasAllItsPixels) {
    for (const std::string name : {"tiles.png", "tiles.bmp", "tiles.gif", "orange.jpg", "progressive.jpg"}) {
        const std::string whole = bytes_of("images/" + name);
        const Bitmap expected = must(load_bitmap("images/" + name, reader()));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            files["cut"] = whole.substr(0, size);
            const Result<Bitmap> bitmap = load_bitmap("cut", reader());
            EXPECT_TRUE(bitmap ? *bitmap == expected : bitmap.error().message.starts_with("cut: ")) << name << size;
        }
    }
}

TEST_F(ImageFile, AnImagePastTheLimitsIsRefusedByItsHeader) {
    for (const auto& [width, height] : {Size{32768, 1}, Size{20000, 20000}}) {
        files["vast.png"] = png_header(width, height);
        EXPECT_TRUE(
            is_error(load_bitmap("vast.png", reader()).error(), Code::limit, {"vast.png", std::to_string(width)}));
    }
}

TEST_F(ImageFile, EveryPremultipliedColourSurvivesAPng) {
    Bitmap all{{256, 256}};
    for (int alpha = 0; alpha < 256; ++alpha) {
        for (int red = 0; red <= alpha; ++red) {
            all.at(red, alpha) = {static_cast<std::uint8_t>(red), 0, 0, static_cast<std::uint8_t>(alpha)};
        }
    }
    files["all.png"] = must(encode_png(all));
    EXPECT_EQ(must(load_bitmap("all.png", reader())), all);
}

TEST(Disk, SavingReplacesAFileOrLeavesItAlone) {
    const std::string folder = testing::TempDir() + "tierline 地图 " + std::to_string(std::random_device{}());
    std::filesystem::create_directory(folder);
    const std::string path = folder + "/图 1.png";
    EXPECT_TRUE(save_png(picture({"A"}), path));
    EXPECT_TRUE(save_png(picture({"B."}), path));
    EXPECT_TRUE(is_error(save_png({}, path).error(), Code::invalid, {path}));
    EXPECT_EQ(rows_of(must(load_bitmap(path))), Rows{"B."});

    EXPECT_TRUE(is_error(save_png(picture({"A"}), folder + "/none/a.png").error(), Code::io, {"none/a.png"}));
    EXPECT_TRUE(is_error(save_png(picture({"A"}), folder).error(), Code::io, {folder}));
    EXPECT_TRUE(is_error(load_bitmap(folder).error(), Code::io, {"not a regular file"}));
    EXPECT_TRUE(is_error(load_bitmap(folder + "/none").error(), Code::not_found, {"none"}));
    std::filesystem::resize_file(path, max_file_bytes + 1);
    EXPECT_TRUE(is_error(load_bitmap(path).error(), Code::limit, {path}));
    EXPECT_EQ(std::filesystem::remove_all(folder), 2U) << "a draft was left behind";
}

TEST(Atlas, FramesShareAPageAndHaveExtrudedEdges) {
    Assets assets;
    const std::vector pictures{picture({"AB", "CD"}), Bitmap{}, picture({"EEE"})};
    const std::vector<Frame> frames = must(pack_frames(assets, pictures));
    EXPECT_EQ(frames[0].image, frames[2].image);
    EXPECT_TRUE(frames[1].source.empty());
    EXPECT_EQ(frames[2].pivot, (Vec2{1.5F, 0.5F}));
    const auto [x, y, width, height] = frames[0].source;
    EXPECT_EQ(rows_of(Frame{frames[0].image, {x - 1, y - 1, width + 2, height + 2}}),
              (Rows{"AABB", "AABB", "CCDD", "CCDD"}));
}

TEST(Atlas, ManyPicturesSpillIntoMorePagesAndKeepTheirPixels) {
    Assets assets;
    std::vector<Bitmap> pictures;
    pictures.reserve(26);
    for (int index = 0; index < 26; ++index) {
        pictures.emplace_back(Size{200 + index * 97 % 400, 300 + index * 61 % 300},
                              color_of(static_cast<char>('A' + index)));
    }
    pictures.emplace_back(Size{atlas_page_side - 2, 1}, white);
    pictures.emplace_back(Size{max_image_side, 1}, black);
    const std::vector<Frame> frames = must(pack_frames(assets, pictures));
    EXPECT_EQ(assets.image_count(), 3U);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const auto [x, y, width, height] = frames[index].source;
        ASSERT_EQ((Size{width, height}), pictures[index].size());
        const Bitmap& page = frames[index].image.texture().bitmap;
        for (const Cell corner :
             {Cell{x, y}, {x + width - 1, y}, {x, y + height - 1}, {x + width - 1, y + height - 1}}) {
            EXPECT_EQ(page.at(corner.x, corner.y), pictures[index].at(0, 0)) << index;
        }
    }
}

using FontFile = Files;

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

TEST_F(FontFile, OtherCharactersAreBakedOnRequest) {
    EXPECT_TRUE(must(load_font(assets, "fonts/blocks.ttf", {.read = reader()})).lay_out("汉").glyphs.empty());
    const Font font = must(load_font(assets, "fonts/blocks.ttf", {.characters = "汉字汉\xFF", .read = reader()}));
    EXPECT_EQ(font.lay_out("汉字").glyphs.size(), 1U);
}

TEST_F(FontFile, AGridGivesOneCharacterACell) {
    const Font font = must(load_grid_font(assets, "images/tiles.png", {{2, 2}}, {U'0', 1, reader()}));
    const TextLayout text = font.lay_out("1\n30");
    ASSERT_EQ(text.glyphs.size(), 3U);
    EXPECT_EQ(rows_of(text.glyphs[0].glyph->frame), (Rows{"EF", "GH"}));
    EXPECT_EQ(text.glyphs[2].pen - text.glyphs[2].glyph->frame.pivot, (Vec2{3, 2}));
    EXPECT_EQ(text.size, (Vec2{6, 4}));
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

}  // namespace
}  // namespace formats_test
