#include <tierline/box_order.hpp>
#include <tierline/cpu_renderer.hpp>
#include <tierline/lowering.hpp>
#include <tierline/prepared_frame.hpp>
#include <tierline/queue.hpp>
#include <tierline/sorter.hpp>
#include <tierline/triangles.hpp>

#include "order/box_checks.hpp"
#include "promises/busy_scene.hpp"
#include "promises/heap.hpp"
#include "support/ground_show.hpp"

namespace tierline::test {
namespace {

/// Adds looping sprites at random places from `low` to `high`, and updates. Returns the heap's bytes before the first.
std::size_t scatter_sprites(StageSet& set, std::size_t count, Vec2 low, Vec2 high) {
    const Clip idle = set.film("abcd", 50ms);
    Random random{1};
    const std::size_t before = heap_use().bytes;
    for (std::size_t index = 0; index < count; ++index) {
        set.scene.add(Sprite{idle},
                      {.layer = set.air, .at = {random.between(low.x, high.x), random.between(low.y, high.y)}});
    }
    set.scene.update(16ms);
    return before;
}

TEST(Memory, APlainSpriteCostsAtMost200BytesWithAllIndexes) {
    constexpr std::size_t count = 1'000'000;
    StageSet set;
    const std::size_t before = scatter_sprites(set, count, {0, 0}, {19200, 10800});
    set.view = {.viewport = {0, 0, 1920, 1080}, .centre = {9000, 5000}};
    EXPECT_GT(set.list().quads().size(), 9000U);
    EXPECT_LE(heap_use().bytes - before, 200 * count);
}

TEST(Memory, APlainSpriteCostsAtMost200BytesFarFromAllOthers) {
    constexpr std::size_t count = 270'000;
    StageSet set;
    const std::size_t before = scatter_sprites(set, count, {-1e7F, -1e7F}, {1e7F, 1e7F});
    EXPECT_EQ(set.letters(), "");
    EXPECT_LE(heap_use().bytes - before, 200 * count);
}

TEST(Memory, ASceneGivesBackWhatASpikeTook) {
    StageSet set;
    set.put('A', {.layer = set.air, .at = {50, 50}});
    const Clip blast = set.film("ab", 10ms, Play::once);
    const std::size_t before = heap_use().bytes;
    for (int index = 0; index < 100'000; ++index)
        set.scene.add(Sprite{blast, Play::once}, {.layer = set.air, .at = {40, 40}});
    EXPECT_EQ(set.list().quads().size(), 100'001U);
    const std::size_t spike = heap_use().bytes - before;
    for (int frame = 0; frame < 500; ++frame) {
        set.scene.update(20ms);
        ASSERT_EQ(set.letters(), "A");
    }
    EXPECT_LT(heap_use().bytes - before, spike / 20);
}

TEST(Memory, AQueueGivesBackWhatASpikeTook) {
    struct Brief {
        static void update(Duration /*dt*/) {}
        [[nodiscard]] static bool finished() { return true; }
        static void draw(int& count) { ++count; }
    };
    Queue<int> queue;
    int drawn = 0;
    const std::size_t before = heap_use().bytes;
    for (std::uint64_t index = 0; index < 400'000; ++index) queue.add(Brief{}, {.id = index});
    queue.draw(drawn);
    const std::size_t spike = heap_use().bytes - before;
    for (int frame = 0; frame < 300; ++frame) queue.update(1ms);
    EXPECT_EQ(drawn, 400'000);
    EXPECT_LT(heap_use().bytes - before, spike / 20);
}

TEST(Memory, AStreamedMapHoldsOnlyItsFilledCells) {
    StageSet set;
    TileLayer tiles{{}, TileSet{{{}, {set.block('T')}}}};
    const std::vector full(std::size_t{64} * 64, TileRef{1});
    const std::vector empty(full.size(), TileRef{});
    std::size_t warm = 0;
    for (int step = 0; step < 200; ++step) {
        tiles.set_block({step * 64, 0, 64, 64}, full);
        tiles.set_block({(step - 2) * 64, 0, 64, 64}, empty);
        if (step == 10) warm = heap_use().bytes;
    }
    EXPECT_LE(heap_use().bytes, warm);
}

TEST(Memory, ChangingFogAndTextAllocatesNothingWithListsUsedInTurn) {
    StageSet set;
    Fog fog = *Fog::make(set.assets, {.area = {0, 0, 100, 100}, .cell_size = 5});
    set.view.fog = &fog;
    const Font font{{10, 10}, {{U'1', set.block('1'), 10}, {U'2', set.block('2'), 10}}};
    const auto label = set.scene.add(Label{font, "11111111111111111111"}, {.at = {50, 50}});
    std::array<DrawList, 3> lists;
    std::size_t before = 0;
    for (std::size_t frame = 0; frame < 60; ++frame) {
        if (frame == 30) before = heap_use().allocations;
        fog.dim();
        fog.reveal({static_cast<float>(frame % 7) * 15, 50}, 20);
        set_text(set.scene, label, frame % 2 == 0 ? "12121212121212121212" : "21212121212121212121");
        set.scene.update(16ms);
        lists[frame % lists.size()].clear();
        set.scene.draw(set.view, lists[frame % lists.size()]);
    }
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_GT(lists[0].quads().size(), 5U);
}

TEST(Memory, BackgroundCacheIsBoundedAllocatesNothingInAPanAndIsDropped) {
    constexpr Size size{640, 512};
    constexpr std::size_t one_store = std::size_t{640 + 128} * (512 + 256) * 4;
    GroundShow show{size, 1};
    CpuRenderer renderer = *CpuRenderer::make({.threads = 2});
    Bitmap target{size};
    const auto allocations_of_a_render = [&] {
        const DrawList list = show.list();
        const std::size_t before = heap_use().allocations;
        renderer.render(list, Surface::of(target), {.clear = black});
        return heap_use().allocations - before;
    };
    allocations_of_a_render();
    const std::size_t with_none = heap_use().bytes;
    EXPECT_GT(allocations_of_a_render(), 0U);
    for (int frame = 0; frame < 80; ++frame) {
        show.view().centre.x += frame < 40 ? 3 : -3;
        const std::size_t allocations = allocations_of_a_render();
        // On the way out, more may come into view than ever has.
        EXPECT_TRUE(frame < 40 || allocations == 0) << frame;
    }
    for (int zoom = 1; zoom < 10; ++zoom) {
        show.view().zoom = static_cast<float>(zoom);
        for (int frame = 0; frame < 2; ++frame) allocations_of_a_render();
    }
    EXPECT_GT(heap_use().bytes - with_none, 2 * one_store);
    EXPECT_LT(heap_use().bytes - with_none, 4 * one_store);
    for (int frame = 0; frame < 61; ++frame) renderer.render({}, Surface::of(target), {.clear = black});
    EXPECT_LT(heap_use().bytes - with_none, one_store / 4);
}

TEST(Memory, ASteadyFrameOfASceneAllocatesNothing) {
    BusyScene busy;
    busy.populate(40);
    DrawList drawn;
    for (int frame = 0; frame < 100; ++frame) busy.frame(drawn);
    const std::size_t before = heap_use().allocations;
    for (int frame = 0; frame < 50; ++frame) busy.frame(drawn);
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_GT(drawn.quads().size(), 100U);
}

/// Counts from when the scene has shown all that it will. It has enough quads to give several threads a part.
template <class Render>
std::size_t allocations_of_steady_frames(Size size, Render render) {
    BusyScene busy;
    busy.populate(200);
    busy.view.viewport = {0, 0, size.width, size.height};
    DrawList drawn;
    std::size_t before = 0;
    for (int frame = 0; frame < 150; ++frame) {
        if (frame == 100) before = heap_use().allocations;
        busy.frame(drawn);
        EXPECT_TRUE(render(drawn));
    }
    return heap_use().allocations - before;
}

TEST(Memory, ASteadyFrameOfTheCpuRendererAllocatesNothingOnAnyThreads) {
    int shared = 0;
    const auto in_turn = [&](int count, const std::function<void(int)>& job) {
        ++shared;
        for (int number = count - 1; number >= 0; --number) job(number);
    };
    for (const CpuOptions& options :
         {CpuOptions{.threads = 1}, CpuOptions{.threads = 4}, CpuOptions{.threads = 4, .run_jobs = in_turn}}) {
        CpuRenderer renderer = *CpuRenderer::make(options);
        Bitmap target{{256, 256}};
        const auto render = [&](const DrawList& list) {
            return renderer.render(list, Surface::of(target), {.clear = black});
        };
        EXPECT_EQ(allocations_of_steady_frames(target.size(), render), 0U) << options.threads << " threads";
        EXPECT_GT(renderer.stats().pixels_blended, 0U);
    }
    EXPECT_GT(shared, 150) << "both the planning and the painting are shared";
}

struct CountingDevice : TriangleDevice {
    TextureHandle create(Size, Filter) override { return ++textures; }
    void update(TextureHandle, Size, const Color*) override {}
    void destroy(TextureHandle) noexcept override {}
    void clear(Color) override {}
    Status draw(const Batch& batch) override {
        triangles += batch.indices.size() / 3;
        return {};
    }

    TextureHandle textures = 0;
    std::size_t triangles = 0;
};

TEST(Memory, ASteadyFrameOfTheTriangleRendererAllocatesNothing) {
    constexpr Size size{256, 256};
    for (const DeviceOptions options : {DeviceOptions{}, {.max_texture_side = 6}}) {
        CountingDevice device;
        TriangleRenderer renderer = *TriangleRenderer::make(device, options);
        const auto render = [&](const DrawList& list) { return renderer.render(list, size, {.clear = black}); };
        EXPECT_EQ(allocations_of_steady_frames(size, render), 0U) << "pages of " << options.max_texture_side;
        EXPECT_GT(device.triangles, 150U * 400);
    }
}

/// Each frame edits a part of an image, draws it into a target and that into another, with three lists used in turn.
template <class Render>
std::size_t allocations_of_frames_with_targets(Render render) {
    Assets assets;
    Image image = *assets.add_image(Bitmap{{40, 40}, white});
    Image inner = *assets.add_target({200, 200});
    Image outer = *assets.add_target({60, 60});
    const auto show = [](DrawList& list, const Image& shown, Blend blend) {
        list.add(Quad{
            .transform = {1, 2, {2, 0}, {0, 2}}, .source = {0, 0, 30, 30}, .texture = list.use(shown), .blend = blend});
    };
    std::array<DrawList, 3> lists;
    std::size_t before = 0;
    for (int frame = 0; frame < 80; ++frame) {
        if (frame == 20) before = heap_use().allocations;
        DrawList& list = lists[static_cast<std::size_t>(frame) % lists.size()];
        list.clear();
        image.edit({frame % 40, 0, 1, 1}).begin()[frame % 40] = black;
        show(*inner.redraw(), image, Blend::additive);
        show(*outer.redraw(white), inner, Blend::erase);
        show(list, outer, Blend::multiply);
        EXPECT_TRUE(render(list));
    }
    return heap_use().allocations - before;
}

TEST(Memory, PreparingSpritesWithMaterialsAllocatesNothing) {
    using namespace std::chrono_literals;
    Assets assets;
    Scene scene{assets};
    const Clip art =
        Frame::whole(*assets.add_indexed_image({2, 1}, std::array<std::uint8_t, 2>{0, 1}, std::array{white, black}));
    const std::array materials{Material{}, *Material::make({.palette = {0, {black, white}, 16ms}}),
                               *Material::make({.matrix = ColorMatrix::grey()})};
    const Layer units = scene.add_layer("units");
    for (std::size_t unit = 0; unit < 300; ++unit)
        scene.add(Sprite{art},
                  {.layer = units, .at = {static_cast<float>(unit % 30), 0}, .material = materials[unit % 3]});
    // The scene moves what stands still into its index once.
    for (int frame = 0; frame < 100; ++frame) {
        DrawList list;
        scene.update(16ms);
        scene.draw({.viewport = {0, 0, 64, 64}}, list);
    }
    for (const bool runs_shaders : {false, true}) {
        FramePreparer preparer = *FramePreparer::make({runs_shaders});
        DrawList list;
        std::size_t before = 0;
        for (int frame = 0; frame < 60; ++frame) {
            if (frame == 20) before = heap_use().allocations;
            scene.update(16ms);
            list.clear();
            scene.draw({.viewport = {0, 0, 64, 64}}, list);
            EXPECT_EQ(preparer.prepare(list, {64, 64}, {.clear = black}).passes.back().ranges.size(), 1U);
        }
        EXPECT_EQ(heap_use().allocations - before, 0U) << runs_shaders;
    }
}

TEST(Memory, RedrawingTargetsAndEditingPartsAllocatesNothing) {
    Bitmap surface{{64, 64}};
    for (const int threads : {1, 4}) {
        CpuRenderer renderer = *CpuRenderer::make({.threads = threads});
        const auto render = [&](const DrawList& list) { return renderer.render(list, Surface::of(surface)); };
        EXPECT_EQ(allocations_of_frames_with_targets(render), 0U) << threads << " threads";
    }

    struct DeviceWithTargets : CountingDevice {
        bool update_part(TextureHandle, IntRect, const Color*) override { return true; }
        TextureHandle create_target(Size) override { return ++textures; }
        bool begin_pass(TextureHandle) override { return true; }
    };
    CountingDevice basic;
    DeviceWithTargets full;
    for (CountingDevice* device : std::array<CountingDevice*, 2>{&basic, &full}) {
        TriangleRenderer renderer = *TriangleRenderer::make(*device);
        const auto render = [&](const DrawList& list) { return renderer.render(list, surface.size()); };
        EXPECT_EQ(allocations_of_frames_with_targets(render), 0U);
    }
    EXPECT_GT(full.triangles, basic.triangles);

    Lowering lowering;
    EXPECT_EQ(allocations_of_frames_with_targets([&](const DrawList& list) { return &lowering.lower(list) != &list; }),
              0U);
}

TEST(Memory, WarmSortersAllocateNothing) {
    Random random{2};
    std::vector<Box> boxes = three_bar_cycle();
    std::vector<DepthKey> keys(500);
    for (DepthKey& key : keys) {
        key = random.bits();
        const Vec3 at{random.between(5, 25), random.between(5, 25), 0};
        boxes.push_back({at, at + Vec3{random.between(0, 4), random.between(0, 4), 1}});
    }
    BoxSorter box_sorter;
    Sorter sorter;
    const auto allocations_of_a_frame = [&] {
        const std::size_t before = heap_use().allocations;
        const std::size_t sorted = box_sorter.sort(boxes).size() + sorter.sort(keys).size();
        EXPECT_GT(sorted, boxes.size() + keys.size());
        return heap_use().allocations - before;
    };
    EXPECT_GT(allocations_of_a_frame(), 0);
    EXPECT_EQ(allocations_of_a_frame(), 0);
}

TEST(Memory, AQueueWhoseTasksComeAndGoAllocatesNothingAndRevivesNoHandle) {
    struct Brief {
        int frames;
        void update(Duration /*dt*/) { --frames; }
        [[nodiscard]] bool finished() const { return frames == 0; }
        static void draw(int& count) { ++count; }
    };
    Queue<int> queue;
    const TaskId first = queue.add(Brief{1});
    std::uint64_t added = 0;
    std::size_t before = 0;
    int drawn = 0;
    for (int frame = 0; frame < 2000; ++frame) {
        if (frame == 200) before = heap_use().allocations;
        queue.update(1ms);
        for (; queue.size() < 500; ++added) {
            queue.add(Brief{1 + static_cast<int>(added % 9)}, {.depth = static_cast<float>(added % 77), .id = added});
        }
        queue.draw(drawn);
        ASSERT_FALSE(queue.alive(first));
    }
    EXPECT_EQ(heap_use().allocations, before);
    EXPECT_EQ(drawn, 2000 * 500);
}

}  // namespace
}  // namespace tierline::test
