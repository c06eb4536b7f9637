#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <tuple>

#include <tierline/sdl_renderer.hpp>

#include "backends/driver_leaks.hpp"
#include "backends/pictures.hpp"
#include "backends/sdl_version.hpp"
#include "backends/target.hpp"

namespace tierline::test {
namespace {

/// One of SDL's render drivers, drawing on a texture. On Linux it needs no display.
class SdlTarget : public Target {
public:
    SdlTarget(const std::string& driver, Size size, DeviceOptions options) : size_(size) {
        start(driver);
        if (!sdl_) throw std::runtime_error(SDL_GetError());
        if (name_of(sdl()) != driver) throw std::runtime_error("SDL has no working driver " + driver);
        SDL_SetRenderTarget(
            sdl(), SDL_CreateTexture(sdl(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, size.width, size.height));
        renderer_ = std::make_unique<SdlRenderer>(*SdlRenderer::make(sdl(), options));
    }
    // SDL 2.26 leaks two commands if a renderer is destroyed with a target set.
    ~SdlTarget() override { SDL_SetRenderTarget(sdl(), nullptr); }

    Status render(const DrawList& list, const RenderOptions& options) override {
        return renderer_->render(list, options);
    }

    Bitmap read() override {
        Bitmap bitmap{size_};
        read_target(sdl(), bitmap);
        return bitmap;
    }

    // These drivers never lose their textures, so only the game's side of it can be played.
    void lose_device() override { renderer_->device_reset(); }

    TextureHandle games_texture(const Bitmap& bitmap) override {
        const auto [width, height] = bitmap.size();
        SDL_Texture* texture =
            SDL_CreateTexture(sdl(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
        SDL_UpdateTexture(texture, nullptr, bitmap.pixels().data(), width * 4);
        return std::bit_cast<TextureHandle>(texture);
    }

    [[nodiscard]] SDL_Renderer* sdl() const { return sdl_.get(); }

private:
    void start(const std::string& driver) {
        [[maybe_unused]] const DriverStart driver_start;
#ifdef __linux__
        for (const char* hint : {"SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER"}) {
            SDL_SetHintWithPriority(hint, "offscreen", SDL_HINT_OVERRIDE);
        }
#endif
        SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, driver.c_str(), SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        SDL_SetHint("SDL_RENDER_BATCHING", "1");
        SDL_Init(SDL_INIT_VIDEO);
        window_.reset(hidden_window(size_));
        if (window_) sdl_.reset(default_renderer(window_.get()));
        // Mesa finishes starting at the first draw.
        SDL_RenderFillRect(sdl(), nullptr);
        SDL_RenderPresent(sdl());
    }

    Size size_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> sdl_{nullptr, SDL_DestroyRenderer};
    std::unique_ptr<SdlRenderer> renderer_;
};

constexpr Size sdl_size{80, 60};

class Sdl : public testing::TestWithParam<std::string> {
protected:
    /// Zero for the software driver, which promises the reference renderer's bytes.
    static int tolerance() { return GetParam() == "software" ? 0 : 2; }

    /// Undoes the game's settings first.
    Bitmap read_all() {
        set_logical_size(target.sdl(), {});
        set_scale(target.sdl(), 1, 1);
        set_viewport(target.sdl(), nullptr);
        set_clip(target.sdl(), nullptr);
        return target.read();
    }

    /// Draws the image at (2, 3), and expects it at `place`, twice as large.
    void expect_doubled(Pixel place, PackedRect clip) {
        list.add(whole(list, image, 2, 3));
        EXPECT_TRUE(target.render(list, {.clear = black}));
        DrawList expected;
        Quad doubled = whole(expected, image);
        doubled.transform = {place.x, place.y, {2, 0}, {0, 2}};
        doubled.clip = clip;
        expected.add(doubled);
        EXPECT_TRUE(matches(read_all(), reference(expected, sdl_size, black), tolerance()));
    }

    /// Draws quads that would show any rounding to the game's coordinates. Expects them at this scale from `origin`,
    /// inside `shown`; both are in the target's pixels.
    void expect_fine_detail(Vec2 scale, Pixel origin, PackedRect shown) {
        const auto sprite = [&](Transform transform, Filter filter = Filter::nearest) {
            return Quad{.transform = transform, .source = {5, 7, 9, 10}, .texture = list.use(image), .filter = filter};
        };
        list.clear();
        list.add(sprite({0.5, 0.3}));
        list.add(sprite({5, 1}, Filter::linear));
        list.add(sprite({10.3, 0.55, {0.5F, 0}, {0, 0.5F}}, Filter::linear));
        list.add(sprite({2.2, 6.1, {0.8F, 0.6F}, {-0.6F, 0.8F}}));
        list.add(solid({0.3F, 4.6F, 60, 0.3F}, white));
        list.add(solid({13.6F, 0, 0.3F, 4}, white));
        Quad clipped = sprite({6.3, 7.3, {30, 0}, {0, 20}});
        clipped.clip = {8, 8, 1000, 1000};
        list.add(clipped);
        EXPECT_TRUE(target.render(list, {.clear = black}));

        DrawList expected;
        for (Quad quad : list.quads()) {
            const auto [x, y, across, down] = quad.transform;
            quad.transform = {origin.x + x * scale.x,
                              origin.y + y * scale.y,
                              {across.x * scale.x, across.y * scale.y},
                              {down.x * scale.x, down.y * scale.y}};
            const IntRect clip{static_cast<int>(std::lround(origin.x + quad.clip.left * double{scale.x})),
                               static_cast<int>(std::lround(origin.y + quad.clip.top * double{scale.y})), 1000, 1000};
            quad.clip = PackedRect::of(intersection(clip, {shown.left, shown.top, shown.width(), shown.height()}));
            if (quad.texture != Quad::solid) quad.texture = expected.use(image);
            expected.add(quad);
        }
        const Bitmap drawn = read_all();
        EXPECT_TRUE(tolerance() == 0 ? matches(drawn, reference(expected, sdl_size, black), 0)
                                     : matches_nearby(drawn, expected, black, 3))
            << "scale " << scale.x << " by " << scale.y;
    }

    SdlTarget target{GetParam(), sdl_size, {}};
    Assets assets;
    Image image = *assets.add_image(noise({40, 40}, 1));
    DrawList list;
};

TEST_P(Sdl, LeavesTheGamesStateAndTextures) {
    const TextureHandle handle = target.games_texture(image.texture().bitmap);
    auto* texture = std::bit_cast<SDL_Texture*>(handle);
    const auto state = [&] {
        Color color;
        SDL_BlendMode draw_blend{};
        SDL_BlendMode texture_blend{};
        SDL_ScaleMode texture_scale{};
        SDL_GetRenderDrawColor(target.sdl(), &color.r, &color.g, &color.b, &color.a);
        SDL_GetRenderDrawBlendMode(target.sdl(), &draw_blend);
        SDL_GetTextureBlendMode(texture, &texture_blend);
        SDL_GetTextureScaleMode(texture, &texture_scale);
        return std::tuple{color, draw_blend, texture_blend, texture_scale, SDL_GetRenderTarget(target.sdl())};
    };
    SDL_SetRenderDrawColor(target.sdl(), 1, 2, 3, 4);
    SDL_SetRenderDrawBlendMode(target.sdl(), SDL_BLENDMODE_MOD);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
    const auto games = state();

    EXPECT_TRUE(SdlRenderer::make(target.sdl()));
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        list.add(solid({0, 0, 5, 5}, white));
        list.add({.texture = list.use(*assets.add_texture(handle, image.size())), .filter = filter});
        list.add(Marker{});
    }
    target.render(list, {.clear = black, .on_marker = [&](const Marker&) {
                             EXPECT_EQ(state(), games);
                             EXPECT_EQ(target.render(list, {}).code(), Code::busy);
                         }});
    EXPECT_EQ(state(), games);
}

TEST_P(Sdl, DrawsThroughTheGamesViewportScaleAndClip) {
    const SDL_Rect viewport{5, 4, 30, 60};
    const SDL_Rect clip{4, 0, 40, 20};
    set_scale(target.sdl(), 2, 2);
    set_viewport(target.sdl(), &viewport);
    set_clip(target.sdl(), &clip);
    expect_doubled({14, 14}, {18, 8, 70, 48});
}

TEST_P(Sdl, DrawsThroughALogicalSize) {
    set_logical_size(target.sdl(), {30, 30});
    expect_doubled({14, 6}, {10, 0, 70, 60});
}

TEST_P(Sdl, RoundsToTheTargetsPixelsUnderAnyScale) {
    for (const Vec2 scale : {Vec2{4, 4}, Vec2{5, 2}, Vec2{2.7F, 3.3F}, Vec2{1, 3}, Vec2{0.75F, 0.5F}}) {
        set_scale(target.sdl(), scale.x, scale.y);
        expect_fine_detail(scale, {0, 0}, {0, 0, 80, 60});
    }
}

TEST_P(Sdl, RoundsToTheTargetsPixelsInALetterboxOnATextureOrTheWindow) {
    for (SDL_Texture* texture : std::array<SDL_Texture*, 2>{SDL_GetRenderTarget(target.sdl()), nullptr}) {
        SDL_SetRenderTarget(target.sdl(), texture);
        set_logical_size(target.sdl(), {15, 15});
        expect_fine_detail({4, 4}, {10, 0}, {10, 0, 70, 60});
        set_logical_size(target.sdl(), {32, 16});
        expect_fine_detail({2.5F, 2.5F}, {0, 10}, {0, 10, 80, 50});
    }
}

TEST_P(Sdl, RoundsToTheTargetsPixelsInAViewportAndClip) {
    const SDL_Rect viewport{3, 2, 14, 30};
    const SDL_Rect clip{1, 0, 40, 12};
    set_scale(target.sdl(), 4, 3);
    set_viewport(target.sdl(), &viewport);
    set_clip(target.sdl(), &clip);
    expect_fine_detail({4, 3}, {12, 6}, {16, 6, 68, 42});
}

TEST_P(Sdl, DrawsTargetsApartFromTheGamesViewAndLeavesThatAsItWas) {
    const SDL_Rect viewport{3, 2, 14, 30};
    const SDL_Rect clip{1, 0, 40, 12};
    const Image picture = image;
    image = *assets.add_target(picture.size());
    const auto redraw = [&] {
        DrawList& pass = *image.redraw();
        pass.add(whole(pass, picture));
    };
    for (SDL_Texture* texture : std::array<SDL_Texture*, 2>{SDL_GetRenderTarget(target.sdl()), nullptr}) {
        SDL_SetRenderTarget(target.sdl(), texture);
        set_scale(target.sdl(), 4, 3);
        set_viewport(target.sdl(), &viewport);
        set_clip(target.sdl(), &clip);
        redraw();
        expect_fine_detail({4, 3}, {12, 6}, {16, 6, 68, 42});
        set_logical_size(target.sdl(), {32, 16});
        redraw();
        expect_fine_detail({2.5F, 2.5F}, {0, 10}, {0, 10, 80, 50});
        EXPECT_EQ(SDL_GetRenderTarget(target.sdl()), texture);
    }
}

TEST_P(Sdl, FollowsAScaleThatAMarkerSets) {
    list.add(solid({0, 0, 2, 2}, white));
    list.add(Marker{});
    list.add(solid({2.5F, 1, 1, 0.25F}, white));
    const auto enlarge = [&](const Marker&) { set_scale(target.sdl(), 4, 4); };
    EXPECT_TRUE(target.render(list, {.clear = black, .on_marker = enlarge}));
    DrawList expected;
    expected.add(solid({0, 0, 2, 2}, white));
    expected.add(solid({10, 4, 4, 1}, white));
    EXPECT_TRUE(matches(read_all(), reference(expected, sdl_size, black), 0));
}

TEST_P(Sdl, IgnoresTheModsOfTheGamesTexture) {
    const TextureHandle handle = target.games_texture(image.texture().bitmap);
    auto* texture = std::bit_cast<SDL_Texture*>(handle);
    SDL_SetTextureColorMod(texture, 10, 20, 30);
    SDL_SetTextureAlphaMod(texture, 40);
    list.add(whole(list, *assets.add_texture(handle, image.size())));
    const bool drawn = target.render(list, {.clear = black}).code() == Code::ok;
    EXPECT_EQ(drawn, GetParam() != "software");
    DrawList expected;
    if (drawn) expected.add(whole(expected, image));
    EXPECT_TRUE(matches(target.read(), reference(expected, sdl_size, black), tolerance()));
    Color mods;
    SDL_GetTextureColorMod(texture, &mods.r, &mods.g, &mods.b);
    SDL_GetTextureAlphaMod(texture, &mods.a);
    EXPECT_EQ(mods, (Color{10, 20, 30, 40}));
}

#if SDL_VERSION_ATLEAST(3, 4, 0)
TEST_P(Sdl, NeitherMindsNorChangesTheStateThatIsNewInSdl3) {
    SDL_SetRenderColorScale(target.sdl(), 0.5F);
    SDL_SetRenderDrawColorFloat(target.sdl(), 0.123F, 2, 0, 1);
    SDL_SetRenderTextureAddressMode(target.sdl(), SDL_TEXTURE_ADDRESS_WRAP, SDL_TEXTURE_ADDRESS_WRAP);
    const auto state = [&] {
        std::array<float, 5> colors{};
        SDL_TextureAddressMode across{};
        SDL_TextureAddressMode down{};
        SDL_GetRenderDrawColorFloat(target.sdl(), colors.data(), &colors[1], &colors[2], &colors[3]);
        SDL_GetRenderColorScale(target.sdl(), &colors[4]);
        SDL_GetRenderTextureAddressMode(target.sdl(), &across, &down);
        return std::tuple{colors, across, down};
    };
    const auto games = state();
    list.add(whole(list, image, 3, 4));
    list.add(Marker{});
    list.add(solid({50, 5, 9, 9}, white));
    const auto on_marker = [&](const Marker&) { EXPECT_EQ(state(), games); };
    constexpr Color grey = Color::rgb(0x506070);
    EXPECT_TRUE(target.render(list, {.clear = grey, .on_marker = on_marker}));
    EXPECT_EQ(state(), games);
    EXPECT_TRUE(matches(target.read(), reference(list, sdl_size, grey), tolerance()));
}
#endif

TEST_P(Sdl, RefusesWhatItCannotUse) {
    EXPECT_EQ(SdlRenderer::make(nullptr).error().code, Code::invalid);
    EXPECT_EQ(SdlRenderer::make(target.sdl(), {.max_texture_side = -1}).error().code, Code::invalid);
}

INSTANTIATE_TEST_SUITE_P(, Sdl, testing::Values("software", "opengl"),
                         [](const auto& driver) { return "sdl_" + driver.param; });

Backend sdl_backend(const std::string& driver) {
    return {"sdl_" + driver,
            [driver](Size size, DeviceOptions options) { return std::make_unique<SdlTarget>(driver, size, options); },
            driver == "software"};
}

}  // namespace

std::vector<Backend> sdl_backends() {
    return {sdl_backend("software"), sdl_backend("opengl")};
}

}  // namespace tierline::test
