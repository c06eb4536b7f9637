// What a game leaves set in its context, and what it finds there afterwards.

#include <gtest/gtest.h>

#include <array>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "backends/gl_target.hpp"
#include "backends/pictures.hpp"
#include "support/ground_show.hpp"

namespace tierline::test {
namespace {

using Enums = std::initializer_list<GLenum>;
/// By name and index. The index -1 is the plain query, and a texture unit's index is its number.
using GlValues = std::map<std::pair<GLenum, int>, std::array<GLfloat, 4>>;

constexpr Size state_size{64, 48};
constexpr GLenum unpack_flip_y_webgl = 0x9240, unpack_premultiply_alpha_webgl = 0x9241;

// clang-format off
const Enums awkward_switches{
    GL_ALPHA_TEST, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7, GL_COLOR_LOGIC_OP, GL_COLOR_SUM, GL_CULL_FACE, GL_DEPTH_CLAMP,
    GL_DEPTH_TEST, GL_DITHER, GL_FOG, GL_FRAMEBUFFER_SRGB, GL_LIGHTING, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,
    GL_POLYGON_STIPPLE, GL_PRIMITIVE_RESTART, GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_RASTERIZER_DISCARD,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING,
    GL_SCISSOR_TEST, GL_STENCIL_TEST};
const Enums unpack_counts{
    GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES};
const Enums transfer_scales{GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE};
const Enums transfer_others{GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_MAP_COLOR};
const Enums indexed_values{
    GL_BLEND_DST_ALPHA, GL_BLEND_DST_RGB, GL_BLEND_EQUATION_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_SRC_ALPHA,
    GL_BLEND_SRC_RGB, GL_COLOR_WRITEMASK, GL_SCISSOR_BOX, GL_VIEWPORT};
const Enums plain_values{
    GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND, GL_CLIP_DEPTH_MODE, GL_CLIP_ORIGIN, GL_COLOR_CLEAR_VALUE,
    GL_CURRENT_PROGRAM, GL_DRAW_FRAMEBUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_POLYGON_MODE,
    GL_READ_FRAMEBUFFER_BINDING, GL_UNPACK_ALIGNMENT, GL_VERTEX_ARRAY_BINDING};
// clang-format on

/// These tests try all state in each context, which refuses what it lacks.
void forget_gl_errors() {
    while (glGetError() != GL_NO_ERROR) {
    }
}

GlValues gl_values() {
    GlValues values;
    for (const Enums& names :
         {awkward_switches, unpack_counts, transfer_scales, transfer_others, indexed_values, plain_values}) {
        for (const GLenum name : names) glGetFloatv(name, values[{name, -1}].data());
    }
    for (const GLenum name : indexed_values) {
        std::array<GLint, 4> second{};
        glGetIntegeri_v(name, 1, second.data());
        for (std::size_t i = 0; i < 4; ++i) values[{name, 1}][i] = static_cast<GLfloat>(second[i]);
    }
    for (const GLenum name : Enums{GL_BLEND, GL_SCISSOR_TEST}) values[{name, 1}][0] = glIsEnabledi(name, 1);
    // NVIDIA's plain query tells whether any draw buffer blends, and not whether the first does.
    if (values[{GL_BLEND, 1}][0] != 0) values[{GL_BLEND, -1}][0] = glIsEnabledi(GL_BLEND, 0);
    for (int unit = 0; unit <= 16; ++unit) {
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
        for (const GLenum name : Enums{GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING}) {
            glGetFloatv(name, values[{name, unit}].data());
        }
    }
    glActiveTexture(static_cast<GLenum>(values[{GL_ACTIVE_TEXTURE, -1}][0]));
    forget_gl_errors();
    return values;
}

/// Names what differs, and expects that OpenGL has seen no error.
testing::AssertionResult gl_state_is(const GlValues& expected) {
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        return testing::AssertionFailure() << "error " << error;
    testing::Message changed;
    for (const auto& [key, value] : gl_values()) {
        if (value != expected.at(key))
            changed << std::hex << " 0x" << key.first << std::dec << "[" << key.second << "]";
    }
    if (changed.GetString().empty()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "changed:" << changed;
}

void bind_awkward_objects(GlTarget& target) {
    for (const GLenum unit : Enums{GL_TEXTURE15, GL_TEXTURE0, GL_TEXTURE3, GL_TEXTURE16}) {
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
}

/// OpenGL ES has none of this. NVIDIA's obeys some of these calls even so, with no extension that says so.
void set_awkward_desktop_state() {
    const std::array<GLubyte, 128> no_pixels{};
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPolygonStipple(no_pixels.data());
    glAlphaFunc(GL_NEVER, 0);
    glLogicOp(GL_INVERT);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
    for (const Enums& names : {transfer_scales, transfer_others}) {
        for (const GLenum name : names) glPixelTransferf(name, 0.3F);
    }
    forget_gl_errors();
}

/// State that would spoil any draw or upload that relied on the defaults.
void set_awkward_values() {
    for (const GLenum name : awkward_switches) glEnable(name);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_DST_ALPHA, GL_ZERO, GL_SRC_COLOR);
    glClearColor(0.25F, 0.5F, 0.75F, 1);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glCullFace(GL_FRONT_AND_BACK);
    glMinSampleShading(1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonMode(GL_BACK, GL_POINT);
    glSampleCoverage(0, GL_FALSE);
    glSampleMaski(0, 1);
    glScissor(1, 1, 2, 2);
    glViewport(5, 6, 7, 8);
    forget_gl_errors();
}

void set_awkward_unpacking() {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    for (const GLenum name : unpack_counts) {
        if (name != GL_UNPACK_SWAP_BYTES) glPixelStorei(name, 3);
    }
    forget_gl_errors();
}

void set_awkward_indexed_state() {
    glEnablei(GL_BLEND, 1);
    glDisablei(GL_SCISSOR_TEST, 1);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
    glBlendEquationi(1, GL_MAX);
    glBlendFunci(1, GL_DST_COLOR, GL_SRC_ALPHA);
    glViewportIndexedf(0, 0.5F, 1.25F, 7, 8);
    glViewportIndexedf(1, 9, 10, 11, 12);
    forget_gl_errors();
}

/// A loader that counts queries and, if told to, keeps WebGL's rules on top of OpenGL ES.
struct GlSpy {
    static inline int queries = 0;
    static inline bool web = false;
    static inline std::set<GLuint> shaders;
    static inline std::map<GLenum, GLint> web_unpacking;

    static GlLoader loader(bool as_webgl = false) {
        web = as_webgl;
        web_unpacking.clear();
        if (web) web_unpacking = {{unpack_flip_y_webgl, 1}, {unpack_premultiply_alpha_webgl, 1}};
        return find;
    }

private:
    template <auto Real>
    struct Counted;
    template <class Return, class... Arguments, Return (*Real)(Arguments...)>
    struct Counted<Real> {
        static Return call(Arguments... arguments) {
            ++queries;
            return Real(arguments...);
        }
    };

    static void get_integerv(GLenum name, GLint* value) {
        ++queries;
        if (web_unpacking.contains(name)) {
            *value = web_unpacking[name];
        } else {
            EXPECT_FALSE(web && (name == GL_CLIP_ORIGIN || name == GL_MAX_CLIP_DISTANCES)) << "not enabled";
            glGetIntegerv(name, value);
        }
    }
    static void pixel_storei(GLenum name, GLint value) {
        if (web_unpacking.contains(name)) {
            web_unpacking[name] = value;
        } else {
            glPixelStorei(name, value);
        }
    }
    static void tex_sub_image_2d(GLenum kind, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                 GLenum format, GLenum type, const void* pixels) {
        for (const auto& [name, value] : web_unpacking) EXPECT_EQ(value, 0) << name;
        glTexSubImage2D(kind, level, x, y, width, height, format, type, pixels);
    }
    static const GLubyte* get_string(GLenum name) {
        ++queries;
        if (!web || name != GL_VERSION) return glGetString(name);
        return reinterpret_cast<const GLubyte*>("OpenGL ES 3.0 (WebGL 2.0)");
    }
    static GLuint create_shader(GLenum kind) { return *shaders.insert(glCreateShader(kind)).first; }
    static void delete_shader(GLuint shader) {
        EXPECT_EQ(shaders.erase(shader), 1U);
        glDeleteShader(shader);
    }
    static void attach_shader(GLuint program, GLuint shader) {
        EXPECT_TRUE(shaders.contains(shader));
        glAttachShader(program, shader);
    }
    static void get_shaderiv(GLuint shader, GLenum name, GLint* value) {
        EXPECT_TRUE(shaders.contains(shader));
        glGetShaderiv(shader, name, value);
    }
    static void unexpected_query() { FAIL() << "a query that is not counted"; }

    static GlLoader::Function find(const char* name) {
        const auto any = [](auto function) { return reinterpret_cast<GlLoader::Function>(function); };
        const std::map<std::string_view, GlLoader::Function> own{
            {"glAttachShader", any(attach_shader)},
            {"glCheckFramebufferStatus", any(Counted<glCheckFramebufferStatus>::call)},
            {"glCreateShader", any(create_shader)},
            {"glDeleteShader", any(delete_shader)},
            {"glGetFloatv", any(Counted<glGetFloatv>::call)},
            {"glGetFramebufferAttachmentParameteriv", any(Counted<glGetFramebufferAttachmentParameteriv>::call)},
            {"glGetIntegerv", any(get_integerv)},
            {"glGetProgramiv", any(Counted<glGetProgramiv>::call)},
            {"glGetShaderiv", any(get_shaderiv)},
            {"glGetString", any(get_string)},
            {"glGetStringi", any(Counted<glGetStringi>::call)},
            {"glGetUniformLocation", any(Counted<glGetUniformLocation>::call)},
            {"glIsEnabled", any(Counted<glIsEnabled>::call)},
            {"glIsEnabledi", any(Counted<glIsEnabledi>::call)},
            {"glIsEnablediOES", any(Counted<glIsEnabledi>::call)},
            {"glIsProgram", any(Counted<glIsProgram>::call)},
            {"glPixelStorei", any(pixel_storei)},
            {"glTexSubImage2D", any(tex_sub_image_2d)}};
        const std::string_view wanted = name;
        if (own.contains(wanted)) return own.at(wanted);
        return wanted.starts_with("glGet") || wanted.starts_with("glIs") ? unexpected_query : eglGetProcAddress(name);
    }
};

struct GlKind {
    const char* name;
    GlProfile profile;
    bool newest;  ///< It runs with no version override, on a driver that has multisampling and clip control.

    friend std::ostream& operator<<(std::ostream& out, const GlKind& kind) { return out << kind.name; }
};

class GlState : public testing::TestWithParam<GlKind> {
protected:
    GlState() {
        list.add(whole(list, image, 20, 5));
        list.add(solid({3, 2, 30, 9}, Color{20, 40, 60, 80}));
        list.add(Marker{});
        list.add(whole(list, image, 40, 30));
    }

    void set_awkward_state() {
        if (GetParam().profile != GlProfile::embedded) set_awkward_desktop_state();
        set_awkward_values();
        bind_awkward_objects(target);
        set_awkward_unpacking();
        // OpenGL ES 3.0 has none, though Mesa takes the calls.
        if (GetParam().newest || GetParam().profile != GlProfile::embedded) set_awkward_indexed_state();
    }

    /// Gives the bound framebuffer other storage.
    static void use_storage(GLenum format, int samples) {
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, state_size.width, state_size.height);
        ASSERT_EQ(glCheckFramebufferStatus(GL_FRAMEBUFFER), GLenum{GL_FRAMEBUFFER_COMPLETE});
    }

    /// Resets the state that would alter the reading.
    Bitmap read() {
        for (const GLenum name : transfer_scales) glPixelTransferf(name, 1);
        for (const GLenum name : transfer_others) glPixelTransferf(name, 0);
        for (const GLenum name : awkward_switches) glDisable(name);
        forget_gl_errors();
        return target.read();
    }

    /// Replaces the bound framebuffer with one that has one sample a pixel.
    static void resolve() {
        for (const GLenum name : awkward_switches) glDisable(name);
        GLint drawn = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
        const GLuint resolved = bind_new_framebuffer(state_size);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(drawn));
        const auto [width, height] = state_size;
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    }

    testing::AssertionResult shows_the_list() { return matches(read(), reference(list, state_size, grey), 2); }

    void use_still_ground() {
        show.view().zoom = 0.25F;
        list = show.list();
    }

    static constexpr Color grey = Color::rgb(0x506070);
    GlTarget target{GetParam().profile, state_size, {}};
    Assets assets;
    Image image = *assets.add_image(noise({15, 9}, 1));
    GroundShow show{state_size, 1};
    DrawList list;
};

TEST_P(GlState, IsNeitherMindedNorChanged) {
    if (GetParam().newest || GetParam().profile == GlProfile::core) use_storage(GL_SRGB8_ALPHA8, 0);
    set_awkward_state();
    GlValues games = gl_values();
    if (GetParam().newest) {
        ASSERT_EQ((games[{GL_CLIP_ORIGIN, -1}][0]), GL_UPPER_LEFT);
        ASSERT_EQ((games[{GL_VIEWPORT, 1}][0]), 9);
        ASSERT_EQ((games[{GL_RED_SCALE, -1}][0] == 0.3F), GetParam().profile == GlProfile::compatibility);
    }
    GlRenderer renderer = *GlRenderer::make(eglGetProcAddress);
    EXPECT_TRUE(gl_state_is(games));

    const auto on_marker = [&](const Marker&) {
        EXPECT_TRUE(gl_state_is(games));
        glViewport(1, 2, 3, 4);
        games = gl_values();
    };
    EXPECT_TRUE(renderer.render(list, state_size, {.clear = grey, .on_marker = on_marker}));
    EXPECT_TRUE(gl_state_is(games));
    EXPECT_TRUE(shows_the_list());
}

TEST_P(GlState, DoesNotReachTheSamplesOfAMultisampledTarget) {
    use_storage(GL_RGBA8, GetParam().newest ? 4 : 0);
    set_awkward_state();
    const GlValues games = gl_values();
    EXPECT_TRUE(target.render(list, {.clear = grey}));
    EXPECT_TRUE(gl_state_is(games));
    resolve();
    EXPECT_TRUE(shows_the_list());
}

TEST_P(GlState, DoesNotReachAnUploadAfterAMarker) {
    EXPECT_TRUE(target.render(list, {.clear = grey}));
    image.edit()[0] = white;
    list.add(whole(list, image, 2, 30));
    GlValues games;
    const auto on_marker = [&](const Marker&) {
        set_awkward_state();
        games = gl_values();
    };
    EXPECT_TRUE(target.render(list, {.clear = grey, .on_marker = on_marker}));
    EXPECT_EQ(target.renderer().stats().uploads, 1U);
    EXPECT_TRUE(gl_state_is(games));
    EXPECT_TRUE(shows_the_list());
}

TEST_P(GlState, DoesNotReachTheBackgroundCache) {
    use_still_ground();
    set_awkward_state();
    const GlValues games = gl_values();
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_TRUE(target.render(list, {.clear = grey}));
        EXPECT_TRUE(gl_state_is(games));
    }
    EXPECT_LT(target.renderer().stats().quads_sent, list.quads().size() / 5);
    EXPECT_TRUE(matches_nearby(read(), list, grey, 3));
}

TEST_P(GlState, DoesNotReachATargetOrTheUploadOfAPart) {
    Image page = *assets.add_target({30, 20});
    set_awkward_state();
    const GlValues games = gl_values();
    for (int frame = 0; frame < 2; ++frame) {
        paint_part(image, {2, 3, 5, 4}, frame == 0 ? black : white);
        DrawList& pass = *page.redraw(Color{10, 20, 30, 40});
        pass.add(whole(pass, image, 3, 2));
        pass.add(solid({0, 0, 6, 30}, white, Blend::erase));
        list.clear();
        list.add(whole(list, page, 9, 7));
        EXPECT_TRUE(target.render(list, {.clear = grey}));
        EXPECT_TRUE(gl_state_is(games));
        EXPECT_EQ(target.renderer().stats().passes, 1U);
    }
    EXPECT_TRUE(shows_the_list());
}

TEST_P(GlState, MayHoldAnAdvancedBlendEquation) {
    glBlendEquation(GL_MULTIPLY_KHR);
    ASSERT_TRUE(glGetError() == GL_NO_ERROR || !GetParam().newest);
    const GlValues games = gl_values();
    EXPECT_TRUE(target.render(list, {.clear = grey}));
    EXPECT_TRUE(gl_state_is(games));
    EXPECT_TRUE(shows_the_list());
}

TEST_P(GlState, IsLeftAsInANewContextIfNotRestored) {
    glViewport(0, 0, state_size.width, state_size.height);
    const GlValues fresh = gl_values();
    GlRenderer renderer = *GlRenderer::make(eglGetProcAddress, {.restore_gl_state = false});
    const auto on_marker = [&](const Marker&) {
        EXPECT_TRUE(gl_state_is(fresh));
        set_awkward_state();
    };
    EXPECT_TRUE(renderer.render(list, state_size, {.clear = grey, .on_marker = on_marker}));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    const GlValues left = gl_values();
    for (const GLenum name : Enums{GL_ACTIVE_TEXTURE, GL_ARRAY_BUFFER_BINDING, GL_BLEND, GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_SRC_RGB, GL_CLIP_ORIGIN, GL_COLOR_WRITEMASK, GL_CURRENT_PROGRAM,
                                   GL_POLYGON_MODE, GL_SCISSOR_TEST, GL_VERTEX_ARRAY_BINDING, GL_VIEWPORT}) {
        EXPECT_EQ(left.at({name, -1}), fresh.at({name, -1})) << name;
    }
    image.edit()[0] = white;
    list.add(whole(list, image, 2, 30));
    EXPECT_TRUE(renderer.render(list, state_size, {.clear = grey}));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    EXPECT_TRUE(shows_the_list());
}

TEST_P(GlState, IsNotAskedForIfNotRestored) {
    GlRenderer renderer = *GlRenderer::make(GlSpy::loader(), {.restore_gl_state = false});
    const auto queries_of_a_frame = [&] {
        GlSpy::queries = 0;
        EXPECT_TRUE(renderer.render(list, state_size, {.clear = grey, .on_marker = [](const Marker&) {}}));
        return GlSpy::queries;
    };
    EXPECT_EQ(queries_of_a_frame(), 0);

    use_still_ground();
    list.add(Marker{});
    list.add(whole(list, image));
    EXPECT_EQ(queries_of_a_frame(), 0);
    EXPECT_EQ(queries_of_a_frame(), 2) << "the game's framebuffer, and whether the new one is complete";
    EXPECT_EQ(queries_of_a_frame(), 0);
    show.view().centre.x += 8;
    list = show.list();
    EXPECT_EQ(queries_of_a_frame(), 1);
    EXPECT_TRUE(matches_nearby(read(), list, grey, 3));
}

TEST_P(GlState, OfUploadsIsAskedForOnlyWithAnUpload) {
    GlRenderer renderer = *GlRenderer::make(GlSpy::loader());
    std::array<int, 2> queries{};
    for (int& count : queries) {
        GlSpy::queries = 0;
        EXPECT_TRUE(renderer.render(list, state_size, {.clear = black}));
        count = GlSpy::queries;
        list.clear();
    }
    EXPECT_GE(queries[0] - queries[1], 5);
}

INSTANTIATE_TEST_SUITE_P(, GlState,
                         testing::Values(GlKind{"gl33", GlProfile::core, false},
                                         GlKind{"gles30", GlProfile::embedded, false}),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Compatibility, GlState, testing::Values(GlKind{"gl_newest", GlProfile::compatibility, true}),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Embedded, GlState, testing::Values(GlKind{"gl_newest", GlProfile::embedded, true}),
                         testing::PrintToStringParamName());

TEST(WebGl, UsesNoDeletedShaderAndUploadsWithNoFlip) {
    GlTarget target{GlProfile::embedded, state_size, {}};
    DrawList list;
    list.add(whole(list, *Assets{}.add_image(noise({15, 9}, 1))));
    auto renderer = GlRenderer::make(GlSpy::loader(true));
    ASSERT_TRUE(renderer);
    EXPECT_TRUE(GlSpy::shaders.empty());
    const auto games = GlSpy::web_unpacking;
    EXPECT_TRUE(renderer->render(list, state_size, {.clear = black}));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    EXPECT_EQ(GlSpy::web_unpacking, games);
    EXPECT_TRUE(matches(target.read(), reference(list, state_size, black), 2));
}

TEST(GlLoaderWithOnlyTheNeededFunctions, StillDraws) {
    GlTarget target{GlProfile::compatibility, state_size, {}};
    const auto few = [](const char* name) {
        const std::set<std::string_view> lacking{"glBlendEquation", "glColorMaski",     "glDisablei",   "glEnablei",
                                                 "glGetStringi",    "glPixelTransferf", "glClipControl"};
        return lacking.contains(name) ? nullptr : eglGetProcAddress(name);
    };
    DrawList list;
    list.add(whole(list, *Assets{}.add_image(noise({15, 9}, 1))));
    auto renderer = GlRenderer::make(few);
    ASSERT_TRUE(renderer);
    EXPECT_TRUE(renderer->render(list, state_size, {.clear = black}));
    EXPECT_TRUE(matches(target.read(), reference(list, state_size, black), 2));
}

}  // namespace
}  // namespace tierline::test
