#include <filesystem>
#include <random>

#include <tierline/formats/atlas.hpp>

#include "formats/document/native_path.hpp"
#include "support.hpp"

namespace formats_test {
namespace {

class ImageFile : public Files {
protected:
    /// Where the build lacks the format, the error must name its option.
    void expect_rows(const std::string& name, const Rows& rows) {
        const Result<Bitmap> bitmap = load_bitmap("images/" + name, reader());
        if (can_read(name)) {
            EXPECT_EQ(rows_of(must(bitmap)), rows) << name;
        } else {
            EXPECT_TRUE(is_error(bitmap.error(), Code::unsupported, {name, "TIERLINE_"}));
        }
    }
};

TEST_F(ImageFile, LosslessFormatsGiveTheSamePixels) {
    for (const std::string name : {"tiles.png", "tiles.bmp", "indexed.bmp", "tiles.gif", "tiles.tga", "indexed.tga"})
        expect_rows(name, {"ABEFIJMN", "CDGHKLOP"});
    for (const std::string name : {"keyed.png", "keyed.gif", "keyed.tga", "keyed.webp", "moving.webp"})
        expect_rows(name, {".BEFIJMN", "CDGHKLOP"});
}

TEST_F(ImageFile, ABitmapHasRunsJumpsAndLoosePixels) {
    for (const std::string name : {"runs8.bmp", "runs4.bmp"})
        EXPECT_EQ(rows_of(must(load_bitmap("images/" + name, reader()))), (Rows{"AADDD", "BBCDB"})) << name;
}

TEST_F(ImageFile, ATgaMayRunRightToLeftOrHaveAnEmptyAlpha) {
    files["images/mirrored.tga"] = bytes_of("images/tiles.tga").replace(17, 1, "\x10");
    expect_rows("mirrored.tga", {"NMJIFEBA", "POLKHGDC"});
    const Color a = color_of('A');
    files["images/unused.tga"] = std::string{0,
                                             0,
                                             2,
                                             0,
                                             0,
                                             0,
                                             0,
                                             0,
                                             0,
                                             0,
                                             0,
                                             0,
                                             1,
                                             0,
                                             1,
                                             0,
                                             32,
                                             0,
                                             static_cast<char>(a.b),
                                             static_cast<char>(a.g),
                                             static_cast<char>(a.r),
                                             0};
    expect_rows("unused.tga", {"A"});
    files["images/unused.tga"][17] = 8;
    expect_rows("unused.tga", {"."});
}

TEST_F(ImageFile, AGifsCanvasIsTransparentAndHoldsItsFirstPicture) {
    expect_rows("moving.gif", {".AB."});
    expect_rows("interlaced.gif", {".A", ".B", ".C", ".D", ".."});
}

TEST_F(ImageFile, AnAnimationIsASheetOfWholeFrames) {
    using namespace std::chrono_literals;
    EXPECT_EQ(frames_of(must(must(sheet_at("images/keyed.png")).sequence(0, 1))), ".BEFIJMNCDGHKLOP");
    if (has_part("WEBP")) {
        EXPECT_EQ(frames_of(must(must(sheet_at("images/moving.webp")).sequence(0, 2))),
                  ".BEFIJMNCDGHKLOP POLKHGDCNMJIFEB.");
    }
    if (!has_part("GIF")) return;
    const Sheet sheet = must(sheet_at("images/moving.gif", {.frame_duration = 70ms}));
    const Clip all = must(sheet.sequence(0, sheet.frames.size()));
    EXPECT_EQ(frames_of(all), ".AB. .ABC EFB. ..BD");
    EXPECT_EQ(all.length(), 50ms + 70ms + 200ms + 70ms);
    const Sheet in_teams = must(sheet_at("images/moving.gif", {.team_palette = {2, 1}}));
    EXPECT_TRUE(in_teams.frames[0].team_mask.source.empty());
    EXPECT_EQ(in_teams.frames[1].team_mask.pivot, (Vec2{-1, 0.5F}));
    expect_cuts_refused("images/moving.gif", [&]() -> Result<bool> {
        const Result<Sheet> cut = sheet_at("images/moving.gif");
        return cut ? Result<bool>{false} : cut.error();
    });
}

TEST_F(ImageFile, AKeyMakesAColourOrAnEntryTransparent) {
    const auto keyed = [&](const std::string& path, ColorKey key) {
        return rows_of(must(load_bitmap(path, reader(), key)));
    };
    for (const std::string name : {"tiles.png", "tiles.bmp", "indexed.bmp", "tiles.tga"})
        EXPECT_EQ(keyed("images/" + name, {.color = color_of('E')})[0], "AB.FIJMN") << name;
    for (const std::string name : {"twins.png", "twins.bmp", "twins.gif", "twins.tga"}) {
        if (!can_read(name)) continue;
        EXPECT_EQ(keyed("images/" + name, {.index = 2}), Rows{"A?."}) << name;
    }
    EXPECT_EQ(keyed("aseprite/indexed.aseprite", {.index = 3}), Rows{"ABC."});
    EXPECT_EQ(keyed("aseprite/knight.aseprite", {.color = color_of('B')})[1], ".AA.") << "the layer below shows";
    EXPECT_TRUE(is_error(load_bitmap("images/tiles.png", reader(), {.index = 0}).error(), Code::invalid,
                         {"tiles.png", "no palette"}));

    EXPECT_EQ(frames_of(must(must(sheet_at("sheets/new.atlas", {.transparent = {color_of('E')}})).frame("walk_10"))),
              ".FGH");
    EXPECT_EQ(frames_of(must(sheet_at("aseprite/indexed.aseprite", {.transparent = {.index = 3}})).frames[0].frame),
              "ABC");
    EXPECT_EQ(sheet_at("aseprite/knight.aseprite", {.transparent = {.index = 3}}).error().code, Code::invalid);
}

TEST_F(ImageFile, PixelsArePremultiplied) {
    EXPECT_EQ(must(load_bitmap("images/grey.png", reader())), Bitmap({3, 2}, {100, 100, 100, 128}));
}

TEST_F(ImageFile, JpegIsCloseToItsSource) {
    if (!has_part("JPEG")) {
        expect_rows("orange.jpg", {});
        return;
    }
    const Color inked = must(load_bitmap("images/inks.jpg", reader())).at(4, 4);
    EXPECT_NEAR(inked.r, 0, 2);
    EXPECT_NEAR(inked.g, 255 * 0.6 * 0.8, 2);
    EXPECT_NEAR(inked.b, 255 * 0.8, 2);
    for (const std::string name : {"orange.jpg", "progressive.jpg"}) {
        const Bitmap bitmap = must(load_bitmap("images/" + name, reader()));
        ASSERT_EQ(bitmap.size(), (Size{24, 16}));
        EXPECT_NEAR(bitmap.at(23, 15).r, 240, 2);
        EXPECT_NEAR(bitmap.at(23, 15).b, 20, 2);
        EXPECT_EQ(bitmap.at(23, 15).a, 255);
    }
}

TEST_F(ImageFile, ABitmapStoredFromTheTopLoads) {
    files["images/down.bmp"] = bytes_of("images/tiles.bmp").replace(22, 4, "\xFE\xFF\xFF\xFF");
    expect_rows("down.bmp", {"CDGHKLOP", "ABEFIJMN"});
}

TEST_F(ImageFile, ACutOffFileIsAnErrorOrHasAllItsPixels) {
    for (const std::string name : {"tiles.png", "tiles.bmp", "tiles.gif", "orange.jpg", "progressive.jpg", "runs8.bmp",
                                   "runs4.bmp", "tiles.tga", "keyed.tga", "indexed.tga", "keyed.webp", "moving.webp"}) {
        if (!can_read(name)) continue;
        const std::string path = "images/" + name;
        const Bitmap expected = must(load_bitmap(path, reader()));
        expect_cuts_refused(path, [&]() -> Result<bool> {
            const Result<Bitmap> bitmap = load_bitmap(path, reader());
            return bitmap ? Result<bool>{*bitmap == expected} : bitmap.error();
        });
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
    std::filesystem::create_directory(detail::native_path(folder));
    const std::string path = folder + "/图 1.png";
    EXPECT_TRUE(save_png(picture({"A"}), path));
    EXPECT_TRUE(save_png(picture({"B."}), path));
    EXPECT_TRUE(is_error(save_png({}, path).error(), Code::invalid, {path}));
    EXPECT_EQ(rows_of(must(load_bitmap(path))), Rows{"B."});
    EXPECT_EQ(must(list_folder(folder)), Rows{"图 1.png"});
    EXPECT_EQ(list_folder(folder + "/none").error().code, Code::not_found);

    EXPECT_TRUE(is_error(save_png(picture({"A"}), folder + "/none/a.png").error(), Code::io, {"none/a.png"}));
    EXPECT_TRUE(is_error(save_png(picture({"A"}), folder).error(), Code::io, {folder}));
    EXPECT_TRUE(is_error(load_bitmap(folder).error(), Code::io, {"not a regular file"}));
    EXPECT_TRUE(is_error(load_bitmap(folder + "/none").error(), Code::not_found, {"none"}));
    std::filesystem::resize_file(detail::native_path(path), max_file_bytes + 1);
    EXPECT_TRUE(is_error(load_bitmap(path).error(), Code::limit, {path}));
    EXPECT_EQ(std::filesystem::remove_all(detail::native_path(folder)), 2U) << "a draft was left behind";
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

}  // namespace
}  // namespace formats_test
