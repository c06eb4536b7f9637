// Pictures that must stay whole and steady at any zoom.

#include "features/feature_set.hpp"

namespace tierline::test {
namespace {

using Zooms = SceneTest;

TEST_F(Zooms, AnOutlineStaysClosed) {
    const TaskId unit = put('U', {.layer = air}, {32, 32});
    scene.add(Outline{{.color = ink('o')}}, {.parent = unit});
    for (const float zoom : {0.9F, 0.7F, 0.45F, 0.2F}) {
        view = {.viewport = {0, 0, 60, 60}, .centre = {0, -16}, .zoom = zoom};
        for (int step = 0; step < 10; ++step) {
            scene.teleport(unit, {static_cast<float>(step), 0});
            const Bitmap shown = picture();
            for (int x = 1; x < 60; ++x) ASSERT_NE(shown.at(x - 1, 30).r + shown.at(x, 30).r, '.' + 'U') << zoom;
        }
    }
}

TEST_F(Zooms, ASmallLightStaysSteadyAsItMoves) {
    const TaskId lamp = scene.add(Light{{.radius = 25}});
    view = {.viewport = {0, 0, 48, 48}, .zoom = 0.1F, .ambient = black};
    std::vector<int> sums;
    for (int step = 0; step < 40; step += 4) {
        scene.teleport(lamp, {static_cast<float>(step), static_cast<float>(step)});
        const Bitmap shown = picture(white);
        sums.push_back(0);
        for (const Color pixel : shown.pixels()) sums.back() += pixel.r;
    }
    EXPECT_GT(std::ranges::min(sums), std::ranges::max(sums) * 3 / 4);
}

TEST_F(Zooms, AFollowedUnitStandsStillWithAllThatMovesWithIt) {
    const TaskId unit = scene.add(Sprite{Frame::whole(*assets.add_image(speckles({18, 18})))}, {.layer = air});
    put('t', {.at = {3, 0, 5}, .parent = unit}, {5, 3});
    scene.add(Ring{15}, {.follow = unit});
    for (const float zoom : {1.5F, 0.75F, 2.3F}) {
        std::optional<Bitmap> first;
        for (int step = 0; step < 20; ++step) {
            scene.move(unit, {900 + static_cast<float>(step) * 0.37F, static_cast<float>(step) * 0.21F + 0.1F});
            scene.update(16ms);
            view = {.viewport = {0, 0, 80, 80}, .zoom = zoom, .between_ticks = 0.3F};
            view.centre = scene.projection().project(scene.position(unit, view).value_or(Vec3{}));
            if (!first) first = picture();
            ASSERT_TRUE(picture() == *first) << zoom << ' ' << step;
        }
    }
}

TEST_F(Zooms, AFloorOfTallTilesHasNoSeams) {
    Bitmap diamond{{32, 16}};
    for (int at = 0; at < 32 * 16; ++at) {
        if (std::abs(2 * (at % 32) - 31) + 2 * std::abs(2 * (at / 32) - 15) <= 32)
            diamond.at(at % 32, at / 32) = ink('F');
    }
    TileLayer floor{{TileGrid::Shape::isometric, {32, 16}},
                    TileSet{{{}, {Frame::whole(*assets.add_image(diamond))}}},
                    {.tall = true}};
    floor.set_block({-10, -10, 20, 20}, std::vector(400, TileRef{1}));
    scene.add(std::move(floor), {.layer = air});
    for (const auto& [filter, zoom] : {std::pair{Filter::linear, 1.5F}, {Filter::mipmap, 0.6F}}) {
        view = {.viewport = {0, 0, 40, 40}, .zoom = zoom, .filter = filter};
        EXPECT_EQ(count_of(picture(), 'F'), 1600);
    }
}

TEST_F(Zooms, CentredLinesLieOnWholeUnitsAndNoneStartsWithASmallKanaOrAMark) {
    std::vector<Glyph> glyphs;
    for (const char32_t character : std::u32string_view{U"l\u6226\u30FB\uFF05\u309E\u3083"})
        glyphs.push_back({character, block('g', {3, 8}), 5});
    const Font font{{8, 10}, glyphs};
    const TextLayout centred = font.lay_out("llll\nlll", 0.5F);
    for (const auto& [glyph, pen] : centred.glyphs) EXPECT_EQ(pen.x, std::round(pen.x));
    for (const std::string mark : {"\xE3\x83\xBB", "\xEF\xBC\x85", "\xE3\x82\x9E", "\xE3\x82\x83"})
        EXPECT_EQ(font.lay_out("\xE6\x88\xA6\xE6\x88\xA6" + mark, 0, 10).glyphs.back().pen.x, 5);
}

}  // namespace
}  // namespace tierline::test
