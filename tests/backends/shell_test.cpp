// What the program's commands share: drawing with no display, the window, and panning.

#include <gtest/gtest.h>

#include <stdexcept>

#include "backends/driver_leaks.hpp"
#include "backends/gl_target.hpp"
#include "backends/pictures.hpp"
#include "offscreen.hpp"
#include "pan_and_zoom.hpp"
#include "window.hpp"

namespace tierline::test {
namespace {

using Input = app::Event::Kind;

class Shell : public testing::Test {
protected:
    Shell() {
        app::prefer_offscreen_driver();
        keep_driver();
        list.add(whole(list, *assets.add_image(noise({20, 20}, 1)), 3, 1));
    }

    /// Keeps the driver loaded, so that what it holds for good does not look like a leak.
    static void keep_driver() {
        [[maybe_unused]] const DriverStart driver_start;
        SDL_InitSubSystem(SDL_INIT_VIDEO);
        SDL_GL_LoadLibrary(nullptr);
    }

    Assets assets;
    DrawList list;
};

TEST_F(Shell, DrawsAPictureWithEachBackEnd) {
    constexpr Size size{31, 25};
    for (const app::Backend backend : {app::Backend::fastest, app::Backend::gl, app::Backend::sdl}) {
        app::Offscreen offscreen{size, backend};
        for (const Color clear : {black, Color{}}) {
            EXPECT_TRUE(matches(offscreen.render(list, clear), reference(list, size, clear), 2)) << name_of(backend);
        }
    }
}

TEST_F(Shell, RefusesAPictureThatCannotBeDrawn) {
    EXPECT_THROW(app::Offscreen({0, 5}), std::runtime_error);
    EXPECT_THROW(app::Offscreen({max_image_side, max_image_side}), std::runtime_error);
    GLint largest = 0;
    {
        const app::Offscreen small{{1, 1}, app::Backend::gl};
        glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    }
    EXPECT_THROW(app::Offscreen({largest + 1, 1}, app::Backend::gl), std::runtime_error);
    list.add(whole(list, *assets.add_texture(1, {2, 2})));
    EXPECT_THROW(app::Offscreen({5, 5}).render(list, black), std::runtime_error);
}

TEST_F(Shell, ShowsAListAtAnySize) {
    EXPECT_FALSE(app::has_display());
    app::Window window{{.size = {40, 30}, .backend = app::Backend::cpu, .vsync = false}};
    for (const Size size : {Size{40, 30}, Size{17, 50}}) {
        SDL_SetWindowSize(window.sdl_window(), size.width, size.height);
        while (window.poll()) {
        }
        Bitmap shown{window.size()};
        window.present(list, black);
        app::read_pixels(SDL_GetRenderer(window.sdl_window()), shown);
        EXPECT_TRUE(matches(shown, reference(list, size, black), 0));
    }
}

TEST_F(Shell, ClearsAWindowsOwnFramebufferWithOpenGl) {
    const app::Video video;
    const app::GlWindow window{{8, 8}};
    GlRenderer renderer = *GlRenderer::make(SDL_GL_GetProcAddress);
    EXPECT_TRUE(renderer.render({}, {8, 8}, {.clear = Color::rgb(0x20C040)}));
    Color pixel;
    app::gl_function<decltype(&glReadPixels)>("glReadPixels")(3, 3, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    EXPECT_EQ(pixel, Color::rgb(0x20C040));
}

TEST(PanAndZoom, KeepsTheGroundUnderThePointer) {
    View view{.viewport = {0, 0, 200, 100}, .zoom = 2};
    app::PanAndZoom control{{.max_zoom = 8}};
    const Projected held = view.to_projected({20, 30});

    EXPECT_FALSE(control.handle({.kind = Input::move, .at = {15, 25}}, view));
    EXPECT_FALSE(control.handle({.kind = Input::press, .at = {20, 30}}, view));
    EXPECT_TRUE(control.handle({.kind = Input::move, .at = {60, 40}}, view));
    for (const float zoom : {4.0F, 8.0F, 8.0F}) {
        for (int notch = 0; notch < 4; ++notch) control.handle({.kind = Input::wheel, .steps = 1}, view);
        EXPECT_EQ(view.zoom, zoom);
    }
    EXPECT_NEAR(view.to_pixel(held).x, 60, 0.01);
    EXPECT_NEAR(view.to_pixel(held).y, 40, 0.01);
}

TEST(PanAndZoom, PansWhileAnArrowIsHeld) {
    View view{.viewport = {0, 0, 200, 100}};
    app::PanAndZoom control;
    EXPECT_TRUE(control.handle({.kind = Input::key_down, .text = "Left"}, view));
    const float tapped = view.centre.x;
    EXPECT_LT(tapped, 0);
    EXPECT_TRUE(control.update(0.1F, view));
    EXPECT_LT(view.centre.x, tapped);
    control.handle({.kind = Input::key_up, .text = "Left"}, view);
    EXPECT_FALSE(control.update(0.1F, view));
    EXPECT_EQ(view.centre.y, 0);
}

}  // namespace
}  // namespace tierline::test
