// What only tierline::sdl_gpu does. Its pictures are tested by the conformance suite.

#include <gtest/gtest.h>

#include <utility>
#include <vector>

#include <tierline/prepared_frame.hpp>

#include "backends/pictures.hpp"
#include "backends/sdl_gpu_target.hpp"
#include "sdl_gpu/shader_compiler.hpp"

namespace tierline::test {
namespace {

class SdlGpu : public testing::Test {
protected:
    /// A new revision of the image, and more quads than before.
    void change(unsigned frame) {
        paint_part(image, {static_cast<int>(frame), 2, 3, 3}, Color::rgb(0x102030 * frame));
        list.clear();
        for (unsigned quad = 0; quad <= frame * frame * 60; ++quad) list.add(solid({30, 0, 1, 1}, white));
        list.add(whole(list, image, frame));
    }

    GpuDevice device;
    SdlGpuRenderer renderer = *SdlGpuRenderer::make(device.get());
    SdlGpuTarget target = device.make_target({40, 20});
    Assets assets;
    Image image = *assets.add_image(noise({15, 9}, 1));
    DrawList list;
};

TEST_F(SdlGpu, KeepsEachFrameInFlightAsItWasRecorded) {
    std::vector<SDL_GPUCommandBuffer*> waiting;
    std::vector<std::pair<std::function<Bitmap()>, Bitmap>> frames;
    for (unsigned frame = 0; frame < 12; ++frame) {
        // Two frames share each command buffer, and none has run when the next is recorded.
        if (frame % 2 == 0) waiting.push_back(SDL_AcquireGPUCommandBuffer(device.get()));
        if (frame == 7) image = *assets.add_image(noise({300, 300}, 2));
        change(frame);
        EXPECT_TRUE(renderer.render(list, waiting.back(), target, {.clear = black}));
        frames.emplace_back(device.download(waiting.back(), target), reference(list, target.size, black));
    }
    for (SDL_GPUCommandBuffer* commands : waiting) EXPECT_TRUE(SDL_SubmitGPUCommandBuffer(commands));
    for (const auto& [drawn, expected] : frames) EXPECT_TRUE(matches(drawn(), expected, 2));
}

TEST_F(SdlGpu, FollowsATargetThatChangesItsSizeAndFormat) {
    change(1);
    for (const Size size : {Size{40, 20}, {7, 90}, {300, 1}, {40, 20}}) {
        const bool is_bgra = size.width != 40;
        target = device.make_target(
            size, is_bgra ? SDL_GPU_TEXTUREFORMAT_B8G8R8A8_UNORM : SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM);
        SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device.get());
        EXPECT_TRUE(renderer.render(list, commands, target, {.clear = black}));
        SDL_SubmitGPUCommandBuffer(commands);
        Bitmap drawn = device.read(target);
        for (Color& pixel : drawn.pixels()) pixel = is_bgra ? Color{pixel.b, pixel.g, pixel.r, pixel.a} : pixel;
        EXPECT_TRUE(matches(drawn, reference(list, size, black), 2));
    }
}

TEST_F(SdlGpu, StartsAgainAfterACommandBufferWasCancelled) {
    change(1);
    SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device.get());
    EXPECT_TRUE(renderer.render(list, commands, target, {.clear = black}));
    SDL_CancelGPUCommandBuffer(commands);
    EXPECT_TRUE(renderer.device_reset(device.get()));
    commands = SDL_AcquireGPUCommandBuffer(device.get());
    EXPECT_TRUE(renderer.render(list, commands, target, {.clear = black}));
    SDL_SubmitGPUCommandBuffer(commands);
    EXPECT_TRUE(matches(device.read(target), reference(list, target.size, black), 2));
}

TEST_F(SdlGpu, RefusesWhatItCannotUse) {
    EXPECT_EQ(SdlGpuRenderer::make(nullptr).error().code, Code::invalid);
    EXPECT_EQ(SdlGpuRenderer::make(device.get(), {.max_texture_side = 2}).error().code, Code::invalid);
    EXPECT_EQ(renderer.device_reset(nullptr).error().code, Code::invalid);
    EXPECT_EQ(renderer.render(list, nullptr, target).code(), Code::invalid);
    SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device.get());
    for (const SdlGpuTarget& bad : {SdlGpuTarget{nullptr, target.size, target.format},
                                    {target.texture, {-1, 1}, target.format},
                                    {target.texture, target.size},
                                    {target.texture, target.size, 9999}})
        EXPECT_EQ(renderer.render(list, commands, bad).code(), Code::invalid);
    const SdlGpuTarget srgb = device.make_target({4, 4}, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB);
    EXPECT_EQ(renderer.render(list, commands, srgb).code(), Code::unsupported);

    list.add(Marker{});
    Status nested;
    EXPECT_TRUE(renderer.render(list, commands, target, {.on_marker = [&](const Marker&) {
                                    nested = renderer.render(list, commands, target);
                                }}));
    EXPECT_EQ(nested.code(), Code::busy);
    SDL_SubmitGPUCommandBuffer(commands);
}

TEST(SdlGpuShaders, ForMetalHaveTheBindingsThatSdlUses) {
    if ((SdlGpuRenderer::shader_formats() & SDL_GPU_SHADERFORMAT_MSL) == 0) GTEST_SKIP() << "built without SPIRV-Cross";
    const ShaderSource source = shader_source(
        Glsl::vulkan, {Program::Kind::materials,
                       Shader{"vec4 fragment(vec2 uv) { return picture(uv) * second_image(uv) * parameters[1]; }"}});
    const std::string metal =
        *detail::gpu::compile_glsl(source.vertex, SDL_GPU_SHADERSTAGE_VERTEX, SDL_GPU_SHADERFORMAT_MSL) +
        *detail::gpu::compile_glsl(source.fragment, SDL_GPU_SHADERSTAGE_FRAGMENT, SDL_GPU_SHADERFORMAT_MSL);
    for (const char* part : {"vertex main0_out main0(", "fragment main0_out main0(", "[[buffer(0)]]",
                             "tl_last_words [[attribute(1)]]", "tl_table [[texture(0)]]", "tl_frames [[texture(1)]]",
                             "tl_page7 [[texture(7)]]", "[[sampler(7)]]", "tl_table [[texture(8)]]"})
        EXPECT_NE(metal.find(part), std::string::npos) << part;
    for (const char* slow : {"flat]]", "discard_fragment", "dfdx"})
        EXPECT_EQ(metal.find(slow), std::string::npos) << slow;
}

}  // namespace
}  // namespace tierline::test
