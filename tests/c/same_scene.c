/* The scene of same_scene_main.cpp, in C99. */

#include "same_scene.h"

#include <stdio.h>

typedef struct Battle {
    tl_scene scene;
    tl_layer units;
    tl_effect rubble;
    float health;
} Battle;

static bool all_ok = true;

static void ok(tl_code code) {
    if (code == TL_OK) return;
    fprintf(stderr, "%s\n", tl_error_message());
    all_ok = false;
}

static const char* in_folder(const char* folder, const char* name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static tl_clip load_clip(tl_assets assets, const char* path, const char* name) {
    tl_sheet sheet;
    tl_clip clip;
    ok(tl_assets_load_sheet(assets, path, NULL, &sheet));
    ok(tl_sheet_clip(sheet, name, NULL, &clip));
    ok(tl_sheet_destroy(sheet));
    return clip;
}

static tl_placement at(tl_layer layer, tl_vec3 point) {
    tl_placement place = tl_default_placement();
    place.layer = layer;
    place.at = point;
    return place;
}

static void lose_health(void* user, tl_task task, double dt) {
    (void)task;
    ((Battle*)user)->health -= (float)dt;
}

static void draw_health(void* user, tl_canvas canvas) {
    ok(tl_canvas_fill(canvas, (tl_rect){-16, -40, 32 * ((Battle*)user)->health, 4}, (tl_color){0, 255, 0, 200}));
}

static void burst(void* user, tl_task shell) {
    const Battle* battle = user;
    tl_placement place = at(battle->units, (tl_vec3){0, 0, 0});
    tl_effect_options options = tl_default_effect_options();
    options.seed = 5;
    ok(tl_scene_position(battle->scene, shell, &place.at));
    ok(tl_scene_add_effect(battle->scene, battle->rubble, &options, &place, NULL));
}

static void add_tank(Battle* battle, tl_assets assets, const char* folder) {
    const tl_scene scene = battle->scene;
    tl_look look = tl_default_look();
    look.team = tl_rgb(0x2673FF);
    tl_placement place = at(battle->units, (tl_vec3){1290, 1680, 0});
    tl_task hull;
    ok(tl_scene_add_sprite(scene, load_clip(assets, in_folder(folder, "tank.json"), "hull"), NULL, &look, &place,
                           &hull));

    place = tl_default_placement();
    place.parent = hull;
    place.sub = 1;
    look.heading = -60;
    ok(tl_scene_add_sprite(scene, load_clip(assets, in_folder(folder, "tank.json"), "turret"), NULL, &look, &place,
                           NULL));

    tl_own_task bar = tl_default_own_task();
    bar.update = (tl_update){lose_health, battle, NULL};
    bar.draw = (tl_paint){draw_health, battle, NULL};
    place.sub = 2;
    ok(tl_scene_add_task(scene, &bar, NULL, &place, NULL));

    tl_font_options grid = tl_default_font_options();
    grid.frame_size = (tl_size){10, 16};
    tl_font font;
    ok(tl_assets_load_font(assets, in_folder(folder, "font.png"), &grid, &font));
    tl_label_style label = tl_default_label_style();
    label.anchor.y = 0;
    place.sub = 0;
    place.at = (tl_vec3){16, 16, 0};
    ok(tl_scene_add_label(scene, font, "Tank", &label, &place, NULL));

    tl_light_style light = tl_default_light_style();
    light.radius = 120;
    place.at = (tl_vec3){0, 0, 0};
    ok(tl_scene_add_light(scene, &light, &place, NULL));

    tl_tween_options smooth = tl_default_tween_options();
    smooth.ease = TL_EASE_IN_OUT;
    ok(tl_scene_move_to(scene, hull, (tl_vec3){1300, 1650, 0}, 1, &smooth, NULL));
}

/* Returns the first. */
static tl_task add_walkers(const Battle* battle, tl_assets assets, const char* folder) {
    const tl_clip clips[] = {load_clip(assets, in_folder(folder, "walker.json"), "idle"),
                             load_clip(assets, in_folder(folder, "walker.json"), "walk")};
    tl_look look = tl_default_look();
    look.team = tl_rgb(0xFF471A);
    tl_placement place = at(battle->units, (tl_vec3){0, 0, 0});
    tl_task walkers[2];
    ok(tl_scene_add_sprite(battle->scene, clips[0], NULL, &look, &place, &walkers[0]));
    tl_material_style grey = tl_default_material_style();
    grey.saturation = 0.25F;
    ok(tl_material_create(&grey, &place.material));
    ok(tl_scene_add_sprite(battle->scene, clips[0], NULL, &look, &place, &walkers[1]));

    const tl_vec3 places[] = {{1370, 1610, 0}, {1380, 1680, 0}};
    const float headings[] = {135, 200};
    const uint16_t indices[] = {1, 0};
    const tl_color tints[] = {{255, 255, 255, 255}, {255, 255, 255, 160}};
    const tl_poses poses = {places, 2, headings, 2, clips, 2, indices, 2, tints, 2};
    ok(tl_scene_pose_many(battle->scene, walkers, 2, &poses));
    return walkers[0];
}

static void render(tl_scene scene, tl_assets assets, void* pixels) {
    tl_view view = tl_default_view();
    view.viewport = (tl_int_rect){0, 0, 320, 240};
    view.between_ticks = 0.5F;
    view.ambient = tl_rgb(0xB0B0C0);
    ok(tl_scene_project(scene, (tl_vec3){1330, 1640, 0}, &view.centre));
    ok(tl_fog_create(assets, (tl_rect){0, 0, 2304, 2304}, NULL, &view.fog));
    ok(tl_fog_reveal(view.fog, (tl_vec3){1330, 1640, 0}, 110));

    tl_draw_list list;
    tl_cpu_renderer renderer;
    const tl_color black = tl_rgb(0);
    const tl_render_options options = {&black};
    ok(tl_draw_list_create(&list));
    ok(tl_cpu_renderer_create(NULL, &renderer));
    ok(tl_scene_draw(scene, &view, list));
    ok(tl_cpu_renderer_render(renderer, list, pixels, (tl_size){320, 240}, 320 * 4, TL_PIXEL_ORDER_RGBA, &options));
    ok(tl_cpu_renderer_destroy(renderer));
}

bool draw_same_scene_in_c(const char* folder, void* pixels) {
    Battle battle = {.health = 1};
    tl_assets assets;
    tl_map map;
    tl_map_info info;
    ok(tl_assets_create(NULL, &assets));
    ok(tl_assets_load_map(assets, in_folder(folder, "valley.tmx"), NULL, &map));
    ok(tl_assets_load_effect(assets, in_folder(folder, "effects/rubble.effect.json"), &battle.rubble));
    ok(tl_map_get_info(map, &info));
    ok(tl_scene_create(assets, &(tl_scene_options){info.isometric}, &battle.scene));

    tl_map_placement layers = tl_default_map_placement();
    ok(tl_scene_add_layer(battle.scene, "ground", TL_SORT_BY_CREATION, &layers.ground));
    ok(tl_scene_add_layer(battle.scene, "units", TL_SORT_BY_BOX, &battle.units));
    layers.sorted = battle.units;
    ok(tl_scene_add_map(battle.scene, map, &layers, NULL));
    add_tank(&battle, assets, folder);

    const tl_target target = {.task = add_walkers(&battle, assets, folder)};
    const tl_placement muzzle = at(battle.units, (tl_vec3){1290, 1680, 0});
    tl_flight flight = tl_default_flight();
    flight.arc = 20;
    flight.on_end = (tl_action){burst, &battle, NULL};
    ok(tl_scene_add_projectile(battle.scene, load_clip(assets, in_folder(folder, "sparks.json"), "shell"), target,
                               &flight, NULL, &muzzle, NULL));
    for (int tick = 0; tick < 30; ++tick) ok(tl_scene_update(battle.scene, 0.02));

    render(battle.scene, assets, pixels);
    ok(tl_scene_destroy(battle.scene));
    return all_ok;
}
