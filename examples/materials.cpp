// One small picture for each material of docs/materials.md. OpenGL draws them, since two have a shader.

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

#include <SDL.h>
#include <SDL_opengl.h>

#include <tierline/formats/image_file.hpp>
#include <tierline/formats/map_scene.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/gl_renderer.hpp>

using namespace tierline;
using namespace std::chrono_literals;

namespace {

constexpr Size picture_size{480, 240};
constexpr Vec3 meadow{1330, 1640}, lake{1815, 1885};

/// The demo's valley, seen around one point of the ground.
struct Valley {
    explicit Valley(Vec3 middle) : here(middle) { view.centre = scene.projection().project(here) + Vec2{0, -12}; }

    /// `right` is across the picture.
    TaskId add(const Clip& clip, float right, const Look& look = {.team = Color::rgb(0xFF471A)}) {
        return scene.add(Sprite{clip, look}, {.layer = field, .at = here + Vec3{right / 2, -right / 2}});
    }
    Clip art(const std::string& file, std::string_view clip) {
        return *load_sheet(assets, ART "/" + file + ".json")->clip(clip);
    }
    /// Indexed art. Its cloth has the entries 2 to 4, from dark to light.
    Frame banner() {
        constexpr std::string_view rows =
            "1......."
            "14443332"
            "1443532."
            "143555.."
            "1333532."
            "13322222"
            "1......."
            "1......."
            "1......."
            "1.......";
        std::vector<std::uint8_t> entries(rows.size());
        std::ranges::transform(rows, entries.begin(), [](char digit) { return digit == '.' ? 0 : digit - '0'; });
        const std::array colors{
            Color{}, Color::rgb(0x3A2814), Color::rgb(0x600060), Color::rgb(0xA000A0), Color::rgb(0xFF00FF), white};
        return Frame::whole(*assets.add_indexed_image({8, 10}, entries, colors));
    }
    /// Draws the left or the right half of the picture.
    void draw_half(int half) {
        view.viewport = {half * (picture_size.width / 2 + 2), 0, picture_size.width / 2 - 2, picture_size.height};
        scene.draw(view, list);
    }

    Assets assets;
    Map map = *load_map(assets, ART "/valley.tmx");
    Scene scene{assets, map.projection};
    Layer ground = scene.add_layer("ground", Sort::by_creation);
    Layer field = scene.add_layer("field", Sort::by_box);
    PlacedMap placed = *add_map(scene, map, {.ground = ground, .sorted = field});
    Vec3 here;
    View view{.viewport = {0, 0, picture_size.width, picture_size.height}, .zoom = 2};
    DrawList list;
};

DrawList palettes() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    const Clip banner = valley.banner();
    const Look large{.scale = {5, 5}};
    valley.add(banner, -70, large);
    const TaskId ours = valley.add(banner, 0, large);
    const Material blue_team =
        *Material::make({.palette = {2, {Color::rgb(0x182C78), Color::rgb(0x2673FF), Color::rgb(0x9CE0FF)}}});
    scene.set_material(ours, blue_team);
    scene.set_material(
        valley.add(banner, 70, large),
        *Material::make({.palette = {2, {Color::rgb(0x6E1420), Color::rgb(0xE84A18), Color::rgb(0xFFD25A)}}}));
    scene.draw(valley.view, valley.list);
    return valley.list;
}

DrawList water() {
    Valley valley{lake};
    Scene& scene = valley.scene;
    const auto layer = std::ranges::find(valley.map.layers, "ripples", &MapLayer::name) - valley.map.layers.begin();
    const TaskId ripples = valley.placed.layers.begin()[layer].tiles;
    Palette waves = *load_palette(ART "/tiles/ripples.png", 1, 12);  // the entries 1 to 12
    waves.step = 160ms;
    scene.set_material(ripples, *Material::make({.palette = waves}));
    valley.draw_half(0);
    scene.update(6 * waves.step);
    valley.draw_half(1);
    return valley.list;
}

