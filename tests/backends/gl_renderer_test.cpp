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

class Gl : public testing::TestWithParam<bool> {
protected:
    static std::vector<GLenum> switches() {
        std::vector<GLenum> all{GL_CULL_FACE,
                                GL_DEPTH_TEST,
                                GL_DITHER,
                                GL_RASTERIZER_DISCARD,
                                GL_SCISSOR_TEST,
                                GL_STENCIL_TEST,
                                GL_SAMPLE_ALPHA_TO_COVERAGE};
        if (!GetParam()) all.insert(all.end(), {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_CLIP_DISTANCE3});
        return all;
    }

    /// State that would spoil any draw or upload that relied on the defaults.
    void set_awkward_state() {
        for (const GLenum unit : std::initializer_list<GLenum>{GL_TEXTURE15, GL_TEXTURE0, GL_TEXTURE3}) {
            glActiveTexture(unit);
            target.games_texture(Bitmap{{1, 1}});
        }
        std::array<GLuint, 4> names{};
        glGenBuffers(2, names.data());
        glBindBuffer(GL_ARRAY_BUFFER, names[0]);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, names[1]);
        glGenVertexArrays(1, &names[2]);
        glBindVertexArray(names[2]);
        glGenSamplers(1, &names[3]);
        glBindSampler(0, names[3]);
        for (const GLenum name : switches()) glEnable(name);
        glCullFace(GL_FRONT_AND_BACK);
        glClearColor(0.25F, 0.5F, 0.75F, 1);
        glScissor(1, 1, 2, 2);
        glViewport(5, 6, 7, 8);
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
        glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_DST_ALPHA, GL_ZERO, GL_SRC_COLOR);
        glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
        for (const GLenum name :
             std::initializer_list<GLenum>{GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS})
            glPixelStorei(name, 3);
        if (!GetParam()) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    }

    static std::vector<std::array<GLint, 4>> state() {
        std::vector<std::array<GLint, 4>> values;
        const auto note = [&](GLenum name) { glGetIntegerv(name, values.emplace_back().data()); };
        for (const GLenum name : switches()) note(name);
        for (const GLenum name : std::initializer_list<GLenum>{GL_BLEND,
                                                               GL_BLEND_SRC_RGB,
                                                               GL_BLEND_DST_RGB,
                                                               GL_BLEND_SRC_ALPHA,
                                                               GL_BLEND_DST_ALPHA,
                                                               GL_BLEND_EQUATION_RGB,
                                                               GL_BLEND_EQUATION_ALPHA,
                                                               GL_VIEWPORT,
                                                               GL_SCISSOR_BOX,
                                                               GL_COLOR_WRITEMASK,
                                                               GL_COLOR_CLEAR_VALUE,
                                                               GL_CURRENT_PROGRAM,
                                                               GL_VERTEX_ARRAY_BINDING,
                                                               GL_ARRAY_BUFFER_BINDING,
                                                               GL_PIXEL_UNPACK_BUFFER_BINDING,
                                                               GL_DRAW_FRAMEBUFFER_BINDING,
                                                               GL_UNPACK_ALIGNMENT,
                                                               GL_UNPACK_ROW_LENGTH,
                                                               GL_UNPACK_SKIP_PIXELS,
                                                               GL_UNPACK_SKIP_ROWS}) {
            note(name);
        }
        if (!GetParam()) note(GL_POLYGON_MODE);
        note(GL_ACTIVE_TEXTURE);
        const auto active = static_cast<GLenum>(values.back()[0]);
        for (GLenum unit = GL_TEXTURE0; unit <= GL_TEXTURE16; ++unit) {
            glActiveTexture(unit);
            note(GL_TEXTURE_BINDING_2D);
            note(GL_SAMPLER_BINDING);
        }
        glActiveTexture(active);
        return values;
    }

    static int live_textures() {
        int count = 0;
        for (GLuint name = 1; name < 100; ++name) count += glIsTexture(name);
        return count;
    }

    GlTarget target{GetParam(), gl_size, {}};
    Assets assets;
    Image image = *assets.add_image(noise({15, 9}, 1));
    DrawList list;
};

