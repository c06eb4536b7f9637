// What the C API adds to the C++ one: handles, codes, callbacks and conversions.

#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/tierline.h>

namespace {

/// A callback that runs `work`, and counts its calls and releases.
struct Counted {
    template <class Callback>
    Callback as() {
        using Call = decltype(Callback::call);
        const Call call = [](void* user, auto... arguments) {
            auto* self = static_cast<Counted*>(user);
            ++self->calls;
            if (self->work) self->work();
            return std::invoke_result_t<Call, void*, decltype(arguments)...>();
        };
        return {call, this, [](void* user) { ++static_cast<Counted*>(user)->releases; }};
    }

    std::function<void()> work;
    int calls = 0, releases = 0;
};

struct CApi : testing::Test {
    CApi() {
        tl_assets_create(nullptr, &assets);
        tl_scene_create(assets, nullptr, &scene);
        tl_scene_add_layer(scene, "units", TL_SORT_BY_Y, &layer);
        tl_draw_list_create(&list);
        const std::vector<tl_color> pixels(16, tl_rgb(0xFF0000));
        tl_sheet sheet;
        tl_assets_pack_sheet(assets, {4, 4}, pixels.data(), pixels.size(), nullptr, &sheet);
        tl_sheet_frame(sheet, "0", &square);
        tl_sheet_destroy(sheet);
        tl_scene_add_sprite(scene, square, nullptr, nullptr, nullptr, &sprite);
        view.viewport = {0, 0, 16, 16};
    }
    ~CApi() override { tl_scene_destroy(scene); }

    /// The pixel in the middle of the view, as 0xRRGGBB.
    [[nodiscard]] int middle() const {
        std::array<std::array<tl_color, 16>, 16> pixels{};
        tl_cpu_renderer renderer;
        tl_cpu_renderer_create(nullptr, &renderer);
        tl_draw_list_clear(list);
        EXPECT_EQ(tl_scene_draw(scene, &view, list), TL_OK) << tl_error_message();
        EXPECT_EQ(tl_cpu_renderer_render(renderer, list, pixels.data(), {16, 16}, 64, TL_PIXEL_ORDER_RGBA, nullptr),
                  TL_OK);
        tl_cpu_renderer_destroy(renderer);
        return pixels[8][8].r * 0x10000 + pixels[8][8].g * 0x100 + pixels[8][8].b;
    }