DrawList matrices() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    View& view = valley.view;
    const Clip walker = valley.art("walker", "idle");
    valley.add(walker, -36);
    const TaskId frozen = valley.add(walker, 0);
    const TaskId charged = valley.add(walker, 36);
    scene.set_material(frozen, *Material::make({.matrix = ColorMatrix::scale(0.8F, 1.1F, 1.6F) * ColorMatrix::grey()}));
    scene.set_material(charged, *Material::make({.matrix = ColorMatrix::scale(2, 2, 1.5F)}));
    valley.draw_half(0);
    view.material = *Material::make({.matrix = ColorMatrix::sepia()});
    view.backdrop = black;  // the colour that you clear the screen with
    valley.draw_half(1);
    return valley.list;
}

DrawList pixel_art() {
    Valley valley{meadow};
    View& view = valley.view;
    Bitmap checks{{36, 36}, white};
    for (int at = 0; at < 36 * 36; ++at) {
        if ((at % 36 + at / 36) % 2 == 0) checks.at(at % 36, at / 36) = black;
    }
    valley.add(Frame::whole(*valley.assets.add_image(checks)), 20);
    valley.add(valley.art("walker", "idle"), -24);
    view.zoom = 2.4F;
    valley.draw_half(0);
    view.filter = Filter::pixel_art;
    valley.draw_half(1);
    return valley.list;
}

DrawList cloak() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    const Clip fly = valley.art("carrier", "fly");
    valley.add(fly, -58);
    const TaskId carrier = valley.add(fly, 58);
    const Shader cloak{R"(
        vec4 fragment(vec2 uv) {
            float band = pow(0.5 + 0.5 * sin(position.y * 0.2 - time * 3.0), 4.0);
            return picture(uv) * mix(parameters[0], 1.0, band);
        })",
                       "cloak"};
    scene.set_material(carrier, *Material::make({.shader = cloak, .parameters = {0.2F}}));
    scene.draw(valley.view, valley.list);
    return valley.list;
}

DrawList haze() {
    Valley valley{meadow};
    Scene& scene = valley.scene;
    View& view = valley.view;
    for (const float right : {-70.F, -35.F, 0.F, 35.F, 70.F}) valley.add(valley.art("walker", "idle"), right);
    const Layer hot_air = scene.add_layer("hot air");
    scene.add(Sprite{valley.art("sparks", "glow"), {.scale = {4, 4}}},
              {.layer = hot_air, .at = valley.here + Vec3{0, 0, 16}});
    Image heat = *valley.assets.add_target(picture_size);
    const Shader haze{R"(
        vec4 fragment(vec2 uv) {
            vec2 wave = sin(position.yx * 0.6 + time * 15.0);
            return picture(uv + 4.0 * second_image(uv).a * wave / picture_size);
        })",
                      "haze"};
    view.material = *Material::make({.shader = haze, .second_image = heat});
    view.layers.set(hot_air, false);

    // Each frame:
    scene.draw({.viewport = view.viewport, .centre = view.centre, .zoom = view.zoom, .layers = {hot_air}},
               *heat.redraw());
    scene.draw(view, valley.list);
    return valley.list;
}

Result<void> save_pictures() {
    Result<GlRenderer> renderer = GlRenderer::make(SDL_GL_GetProcAddress);
    if (!renderer) return renderer.error();
    const auto read_pixels = reinterpret_cast<decltype(&glReadPixels)>(SDL_GL_GetProcAddress("glReadPixels"));
    const auto [width, height] = picture_size;
    for (const auto& [name, draw] : {std::pair{"palettes", &palettes},
                                     {"water", &water},
                                     {"matrices", &matrices},
                                     {"pixel-art", &pixel_art},
                                     {"cloak", &cloak},
                                     {"haze", &haze}}) {
        if (const Status drawn = renderer->render(draw(), picture_size, {.clear = black}); !drawn) return drawn;
        Bitmap picture{picture_size};
        for (int y = 0; y < height; ++y)
            read_pixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.at(0, y));
        if (Result<void> saved = save_png(picture, std::string{name} + ".png"); !saved) return saved;
    }
    return {};
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window* window =
        SDL_CreateWindow("Materials", 0, 0, picture_size.width, picture_size.height, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    const Result<void> result = context != nullptr ? save_pictures() : Error{Code::unsupported, SDL_GetError()};
    std::cout << (result ? "wrote 6 pictures" : result.error().message) << '\n';
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return result ? 0 : 1;
}