TEST_P(Gl, NeitherMindsNorChangesTheGamesState) {
    set_awkward_state();
    auto games = state();
    EXPECT_TRUE(GlRenderer::make(eglGetProcAddress));
    EXPECT_EQ(state(), games);

    list.add(whole(list, image, 20, 20));
    list.add(Marker{});
    list.add(whole(list, image, 40, 30));
    const auto on_marker = [&](const Marker&) {
        EXPECT_EQ(state(), games);
        glViewport(1, 2, 3, 4);
        games = state();
    };
    EXPECT_TRUE(target.render(list, {.clear = black, .on_marker = on_marker}));
    EXPECT_EQ(state(), games);
    EXPECT_TRUE(matches(target.read(), reference(list, gl_size, black), 2));
}

TEST_P(Gl, KeepsStillGroundInATextureUntilItIsNoLongerDrawn) {
    GroundShow show{gl_size, 1};
    show.view().zoom = 0.25F;
    list = show.list();
    set_awkward_state();
    const auto games = state();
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
    EXPECT_EQ(state(), games);
    EXPECT_TRUE(matches_nearby(target.read(), list, black, 3));

    for (int frame = 0; frame < 61; ++frame) target.render({}, {.clear = black});
    EXPECT_EQ(live_textures(), textures[0]);
}

TEST_P(Gl, DrawsSixteenImagesWithTeamColoursAndBarsInOneCall) {
    std::vector<Image> images;
    images.reserve(16);
    for (unsigned i = 0; i < 16; ++i) images.push_back(*assets.add_image(noise({2, 2}, i)));
    for (unsigned i = 0; i < 500; ++i) {
        Quad quad = whole(list, images[i % 16], i % 60, i % 40);
        quad.blend = i % 3 == 0 ? Blend::additive : Blend::normal;
        quad.filter = i % 5 == 0 ? Filter::linear : Filter::nearest;
        list.add(quad);
        list.add(solid({0, 0, 1, 1}, white));
    }
    EXPECT_TRUE(target.render(list, {.clear = black}));
    EXPECT_EQ(target.renderer().stats().draw_calls, 1U);
    list.add(whole(list, image));
    EXPECT_TRUE(target.render(list, {.clear = black}));
    EXPECT_EQ(target.renderer().stats().draw_calls, 2U);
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

TEST_P(Gl, RefusesWhatItCannotUse) {
    EXPECT_EQ(GlRenderer::make(eglGetProcAddress, {.max_texture_side = 2}).error().code, Code::invalid);
    EXPECT_EQ(target.renderer().render(list, {-1, 5}).code(), Code::invalid);
    EXPECT_EQ(target.renderer().render(list, {max_image_side, 5}).code(), Code::limit);

    const auto lacking = [](const char* name) {
        return std::string_view{name} == "glBindSampler" ? nullptr : eglGetProcAddress(name);
    };
    EXPECT_EQ(GlRenderer::make(lacking).error().message, "the OpenGL loader does not find glBindSampler");
    const auto old = [](const char*) { return +[](GLenum) { return "OpenGL ES 2.0 Mesa"; }; };
    EXPECT_TRUE(GlRenderer::make(old).error().message.ends_with("the context is OpenGL ES 2.0 Mesa"));

    list.add(Marker{});
    Status nested;
    EXPECT_TRUE(target.render(list, {.on_marker = [&](const Marker&) { nested = target.render(list, {}); }}));
    EXPECT_EQ(nested.code(), Code::busy);
}

INSTANTIATE_TEST_SUITE_P(, Gl, testing::Bool(),
                         [](const auto& embedded) { return embedded.param ? "gles30" : "gl33"; });

TEST(GlWithNoContext, IsRefusedOrOutlivesTheLostOne) {
    std::optional<GlContext> context{std::in_place, false, gl_size};
    auto renderer = GlRenderer::make(eglGetProcAddress);
    ASSERT_TRUE(renderer);
    context.reset();
    renderer->device_reset();
    EXPECT_EQ(renderer->render({}, gl_size).code(), Code::unsupported);
    EXPECT_EQ(GlRenderer::make(eglGetProcAddress).error().code, Code::unsupported);
}

}  // namespace
}  // namespace tierline::test
