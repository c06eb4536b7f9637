#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/lowering.hpp>
#include <tierline/random.hpp>
#include <tierline/surface.hpp>

#include "draw/assets/edit_log.hpp"
#include "draw/list/list_access.hpp"

namespace tierline {
namespace {

/// What the reference renderer makes of the list's top-left pixel.
Color corner_of(const DrawList& list, Color clear = {}) {
    Bitmap bitmap{{1, 1}};
    EXPECT_TRUE(render_reference(list, Surface::of(bitmap), {.clear = clear}));
    return bitmap.at(0, 0);
}

void show(DrawList& list, const Image& image) {
    list.add(Quad{.texture = list.use(image)});
}

TEST(Targets, HaveAListWhereOtherImagesHavePixels) {
    Assets assets;
    EXPECT_EQ(assets.add_target({0, 4}).error().code, Code::invalid);
    EXPECT_EQ(assets.add_target({max_image_side + 1, 1}).error().code, Code::limit);
    Image target = *assets.add_target({2, 2});
    EXPECT_TRUE(target.edit().empty());
    EXPECT_TRUE(target.edit({0, 0, 1, 1}).empty());
    target.redraw()->add(Quad{});
    EXPECT_TRUE(target.redraw()->quads().empty());
    EXPECT_EQ(assets.add_image(Bitmap{{1, 1}})->redraw(), nullptr);
    EXPECT_EQ(Image{}.redraw(), nullptr);
}

TEST(Targets, KeepTheRevisionThatAListHoldsAndLetGoOfTheRest) {
    Assets assets;
    Image target = *assets.add_target({1, 1});
    std::vector<DrawList> lists(3);
    for (std::uint8_t revision = 0; revision < 3; ++revision) {
        show(*target.redraw(), *assets.add_image(Bitmap{{1, 1}, {revision, 0, 0, 255}}));
        show(lists[revision], target);
    }
    for (std::uint8_t revision = 0; revision < 3; ++revision) EXPECT_EQ(corner_of(lists[revision]).r, revision);
    lists.clear();
    std::ignore = target.redraw();
    EXPECT_EQ(assets.image_count(), 1U);
}

TEST(Targets, NeverComeToShowEachOther) {
    Assets assets;
    {
        Image first = *assets.add_target({1, 1});
        Image second = *assets.add_target({1, 1});
        DrawList& of_first = *first.redraw(white);
        DrawList& of_second = *second.redraw(black);
        show(of_first, first);
        EXPECT_TRUE(of_first.textures().empty());
        show(of_first, second);
        show(of_second, first);
        ASSERT_EQ(of_second.textures().size(), 1U);
        EXPECT_EQ(of_second.textures()[0]->pass, nullptr);
        EXPECT_EQ(corner_of(of_first), black);
    }
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST(Targets, TakeARevisionFromAnotherListByTheSameRules) {
    Assets assets;
    Image image = *assets.add_image(Bitmap{{1, 1}, white});
    Image target = *assets.add_target({1, 1});
    DrawList& pass = *target.redraw();
    DrawList other;
    show(other, image);
    show(other, target);
    image.edit()[0] = black;

    EXPECT_EQ(detail::ListAccess::use(pass, other.textures()[1]), detail::no_texture);
    pass.add(Quad{.texture = detail::ListAccess::use(pass, other.textures()[0])});
    EXPECT_EQ(detail::ListAccess::use(pass, other.textures()[0]), 0U);
    DrawList list;
    list.add(Quad{.texture = detail::ListAccess::use(list, other.textures()[1])});
    EXPECT_EQ(list.use(target), 0U);
    EXPECT_EQ(corner_of(list), white);
}

TEST(Erasing, KeepsOfEachChannelWhatTheAlphaLetsThrough) {
    DrawList list;
    list.add(Quad{.tint = {255, 9, 0, 51}, .blend = Blend::erase});
    EXPECT_EQ(corner_of(list, {50, 100, 150, 200}), (Color{40, 80, 120, 160}));
}

TEST(EditsOfParts, LoseNoPixelAndAreAllToldWhicheverRevisionsAreHeld) {
    static constexpr Size size{16, 12};
    Image image = *Assets{}.add_image(Bitmap{size});
    Bitmap expected{size};
    struct Seen {
        DrawList list;
        Bitmap pixels{size};
        std::optional<std::uint64_t> revision;
    };
    std::vector<Seen> seen(5);
    Random random{4};
    const auto below = [&](std::uint32_t count) { return static_cast<int>(random.below(count)); };
    const auto for_each_pixel = [&](IntRect area, const auto& visit) {
        const IntRect inside = intersection(area, detail::whole_of(size));
        for (int at = 0; at < inside.width * inside.height; ++at)
            visit(inside.x + at % inside.width, inside.y + at / inside.width);
    };
    for (std::uint32_t step = 1; step < 2000; ++step) {
        const IntRect area{below(20) - 2, below(16) - 2, below(5), below(5)};
        const std::span<Color> pixels = image.edit(area);
        for_each_pixel(
            area, [&](int x, int y) { pixels.begin()[y * size.width + x] = expected.at(x, y) = Color::rgb(step); });
        ASSERT_EQ(image.texture().bitmap, expected);
        if (step % 400 > 340 || below(2) == 0) continue;

        // The later ones look seldom.
        Seen& one = seen[static_cast<std::size_t>(std::min({below(5), below(5), below(5)}))];
        one.list.clear();
        std::ignore = one.list.use(image);
        detail::for_each_change(image.texture(), one.revision, [&](IntRect change) {
            for_each_pixel(change, [&](int x, int y) { one.pixels.at(x, y) = expected.at(x, y); });
        });
        one.revision = image.texture().revision;
        ASSERT_EQ(one.pixels, expected) << step;
        if (below(3) == 0) one.list.clear();
    }
}

TEST(LoweredLists, AreTheListItselfIfItHasNothingNew) {
    Lowering lowering;
    DrawList list;
    show(list, *Assets{}.add_image(Bitmap{{1, 1}}));
    EXPECT_EQ(&lowering.lower(list), &list);
    list.add(Quad{.filter = Filter::mipmap});
    const DrawList& lowered = lowering.lower(list);
    EXPECT_EQ(lowered.quads()[1].filter, Filter::linear);
    EXPECT_EQ(&lowering.lower(lowered), &lowered);
}

TEST(LoweredLists, ShowATargetAsOneImageThatChangesOnlyWithIt) {
    Lowering lowering;
    Image target = *Assets{}.add_target({1, 1});
    const auto lowered = [&] {
        DrawList list;
        show(list, target);
        const Texture& texture = *lowering.lower(list).textures()[0];
        return std::tuple{texture.identity.get(), texture.revision, texture.bitmap.at(0, 0)};
    };
    std::ignore = target.redraw(white);
    const auto first = lowered();
    EXPECT_EQ(std::get<Color>(first), white);
    EXPECT_EQ(lowered(), first);
    std::ignore = target.redraw(black);
    EXPECT_EQ(lowered(), std::tuple(std::get<0>(first), std::get<1>(first) + 1, black));
}

}  // namespace
}  // namespace tierline
