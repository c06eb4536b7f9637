// What an engine sees of a TriangleRenderer. Its pictures are tested through SDL's OpenGL driver.

#include <gtest/gtest.h>

#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <tierline/triangles.hpp>

#include "backends/pictures.hpp"

namespace tierline::test {
namespace {

struct RecordingDevice : TriangleDevice {
    TextureHandle create(Size size, Filter) override {
        if (full) return 0;
        textures[++created] = size;
        return created;
    }
    void update(TextureHandle texture, Size size, const Color*) override {
        EXPECT_EQ(textures.at(texture), size);
        ++updates;
    }
    bool update_part(TextureHandle texture, IntRect area, const Color*) override {
        const auto [width, height] = textures.at(texture);
        EXPECT_EQ(intersection(area, {0, 0, width, height}), area);
        updates += updates_parts ? 1 : 0;
        return updates_parts;
    }
    void destroy(TextureHandle texture) noexcept override { EXPECT_EQ(textures.erase(texture), 1U); }
    void clear(Color) override {}
    Status draw(const Batch& batch) override {
        for (const std::uint16_t index : batch.indices) EXPECT_LT(index, batch.vertices.size());
        vertices.insert(vertices.end(), batch.vertices.begin(), batch.vertices.end());
        triangles.push_back(batch.indices.size() / 3);
        return answer;
    }

    std::map<TextureHandle, Size> textures;
    TextureHandle created = 0;
    int updates = 0;
    std::vector<Vertex> vertices;
    std::vector<std::size_t> triangles;  ///< Of each batch.
    bool full = false, updates_parts = true;
    Status answer;
};

class Triangles : public testing::Test {
protected:
    Status render() { return renderer.render(list, {100, 100}); }

    RecordingDevice device;
    TriangleRenderer renderer = *TriangleRenderer::make(device, {.max_texture_side = 16});
    Assets assets;
    Image image = *assets.add_image(noise({8, 8}, 1));
    DrawList list;
};

TEST_F(Triangles, ShareABatchAcrossImagesClipsTintsAdditiveQuadsAndSolids) {
    for (int i = 0; i < 10; ++i) {
        Quad quad = whole(list, i % 3 == 0 ? image : *assets.add_image(noise({2, 2}, 2)), i * 5);
        quad.blend = i % 2 == 0 ? Blend::normal : Blend::additive;
        quad.clip = PackedRect::of({i * 5, 0, 4 + i, 100});
        quad.tint = white.faded(1 - static_cast<float>(i) / 20);
        list.add(quad);
    }
    list.add(whole(list, image, 200));
    list.add(solid({0, 0, 5, 5}, white));
    EXPECT_TRUE(render());
    EXPECT_EQ(device.triangles, (std::vector<std::size_t>{22}));
}

TEST_F(Triangles, StayInsideTheClipAndTheSource) {
    // The image then fills a texture.
    renderer = *TriangleRenderer::make(device, {.max_texture_side = 8});
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (int turn = 0; turn < 360; turn += 15) {
            const Vec2 across = Angle::degrees(static_cast<float>(turn)).direction() * 9.3F;
            list.add({.transform = {50.2, 50.7, across, {-across.y, across.x}},
                      .source = {2, 2, 6, 6},
                      .clip = {30, 40, 70, 80},
                      .texture = list.use(image),
                      .filter = filter});
        }
    }
    EXPECT_TRUE(render());
    ASSERT_FALSE(device.vertices.empty());
    for (const auto& [at, uv, tint] : device.vertices) {
        EXPECT_TRUE(at.x >= 30 && at.x <= 70 && at.y >= 40 && at.y <= 80);
        EXPECT_TRUE(uv.x >= 0.25 && uv.x <= 0.75 && uv.y >= 0.25 && uv.y <= 0.75);
    }
}

TEST_F(Triangles, KeepTexturesForAsLongAsTheirImages) {
    list.add(whole(list, image));
    EXPECT_TRUE(render() && render());
    EXPECT_EQ(device.updates, 1);

    image.edit()[0] = white;
    list.clear();
    list.add(whole(list, image));
    EXPECT_TRUE(render());
    EXPECT_EQ(device.created, 1U);
    EXPECT_EQ(device.updates, 2);

    renderer.device_reset();
    EXPECT_TRUE(device.textures.empty());
    EXPECT_TRUE(render());
    EXPECT_EQ(device.created, 2U);
    EXPECT_EQ(device.updates, 3);

    list.clear();
    image = {};
    EXPECT_TRUE(render());
    EXPECT_TRUE(device.textures.empty());
}

TEST_F(Triangles, GiveAnEditedImageItsOwnTextureIfTheDeviceUpdatesNoParts) {
    device.updates_parts = false;
    const Image still = *assets.add_image(noise({4, 4}, 2));
    for (int frame = 0; frame < 4; ++frame) {
        image.edit({0, 0, 1, 1})[0] = white;
        list.clear();
        list.add(whole(list, still));
        list.add(whole(list, image));
        device.updates = 0;
        EXPECT_TRUE(render());
    }
    EXPECT_EQ(device.updates, 1);
    EXPECT_EQ(device.textures.rbegin()->second, image.size());
}

TEST_F(Triangles, UploadOnlyThePagesThatShow) {
    list.add(whole(list, *assets.add_image(Bitmap{{70, 16}}), 80));
    EXPECT_TRUE(render());
    EXPECT_EQ(device.textures, (std::map<TextureHandle, Size>{{1, {15, 16}}, {2, {16, 16}}}));
    renderer = *TriangleRenderer::make(device);
    EXPECT_TRUE(device.textures.empty());
}

TEST_F(Triangles, ReportWhatTheDeviceRefusesAndDrawTheRest) {
    list.add(whole(list, image));
    list.add(solid({0, 0, 5, 5}, white, Blend::multiply));
    device.full = true;
    EXPECT_EQ(render().code(), Code::limit);
    EXPECT_EQ(device.triangles.size(), 1U);
    device.full = false;
    EXPECT_TRUE(render());
    device.answer = Code::io;
    EXPECT_EQ(render().code(), Code::io);
    EXPECT_EQ(device.triangles.size(), 5U);
    EXPECT_EQ(renderer.render(list, {max_image_side + 1, 1}).code(), Code::invalid);
}

/// It notes what it is asked for: T and t make and destroy a target, brackets hold a pass, c clears, d draws and
/// D draws a target.
struct PassingDevice : RecordingDevice {
    TextureHandle create_target(Size) override {
        calls += 'T';
        return full ? 0 : ++created;
    }
    void destroy_target(TextureHandle) noexcept override { calls += 't'; }
    bool begin_pass(TextureHandle) override {
        calls += refuses_passes ? '!' : '[';
        return !refuses_passes;
    }
    void end_pass() noexcept override { calls += ']'; }
    void clear(Color) override { calls += 'c'; }
    Status draw(const Batch& batch) override {
        calls += batch.is_target ? 'D' : 'd';
        if (std::exchange(throws, false)) throw std::runtime_error("the engine's");
        return {};
    }

