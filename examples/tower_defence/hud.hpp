#pragma once

// What the player sees and clicks: the field, the minimap, the score and the menu.

#include "game.hpp"

namespace defence {

inline constexpr IntRect screen{0, 0, 1280, 720};

class Hud {
public:
    Hud(Game& game, const Map& map, const Art& art) : game_(game), map_(map), art_(art) { minimap_.fit(map.canvas); }

    [[nodiscard]] bool menu_open() const { return paused_ || lost(); }
    void toggle_menu() { paused_ = !paused_; }
    void point_at(int x, int y) { mouse_ = {static_cast<float>(x), static_cast<float>(y)}; }

    /// The button is held as the mouse moves.
    void drag() {
        if (chosen_ == Building::wall && points_at_field()) game_.build(chosen_, pointed_cell());
    }

    void click() {
        if (points_into(minimap_area)) {
            field_.centre = minimap_.to_projected(mouse_);
        } else if (points_into(tower_button) || points_into(wall_button)) {
            chosen_ = points_into(wall_button) ? Building::wall : Building::tower;
        } else if (points_at_field()) {
            game_.build(chosen_, pointed_cell());
        } else if (menu_open() && (points_into(restart_button) || points_into(resume_button))) {
            if (points_into(restart_button)) game_.restart();
            paused_ = false;
        }
    }

    void draw(DrawList& list, float between_ticks) {
        field_.between_ticks = between_ticks;
        game_.show_footprint(chosen_, points_at_field() ? std::optional{pointed_cell()} : std::nullopt);
        const Scene& scene = game_.scene();
        scene.draw(field_, list);
        scene.draw_overlay(screen, list, [this](Canvas& canvas) { paint(canvas); });
        scene.draw(minimap_, list);
        scene.draw_overlay(minimap_area, list, [this](Canvas& canvas) { mark_field_on_minimap(canvas); });
    }

private:
    static constexpr Color panel = Color::straight(12, 18, 28, 225);
    static constexpr Rect resume_button{540, 330, 200, 36}, restart_button{540, 378, 200, 36};
    static constexpr Rect build_panel{8, 652, 300, 60}, tower_button{20, 664, 132, 36}, wall_button{164, 664, 132, 36};
    static constexpr IntRect minimap_area{1008, 560, 264, 152};

    [[nodiscard]] bool lost() const { return game_.score().lives <= 0; }
    [[nodiscard]] bool points_into(Rect box) const { return box.contains(mouse_.x, mouse_.y); }
    [[nodiscard]] Cell pointed_cell() const { return game_.cell_under(field_, mouse_); }
    [[nodiscard]] bool points_at_field() const {
        return !menu_open() && !points_into(minimap_area) && !points_into(build_panel);
    }

    void mark_field_on_minimap(Canvas& canvas) const {
        const Pixel corner = minimap_.to_pixel(field_.to_projected({0, 0}));
        const Vec2 size = minimap_.to_pixel(field_.to_projected({screen.width, screen.height})) - corner;
        canvas.fill({corner.x, corner.y, size.x, size.y}, white.faded(0.25F));
    }

    void paint(Canvas& canvas) const {
        const auto caption = [&](Rect area, Color back, Color ink, const std::string& words) {
            const TextLayout text = art_.font.lay_out(words);
            canvas.fill(area, back);
            canvas.draw(text, Vec2{area.x, area.y} + (Vec2{area.width, area.height} - text.size) * 0.5F, ink);
        };
        if (chosen_ == Building::tower && points_at_field()) {  // the tower that a click would build
            const Pixel site = game_.scene().to_pixel(field_, game_.centre_of(pointed_cell()));
            const Color tint = (game_.can_build(chosen_, pointed_cell()) ? white : red).faded(0.7F);
            const Look look{.team = blue, .offset = {site.x, site.y}};
            for (const Clip& part : {art_.hull, art_.turret}) canvas.draw(part, {}, look, tint);
        }
        canvas.fill(minimap_area, panel);

        using std::to_string;
        const auto [money, lives, wave] = game_.score();
        caption({0, 0, 440, 32}, panel, gold,
                "Money " + to_string(money) + "    Lives " + to_string(lives) + "    Wave " + to_string(wave));
        caption({440, 0, 840, 32}, panel, white, "Click: build    Drag: build a line of walls    Esc: menu");
        canvas.draw(art_.panel, build_panel);
        const auto marked = [&](Building building) { return blue.faded(building == chosen_ ? 1.0F : 0.25F); };
        caption(tower_button, marked(Building::tower), white, "Tower " + to_string(tower_price));
        caption(wall_button, marked(Building::wall), white, "Wall " + to_string(wall_price));
        if (!menu_open()) return;
        const auto lit = [&](Rect button) { return blue.faded(points_into(button) ? 1.0F : 0.35F); };
        canvas.draw(art_.panel, {510, 270, 260, 170});
        caption({510, 280, 260, 40}, {}, gold, lost() ? "GAME OVER" : "PAUSED");
        if (!lost()) caption(resume_button, lit(resume_button), white, "Resume");
        caption(restart_button, lit(restart_button), white, "Restart");
    }

    Game& game_;
    const Map& map_;
    const Art& art_;
    View field_{
        .viewport = screen, .centre = map_.projection.project(game_.spot(62, 42)), .layers = game_.field_layers()};
    View minimap_{.viewport = minimap_area, .filter = Filter::linear, .layers = game_.minimap_layers()};
    Pixel mouse_;
    Building chosen_ = Building::tower;
    bool paused_ = false;
};

}  // namespace defence
