#include <tierline/image.hpp>

#include <climits>
#include <memory>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/draw_list.hpp>

namespace tierline {
namespace {

TEST(Bitmaps, LieRowAfterRow) {
    Bitmap bitmap{{3, 2}, black};
    bitmap.at(1, 1) = white;
    EXPECT_EQ(bitmap.pixels().size(), 6);
    EXPECT_EQ(bitmap.pixels()[4], white);
    EXPECT_EQ(bitmap.pixels()[5], black);
    EXPECT_EQ(Bitmap({0, 5}), Bitmap{});
    EXPECT_EQ(Bitmap({-2, -2}).size(), Size{});
}

TEST(Images, AreRefusedIfEmptyOrPastALimit) {
    Assets assets;
    EXPECT_EQ(assets.add_image({}).error().code, Code::invalid);
    EXPECT_EQ(assets.add_texture(1, {4, -4}).error().code, Code::invalid);
    EXPECT_EQ(assets.add_image(Bitmap{{max_image_side + 1, 1}}).error().code, Code::limit);
    EXPECT_EQ(assets.add_texture(1, {16384, 8193}).error().code, Code::limit);
    EXPECT_TRUE(assets.add_texture(1, {16384, 8192}));
    EXPECT_TRUE(assets.add_image(Bitmap{{1, max_image_side}}));
}

TEST(Images, LiveWhileAnythingHoldsThem) {
    auto assets = std::make_unique<Assets>();
    const Image kept = *assets->add_image(Bitmap{{1, 1}, white});
    DrawList list;
    for (std::uint32_t i = 0; i < 100; ++i) {
        const Image passing = *assets->add_image(Bitmap{{1, 1}});
        EXPECT_NE(passing.texture().id, kept.texture().id);
        if (i % 10 == 0) {
            EXPECT_EQ(list.use(passing), i / 10);
        }
    }
    EXPECT_EQ(assets->image_count(), 11);
    const std::weak_ptr<const void> identity = list.textures()[0]->identity;
    list.clear();
    EXPECT_TRUE(identity.expired());
    EXPECT_EQ(assets->image_count(), 1);
    assets.reset();
    EXPECT_EQ(kept.texture().bitmap.at(0, 0), white);
}

TEST(Images, AnEditCopiesOnlyWhatAListHolds) {
    Image image = *Assets{}.add_image(Bitmap{{1, 1}, black});
    const Image copy = image;
    const Color* pixels = image.texture().bitmap.pixels().data();
    EXPECT_EQ(image.edit().data(), pixels);

    DrawList list;
    const std::uint32_t before = list.use(image);
    image.edit()[0] = white;
    const std::uint32_t after = list.use(copy);
    const Texture& fresh = *list.textures()[after];
    const Texture& old = *list.textures()[before];
    EXPECT_EQ(old.bitmap.at(0, 0), black);
    EXPECT_EQ(fresh.bitmap.at(0, 0), white);
    EXPECT_EQ(fresh.identity, old.identity);
    EXPECT_EQ(old.revision, 1);
    EXPECT_EQ(fresh.revision, 2);
}

TEST(Images, AGamesTextureAndNoImageHaveNoPixels) {
    Image native = *Assets{}.add_texture(77, {8, 4});
    EXPECT_EQ(native.texture().native, 77);
    EXPECT_TRUE(native.edit().empty());
    EXPECT_EQ(Frame::whole(native).source, (IntRect{0, 0, 8, 4}));
    EXPECT_EQ(Frame::whole(native).pivot, (Vec2{4, 2}));
    EXPECT_TRUE(Image{}.edit().empty());
    EXPECT_TRUE(Frame::whole({}).source.empty());
}

TEST(DrawLists, NumberEachImageOnceEvenAcrossStores) {
    Assets one;
    Assets other;
    std::vector<Image> images(500);
    for (std::size_t i = 0; i < images.size(); ++i) images[i] = *(i % 2 == 0 ? one : other).add_image(Bitmap{{1, 1}});
    DrawList list;
    for (int round = 0; round < 4; ++round) {
        for (std::uint32_t i = 0; i < images.size(); ++i) {
            ASSERT_EQ(list.use(images[i]), i);
            ASSERT_EQ(list.textures()[i].get(), &images[i].texture());
        }
        EXPECT_EQ(list.textures().size(), images.size());
        if (round == 1) list.clear();
    }
}

TEST(DrawLists, MarkersKnowTheirPlace) {
    DrawList list;
    list.add(Quad{});
    list.add(Marker{.tag = 5, .payload = 6, .quads_before = 99});
    list.add(Quad{});
    ASSERT_EQ(list.markers().size(), 1);
    EXPECT_EQ(list.markers()[0], (Marker{5, 6, {}, 1}));
    list.clear();
    EXPECT_TRUE(list.quads().empty() && list.markers().empty());
}

TEST(DrawLists, PackedRectsKeepWhatFits) {
    EXPECT_EQ(PackedRect::of({-5, 2, 10, 3}), (PackedRect{0, 2, 5, 5}));
    EXPECT_EQ(PackedRect::of({1, 1, INT_MAX, INT_MAX}), (PackedRect{1, 1, max_image_side, max_image_side}));
    EXPECT_EQ(PackedRect::of({70'000, 0, 5, 5}), PackedRect{});
}

}  // namespace
}  // namespace tierline
