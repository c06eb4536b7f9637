#pragma once

// What the manual's snippets take for granted. They are compiled, and never linked.

#include <map>
#include <string>

#include <SDL.h>

#include <tierline/cpu_renderer.hpp>
#include <tierline/effect.hpp>
#include <tierline/formats/font_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/gl_renderer.hpp>
#include <tierline/prepared_frame.hpp>
#include <tierline/sdl_renderer.hpp>
#include <tierline/tierline.hpp>

#include "../../examples/sfml/sfml_device.hpp"

using namespace tierline;
using namespace std::chrono_literals;

extern Assets assets;
extern Scene scene;
extern View view;
extern Font font;
extern TaskId tank, town;
extern Fog fog;
extern Handle<TileLayer> ore;
extern Layer ground, field;
extern Clip blast, crater, wreck;
extern Vec3 where;
extern DrawList list;
extern Result<Map> map;
extern Result<PlacedMap> placed;
extern std::map<std::string, std::string> archive;

extern bool running;
extern int width, height, pitch;
extern void *pixels, *screen;
extern SDL_Renderer* sdl_renderer;
extern SDL_Event event;
extern sf::RenderWindow window;

struct Engine {
    void destroy(TextureId id);
    void create(const NewTexture& texture);
    void upload(const Upload& upload);
    void set_instances(std::span<const PreparedInstance> instances);
    void begin_pass(TextureId target, Size size, std::optional<Color> clear);
    void draw(const DrawRange& range, std::array<TextureId, 2> tables, std::array<float, 12> uniforms);
    void end_pass();
};
extern Engine engine;
extern Result<GlRenderer> renderer;

void report(const std::string& message);
void draw_blast(void* target, int frame);
void (*glfwGetProcAddress(const char* name))();
