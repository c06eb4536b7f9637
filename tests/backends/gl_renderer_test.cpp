#include <gtest/gtest.h>

#include <array>
#include <string_view>
#include <vector>

#include "backends/gl_target.hpp"
#include "backends/pictures.hpp"
#include "support/ground_show.hpp"

namespace tierline::test {
namespace {

constexpr Size gl_size{64, 48};

class Gl : public testing::TestWithParam<GlProfile> {
protected:
    /// Some frames come first, so that the renderer has made its tables.
    Gl() {
        list.add(solid({0, 0, 1, 1}, white));
        for (int frame = 0; frame < 3; ++frame) EXPECT_TRUE(target.render(list, {}));
        list.clear();
        tables = live_textures();
    }

    [[nodiscard]] int live_textures() const {
        int count = -tables;
        for (GLuint name = 1; name < 100; ++name) count += glIsTexture(name);
        return count;
    }

    GlTarget target{GetParam(), gl_size, {}};
    Assets assets;
    Image image = *assets.add_image(noise({15, 9}, 1));
    DrawList list;
    int tables = 0;
};

TEST_P(Gl, KeepsStillGroundInATextureUntilItIsNoLongerDrawn) {
    GroundShow show{gl_size, 1};
    show.view().zoom = 0.25F;
    list = show.list();
    std::vector<std::uint64_t> sent;
    std::vector<int> textures;
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(target.render(list, {.clear = black}));
        sent.push_back(target.renderer().stats().quads_sent);
        textures.push_back(live_textures());
    }
    EXPECT_GT(sent[0], 80U);
    EXPECT_LT(sent[2], sent[0] / 5);
    EXPECT_EQ(textures[2], textures[0] + 1);
    EXPECT_TRUE(matches_nearby(target.read(), list, black, 3));

    for (int frame = 0; frame < 61; ++frame) target.render({}, {.clear = black});
    EXPECT_EQ(live_textures(), textures[0]);
}

TEST_P(Gl, DrawsHundredsOfImagesWithTeamColoursAndBarsInOneCall) {
    std::vector<Image> images;
    images.reserve(300);
    for (unsigned i = 0; i < 300; ++i) images.push_back(*assets.add_image(noise({2, 2}, i)));
    for (unsigned i = 0; i < 500; ++i) {
        Quad quad = whole(list, images[i % 300], i % 60, i % 40);
        quad.blend = i % 3 == 0 ? Blend::additive : Blend::normal;
        quad.filter = i % 5 == 0 ? Filter::linear : Filter::nearest;
        list.add(quad);
        list.add(solid({0, 0, 1, 1}, white));
    }
    EXPECT_TRUE(target.render(list, {.clear = black}));
    EXPECT_EQ(target.renderer().stats().draw_calls, 1U);
    EXPECT_EQ(live_textures(), 1);
}

TEST_P(Gl, UploadsEachRevisionOnceAndFreesWhatDies) {
    const auto uploads_of_a_frame = [&] {
        list.clear();
        if (image) list.add(whole(list, image));
        EXPECT_TRUE(target.render(list, {}));
        return target.renderer().stats().uploads;
    };
    EXPECT_EQ(uploads_of_a_frame(), 1U);
    EXPECT_EQ(uploads_of_a_frame(), 0U);
    image.edit()[0] = white;
    EXPECT_EQ(uploads_of_a_frame(), 1U);
    EXPECT_EQ(live_textures(), 1);
    EXPECT_TRUE(GlRenderer::make(eglGetProcAddress)->render(list, gl_size));
    EXPECT_EQ(live_textures(), 1);
    image = {};
    EXPECT_EQ(uploads_of_a_frame(), 0U);
    EXPECT_EQ(live_textures(), 0);
}

TEST_P(Gl, UploadsOnlyThePixelsThatWereEdited) {
    const auto pixels_of_a_frame = [&] {
        list.clear();
        list.add(whole(list, image));
        EXPECT_TRUE(target.render(list, {}));
        return target.renderer().stats().pixels_uploaded;
    };
    EXPECT_EQ(pixels_of_a_frame(), 15U * 9);
    paint_part(image, {1, 1, 2, 3}, white);
    paint_part(image, {13, 7, 5, 5}, white);
    EXPECT_EQ(pixels_of_a_frame(), 6U + 4);
    EXPECT_EQ(pixels_of_a_frame(), 0U);
}

TEST_P(Gl, DrawsEachRevisionOfATargetOnceWithNoUploadAndFreesWhatDies) {
    Image page = *assets.add_target({20, 20});
    const auto passes_of_a_frame = [&] {
        list.clear();
        for (int x = 0; page && x < 2; ++x) list.add(whole(list, page, x));
        EXPECT_TRUE(target.render(list, {}));
        EXPECT_EQ(target.renderer().stats().uploads, 0U);
        return target.renderer().stats().passes;
    };
    for (int revision = 0; revision < 3; ++revision) {
        page.redraw(black)->add(solid({0, 0, 5, 5}, white));
        EXPECT_EQ(passes_of_a_frame(), 1U);
        EXPECT_EQ(passes_of_a_frame(), 0U);
        EXPECT_EQ(live_textures(), 1);
    }
    page = {};
    EXPECT_EQ(passes_of_a_frame(), 0U);
    EXPECT_EQ(live_textures(), 0);
}

TEST_P(Gl, RefusesWhatItCannotUse) {
    EXPECT_EQ(GlRenderer::make(eglGetProcAddress, {.max_texture_side = 2}).error().code, Code::invalid);
    EXPECT_EQ(target.renderer().render(list, {-1, 5}).code(), Code::invalid);
    std::array<GLint, 2> largest{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, largest.data());
    EXPECT_EQ(target.renderer().render(list, {max_image_side, 5}).code(),
              largest[0] < max_image_side ? Code::limit : Code::ok);

    const auto lacking = [](const char* name) {
        return std::string_view{name} == "glBindSampler" ? nullptr : eglGetProcAddress(name);
    };
    EXPECT_EQ(GlRenderer::make(lacking).error().message, "the OpenGL loader does not find glBindSampler");
    const auto old = [](const char*) {
        return +[](GLenum) { return reinterpret_cast<const GLubyte*>("OpenGL ES 2.0 Mesa"); };
    };
    EXPECT_TRUE(GlRenderer::make(old).error().message.ends_with("the context is OpenGL ES 2.0 Mesa"));

    list.add(Marker{});
    Status nested;
    EXPECT_TRUE(target.render(list, {.on_marker = [&](const Marker&) { nested = target.render(list, {}); }}));
    EXPECT_EQ(nested.code(), Code::busy);
}

INSTANTIATE_TEST_SUITE_P(, Gl, testing::Values(GlProfile::core, GlProfile::embedded),
                         [](const auto& profile) { return profile.param == GlProfile::embedded ? "gles30" : "gl33"; });

TEST(GlWithNoContext, IsRefusedOrOutlivesTheLostOne) {
    std::optional<GlContext> context{std::in_place, GlProfile::core, gl_size};
    auto renderer = GlRenderer::make(eglGetProcAddress);
    ASSERT_TRUE(renderer);
    context.reset();
    renderer->device_reset();
    EXPECT_EQ(renderer->render({}, gl_size).code(), Code::unsupported);
    EXPECT_EQ(GlRenderer::make(eglGetProcAddress).error().code, Code::unsupported);
}

}  // namespace
}  // namespace tierline::test
