#include "demo/hud.hpp"

#include <algorithm>
#include <cmath>

#include <tierline/cpu_renderer.hpp>

#include "backend.hpp"

namespace tierline::demo {
namespace {

constexpr int hud_margin = 12;
constexpr Size largest_minimap{256, 168};
constexpr Color panel_color = Color::straight(12, 20, 24, 205);
constexpr Color rim_color = Color::rgb(0x8fa9a3);
constexpr Color text_color = Color::rgb(0xe6f0ea);

struct Blips {
    const World* world;
    void draw(Canvas& canvas) const {
        const float side = 2 * world->density / canvas.view().zoom;
        for (const Army& army : world->armies) {
            for (const Body& body : army.bodies) {
                if (!canvas.in_sight(body.at)) continue;
                const Vec2 at = canvas.offset_of(raised(on_ground(body.at)));
                canvas.fill({at.x - side / 2, at.y - side / 2, side, side}, mix(army.color, army.light, 0.5F));
            }
        }
    }
};

Rect projected_bounds(Projection projection, Rect ground) {
    const float right = ground.x + ground.width;
    const float bottom = ground.y + ground.height;
    const Projected low{projection.project({ground.x, bottom}).x, projection.project({ground.x, ground.y}).y};
    const Projected high{projection.project({right, ground.y}).x, projection.project({right, bottom}).y};
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Size fitted(Rect area, Size room) {
    const float scale =
        std::min(static_cast<float>(room.width) / area.width, static_cast<float>(room.height) / area.height);
    return {std::max(static_cast<int>(area.width * scale), 1), std::max(static_cast<int>(area.height * scale), 1)};
}

/// The land as one small picture, so that the minimap need not draw every tile in every frame.
Frame chart_of(const Battle& battle, Rect area) {
    const Layers& layers = battle.world().layers;
    const Size size = fitted(area, {2 * largest_minimap.width, 2 * largest_minimap.height});
    View view{.viewport = {0, 0, size.width, size.height},
              .filter = Filter::mipmap,
              .layers = {layers.ground, layers.field, layers.canopy}};
    view.fit(area);
    // A clear fog in which nothing is seen leaves the units out.
    const Fog blind = app::value_of(Fog::make(battle.scene().assets(), {{0, 0, 1, 1}, 1, {}, {}}));
    view.fog = &blind;

    // In memory, so that a device never has to hold the small copies of all the tiles.
    DrawList list;
    battle.scene().draw(view, list);
    Bitmap chart{size, battle.background()};
    CpuRenderer{}.render(list, Surface::of(chart));
    Frame frame = Frame::whole(app::value_of(battle.scene().assets().add_image(std::move(chart))));
    frame.scale = 1 / view.zoom;
    return frame;
}

void outline(Canvas& canvas, Rect area, float line, Color color) {
    canvas.fill({area.x, area.y, area.width, line}, color);
    canvas.fill({area.x, area.y + area.height - line, area.width, line}, color);
    canvas.fill({area.x, area.y, line, area.height}, color);
    canvas.fill({area.x + area.width - line, area.y, line, area.height}, color);
}

/// `anchor` is the corner or side of the screen to keep to: (0, 0) is the top left, and (1, 1) the bottom right.
void draw_note(Canvas& canvas, const Font& font, const std::string& text, Vec2 anchor) {
    if (text.empty()) return;
    const TextLayout layout = font.lay_out(text, anchor.x);
    const Rect screen = canvas.view().viewport;
    const Vec2 size = layout.size + Vec2{16, 10};
    const Vec2 corner{std::round(mix(hud_margin, screen.width - hud_margin - size.x, anchor.x)),
                      std::round(mix(hud_margin, screen.height - hud_margin - size.y, anchor.y))};
    canvas.fill({corner.x, corner.y, size.x, size.y}, panel_color);
    canvas.draw(layout, corner + Vec2{8, 6}, text_color);
}

void draw_score(Canvas& canvas, const Battle& battle) {
    constexpr float width = 200;
    const Vec2 corner{static_cast<float>(canvas.view().viewport.width) - hud_margin - width - 8, hud_margin + 6};
    const World& world = battle.world();
    canvas.fill({corner.x - 8, corner.y - 6, width + 16, 36}, panel_color);

    const TextLayout left = world.art.font.lay_out("West " + std::to_string(battle.survivors(west)));
    const TextLayout right = world.art.font.lay_out(std::to_string(battle.survivors(east)) + " East");
    canvas.draw(left, corner, world.armies[west].light);
    canvas.draw(right, corner + Vec2{width - right.size.x, 0}, world.armies[east].light);

    const std::size_t all = std::max<std::size_t>(battle.survivors(west) + battle.survivors(east), 1);
    canvas.fill({corner.x, corner.y + 18, width, 5}, world.armies[east].color);
    canvas.fill(
        {corner.x, corner.y + 18, width * static_cast<float>(battle.survivors(west)) / static_cast<float>(all), 5},
        world.armies[west].color);
}

void draw_minimap_frame(Canvas& canvas, const View& minimap, const View& main, float line) {
    const Rect map = minimap.viewport;
    const auto on_map = [&](Pixel point) {
        const Pixel at = minimap.to_pixel(main.to_projected(point));
        return Vec2{std::clamp(std::round(at.x), map.x, map.x + map.width),
                    std::clamp(std::round(at.y), map.y, map.y + map.height)};
    };
    const Rect screen = main.viewport;
    const Vec2 low = on_map({0, 0});
    const Vec2 high = on_map({screen.width, screen.height});
    outline(canvas, {low.x, low.y, high.x - low.x, high.y - low.y}, line, white.faded(0.8F));
    outline(canvas, {map.x - line, map.y - line, map.width + 2 * line, map.height + 2 * line}, line, rim_color);
}

}  // namespace

Hud::Hud(Battle& battle)
    : battle_(battle), charted_(projected_bounds(battle.scene().projection(), battle.world().terrain.area())) {
    const Placement place{.layer = battle.world().layers.chart,
                          .at = battle.scene().projection().unproject(Projected{} + middle_of(charted_))};
    battle.scene().add(Sprite{chart_of(battle, charted_), {.filter = Filter::linear}}, place);
    battle.scene().add(Blips{&battle.world()}, place);
}

View Hud::minimap(const View& main) const {
    const auto pixels = [&](int points) {
        return static_cast<int>(static_cast<float>(points) * battle_.world().density);
    };
    // A screen that is taller than wide can spare more of its width.
    const int columns = main.viewport.height > main.viewport.width ? 3 : 5;
    const Size size = fitted(charted_, {std::min(pixels(largest_minimap.width), main.viewport.width / columns),
                                        std::min(pixels(largest_minimap.height), main.viewport.height / 4)});
    const int margin = pixels(hud_margin);
    View view{.viewport = {margin, main.viewport.height - margin - size.height, size.width, size.height},
              .layers = {battle_.world().layers.chart},
              .fog = main.fog};
    view.fit(charted_);
    return view;
}

void Hud::draw(const View& main, std::optional<IntRect> band, DrawList& list) const {
    const View map = minimap(main);
    battle_.scene().draw(map, list);

    battle_.scene().draw_overlay(main.viewport, list, [&](Canvas& canvas) {
        const float line = std::max(std::round(battle_.world().density), 1.F);
        if (band) {
            canvas.fill(*band, Color::straight(180, 255, 120, 36));
            outline(canvas, *band, line, Color::rgb(0xb4ff78));
        }
        draw_minimap_frame(canvas, map, main, line);
    });
}

void Hud::write(IntRect screen, const Notes& notes, DrawList& list) const {
    battle_.scene().draw_overlay(screen, list, [&](Canvas& canvas) {
        const Font& font = battle_.world().art.font;
        draw_score(canvas, battle_);
        draw_note(canvas, font, notes.corner, {0, 0});
        draw_note(canvas, font, notes.footer, {1, 1});
        draw_note(canvas, font, notes.banner, {0.5F, 0.25F});
    });
}

}  // namespace tierline::demo