    std::string calls;
    bool refuses_passes = false, throws = false;
};

class TrianglePasses : public testing::Test {
protected:
    TrianglePasses() {
        inner.redraw()->add(solid({0, 0, 5, 5}, white));
        DrawList& pass = *outer.redraw();
        pass.add(whole(pass, inner));
        list.add(whole(list, outer));
    }

    std::string calls_of_a_frame(Code expected = Code::ok) {
        EXPECT_EQ(renderer.render(list, {100, 100}, {.clear = black}).code(), expected);
        return std::exchange(device.calls, {});
    }

    PassingDevice device;
    TriangleRenderer renderer = *TriangleRenderer::make(device);
    Assets assets;
    Image inner = *assets.add_target({8, 8}), outer = *assets.add_target({8, 8});
    DrawList list;
};

TEST_F(TrianglePasses, ComeFirstOnceAndNeverNest) {
    EXPECT_EQ(calls_of_a_frame(), "TT[cd][cD]cD");
    EXPECT_EQ(calls_of_a_frame(), "cD");
    EXPECT_EQ(device.updates, 0);
    renderer.device_reset();
    EXPECT_EQ(calls_of_a_frame(), "ttTT[cd][cD]cD");
    list.clear();
    inner = outer = {};
    EXPECT_EQ(calls_of_a_frame(), "ttc");
}

TEST_F(TrianglePasses, ThatTheDeviceRefusesAreDrawnInMemory) {
    device.refuses_passes = true;
    EXPECT_EQ(calls_of_a_frame(), "TT!ttcd");
    EXPECT_EQ(calls_of_a_frame(), "cd");
    EXPECT_EQ(device.updates, 1);
}

TEST_F(TrianglePasses, AreTriedAgainOnceTheDeviceHasRoom) {
    device.full = true;
    EXPECT_EQ(calls_of_a_frame(Code::limit), "Tc");
    device.full = false;
    EXPECT_EQ(calls_of_a_frame(), "cd");
}

TEST_F(TrianglePasses, EndAndAreTriedAgainIfTheDeviceThrows) {
    device.throws = true;
    EXPECT_THROW(calls_of_a_frame(), std::runtime_error);
    EXPECT_EQ(calls_of_a_frame(), "TT[cd]ttTT[cd][cD]cD");
}

}  // namespace
}  // namespace tierline::test
