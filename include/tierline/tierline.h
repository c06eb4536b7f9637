/* Tierline's C API, for C99 and later. Link `tierline::c`. docs/c.md is its guide.
 *
 * Each call forwards to the C++ call of the same name, whose header has the full contract.
 *
 * - A call returns TL_OK, or else a code and a `tl_error_message`. Its `out` is then zero. Any `out` may be null.
 * - A handle is a value. One that is null, destroyed or of another kind is refused. Objects may be destroyed in any
 *   order, also from a callback.
 * - A descriptor starts as its `tl_default_` function gives it. A null descriptor means those defaults. One that has a
 *   `cookie` is refused if it was made in another way. The defaults of the others are all zero.
 * - An array is a pointer and a `_count`. Text is UTF-8. Nothing that is passed by pointer is kept after the call.
 *   An `out` array or text is valid until the thread's next call that gives one.
 * - Times are seconds, and INFINITY is for ever. Angles are degrees. Colours are not premultiplied.
 *
 * The Python and TypeScript packages are generated from this file, with its comments: see bindings/generate.
 */

#ifndef TIERLINE_TIERLINE_H
#define TIERLINE_TIERLINE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <tierline/detail/api.hpp>

#ifdef tierline_c_EXPORTS
#define TL_API TIERLINE_EXPORT
#else
#define TL_API TIERLINE_IMPORT
#endif