    tl_assets assets{};
    tl_scene scene{};
    tl_layer layer{};
    tl_draw_list list{};
    tl_clip square{};
    tl_task sprite{};
    tl_view view = tl_default_view();
};

TEST_F(CApi, RefusesNullStaleAndForeignHandles) {
    tl_task task{1};
    EXPECT_EQ(tl_scene_add_group({}, nullptr, &task), TL_INVALID);
    EXPECT_STREQ(tl_error_message(), "the scene is null");
    EXPECT_EQ(task.value, 0U);
    EXPECT_EQ(tl_scene_update({square.id}, 1), TL_INVALID);
    EXPECT_EQ(tl_scene_update({0xFFFFFFFF}, 1), TL_INVALID);
    EXPECT_EQ(tl_scene_destroy({list.id}), TL_INVALID);

    tl_scene other;
    tl_scene_create(assets, nullptr, &other);
    tl_scene_add_group(other, nullptr, nullptr);
    EXPECT_EQ(tl_scene_move(other, sprite, {}), TL_STALE);
    EXPECT_EQ(tl_scene_destroy(other), TL_OK);
    EXPECT_EQ(tl_scene_destroy(other), TL_INVALID);
    EXPECT_STREQ(tl_error_message(), "the scene has been destroyed, or is not one");
    EXPECT_EQ(tl_canvas_fill({3}, {}, {}), TL_INVALID);
}

TEST_F(CApi, NeverGivesAHandleTwiceOnAnyThread) {
    std::array<std::vector<std::uint32_t>, 2> made;
    const auto make = [](std::vector<std::uint32_t>& ids) {
        // More than the generations of one entry.
        for (int count = 0; count < 10'000; ++count) {
            tl_fixed_step step;
            ASSERT_EQ(tl_fixed_step_create(1, &step), TL_OK);
            ASSERT_EQ(tl_fixed_step_destroy(step), TL_OK);
            ids.push_back(step.id);
        }
    };
    std::thread other{make, std::ref(made[0])};
    make(made[1]);
    other.join();
    std::set all(made[0].begin(), made[0].end());
    all.insert(made[1].begin(), made[1].end());
    EXPECT_EQ(all.size(), 20'000U);
}

TEST_F(CApi, RefusesValuesThatCppCannotHold) {
    EXPECT_EQ(tl_scene_add_layer(scene, "a", static_cast<tl_sort>(-1), nullptr), TL_INVALID);
    EXPECT_STREQ(tl_error_message(), "`sort` is not one of its choices");
    EXPECT_EQ(tl_scene_add_layer(scene, nullptr, TL_SORT_BY_Y, nullptr), TL_INVALID);
    EXPECT_EQ(tl_scene_find_layer(scene, "sky", &layer), TL_NOT_FOUND);
    EXPECT_EQ(tl_scene_set_layer(scene, sprite, {257}), TL_INVALID);
    EXPECT_EQ(tl_scene_update(scene, NAN), TL_INVALID);
    EXPECT_EQ(tl_scene_pose_many(scene, nullptr, 1, nullptr), TL_INVALID);
    EXPECT_EQ(tl_scene_draw(scene, nullptr, list), TL_INVALID);
    EXPECT_EQ(tl_scene_set_text(scene, sprite, "x"), TL_WRONG_TYPE);
    EXPECT_EQ(tl_assets_load_map(assets, "no.tmx", nullptr, nullptr), TL_NOT_FOUND);
    EXPECT_TRUE(std::string{tl_error_message()}.starts_with("no.tmx"));
}

TEST_F(CApi, RefusesAZeroedDescriptorWhoseDefaultsAreNotZero) {
    const tl_placement placement{};
    const tl_look look{};
    const tl_view zeroed_view{};
    const tl_clip_options play{};
    EXPECT_EQ(tl_scene_add_sprite(scene, square, &play, nullptr, &placement, nullptr), TL_INVALID);
    EXPECT_NE(std::string{tl_error_message()}.find("tl_default_"), std::string::npos);
    EXPECT_EQ(tl_scene_add_sprite(scene, square, &play, &look, nullptr, nullptr), TL_INVALID);
    EXPECT_EQ(tl_scene_add_sprite(scene, square, &play, nullptr, nullptr, nullptr), TL_OK);
    EXPECT_EQ(tl_scene_draw(scene, &zeroed_view, list), TL_INVALID);

    Counted landing;
    tl_flight flight{};
    flight.on_end = landing.as<tl_action>();
    EXPECT_EQ(tl_scene_add_projectile(scene, square, {}, &flight, nullptr, nullptr, nullptr), TL_INVALID);
    EXPECT_EQ(landing.releases, 1);
}

TEST_F(CApi, AWrongClipNameGetsTheNamesThatWork) {
    tl_sheet sheet;
    tl_assets_load_sheet(assets, TIERLINE_ART "/trooper.json", nullptr, &sheet);
    EXPECT_EQ(tl_sheet_clip(sheet, "Walk", nullptr, nullptr), TL_NOT_FOUND);
    EXPECT_TRUE(std::string{tl_error_message()}.ends_with(R"(it has "idle", "walk")")) << tl_error_message();
}

TEST_F(CApi, TakesColoursThatAreNotPremultiplied) {
    tl_scene_set_tint(scene, sprite, {255, 255, 255, 128});
    EXPECT_EQ(middle(), 0x800000);
}

TEST_F(CApi, ReleasesEachCallbackOnceAlsoAfterARefusal) {
    Counted counted;
    EXPECT_EQ(tl_scene_after({}, sprite, 1, counted.as<tl_action>(), nullptr), TL_INVALID);
    EXPECT_EQ(tl_scene_every(scene, sprite, 0, counted.as<tl_action>(), nullptr), TL_INVALID);
    const tl_tween_options options{TL_EASE_LINEAR, counted.as<tl_action>()};
    EXPECT_EQ(tl_scene_tween(scene, {}, 1, counted.as<tl_tween_step>(), &options, nullptr), TL_STALE);
    const tl_own_task own{{}, counted.as<tl_update>(), counted.as<tl_paint>(), nullptr, counted.as<tl_retire>()};
    EXPECT_EQ(tl_scene_add_task({}, &own, nullptr, nullptr, nullptr), TL_INVALID);
    EXPECT_EQ(std::pair(counted.calls, counted.releases), std::pair(0, 7));

    counted = {};
    tl_script stopped;
    tl_scene_move_to(scene, sprite, {9, 0, 0}, 1, &options, nullptr);
    tl_scene_tint_to(scene, sprite, {}, 1, &options, &stopped);
    tl_scene_stop_script(scene, stopped);
    tl_scene_update(scene, 0.5);
    EXPECT_EQ(std::pair(counted.calls, counted.releases), std::pair(0, 1));
    tl_scene_update(scene, 0.5);
    EXPECT_EQ(std::pair(counted.calls, counted.releases), std::pair(1, 2));

    counted = {};
    tl_scene_add_task(scene, &own, nullptr, nullptr, nullptr);
    tl_scene_update(scene, 1);
    tl_scene_destroy(scene);
    EXPECT_EQ(counted.releases, 3);
}

TEST_F(CApi, ACallbackMayDestroyAllThatItsCallerUses) {
    tl_fog_create(assets, {-50, -50, 100, 100}, nullptr, &view.fog);
    Counted painter{[&] {
        EXPECT_EQ(tl_draw_list_clear(list), TL_BUSY);
        for (const tl_code code : {tl_assets_destroy(assets), tl_scene_destroy(scene), tl_fog_destroy(view.fog),
                                   tl_draw_list_destroy(list), tl_clip_destroy(square)})
            EXPECT_EQ(code, TL_OK);
    }};
    tl_own_task own = tl_default_own_task();
    own.draw = painter.as<tl_paint>();
    tl_scene_add_task(scene, &own, nullptr, nullptr, nullptr);
    EXPECT_EQ(tl_scene_draw(scene, &view, list), TL_OK);
    EXPECT_EQ(std::pair(painter.calls, painter.releases), std::pair(1, 1));
}

TEST_F(CApi, NoExceptionCrossesTheBoundary) {
    Counted thrower{[] { throw std::runtime_error{"no"}; }};
    tl_scene_after(scene, sprite, 0, thrower.as<tl_action>(), nullptr);
    EXPECT_EQ(tl_scene_update(scene, 1), TL_EXCEPTION);
    EXPECT_EQ(tl_scene_move(scene, sprite, {}), TL_STALE);
}

TEST_F(CApi, ACanvasIsOnlyValidInItsCallback) {
    tl_canvas kept{};
    const auto paint = [](void* user, tl_canvas canvas) {
        EXPECT_EQ(tl_canvas_fill(*static_cast<tl_canvas*>(user), {0, 0, 9, 9}, tl_rgb(0)), TL_INVALID);
        EXPECT_EQ(tl_canvas_fill(canvas, {0, 0, 9, 9}, tl_rgb(0)), TL_OK);
        *static_cast<tl_canvas*>(user) = canvas;
    };
    for (int count = 0; count < 2; ++count) tl_scene_draw_overlay(scene, view.viewport, list, {paint, &kept, nullptr});
    EXPECT_EQ(tl_canvas_fill(kept, {}, {}), TL_INVALID);
}

TEST_F(CApi, ReadsAndReloadsThroughTheGamesFunction) {
    std::string text = R"({"version": 1, "parts": []})";
    const auto read = [](void* user, const char* path, tl_file file) {
        const auto& bytes = *static_cast<std::string*>(user);
        if (std::string{path} == "a.json")
            tl_file_write(file, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    };
    const tl_assets_options options{{read, &text, nullptr}};
    tl_assets store;
    tl_effect effect;
    tl_assets_create(&options, &store);
    EXPECT_EQ(tl_assets_load_effect(store, "b.json", &effect), TL_NOT_FOUND);
    ASSERT_EQ(tl_assets_load_effect(store, "a.json", &effect), TL_OK);
    tl_assets_destroy(store);
    text += ' ';
    Counted reloader{[&] { EXPECT_EQ(tl_effect_reload(effect, nullptr), TL_BUSY); }};
    tl_scene_draw_overlay(scene, view.viewport, list, reloader.as<tl_paint>());
    bool changed = false;
    EXPECT_EQ(tl_effect_reload(effect, &changed), TL_OK);
    EXPECT_TRUE(changed);
    tl_effect_destroy(effect);
}

TEST_F(CApi, TilesKeepTheirFlagsAndJoin) {
    tl_map kit;
    tl_tile_set set;
    tl_terrain_set walls;
    tl_task tiles;
    ASSERT_EQ(tl_assets_load_map(assets, TIERLINE_ART "/walls.tmx", nullptr, &kit), TL_OK);
    tl_map_tile_set(kit, &set);
    tl_map_terrain_set(kit, "Walls", &walls);
    tl_scene_add_tile_layer(scene, set, nullptr, nullptr, &tiles);
    std::uint32_t tile = 0;
    for (const std::uint32_t flag : {0x80000000U, 0x40000000U, 0x20000000U, 0x10000000U}) {
        tl_scene_set_tile(scene, tiles, {5, 5}, flag + 3);
        tl_scene_tile_at(scene, tiles, {5, 5}, &tile);
        EXPECT_EQ(tile, flag + 3);
    }
    const char* name = nullptr;
    EXPECT_EQ(tl_scene_paint_terrain(scene, tiles, walls, {}, "Wall", nullptr), TL_OK);
    tl_scene_terrain_at(scene, tiles, walls, {}, &name);
    EXPECT_STREQ(name, "Wall");

    const tl_property* properties = nullptr;
    std::size_t count = 0;
    tl_scene_tile_at(scene, tiles, {}, &tile);
    tl_map_tile_properties(kit, tile, &properties, &count);
    ASSERT_EQ(count, 2U);
    EXPECT_EQ(properties[0].number, 16);
    EXPECT_STREQ(properties[1].text, "Wall");
}

TEST_F(CApi, APreparedFrameHasTrianglesOrInstancesWithTheirShaders) {
    tl_scene_draw(scene, &view, list);
    for (const bool runs_shaders : {false, true}) {
        tl_device_abilities abilities = tl_default_device_abilities();
        abilities.runs_shaders = runs_shaders;
        tl_frame_preparer preparer;
        tl_frame_preparer_create(&abilities, &preparer);
        tl_prepared_frame frame;
        ASSERT_EQ(tl_frame_preparer_prepare(preparer, list, {16, 16}, nullptr, &frame), TL_OK);
        ASSERT_EQ(frame.passes_count, 1U);
        ASSERT_EQ(frame.passes[0].ranges_count, 1U);
        const tl_draw_range& range = frame.passes[0].ranges[0];
        EXPECT_EQ(range.count, runs_shaders ? frame.instances_count : frame.indices_count);
        EXPECT_EQ(range.count, runs_shaders ? 1U : 6U);
        EXPECT_EQ(range.target, TL_BLEND_FACTOR_ONE_MINUS_SOURCE_ALPHA);
        EXPECT_EQ(frame.new_textures[0].id, frame.uploads[0].texture);
        tl_shader_source source;
        ASSERT_EQ(tl_frame_preparer_shader_source(preparer, range.program, TL_GLSL_ES30, &source), TL_OK);
        EXPECT_TRUE(std::string{source.vertex}.starts_with("#version 300 es"));
        EXPECT_TRUE(std::string{source.fragment}.starts_with("#version 300 es"));
        EXPECT_STRNE(source.vertex, source.fragment);
        EXPECT_TRUE(runs_shaders || frame.vertices[0].at.x == 6);
        tl_frame_preparer_destroy(preparer);
    }
}

}  // namespace
