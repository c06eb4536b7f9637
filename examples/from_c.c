/* A shell flies to a tank and bursts. It writes the picture as blast.pam. */

#include <stdio.h>
#include <stdlib.h>

#include <tierline/tierline.h>

enum { width = 320, height = 200 };

typedef struct Game {
    tl_scene scene;
    tl_effect rubble;
    tl_task tank;
} Game;

static void check(tl_code code) {
    if (code == TL_OK) return;
    fprintf(stderr, "%s\n", tl_error_message());
    abort();
}

static tl_clip load_clip(tl_assets assets, const char* path, const char* name) {
    tl_sheet sheet;
    tl_clip clip;
    check(tl_assets_load_sheet(assets, path, NULL, &sheet));
    check(tl_sheet_clip(sheet, name, NULL, &clip));
    check(tl_sheet_destroy(sheet));
    return clip;
}

static void land(void* user, tl_task shell) {
    const Game* game = user;
    tl_placement place = tl_default_placement();
    check(tl_scene_position(game->scene, shell, &place.at));
    check(tl_scene_add_effect(game->scene, game->rubble, NULL, &place, NULL));
    tl_scene_end(game->scene, game->tank); /* TL_STALE if another shell came first */
}

static bool save_picture(tl_scene scene) {
    static tl_color pixels[height][width];
    tl_view view = tl_default_view();
    view.viewport = (tl_int_rect){0, 0, width, height};
    view.centre = (tl_vec2){160, 100};
    const tl_color grass = tl_rgb(0x4A7040);
    tl_draw_list list;
    tl_cpu_renderer renderer;
    check(tl_draw_list_create(&list));
    check(tl_cpu_renderer_create(NULL, &renderer));
    check(tl_scene_draw(scene, &view, list));
    check(tl_cpu_renderer_render(renderer, list, pixels, (tl_size){width, height}, width * 4, TL_PIXEL_ORDER_RGBA,
                                 &(tl_render_options){.clear = &grass}));
    check(tl_cpu_renderer_destroy(renderer));
    check(tl_draw_list_destroy(list));

    FILE* file = fopen("blast.pam", "wb");
    if (file == NULL) return false;
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", width, height);
    const size_t written = fwrite(pixels, sizeof pixels, 1, file);
    if (fclose(file) != 0) return false;
    return written == 1;
}

int main(void) {
    Game game;
    tl_assets assets;
    check(tl_assets_create(NULL, &assets));
    check(tl_assets_load_effect(assets, ART "/effects/rubble.effect.json", &game.rubble));
    check(tl_scene_create(assets, NULL, &game.scene));
    check(tl_scene_add_layer(game.scene, "units", TL_SORT_BY_Y, NULL));

    tl_look look = tl_default_look();
    look.team = tl_rgb(0xFF4820);
    tl_placement place = tl_default_placement();
    place.at = (tl_vec3){200, 140, 0};
    const tl_clip hull = load_clip(assets, ART "/tank.json", "hull");
    check(tl_scene_add_sprite(game.scene, hull, NULL, &look, &place, &game.tank));

    tl_flight flight = tl_default_flight();
    flight.arc = 20;
    flight.on_end = (tl_action){.call = land, .user = &game};
    place.at.x = 50;
    const tl_clip shell = load_clip(assets, ART "/sparks.json", "shell");
    check(tl_scene_add_projectile(game.scene, shell, (tl_target){.task = game.tank}, &flight, NULL, &place, NULL));

    check(tl_scene_update(game.scene, 0.7));
    if (!save_picture(game.scene)) return 1;
    puts(tl_scene_end(game.scene, game.tank) == TL_STALE ? "the tank is gone" : "the tank was missed");
    check(tl_scene_destroy(game.scene));
    return 0;
}