#ifdef __cplusplus
/* So that the library can read, and refuse, any number that C puts in an enum. */
#define TL_INT : int
extern "C" {
#else
#define TL_INT
#endif

/* clang-format off */

/* Errors */

typedef enum tl_code TL_INT {
    TL_OK,
    TL_STALE,       /**< The task or script has ended, or never existed. This is routine. */
    TL_INVALID,     /**< An argument makes no sense, or a handle names no live object of its kind. */
    TL_WRONG_TYPE,  /**< The call is for another kind of task or file. */
    TL_ID_IN_USE,
    TL_BUSY,        /**< Not allowed now: a nested update, or a change during a draw. */
    TL_LIMIT,
    TL_NOT_FOUND,
    TL_BAD_DATA,
    TL_UNSUPPORTED,
    TL_IO,
    TL_OUT_OF_MEMORY,
    TL_EXCEPTION    /**< A callback that is written in C++ has thrown. */
} tl_code;

/** Why this thread's last refused call was refused. It is valid until the next refusal, and never null. */
TL_API const char* tl_error_message(void);
/** Of the library, such as "0.3.0". */
TL_API tl_code tl_version(const char** out);

/* Values */

typedef struct tl_vec2 { float x, y; } tl_vec2;
/** A world point: x and y on the ground, and z up. */
typedef struct tl_vec3 { float x, y, z; } tl_vec3;
typedef struct tl_size { int32_t width, height; } tl_size;
typedef struct tl_cell { int32_t x, y; } tl_cell;
typedef struct tl_rect { float x, y, width, height; } tl_rect;
typedef struct tl_int_rect { int32_t x, y, width, height; } tl_int_rect;
typedef struct tl_insets { int32_t left, top, right, bottom; } tl_insets;
typedef struct tl_box { tl_vec3 min, max; } tl_box;
/** The range of a random value. */
typedef struct tl_spread { float low, high; } tl_spread;
typedef struct tl_color { uint8_t r, g, b, a; } tl_color;

/** An opaque colour from 0xRRGGBB. */
TL_API tl_color tl_rgb(uint32_t hex);

/* Names within one scene. Zero names none. */

/** It goes stale when its task ends, and never names a later one. */
typedef struct tl_task { uint64_t value; } tl_task;
/** A running tween, flight or timer. */
typedef struct tl_script { uint64_t value; } tl_script;
/** From 1, in the order of drawing. */
typedef struct tl_layer { uint32_t value; } tl_layer;

/** A point in the world; or, with a task, an offset from that. */
typedef struct tl_target { tl_task task; tl_vec3 at; } tl_target;

/* Objects. Zero names none. */

/** A store of images, which loads files. */
typedef struct tl_assets { uint32_t id; } tl_assets;
/** The frames and clips of a sprite sheet. */
typedef struct tl_sheet { uint32_t id; } tl_sheet;
/** An animation, or a still picture. */
typedef struct tl_clip { uint32_t id; } tl_clip;
typedef struct tl_font { uint32_t id; } tl_font;
/** A timeline of stock tasks, from an effect file. */
typedef struct tl_effect { uint32_t id; } tl_effect;
/** A Tiled map or an LDtk level. */
typedef struct tl_map { uint32_t id; } tl_map;
/** The tasks of a map in a scene. They stay when this is destroyed. */
typedef struct tl_placed_map { uint32_t id; } tl_placed_map;
/** Kinds of tile, with their grid. */
typedef struct tl_tile_set { uint32_t id; } tl_tile_set;
/** Tiles that join. Use it only on layers that have the tiles of its own map. */
typedef struct tl_terrain_set { uint32_t id; } tl_terrain_set;
/** The game's own fragment function, in GLSL ES 3.00. */
typedef struct tl_shader { uint32_t id; } tl_shader;
/** A palette, a colour matrix and a shader. */
typedef struct tl_material { uint32_t id; } tl_material;
/** One player's fog of war. */
typedef struct tl_fog { uint32_t id; } tl_fog;
/** Tasks with places in a world. It belongs to one thread at a time. */
typedef struct tl_scene { uint32_t id; } tl_scene;
/** Cuts a game loop's uneven frames into equal ticks. */
typedef struct tl_fixed_step { uint32_t id; } tl_fixed_step;
/** What a frame shows, far to near. */
typedef struct tl_draw_list { uint32_t id; } tl_draw_list;
/** Draws lists into memory. */
typedef struct tl_cpu_renderer { uint32_t id; } tl_cpu_renderer;
/** Draws lists with OpenGL 3.3, OpenGL ES 3.0 or WebGL 2. Its context must be current for every call. */
typedef struct tl_gl_renderer { uint32_t id; } tl_gl_renderer;
/** Turns lists into plain data for any graphics API. */
typedef struct tl_frame_preparer { uint32_t id; } tl_frame_preparer;
/** What a task or an overlay draws on. It is valid only during the callback that gets it. */
typedef struct tl_canvas { uint32_t id; } tl_canvas;
/** A file that a loader asks for. It is valid only during the callback that gets it. */
typedef struct tl_file { uint32_t id; } tl_file;

/* Choices */

typedef enum tl_sort TL_INT { TL_SORT_BY_CREATION, TL_SORT_BY_DEPTH, TL_SORT_BY_Y, TL_SORT_BY_BOX } tl_sort;
typedef enum tl_play TL_INT { TL_PLAY_DEFAULT, TL_PLAY_ONCE, TL_PLAY_LOOP, TL_PLAY_PING_PONG, TL_PLAY_HOLD } tl_play;
typedef enum tl_clip_phase TL_INT { TL_CLIP_PHASE_START, TL_CLIP_PHASE_SAME } tl_clip_phase;
typedef enum tl_facings TL_INT { TL_FACINGS_FULL, TL_FACINGS_MIRRORED } tl_facings;
typedef enum tl_blend TL_INT { TL_BLEND_NORMAL, TL_BLEND_ADDITIVE, TL_BLEND_MULTIPLY, TL_BLEND_ERASE } tl_blend;
typedef enum tl_filter TL_INT {
    TL_FILTER_DEFAULT, TL_FILTER_NEAREST, TL_FILTER_LINEAR, TL_FILTER_MIPMAP, TL_FILTER_PIXEL_ART
} tl_filter;
typedef enum tl_sight TL_INT { TL_SIGHT_UNSEEN, TL_SIGHT_REMEMBERED, TL_SIGHT_VISIBLE } tl_sight;
typedef enum tl_cover_role TL_INT {
    TL_COVER_ROLE_INHERITED, TL_COVER_ROLE_NONE, TL_COVER_ROLE_HIDES, TL_COVER_ROLE_SHOWS_THROUGH
} tl_cover_role;
typedef enum tl_reattach TL_INT { TL_REATTACH_KEEP_PLACE, TL_REATTACH_KEEP_OFFSET } tl_reattach;
typedef enum tl_ease TL_INT { TL_EASE_LINEAR, TL_EASE_IN, TL_EASE_OUT, TL_EASE_IN_OUT, TL_EASE_OVERSHOOT } tl_ease;
typedef enum tl_landing TL_INT { TL_LANDING_NONE, TL_LANDING_STAY, TL_LANDING_VANISH } tl_landing;
typedef enum tl_reason TL_INT {
    TL_REASON_FINISHED, TL_REASON_ENDED, TL_REASON_FAILED, TL_REASON_PARENT_ENDED, TL_REASON_CLEARED
} tl_reason;
typedef enum tl_grid_shape TL_INT {
    TL_GRID_SHAPE_ORTHOGONAL, TL_GRID_SHAPE_ISOMETRIC, TL_GRID_SHAPE_STAGGERED, TL_GRID_SHAPE_HEXAGONAL
} tl_grid_shape;
typedef enum tl_pixel_order TL_INT { TL_PIXEL_ORDER_RGBA, TL_PIXEL_ORDER_BGRA } tl_pixel_order;

/* Callbacks. Each is `{call, user, release}`. If `release` is set, it is called once when `user` is no longer needed,
 * also after a refusal; it must not call Tierline. A callback must not leave by `longjmp`. */

typedef struct tl_action { void (*call)(void* user, tl_task task); void* user; void (*release)(void* user); } tl_action;
typedef struct tl_tween_step {
    void (*call)(void* user, tl_task task, float fraction); void* user; void (*release)(void* user);
} tl_tween_step;
typedef struct tl_update {
    void (*call)(void* user, tl_task task, double dt); void* user; void (*release)(void* user);
} tl_update;
typedef struct tl_paint {
    void (*call)(void* user, tl_canvas canvas); void* user; void (*release)(void* user);
} tl_paint;
typedef struct tl_retire {
    void (*call)(void* user, tl_task task, tl_reason reason); void* user; void (*release)(void* user);
} tl_retire;
/** Writes the bytes to `file`. If it writes nothing, the file was not found. */
typedef struct tl_read_file {
    void (*call)(void* user, const char* path, tl_file file); void* user; void (*release)(void* user);
} tl_read_file;
/** Gives the address of an OpenGL function, or 0. */
typedef struct tl_gl_loader {
    uintptr_t (*call)(void* user, const char* name); void* user; void (*release)(void* user);
} tl_gl_loader;

/* Loading */

typedef struct tl_assets_options {
    tl_read_file read;  /**< In place of the file system. */
} tl_assets_options;
TL_API tl_assets_options tl_default_assets_options(void);

TL_API tl_code tl_assets_create(const tl_assets_options* options, tl_assets* out);
TL_API tl_code tl_assets_destroy(tl_assets assets);
/** Appends bytes. */
TL_API tl_code tl_file_write(tl_file file, const uint8_t* data, size_t data_count);

typedef struct tl_sheet_options {
    tl_size frame_size;       /**< If it is set, the file is an image of frames in a grid. */
    int32_t margin, spacing;  /**< Of that grid. */
    double frame_duration;    /**< For frames whose file gives none. */
    const tl_vec2* pivot;     /**< As fractions of a frame: (0.5, 1) is the middle of its bottom edge. */
    tl_color transparent;     /**< If it is opaque, pixels of this colour become transparent. */
    const char* team_layer;   /**< The Aseprite layer that is the team mask. */
    const char* shadow_layer; /**< The Aseprite layer that is the shadow. */
    const tl_color* team_colors; size_t team_colors_count;  /**< Pixels of these colours go into the team mask. */
    uint32_t cookie;
} tl_sheet_options;
TL_API tl_sheet_options tl_default_sheet_options(void);

/** Reads an Aseprite file, a sheet's JSON, XML or atlas file, or an image. */
TL_API tl_code tl_assets_load_sheet(tl_assets assets, const char* path, const tl_sheet_options* options, tl_sheet* out);
TL_API tl_code tl_sheet_destroy(tl_sheet sheet);
/** Loads it again if a file has changed, and tells whether it did. All its clips then show the new art. */
TL_API tl_code tl_sheet_reload(tl_sheet sheet, bool* out);
/** What was in the file but is left out, a line for each. */
TL_API tl_code tl_sheet_warnings(tl_sheet sheet, const char** out);

typedef struct tl_facing_options {
    tl_facings facings;
    const float* first;  /**< Where the first one faces: 0 is screen right, and 90 is screen down. */
    bool clockwise;
    uint32_t cookie;
} tl_facing_options;
TL_API tl_facing_options tl_default_facing_options(void);

/** A clip by its name, with its facings, team mask and shadow. */
TL_API tl_code tl_sheet_clip(tl_sheet sheet, const char* name, const tl_facing_options* options, tl_clip* out);
/** A frame by its name, as a still picture. */
TL_API tl_code tl_sheet_frame(tl_sheet sheet, const char* name, tl_clip* out);
/** `count` frames from `first`, as a clip that loops. */
TL_API tl_code tl_sheet_sequence(tl_sheet sheet, uint32_t first, uint32_t count, tl_clip* out);
/** Cuts pixels that the game has made into a sheet. They are given row after row. */
TL_API tl_code tl_assets_pack_sheet(tl_assets assets, tl_size size, const tl_color* pixels, size_t pixels_count,
                                    const tl_sheet_options* options, tl_sheet* out);

TL_API tl_code tl_clip_destroy(tl_clip clip);
/** One clip that shows whichever of `clips` is nearest to a sprite's heading. */
TL_API tl_code tl_clip_facing(const tl_clip* clips, size_t clips_count, const tl_facing_options* options, tl_clip* out);
TL_API tl_code tl_clip_with_team_mask(tl_clip clip, tl_clip mask, tl_clip* out);
TL_API tl_code tl_clip_with_shadow(tl_clip clip, tl_clip shadow, tl_clip* out);
/** This clip once, and then `next`. In C++ it is `then`, which in JavaScript would make a clip a promise. */
TL_API tl_code tl_clip_followed_by(tl_clip clip, tl_clip next, tl_clip* out);
TL_API tl_code tl_clip_length(tl_clip clip, double* out);

typedef struct tl_font_options {
    float pixel_height;  /**< Of a TrueType or OpenType font. */
    tl_size frame_size;  /**< If it is set, the file is an image of characters in a grid, from the space on. */
    uint32_t cookie;
} tl_font_options;
TL_API tl_font_options tl_default_font_options(void);

/** Reads a TrueType, OpenType or BMFont file. For an image of characters, give `frame_size`. */
TL_API tl_code tl_assets_load_font(tl_assets assets, const char* path, const tl_font_options* options, tl_font* out);
TL_API tl_code tl_font_destroy(tl_font font);
/** The width and height of a text. */
TL_API tl_code tl_font_measure(tl_font font, const char* text, tl_vec2* out);

TL_API tl_code tl_assets_load_effect(tl_assets assets, const char* path, tl_effect* out);
TL_API tl_code tl_effect_destroy(tl_effect effect);
/** Loads it again if a file has changed, and tells whether it did. Effects that are playing change too. */
TL_API tl_code tl_effect_reload(tl_effect effect, bool* out);

/* Maps */

typedef struct tl_map_options {
    const char* level;  /**< Of an LDtk project or a Tiled world. By default, the first. */
} tl_map_options;
TL_API tl_map_options tl_default_map_options(void);

typedef struct tl_map_info {
    float isometric;    /**< What its scene needs. */
    tl_int_rect cells;  /**< The cells that it spans. */
    tl_rect canvas;     /**< The picture that its editor exports, in projected units. */
    tl_color background;
    const char* warnings;  /**< A line for each thing that is not drawn as the editor would. */
} tl_map_info;

typedef struct tl_map_object {
    const char* name;
    const char* class_name;
    tl_vec3 position;
    tl_vec2 size;
} tl_map_object;

/** A custom property. A flag is the number 0 or 1. */
typedef struct tl_property {
    const char* name;
    const char* text;
    double number;
} tl_property;

TL_API tl_code tl_assets_load_map(tl_assets assets, const char* path, const tl_map_options* options, tl_map* out);
TL_API tl_code tl_map_destroy(tl_map map);
TL_API tl_code tl_map_get_info(tl_map map, tl_map_info* out);
/** The world point at the middle of a cell. */
TL_API tl_code tl_map_centre_of(tl_map map, tl_cell cell, tl_vec3* out);
TL_API tl_code tl_map_cell_at(tl_map map, tl_vec3 point, tl_cell* out);
/** A tile's number, by its tileset's name and its ID there. */
TL_API tl_code tl_map_find_tile(tl_map map, const char* tileset, uint32_t id, uint32_t* out);
/** The tile in a cell of a layer, as the file has it; 0 if it is empty. */
TL_API tl_code tl_map_tile_at(tl_map map, const char* layer, tl_cell cell, uint32_t* out);
TL_API tl_code tl_map_objects(tl_map map, const char* layer, const tl_map_object** out, size_t* out_count);
TL_API tl_code tl_map_properties(tl_map map, const tl_property** out, size_t* out_count);
TL_API tl_code tl_map_tile_properties(tl_map map, uint32_t tile, const tl_property** out, size_t* out_count);
/** `index` is the object's place in its layer. */
TL_API tl_code tl_map_object_properties(tl_map map, const char* layer, uint32_t index, const tl_property** out,
                                        size_t* out_count);
/** All the map's tiles, for a tile layer of the game's own. */
TL_API tl_code tl_map_tile_set(tl_map map, tl_tile_set* out);
TL_API tl_code tl_map_terrain_set(tl_map map, const char* name, tl_terrain_set* out);
TL_API tl_code tl_terrain_set_destroy(tl_terrain_set set);

typedef struct tl_tile_grid {
    tl_grid_shape shape;
    tl_size cell_size;
    int32_t hex_side;
    bool stagger_columns, stagger_even;
    uint32_t cookie;
} tl_tile_grid;
TL_API tl_tile_grid tl_default_tile_grid(void);

/** The clips are the tiles 1, 2 and so on. */
TL_API tl_code tl_tile_set_create(const tl_clip* clips, size_t clips_count, const tl_tile_grid* grid, tl_tile_set* out);
TL_API tl_code tl_tile_set_destroy(tl_tile_set set);

/* Materials */

/** The name, such as that of a file, is for the message if the source does not compile. */
TL_API tl_code tl_shader_create(const char* source, const char* name, tl_shader* out);
TL_API tl_code tl_shader_destroy(tl_shader shader);

typedef struct tl_material_style {
    const tl_color* palette; size_t palette_count;  /**< New colours for some entries of indexed art. */
    int32_t palette_first;                          /**< The entry that gets the first of them. */
    double palette_step;                            /**< Unless it is 0, they cycle, one entry in this time. */
    float saturation;                               /**< 0 is grey. It comes before the matrix. */
    const float* matrix; size_t matrix_count;       /**< 12 numbers: three weights and an offset for each channel. */
    tl_shader shader;
    const float* parameters; size_t parameters_count;  /**< Up to 8, for the shader. */
    uint32_t cookie;
} tl_material_style;
TL_API tl_material_style tl_default_material_style(void);

TL_API tl_code tl_material_create(const tl_material_style* style, tl_material* out);
TL_API tl_code tl_material_destroy(tl_material material);
/** Replaces its whole style, in all that has this material. */
TL_API tl_code tl_material_set(tl_material material, const tl_material_style* style);
TL_API tl_code tl_material_set_parameters(tl_material material, const float* parameters, size_t parameters_count);

/* Fog */

typedef struct tl_fog_options {
    float cell_size;
    tl_color unseen, remembered;
    uint32_t cookie;
} tl_fog_options;
TL_API tl_fog_options tl_default_fog_options(void);

/** `area` is in world units. All starts unseen. */
TL_API tl_code tl_fog_create(tl_assets assets, tl_rect area, const tl_fog_options* options, tl_fog* out);
TL_API tl_code tl_fog_destroy(tl_fog fog);
/** Turns all that is visible into remembered. Call it before each round of reveals. */
TL_API tl_code tl_fog_dim(tl_fog fog);
TL_API tl_code tl_fog_reveal(tl_fog fog, tl_vec3 centre, float radius);
/** Reveals a circle around each centre. */
TL_API tl_code tl_fog_reveal_many(tl_fog fog, const tl_vec3* centres, size_t centres_count, float radius);
TL_API tl_code tl_fog_at(tl_fog fog, tl_vec3 point, tl_sight* out);
/** How many cells it has along x and y. */
TL_API tl_code tl_fog_cells(tl_fog fog, tl_size* out);
/** All cells, row after row: 0 is unseen, 1 remembered and 2 visible. */
TL_API tl_code tl_fog_sights(tl_fog fog, const uint8_t** out, size_t* out_count);
TL_API tl_code tl_fog_set_sights(tl_fog fog, const uint8_t* sights, size_t sights_count);
/** Gives each cell the better of its own sight and an ally's. */
TL_API tl_code tl_fog_share(tl_fog fog, tl_fog ally);

/* Views */

/** One look at a scene. It is plain data that the game owns. */
typedef struct tl_view {
    tl_int_rect viewport;  /**< The pixels to draw on. */
    tl_vec2 centre;        /**< What shows in the middle, in projected units. */
    float zoom;
    tl_filter filter;
    const tl_layer* hidden_layers; size_t hidden_layers_count;
    float between_ticks;   /**< Shows the scene as it was this far through its last update, from 0 to 1. */
    tl_fog fog;
    tl_layer fog_over;     /**< The fog's shade lies over this layer. By default, over all. */
    tl_color ambient;      /**< The light that falls everywhere: white by day. */
    tl_layer light_over;   /**< The light falls on this layer and those below. By default, on all. */
    float silhouettes;     /**< Their opacity. */
    tl_material material;  /**< For the whole picture. */
    tl_color backdrop;     /**< Only with a material: the colour that the screen is cleared with. */
    uint32_t cookie;
} tl_view;
TL_API tl_view tl_default_view(void);

/** Changes the zoom, and pans so that what is under a pixel stays there. */
TL_API tl_code tl_view_zoom_about(tl_view* view, tl_vec2 pixel, float zoom);
/** Sets the centre and zoom so that an area, in projected units, just fits. */
TL_API tl_code tl_view_fit(tl_view* view, tl_rect area);
/** Pans the least that keeps the view inside an area, in projected units. */
TL_API tl_code tl_view_keep_within(tl_view* view, tl_rect area);
/** For pixel art: a whole zoom, and whole pixels. */
TL_API tl_code tl_view_snap(tl_view* view);

/* Scenes */

typedef struct tl_scene_options {
    float isometric;  /**< A ground tile's height over its width, usually 0.5. At 0 the scene is top-down. */
} tl_scene_options;
TL_API tl_scene_options tl_default_scene_options(void);

TL_API tl_code tl_scene_create(tl_assets assets, const tl_scene_options* options, tl_scene* out);
/** Retires the tasks that are left. */
TL_API tl_code tl_scene_destroy(tl_scene scene);
/** Adds a layer over all the others. */
TL_API tl_code tl_scene_add_layer(tl_scene scene, const char* name, tl_sort sort, tl_layer* out);
TL_API tl_code tl_scene_find_layer(tl_scene scene, const char* name, tl_layer* out);
/** One tick: runs what is due, and retires what has ended. */
TL_API tl_code tl_scene_update(tl_scene scene, double dt);
/** Appends what a view shows to a list. */
TL_API tl_code tl_scene_draw(tl_scene scene, const tl_view* view, tl_draw_list draw_list);
/** Appends what `paint` draws, clipped to an area. The canvas's coordinates are pixels. */
TL_API tl_code tl_scene_draw_overlay(tl_scene scene, tl_int_rect area, tl_draw_list draw_list, tl_paint paint);
/** The sum of all updates. */
TL_API tl_code tl_scene_now(tl_scene scene, double* out);
/** How many tasks are alive. */
TL_API tl_code tl_scene_size(tl_scene scene, uint32_t* out);
/** Ends every task. */
TL_API tl_code tl_scene_clear(tl_scene scene);
/** Gives the ground hills: the heights of `points` corners of square cells, row after row. */
TL_API tl_code tl_scene_set_heights(tl_scene scene, tl_vec2 corner, float cell_size, tl_size points, const float* z,
                                    size_t z_count);
TL_API tl_code tl_scene_height_at(tl_scene scene, tl_vec2 point, float* out);

/** Flattens a world point, as for the centre of a view. */
TL_API tl_code tl_scene_project(tl_scene scene, tl_vec3 point, tl_vec2* out);
/** The ground under a pixel. */
TL_API tl_code tl_scene_to_world(tl_scene scene, const tl_view* view, tl_vec2 pixel, tl_vec3* out);
TL_API tl_code tl_scene_to_pixel(tl_scene scene, const tl_view* view, tl_vec3 point, tl_vec2* out);
/** The task that shows on top at a pixel, or none. */
TL_API tl_code tl_scene_pick(tl_scene scene, const tl_view* view, tl_vec2 pixel, tl_task* out);
/** All tasks that have a pixel in an area, nearest first. */
TL_API tl_code tl_scene_pick_all(tl_scene scene, const tl_view* view, tl_int_rect area, const tl_task** out,
                                 size_t* out_count);
/** Which of two tasks is drawn over the other, and why. */
TL_API tl_code tl_scene_explain(tl_scene scene, tl_task a, tl_task b, const char** out);

TL_API tl_code tl_fixed_step_create(double tick, tl_fixed_step* out);
TL_API tl_code tl_fixed_step_destroy(tl_fixed_step step);
/** Takes the time since the last call, and gives how many ticks to run: up to 5. */
TL_API tl_code tl_fixed_step_advance(tl_fixed_step step, double elapsed, int32_t* out);
/** How much of the next tick has passed, for a view. */
TL_API tl_code tl_fixed_step_between_ticks(tl_fixed_step step, float* out);

/* Adding tasks */

/** Where a task goes in a scene. */
typedef struct tl_placement {
    tl_layer layer;       /**< By default the parent's, or else the lowest. */
    tl_vec3 at;           /**< In the world; or from the task that it follows, or else from its parent. */
    tl_task parent;       /**< It moves, sorts and ends with this task. */
    tl_task follow;       /**< It takes only its position from this task. */
    int32_t sub;          /**< Orders it in its family: under the parent if negative. */
    float depth;          /**< Moves it forward in the draw order, or back if negative. */
    const tl_box* box;    /**< Its solid shape, for a layer that sorts by box. */
    tl_color tint;
    tl_sight needs;       /**< The least sight that shows it in fog: visible, for a unit. */
    tl_vec2 parallax;
    uint32_t id;          /**< Unless it is 0, the game's own ID for it. */
    tl_cover_role cover;  /**< Its part in silhouettes. */
    bool glows;           /**< It keeps its colours in the dark. */
    double age;           /**< It starts as if it had been added this long ago. */
    bool takes_tint, zooms, pickable;
    tl_material material;
    uint32_t cookie;
} tl_placement;
TL_API tl_placement tl_default_placement(void);

/** How a picture is shown. */
typedef struct tl_look {
    tl_color team;          /**< Colours the clip's team mask. */
    float heading;          /**< Which way it faces on the ground. This picks a facing. */
    tl_vec2 scale;          /**< A negative scale mirrors. */
    float rotation;         /**< Turns the picture on the screen. */
    tl_vec2 offset;         /**< Moves the picture, but not the point that it sorts by. */
    float altitude;         /**< How far below it its shadow falls. */
    tl_layer shadow_layer;
    tl_blend blend;
    tl_filter filter;       /**< By default, the view's. */
    uint32_t cookie;
} tl_look;
TL_API tl_look tl_default_look(void);

typedef struct tl_clip_options {
    tl_play play;  /**< By default, the clip's own. If it plays once, the task retires when the clip ends. */
} tl_clip_options;
TL_API tl_clip_options tl_default_clip_options(void);

/** A task that draws nothing, and gives its children a life and a clock to share. */
TL_API tl_code tl_scene_add_group(tl_scene scene, const tl_placement* placement, tl_task* out);
TL_API tl_code tl_scene_add_sprite(tl_scene scene, tl_clip clip, const tl_clip_options* options, const tl_look* look,
                                   const tl_placement* placement, tl_task* out);

typedef struct tl_effect_options {
    uint32_t seed;            /**< If it is 0, the place and the time choose one. */
    const tl_target* target;  /**< For its beams, its flashes and the parts that are at its target. */
    tl_color team;
} tl_effect_options;
TL_API tl_effect_options tl_default_effect_options(void);

/** Plays an effect, which retires with its last part. */
TL_API tl_code tl_scene_add_effect(tl_scene scene, tl_effect effect, const tl_effect_options* options,
                                   const tl_placement* placement, tl_task* out);
/** Ends what is endless in an effect, an emitter or a trail. Its particles live to their end. */
TL_API tl_code tl_scene_stop_effect(tl_scene scene, tl_task task);

typedef struct tl_flight {
    float speed;       /**< World units a second. */
    float arc;         /**< How far above the straight line it is half way. */
    bool homing;       /**< It keeps steering at a task. */
    bool rotates;      /**< Turns the picture along its path: for art that points right. */
    tl_action on_end;  /**< Called as it arrives, while it is still alive. */
    uint32_t cookie;
} tl_flight;
TL_API tl_flight tl_default_flight(void);

/** A sprite that flies to a target, and retires there. */
TL_API tl_code tl_scene_add_projectile(tl_scene scene, tl_clip clip, tl_target target, const tl_flight* flight,
                                       const tl_look* look, const tl_placement* placement, tl_task* out);

typedef struct tl_beam_style {
    tl_clip clip;  /**< Its first frame is stretched along the beam. By default, a solid line. */
    float width;
    tl_color color;
    tl_blend blend;
    double lifetime, fade;
    uint32_t cookie;
} tl_beam_style;
TL_API tl_beam_style tl_default_beam_style(void);

/** A line that follows both its ends, and retires with either. */
TL_API tl_code tl_scene_add_beam(tl_scene scene, tl_target start, tl_target end, const tl_beam_style* style,
                                 const tl_placement* placement, tl_task* out);

typedef struct tl_emitter_style {
    uint32_t burst;    /**< How many particles are born at the start. */
    float rate;        /**< How many more are born each second. */
    double emits_for;
    tl_spread life;
    float radius;      /**< They are born within this distance. */
    tl_spread heading, speed, climb;
    tl_vec3 acceleration;  /**< A negative z is gravity. */
    tl_color start_color, end_color;
    float start_scale, end_scale;
    tl_spread size, rotation, spin;
    bool rotates;
    float drag;
    tl_landing landing;
    tl_blend blend;
    tl_filter filter;
    uint32_t seed;
    uint32_t cookie;
} tl_emitter_style;
TL_API tl_emitter_style tl_default_emitter_style(void);

/** Particles that move with their emitter. It retires with the last. */
TL_API tl_code tl_scene_add_emitter(tl_scene scene, tl_clip clip, const tl_emitter_style* style,
                                    const tl_placement* placement, tl_task* out);
/** Particles that stay where they were born. It stops when the task that it follows ends. */
TL_API tl_code tl_scene_add_trail(tl_scene scene, tl_clip clip, const tl_emitter_style* style,
                                  const tl_placement* placement, tl_task* out);

typedef struct tl_decal_style {
    double lifetime, fade;
    tl_task stays_in;  /**< A scar layer. At the end of its lifetime, the decal becomes a scar there. */
    uint32_t cookie;
} tl_decal_style;
TL_API tl_decal_style tl_default_decal_style(void);

/** A picture on the ground that fades. */
TL_API tl_code tl_scene_add_decal(tl_scene scene, tl_clip clip, const tl_decal_style* style, const tl_look* look,
                                  const tl_placement* placement, tl_task* out);
/** Holds scars, at the cost of the ground that they lie on. */
TL_API tl_code tl_scene_add_scar_layer(tl_scene scene, const tl_placement* placement, tl_task* out);
/** Paints a clip's last frame into a scar layer. */
TL_API tl_code tl_scene_add_scar(tl_scene scene, tl_task scars, tl_clip clip, tl_vec3 at, const tl_look* look);

typedef struct tl_light_style {
    tl_color color;
    float radius;
    float cone, heading;
    float flicker, flicker_rate;
    double lifetime, fade;
    uint32_t cookie;
} tl_light_style;
TL_API tl_light_style tl_default_light_style(void);

/** Lights a view whose ambient light is dark. */
TL_API tl_code tl_scene_add_light(tl_scene scene, const tl_light_style* style, const tl_placement* placement,
                                  tl_task* out);

typedef struct tl_label_style {
    tl_color color, shadow;
    tl_vec2 anchor;  /**< The point of the text that stands at the task: (0, 0) is its top left. */
    float width;     /**< Above zero, its lines wrap to this width. */
    double lifetime, fade;
    uint32_t cookie;
} tl_label_style;
TL_API tl_label_style tl_default_label_style(void);

TL_API tl_code tl_scene_add_label(tl_scene scene, tl_font font, const char* text, const tl_label_style* style,
                                  const tl_placement* placement, tl_task* out);
TL_API tl_code tl_scene_set_text(tl_scene scene, tl_task label, const char* text);

typedef struct tl_shape_style {
    tl_color color;
    bool filled;
    float width;
    float dash, gap;
    bool on_ground;  /**< Its units are the world's, so an isometric scene shows a circle as an ellipse. */
    tl_blend blend;
    uint32_t cookie;
} tl_shape_style;
TL_API tl_shape_style tl_default_shape_style(void);

/** A circle on the ground. */
TL_API tl_code tl_scene_add_ring(tl_scene scene, float radius, const tl_shape_style* style,
                                 const tl_placement* placement, tl_task* out);

typedef struct tl_flash_style {
    tl_color color;
    double lifetime, fade;
    uint32_t cookie;
} tl_flash_style;
TL_API tl_flash_style tl_default_flash_style(void);

/** Turns a task's family to a colour for a moment. */
TL_API tl_code tl_scene_add_flash(tl_scene scene, tl_task parent, const tl_flash_style* style, tl_task* out);

typedef struct tl_outline_style {
    tl_color color;
    float width;
    double lifetime, fade;
    uint32_t cookie;
} tl_outline_style;
TL_API tl_outline_style tl_default_outline_style(void);

/** A line around a task's family. End the outline to remove it. */
TL_API tl_code tl_scene_add_outline(tl_scene scene, tl_task parent, const tl_outline_style* style, tl_task* out);

typedef struct tl_fade_style {
    float start_opacity, end_opacity;
    double over;
    bool ends_parent;
    uint32_t cookie;
} tl_fade_style;
TL_API tl_fade_style tl_default_fade_style(void);

/** Fades a task's family as one object. */
TL_API tl_code tl_scene_add_fade(tl_scene scene, tl_task parent, const tl_fade_style* style, tl_task* out);

/** Holds what one player remembers of buildings. */
TL_API tl_code tl_scene_add_ghost_group(tl_scene scene, tl_fog fog, tl_task* out);
/** Notes how each of `tasks` looks if it is in sight. Call it in each tick, after the fog. */
TL_API tl_code tl_scene_remember(tl_scene scene, tl_task ghosts, const tl_task* tasks, size_t tasks_count);

/** A task of the game's own. Each member is optional. */
typedef struct tl_own_task {
    tl_clip clip;           /**< It is then a sprite too, and its `draw` goes on top. */
    tl_update update;       /**< Called in each tick. To finish, it ends its task. */
    tl_paint draw;          /**< Its coordinates are projected units from the task. It must not change the scene. */
    const tl_rect* bounds;  /**< Of its `draw`. Without them, every view calls that. */
    tl_retire on_retire;
} tl_own_task;
TL_API tl_own_task tl_default_own_task(void);

TL_API tl_code tl_scene_add_task(tl_scene scene, const tl_own_task* own, const tl_look* look,
                                 const tl_placement* placement, tl_task* out);

/* Tiles. A tile is its number in a tile set, where 0 is empty. Add 0x80000000, 0x40000000 and 0x20000000 to mirror it
 * in x, to mirror it in y, and to swap its axes, as Tiled does. */

typedef struct tl_map_placement {
    tl_layer ground;  /**< For the flat layers. By default, the lowest. */
    tl_layer sorted;  /**< For what sorts with the units. Without it, the map is flat. */
    tl_layer above;   /**< For the flat layers above those. */
    tl_vec3 at;
    tl_task parent;
} tl_map_placement;
TL_API tl_map_placement tl_default_map_placement(void);

TL_API tl_code tl_scene_add_map(tl_scene scene, tl_map map, const tl_map_placement* placement, tl_placed_map* out);
TL_API tl_code tl_placed_map_destroy(tl_placed_map placed);
/** The parent of all its tasks. End it to remove the map. */
TL_API tl_code tl_placed_map_group(tl_placed_map placed, tl_task* out);
/** The task of one of the map's layers, to hide or tint it by. */
TL_API tl_code tl_placed_map_layer(tl_placed_map placed, const char* name, tl_task* out);
/** The tile layer that has that layer's cells. */
TL_API tl_code tl_placed_map_tiles(tl_placed_map placed, const char* name, tl_task* out);

typedef struct tl_tile_layer_options {
    bool tall;        /**< Each tile sorts on its own. */
    tl_blend blend;
    bool remembered;  /**< A view with fog shows each cell as it was last seen. */
    uint32_t cookie;
} tl_tile_layer_options;
TL_API tl_tile_layer_options tl_default_tile_layer_options(void);

typedef struct tl_cell_look {
    tl_color tint, team;
    float height;
    uint32_t cookie;
} tl_cell_look;
TL_API tl_cell_look tl_default_cell_look(void);

typedef struct tl_paint_options {
    uint32_t seed;  /**< With the cell's place, it chooses among equal tiles. */
} tl_paint_options;
TL_API tl_paint_options tl_default_paint_options(void);

TL_API tl_code tl_scene_add_tile_layer(tl_scene scene, tl_tile_set set, const tl_tile_layer_options* options,
                                       const tl_placement* placement, tl_task* out);
TL_API tl_code tl_scene_set_tile(tl_scene scene, tl_task layer, tl_cell cell, uint32_t tile);
/** Sets a block of cells, row after row. */
TL_API tl_code tl_scene_set_tiles(tl_scene scene, tl_task layer, tl_int_rect block, const uint32_t* tiles,
                                  size_t tiles_count);
TL_API tl_code tl_scene_tile_at(tl_scene scene, tl_task layer, tl_cell cell, uint32_t* out);
TL_API tl_code tl_scene_set_cell_look(tl_scene scene, tl_task layer, tl_cell cell, const tl_cell_look* look);
/** The cell that a view shows at a pixel, with the cells' heights. */
TL_API tl_code tl_scene_cell_at(tl_scene scene, tl_task layer, const tl_view* view, tl_vec2 pixel, tl_cell* out);
/** Gives a cell a terrain, and its neighbours the tiles that fit. An empty name erases the cell. */
TL_API tl_code tl_scene_paint_terrain(tl_scene scene, tl_task layer, tl_terrain_set set, tl_cell cell,
                                      const char* terrain, const tl_paint_options* options);
/** The terrain of a cell. It is empty if the cell has none. */
TL_API tl_code tl_scene_terrain_at(tl_scene scene, tl_task layer, tl_terrain_set set, tl_cell cell, const char** out);

/* Changing tasks */

/** Ends a task and its descendants. */
TL_API tl_code tl_scene_end(tl_scene scene, tl_task task);
TL_API tl_code tl_scene_finish_in(tl_scene scene, tl_task task, double time);
/** Sets its `at`. Views between ticks show it on its way. */
TL_API tl_code tl_scene_move(tl_scene scene, tl_task task, tl_vec3 at);
/** As a move, but no view shows it on the way. */
TL_API tl_code tl_scene_teleport(tl_scene scene, tl_task task, tl_vec3 at);
TL_API tl_code tl_scene_set_heading(tl_scene scene, tl_task sprite, float heading);
TL_API tl_code tl_scene_set_tint(tl_scene scene, tl_task task, tl_color tint);
/** Starts a clip from its first frame. */
TL_API tl_code tl_scene_set_clip(tl_scene scene, tl_task sprite, tl_clip clip, const tl_clip_options* options);

typedef struct tl_switch_options {
    tl_clip_phase phase;  /**< With the same phase, a walk goes on as a run. */
} tl_switch_options;
TL_API tl_switch_options tl_default_switch_options(void);

/** Starts a clip, unless it is already showing. */
TL_API tl_code tl_scene_switch_clip(tl_scene scene, tl_task sprite, tl_clip clip, const tl_switch_options* options);
TL_API tl_code tl_scene_set_clip_speed(tl_scene scene, tl_task sprite, double speed);
/** Replaces the whole look. */
TL_API tl_code tl_scene_set_look(tl_scene scene, tl_task sprite, const tl_look* look);

/** Each array is empty, or has one value for each sprite; but `clips` is the table that `clip_indices` point into. */
typedef struct tl_poses {
    const tl_vec3* places; size_t places_count;
    const float* headings; size_t headings_count;
    const tl_clip* clips; size_t clips_count;
    const uint16_t* clip_indices; size_t clip_indices_count;
    const tl_color* tints; size_t tints_count;
} tl_poses;
TL_API tl_poses tl_default_poses(void);

/** Moves, turns and tints many sprites, and switches their clips. It skips those that have ended. */
TL_API tl_code tl_scene_pose_many(tl_scene scene, const tl_task* sprites, size_t sprites_count, const tl_poses* poses);

typedef struct tl_family_look {
    tl_vec2 scale;
    float rotation, heading;
    uint32_t cookie;
} tl_family_look;
TL_API tl_family_look tl_default_family_look(void);

typedef struct tl_reattach_options {
    tl_reattach keep;
} tl_reattach_options;
TL_API tl_reattach_options tl_default_reattach_options(void);

/** Mirrors, turns or scales a task with its descendants. */
TL_API tl_code tl_scene_set_family_look(tl_scene scene, tl_task task, const tl_family_look* look);
/** The parent may be none. */
TL_API tl_code tl_scene_set_parent(tl_scene scene, tl_task task, tl_task parent, const tl_reattach_options* options);
/** The target may be none. */
TL_API tl_code tl_scene_set_follow(tl_scene scene, tl_task task, tl_task target, const tl_reattach_options* options);
TL_API tl_code tl_scene_set_layer(tl_scene scene, tl_task task, tl_layer layer);
TL_API tl_code tl_scene_set_visible(tl_scene scene, tl_task task, bool visible);
TL_API tl_code tl_scene_set_depth(tl_scene scene, tl_task task, float depth);
TL_API tl_code tl_scene_set_box(tl_scene scene, tl_task task, tl_box box);
TL_API tl_code tl_scene_set_needs(tl_scene scene, tl_task task, tl_sight needs);
/** The material may be none. */
TL_API tl_code tl_scene_set_material(tl_scene scene, tl_task task, tl_material material);
/** How fast a group's clock runs. At 0 it is paused. */
TL_API tl_code tl_scene_set_speed(tl_scene scene, tl_task group, double speed);
TL_API tl_code tl_scene_set_age(tl_scene scene, tl_task task, double age);

TL_API tl_code tl_scene_alive(tl_scene scene, tl_task task, bool* out);
/** In the world. */
TL_API tl_code tl_scene_position(tl_scene scene, tl_task task, tl_vec3* out);
/** Where a view shows a task, which may be between two ticks: for a camera. */
TL_API tl_code tl_scene_shown_position(tl_scene scene, tl_task task, const tl_view* view, tl_vec3* out);
/** Where a sprite shows a named point of its frame, such as a muzzle. */
TL_API tl_code tl_scene_position_of_point(tl_scene scene, tl_task sprite, const char* name, tl_vec3* out);
TL_API tl_code tl_scene_parent(tl_scene scene, tl_task task, tl_task* out);
/** Oldest first. */
TL_API tl_code tl_scene_children(tl_scene scene, tl_task task, const tl_task** out, size_t* out_count);
/** The task that was added with this ID, or none. */
TL_API tl_code tl_scene_find(tl_scene scene, uint32_t id, tl_task* out);
/** The ID that it was added with, or 0. */
TL_API tl_code tl_scene_id_of(tl_scene scene, tl_task task, uint32_t* out);

/* Tweens, flights and timers. Each runs on its task's clock, and ends with the task. */

typedef struct tl_tween_options {
    tl_ease ease;
    tl_action on_end;  /**< It is not called if the tween is stopped, or its task ends first. */
} tl_tween_options;
TL_API tl_tween_options tl_default_tween_options(void);

TL_API tl_code tl_scene_move_to(tl_scene scene, tl_task task, tl_vec3 to, double time, const tl_tween_options* options,
                                tl_script* out);
TL_API tl_code tl_scene_tint_to(tl_scene scene, tl_task task, tl_color to, double time, const tl_tween_options* options,
                                tl_script* out);
/** Calls `step` in each tick, with a fraction that goes from 0 to 1. */
TL_API tl_code tl_scene_tween(tl_scene scene, tl_task task, double time, tl_tween_step step,
                              const tl_tween_options* options, tl_script* out);
/** Takes a task to a target at a speed, flying or walking. A sprite faces the way it goes. */
TL_API tl_code tl_scene_fly_to(tl_scene scene, tl_task task, tl_target target, const tl_flight* flight, tl_script* out);
TL_API tl_code tl_scene_after(tl_scene scene, tl_task task, double delay, tl_action action, tl_script* out);
TL_API tl_code tl_scene_every(tl_scene scene, tl_task task, double period, tl_action action, tl_script* out);
TL_API tl_code tl_scene_stop_script(tl_scene scene, tl_script script);

/* A canvas */

typedef struct tl_picture_options {
    double elapsed;  /**< Since the clip's start. */
    tl_color tint;
    uint32_t cookie;
} tl_picture_options;
TL_API tl_picture_options tl_default_picture_options(void);

/** A clip as a sprite would show it, with its pivot at the look's offset. */
TL_API tl_code tl_canvas_draw(tl_canvas canvas, tl_clip clip, const tl_picture_options* options, const tl_look* look);
/** A clip's first frame, stretched over an area but for its border. */
TL_API tl_code tl_canvas_nine_patch(tl_canvas canvas, tl_clip clip, tl_insets border, tl_rect area);
/** `corner` is its top-left one. */
TL_API tl_code tl_canvas_text(tl_canvas canvas, tl_font font, const char* text, tl_vec2 corner, tl_color color);
TL_API tl_code tl_canvas_fill(tl_canvas canvas, tl_rect area, tl_color color);
TL_API tl_code tl_canvas_line(tl_canvas canvas, tl_vec2 start, tl_vec2 end, float width, tl_color color);
TL_API tl_code tl_canvas_circle(tl_canvas canvas, tl_vec2 centre, float radius, const tl_shape_style* style);
TL_API tl_code tl_canvas_polygon(tl_canvas canvas, const tl_vec2* points, size_t points_count,
                                 const tl_shape_style* style);
TL_API tl_code tl_canvas_path(tl_canvas canvas, const tl_vec2* points, size_t points_count,
                              const tl_shape_style* style);
/** A world point in this canvas's coordinates. */
TL_API tl_code tl_canvas_offset_of(tl_canvas canvas, tl_vec3 point, tl_vec2* out);
/** The time since the task was added, which may lie between two ticks. */
TL_API tl_code tl_canvas_age(tl_canvas canvas, double* out);

/* Rendering */

TL_API tl_code tl_draw_list_create(tl_draw_list* out);
TL_API tl_code tl_draw_list_destroy(tl_draw_list draw_list);
/** Empties it, and keeps its memory. */
TL_API tl_code tl_draw_list_clear(tl_draw_list draw_list);

typedef struct tl_render_options {
    const tl_color* clear;  /**< Fills the target first, which is faster than drawing over what it holds. */
} tl_render_options;
TL_API tl_render_options tl_default_render_options(void);

typedef struct tl_cpu_options {
    int32_t threads;  /**< 0 is one a core, up to 4. */
    uint32_t cookie;
} tl_cpu_options;
TL_API tl_cpu_options tl_default_cpu_options(void);

TL_API tl_code tl_cpu_renderer_create(const tl_cpu_options* options, tl_cpu_renderer* out);
TL_API tl_code tl_cpu_renderer_destroy(tl_cpu_renderer renderer);
/** Draws into the game's own pixels, which are premultiplied. `stride` is the bytes from one row to the next. */
TL_API tl_code tl_cpu_renderer_render(tl_cpu_renderer renderer, tl_draw_list draw_list, void* pixels, tl_size size,
                                      int32_t stride, tl_pixel_order order, const tl_render_options* options);

typedef struct tl_gl_options {
    bool restore_gl_state;  /**< Turn it off if nothing else draws in the context. */
    uint32_t cookie;
} tl_gl_options;
TL_API tl_gl_options tl_default_gl_options(void);

TL_API tl_code tl_gl_renderer_create(tl_gl_loader loader, const tl_gl_options* options, tl_gl_renderer* out);
TL_API tl_code tl_gl_renderer_destroy(tl_gl_renderer renderer);
/** Draws into the bound framebuffer, which has this size. */
TL_API tl_code tl_gl_renderer_render(tl_gl_renderer renderer, tl_draw_list draw_list, tl_size size,
                                     const tl_render_options* options);
/** Compiles a shader now. An error has the driver's message, with the line. */
TL_API tl_code tl_gl_renderer_compile(tl_gl_renderer renderer, tl_shader shader);
/** Forgets all that a lost context held, with no OpenGL call. */
TL_API tl_code tl_gl_renderer_device_reset(tl_gl_renderer renderer);

/* The prepared frame: see docs/writing-a-back-end.md. This part is only for C. */

typedef enum tl_texture_kind TL_INT {
    TL_TEXTURE_KIND_IMAGE, TL_TEXTURE_KIND_TARGET, TL_TEXTURE_KIND_TABLE
} tl_texture_kind;
typedef enum tl_blend_factor TL_INT {
    TL_BLEND_FACTOR_ZERO, TL_BLEND_FACTOR_ONE, TL_BLEND_FACTOR_TARGET_COLOR, TL_BLEND_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    TL_BLEND_FACTOR_ONE_MINUS_TARGET_ALPHA
} tl_blend_factor;
typedef enum tl_glsl TL_INT { TL_GLSL_GL33, TL_GLSL_ES30, TL_GLSL_VULKAN } tl_glsl;

typedef struct tl_device_abilities {
    bool runs_shaders;  /**< It gets instances. Otherwise it gets triangles, with one texture a range. */
    int32_t max_texture_side, max_target_side;
    bool uploads_parts;
    float top;          /**< The y of a pass's first row in clip space, 1 or -1: for the uniforms. */
    uint32_t cookie;
} tl_device_abilities;
TL_API tl_device_abilities tl_default_device_abilities(void);

typedef struct tl_new_texture { uint32_t id; tl_texture_kind kind; tl_size size; tl_filter filter; } tl_new_texture;
/** `pixels` are premultiplied, and start at the area's top-left corner. `stride` is in pixels. */
typedef struct tl_upload { uint32_t texture; tl_int_rect area; const void* pixels; int32_t stride; } tl_upload;
/** Its tint is premultiplied. */
typedef struct tl_vertex { tl_vec2 at, uv; tl_color tint; } tl_vertex;
typedef struct tl_instance { uint32_t words[7]; } tl_instance;

/** One draw call. */
typedef struct tl_draw_range {
    uint32_t first, count, first_vertex, vertex_count;
    uint32_t textures[8];
    tl_filter filter;
    tl_blend_factor source, target, source_alpha, target_alpha;
    uint32_t program;  /**< With shaders: a small number, which always names the same program for this preparer. */
    float uniforms[12];
} tl_draw_range;

typedef struct tl_prepared_pass {
    uint32_t target;  /**< 0 for the game's own surface. */
    tl_size size;
    bool clears;
    tl_color clear;   /**< Premultiplied. */
    const tl_draw_range* ranges; size_t ranges_count;
} tl_prepared_pass;

/** Carry out the first four arrays in their order. */
typedef struct tl_prepared_frame {
    const uint32_t* dead_textures; size_t dead_textures_count;
    const tl_new_texture* new_textures; size_t new_textures_count;
    const tl_upload* uploads; size_t uploads_count;
    const tl_prepared_pass* passes; size_t passes_count;
    const tl_instance* instances; size_t instances_count;
    uint32_t tables[2];
    const tl_vertex* vertices; size_t vertices_count;
    const uint16_t* indices; size_t indices_count;
    tl_code left_out;  /**< Unless it is TL_OK, something is not drawn, and `tl_error_message` tells why. */
} tl_prepared_frame;

typedef struct tl_shader_source { const char* vertex; const char* fragment; } tl_shader_source;

TL_API tl_code tl_frame_preparer_create(const tl_device_abilities* abilities, tl_frame_preparer* out);
TL_API tl_code tl_frame_preparer_destroy(tl_frame_preparer preparer);
/** The frame is valid until this preparer's next frame, while the list does not change. */
TL_API tl_code tl_frame_preparer_prepare(tl_frame_preparer preparer, tl_draw_list draw_list, tl_size size,
                                         const tl_render_options* options, tl_prepared_frame* out);
/** Starts again with a device that holds no texture. */
TL_API tl_code tl_frame_preparer_reset(tl_frame_preparer preparer);
/** The shaders of a range's `program`. */
TL_API tl_code tl_frame_preparer_shader_source(tl_frame_preparer preparer, uint32_t program, tl_glsl dialect,
                                               tl_shader_source* out);

/* clang-format on */

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
