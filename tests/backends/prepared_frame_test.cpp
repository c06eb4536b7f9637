// What a back end that is built on a FramePreparer may rely on. Its pictures are tested through the others.

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <vector>

#include <tierline/prepared_frame.hpp>

#include "backends/pictures.hpp"
#include "features/random_battle.hpp"
#include "support/materials.hpp"

namespace tierline::test {
namespace {

/// Checks each frame against the textures that a device would hold.
struct CheckingDevice {
    explicit CheckingDevice(DeviceAbilities given) : abilities(given), preparer(*FramePreparer::make(given)) {}

    const PreparedFrame& play(const DrawList& list, const RenderOptions& options = {.clear = black}) {
        const PreparedFrame& frame = preparer.prepare(list, {96, 96}, options);
        for (const TextureId dead : frame.dead_textures) EXPECT_EQ(textures.erase(dead), 1U);
        for (const NewTexture& texture : frame.new_textures) {
            EXPECT_TRUE(texture.id != 0 && textures.emplace(texture.id, texture).second);
            const int limit =
                texture.kind == TextureKind::target ? abilities.max_target_side : abilities.max_texture_side;
            EXPECT_TRUE(texture.kind == TextureKind::table ||
                        std::max(texture.size.width, texture.size.height) <= limit);
        }
        pixels_uploaded = 0;
        for (const Upload& upload : frame.uploads) {
            const NewTexture& texture = textures.at(upload.texture);
            const IntRect all{0, 0, texture.size.width, texture.size.height};
            EXPECT_EQ(upload.area, abilities.uploads_parts ? intersection(upload.area, all) : all);
            EXPECT_NE(texture.kind, TextureKind::target);
            if (texture.kind == TextureKind::image) pixels_uploaded += upload.area.width * upload.area.height;
        }
        EXPECT_TRUE(
            std::ranges::is_partitioned(frame.passes, [](const PreparedPass& pass) { return pass.target != 0; }));
        EXPECT_EQ(frame.passes.back().target, 0U);
        for (const PreparedPass& pass : frame.passes) {
            for (const DrawRange& range : pass.ranges) check(frame, pass, range);
        }
        return frame;
    }

    void check(const PreparedFrame& frame, const PreparedPass& pass, const DrawRange& range) const {
        for (const TextureId id : range.textures) EXPECT_TRUE(id == 0 || (textures.contains(id) && id != pass.target));
        EXPECT_LE(range.first + range.count, abilities.runs_shaders ? frame.instances.size() : frame.indices.size());
        if (abilities.runs_shaders) return;
        EXPECT_EQ(range.textures[1], 0U);
        EXPECT_LE(range.first_vertex + range.vertex_count, frame.vertices.size());
        EXPECT_LT(std::ranges::max(frame.indices.subspan(range.first, range.count)), range.vertex_count);
    }

    DeviceAbilities abilities;
    FramePreparer preparer;
    std::map<TextureId, NewTexture> textures;
    int pixels_uploaded = 0;
};

TEST(PreparedFrames, StayWithinWhatADeviceHoldsAndCanDo) {
    for (const DeviceAbilities abilities :
         {DeviceAbilities{true, 4096}, {true, 16, 8}, {false, 64, 64}, {false, 32, 0, false}}) {
        CheckingDevice device{abilities};
        for (std::uint64_t seed = 0; seed < 8; ++seed) {
            RandomBattle battle{seed};
            Random random{seed};
            battle.lay_ground();
            for (int frame = 0; frame < 6; ++frame) {
                for (int change = 0; change < 6; ++change)
                    battle.change(Random{random.bits()}, battle.families, RandomBattle::field);
                battle.scene.update(16ms);
                if (frame == 4) battle.view = battle.any_view(random);
                EXPECT_TRUE(device.play(battle.list()).status);
            }
        }
        for (int frame = 0; frame < 70; ++frame) device.play(DrawList{});
        EXPECT_TRUE(std::ranges::all_of(device.textures,
                                        [](const auto& held) { return held.second.kind == TextureKind::table; }));
    }
}

TEST(PreparedFrames, PutManyImagesInOneRangeFromTheFirstFrameOn) {
    Assets assets;
    DrawList list;
    for (unsigned i = 0; i < 400; ++i)
        list.add(whole(list, *assets.add_image(noise({5 + static_cast<int>(i % 40), 30}, i))));
    for (const bool runs_shaders : {false, true}) {
        CheckingDevice device{{runs_shaders, 4096}};
        EXPECT_EQ(device.play(list).passes[0].ranges.size(), 1U);
        EXPECT_TRUE(device.play(list).new_textures.size() <= 1 && device.pixels_uploaded == 0);
    }
}

TEST(PreparedFrames, CycleAPaletteWithNoUploadOfAnImage) {
    Assets assets;
    const Image water = indexed_copy(assets, noise({64, 64}, 1));
    const Material waves = *Material::make({.palette = {0, {white, black, white}, 1s}});
    CheckingDevice device{{true, 4096}};
    for (int frame = 0; frame < 4; ++frame) {
        DrawList list;
        Quad quad = whole(list, water);
        quad.material = list.use(waves, 1s * frame);
        list.add(quad);
        const PreparedFrame& prepared = device.play(list);
        EXPECT_EQ(device.pixels_uploaded, frame == 0 ? 2 * 64 * 64 : 0);
        EXPECT_EQ(prepared.uploads.back().area.height, 1);
    }
}

TEST(PreparedFrames, SplitTheSurfaceAtMarkersOnlyIfTheGameWantsThem) {
    DrawList list;
    list.add(solid({0, 0, 4, 4}, white));
    list.add(Marker{.tag = 7});
    list.add(solid({0, 0, 4, 4}, black));
    CheckingDevice device{{true, 4096}};
    EXPECT_EQ(device.play(list).passes.size(), 1U);
    const auto passes = device.play(list, {.clear = black, .on_marker = [](const Marker&) {}}).passes;
    ASSERT_EQ(passes.size(), 2U);
    EXPECT_EQ(passes[0].marker->tag, 7U);
    EXPECT_TRUE(passes[0].clear && !passes[1].clear && passes[1].marker == nullptr);
}

TEST(PreparedFrames, RefuseWhatIsOutOfRange) {
    for (const DeviceAbilities abilities : {DeviceAbilities{true, 3}, {false, 0, -1}, {true, 0, 0, false}})
        EXPECT_EQ(FramePreparer::make(abilities).error().code, Code::invalid);
    const DrawList list;
    FramePreparer preparer = *FramePreparer::make({});
    const PreparedFrame& frame = preparer.prepare(list, {-1, 1});
    EXPECT_EQ(frame.status.code(), Code::invalid);
    EXPECT_TRUE(frame.passes.empty());
}

}  // namespace
}  // namespace tierline::test
