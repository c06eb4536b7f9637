#include "draw/copies/frame_copies.hpp"

#include <set>

#include "scars/pictures.hpp"

namespace tierline::test {
namespace {

using detail::CopyStore;
using detail::FrameCopies;
using detail::Stencil;

struct FilledCopies : testing::Test {
    Assets assets;
    FrameCopies copies;
    DrawList drawn;

    void begin(std::uint64_t times = 1) {
        drawn.clear();
        for (; times > 0; --times) copies.begin(assets);
    }
    Quad fill(const Image& image, IntRect source, int widening, const Transform& place = {40, 40}) {
        return copies.stencil({.transform = place, .source = PackedRect::of(source), .texture = drawn.use(image)},
                              Stencil::filled, widening, drawn);
    }
    [[nodiscard]] Bitmap shown(const Quad& quad) const {
        DrawList alone = drawn;
        alone.add(quad);
        Bitmap bitmap{{100, 100}};
        render_reference(alone, Surface::of(bitmap));
        return bitmap;
    }
};

TEST_F(FilledCopies, AreTheLargestAlphaWithinADiscOfTheFrameAlone) {
    Bitmap atlas{{20, 20}, white};
    for (int y = 5; y < 12; ++y) {
        for (int x = 4; x < 13; ++x)
            atlas.at(x, y) = {0, 0, 0, static_cast<std::uint8_t>((x + y * 3) % 7 == 0 ? x * y : 0)};
    }
    const Image image = *assets.add_image(atlas);
    for (const int widening : {0, 1, 2, 5, 32}) {
        Bitmap expected{{100, 100}};
        for (int from = 0; from < 9 * 7; ++from) {
            const std::uint8_t alpha = atlas.at(4 + from % 9, 5 + from / 9).a;
            for (int y = -widening; y <= widening; ++y) {
                for (int x = -widening; x <= widening; ++x) {
                    Color& pixel = expected.at(40 + from % 9 + x, 40 + from / 9 + y);
                    if (x * x + y * y <= widening * (widening + 1) && alpha > pixel.a)
                        pixel = {alpha, alpha, alpha, alpha};
                }
            }
        }
        for (const char* where : {"alone", "in a page"}) {
            begin();
            EXPECT_TRUE(shown(fill(image, {4, 5, 9, 7}, widening)) == expected) << widening << ' ' << where;
        }
    }
}

TEST_F(FilledCopies, LieOnThePixelsOfATurnedAndMirroredQuad) {
    Bitmap dot{{3, 3}};
    dot.at(2, 0) = black;
    begin();
    const Bitmap picture = shown(fill(*assets.add_image(dot), {0, 0, 3, 3}, 1, {40, 40, {0, -2}, {-2, 0}}));
    EXPECT_EQ(std::ranges::count(picture.pixels(), white), 36);
    EXPECT_EQ(picture.at(36, 32), white);
    EXPECT_EQ(picture.at(41, 37), white);
}

TEST_F(FilledCopies, OfWhatHasNoPixelsAreSolidAndOfWhatDrawsNothingAreNothing) {
    begin();
    EXPECT_EQ(fill(*assets.add_texture(7, {4, 4}), {1, 1, 3, 2}, 2),
              (Quad{.transform = {38, 38}, .source = {0, 0, 7, 6}}));
    EXPECT_EQ(copies.stencil({}, Stencil::filled, -5, drawn), Quad{});
    EXPECT_EQ(copies.stencil({}, Stencil::filled, 1000, drawn).source.width(), 1 + 2 * FrameCopies::max_widening);
    EXPECT_TRUE(shown(fill(*assets.add_image(speckles({4, 4})), {2, 2, 4, 4}, 1)) == Bitmap({100, 100}));
    EXPECT_EQ(copies.bytes(), 0U);
}

TEST_F(FilledCopies, ShareAPageFromTheNextDrawAndThenChangeNoMore) {
    const Image image = *assets.add_image(speckles({200, 20}));
    std::set<std::pair<std::uint32_t, std::uint64_t>> revisions;
    for (int draw = 0; draw < 200; ++draw) {
        begin();
        for (int x = 0; x < 100; ++x) {
            const std::uint32_t number = fill(image, {x, 0, 10 + x % 9, 5 + x % 15}, 1).texture;
            if (draw > 0) revisions.emplace(drawn.textures()[number]->id, drawn.textures()[number]->revision);
        }
    }
    EXPECT_EQ(revisions.size(), 1U);
    EXPECT_EQ(assets.image_count(), 2U);
}

TEST_F(FilledCopies, FollowAnEditAndGoWithTheirImageOrWhenIdle) {
    Image image = *assets.add_image(Bitmap{{2, 2}, black});
    for (std::uint8_t alpha = 1; alpha < 200; ++alpha) {
        image.edit()[0].a = alpha;
        begin();
        ASSERT_EQ(drawn.textures().size(), 0U);
        ASSERT_EQ(shown(fill(image, {0, 0, 2, 2}, 0)).at(40, 40).a, alpha);
    }
    EXPECT_EQ(copies.bytes(), 16U);
    begin(CopyStore::idle_draws + CopyStore::draws_a_sweep);
    EXPECT_EQ(copies.bytes(), 0U);

    fill(image, {0, 0, 2, 2}, 0);
    image = {};
    begin(CopyStore::draws_a_sweep);
    EXPECT_EQ(assets.image_count(), 0U);
}

TEST_F(FilledCopies, StayWithinTheirMemory) {
    const Image image = *assets.add_image(Bitmap{{700, 512}, black});
    for (int x = 0; x < 100; ++x) {
        begin();
        ASSERT_LE(copies.bytes(), CopyStore::most_bytes);
        ASSERT_NE(fill(image, {x, 0, 512, 512}, 0).texture, Quad::solid);
    }
}

TEST_F(FilledCopies, AreMadeAheadForTheNextMipLevelOnlyWhileAViewZoomsOut) {
    const Image image = *assets.add_image(Bitmap{{64, 64}, white});
    const auto bytes_after_drawing_at = [&](float zoom) {
        copies.begin(assets, zoom);
        Quad quad{.transform = {0, 0, {zoom, 0}, {0, zoom}}, .source = {0, 0, 64, 64}};
        EXPECT_EQ(copies.smooth(quad, image, DrawList{}, false), nullptr);
        return copies.bytes();
    };
    EXPECT_EQ(bytes_after_drawing_at(0.9F), 0U);
    EXPECT_EQ(bytes_after_drawing_at(0.9F), 0U);
    EXPECT_EQ(bytes_after_drawing_at(0.95F), 0U);
    EXPECT_EQ(bytes_after_drawing_at(0.85F), sizeof(Color) * 32 * 32);
}

}  // namespace
}  // namespace tierline::test
