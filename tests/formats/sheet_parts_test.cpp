// Slices and nine-patches.

#include <chrono>

#include <tierline/surface.hpp>

#include "support.hpp"

namespace formats_test {
namespace {

class SheetParts : public Files {
protected:
    Rows shown(const NinePatch& patch, Size size) {
        const Scene scene{assets};
        DrawList list;
        scene.draw_overlay({0, 0, size.width, size.height}, list, [&](Canvas& canvas) {
            canvas.draw(patch, {0, 0, static_cast<float>(size.width), static_cast<float>(size.height)});
        });
        Bitmap picture{size};
        render_reference(list, Surface::of(picture));
        return rows_of(picture);
    }
    Result<Sheet> exported(const Rows& pixels) {
        files["s.png"] = png(pixels);
        files["s.json"] =
            R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 1}}], "meta": {"slices": [{"name": "bar",
            "keys": [{"bounds": {"x": 1, "y": 0, "w": 3, "h": 1}, "center": {"x": 1, "y": 0, "w": 1, "h": 1}}]}]}})";
        return sheet_at("s.json");
    }
};

TEST_F(SheetParts, ASliceIsAClipWithItsOwnPivot) {
    const Sheet sheet = must(sheet_at("aseprite/parts.aseprite"));
    const Clip lamp = must(sheet.slice("lamp"));
    EXPECT_EQ(frames_of(lamp), "XY Z");
    EXPECT_EQ(lamp.frame(0).pivot, (Vec2{0, 1}));
    EXPECT_EQ(lamp.frame(1).pivot, (Vec2{-1, 1}));
    EXPECT_EQ(lamp.length(), std::chrono::milliseconds{30});
    EXPECT_EQ(frames_of(must(sheet.slice("panel"))), "ABCDEFGHI -");
    EXPECT_EQ(must(sheet.slice("panel")).frame(0).pivot, (Vec2{1.5F, 1}));
    EXPECT_EQ(assets.image_count(), 1U);
    EXPECT_TRUE(is_error(sheet.slice("lump").error(), Code::not_found, {"parts.aseprite", "\"lump\"", "\"lamp\""}));
    EXPECT_TRUE(is_error(sheet.nine_patch("lamp").error(), Code::not_found, {"nine-patch; it has \"panel\""}));
}

TEST_F(SheetParts, ANinePatchKeepsItsCornersAndItsTransparentMargin) {
    NinePatch panel = must(must(sheet_at("aseprite/parts.aseprite")).nine_patch("panel"));
    EXPECT_EQ(panel.border, (Insets{1, 2, 1, 1}));
    EXPECT_EQ(shown(panel, {5, 5}), (Rows{".....", "ABBBC", "DEEEF", "DEEEF", "GHHHI"}));
    EXPECT_EQ(shown(panel, {2, 3}), (Rows{"..", "AC", "GI"}));
    panel.frame.scale = 2;
    EXPECT_EQ(shown(panel, {5, 7}), (Rows{".....", ".....", "AABCC", "AABCC", "DDEFF", "GGHII", "GGHII"}));
    EXPECT_EQ(shown(panel, {2, 3}), (Rows{"..", "AC", "GI"})) << "the border shrinks to fit";
}

TEST_F(SheetParts, ALibGdxRegionHasSplitsAndPadding) {
    files["s.png"] = png({"ABCD", "EFGH", "IJKL"});
    files["s.atlas"] =
        "s.png\nsize:4,3\nplain\nbounds:0,0,4,3\nsplit:2,1,0,1\npadded\nbounds:0,0,4,3\nsplit:1,1,1,1\npad:0,3,-1,2\n";
    const Sheet sheet = must(sheet_at("s.atlas"));
    EXPECT_EQ(shown(must(sheet.nine_patch("plain")), {6, 5}), (Rows{"ABCCCD", "ABCCCD", "EFGGGH", "EFGGGH", "IJKKKL"}));
    EXPECT_EQ(must(sheet.nine_patch("plain")).padding, (Insets{2, 0, 1, 1}));
    EXPECT_EQ(must(sheet.nine_patch("padded")).padding, (Insets{0, 1, 3, 2}));
}

TEST_F(SheetParts, AnExportHasThemTooAndAReloadReachesThem) {
    Sheet sheet = must(exported({"ZABC"}));
    const Clip clip = must(sheet.slice("bar"));
    const Clip own = must(Clip::make({{{clip.frame(0)}}}));
    const NinePatch bar = must(sheet.nine_patch("bar"));
    EXPECT_EQ(shown(bar, {5, 1}), Rows{"ABBBC"});
    files["s.png"] = png({"ZDEF"});
    ASSERT_TRUE(must(reload_sheet(assets, sheet)));
    EXPECT_EQ(frames_of(clip), "DEF");
    EXPECT_EQ(frames_of(own), "DEF");
    EXPECT_EQ(own.frame(0).pivot, (Vec2{1.5F, 0.5F}));
    EXPECT_EQ(shown(bar, {5, 1}), Rows{"DEEEF"});
}

struct Panel {
    NinePatch patch;
    void draw(Canvas& canvas) const { canvas.draw(patch, {-11.5F, -7.25F, 23, 15.5F}); }
};

TEST_F(SheetParts, ATranslucentNinePatchHasNoSeamAtAnyZoom) {
    constexpr Color glass{0, 0, 100, 100};
    Scene scene{assets};
    scene.add_layer("all");
    scene.add(Panel{{Frame::whole(must(assets.add_image(Bitmap{{13, 13}, glass}))), {3, 3, 3, 3}}}, {});
    for (int step = 4; step < 40; ++step) {
        DrawList list;
        const Filter filter = step % 2 == 0 ? Filter::nearest : Filter::linear;
        scene.draw(
            {.viewport = {0, 0, 9, 5}, .centre = {-8, -4}, .zoom = 1 + static_cast<float>(step) / 8, .filter = filter},
            list);
        Bitmap picture{{9, 5}};
        render_reference(list, Surface::of(picture));
        EXPECT_EQ(picture, Bitmap({9, 5}, glass)) << step;
    }
}

}  // namespace
}  // namespace formats_test
