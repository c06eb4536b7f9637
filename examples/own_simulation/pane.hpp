#pragma once

// One player's half of the window: a camera, a selection, and orders from the mouse.

#include "match.hpp"

namespace skirmish {

/// It keeps the game's IDs and no handles, since a load or a seek makes a new scene.
class Pane {
public:
    Pane(Match& match, int player, IntRect area) : match_(match), player_(player), view_{.viewport = area} {
        view_.centre = isometric.project(ground_at(match.scene(), spot(-400, 120, player)));
    }

    [[nodiscard]] bool contains(Pixel at) const { return static_cast<Rect>(view_.viewport).contains(at.x, at.y); }
    void zoom(Pixel anchor, int steps) {
        view_.zoom_about(anchor, std::clamp(view_.zoom + static_cast<float>(steps), 1.0F, 3.0F));
    }
    void pan(Vec2 pixels) {
        follows_ = false;
        view_.centre = view_.centre + pixels * (1 / view_.zoom);
    }
    void follow() {
        follows_ = true;
        followed_ = 0;
    }

    void select(Pixel at) {
        const Thing* thing = thing_at(at);
        selected_ = thing != nullptr && thing->owner == player_ && is_unit(thing->kind) ? thing->id : 0;
    }

    /// On the selected transport: unload. On one next to the selected soldier: board. Elsewhere: go there.
    void command(Pixel at) {
        const Thing* unit = find(match_.world(), selected_);
        if (unit == nullptr) return;
        const Vec3 ground = match_.scene().to_world(view_, at);
        Order order{.unit = selected_,
                    .at = {static_cast<int>(ground.x * pace), static_cast<int>(ground.y * pace)},
                    .by_hand = true};
        const Thing* ride = thing_at(at);
        if (ride != nullptr && ride->kind == Kind::transport && ride->owner == player_) {
            order.at = ride->at;
            if (unit->kind == Kind::soldier && within(unit->at, ride->at, boarding_paces)) order.verb = Verb::board;
            if (ride == unit) order.verb = Verb::unload;
        }
        match_.give(order);
    }

    void draw(DrawList& list, float between_ticks, Duration frame_time) {
        view_.between_ticks = between_ticks;
        if (follows_) track(frame_time);
        view_.keep_within(land_area);
        view_.snap();
        // The ring lives only for this draw, so the other player does not see it.
        Scene& scene = match_.scene();
        TaskId ring;
        if (const Thing* unit = find(match_.world(), selected_)) {
            const Vec3 ground{0, 0, static_cast<float>(-unit->lift)};
            ring = scene.add(Ring{24, {.shape = {.color = team_color(player_), .width = 2, .width_in_pixels = true}}},
                             {.layer = ground_layer, .at = ground, .parent = task_of(selected_)});
        }
        scene.draw(match_.seen_by(player_, view_), list);
        scene.end(ring);
    }

private:
    [[nodiscard]] TaskId task_of(int id) const { return match_.scene().find(static_cast<std::uint64_t>(id)); }

    [[nodiscard]] const Thing* thing_at(Pixel at) const {
        const Scene& scene = match_.scene();
        TaskId task = scene.pick(match_.seen_by(player_, view_), at);
        while (task && !scene.id_of(task)) task = scene.parent(task);
        return find(match_.world(), static_cast<int>(scene.id_of(task).value_or(0)));
    }

    /// The selected unit, or else the oldest tank, or else the oldest of all.
    [[nodiscard]] int leader() const {
        if (task_of(selected_)) return selected_;
        int oldest = 0;
        for (const Thing& thing : match_.world().things) {
            if (thing.owner != player_ || !has_health(thing.kind)) continue;
            if (thing.kind == Kind::tank) return thing.id;
            if (oldest == 0) oldest = thing.id;
        }
        return oldest;
    }

    /// It glides over to a new leader, and then stays exactly on that.
    void track(Duration frame_time) {
        const int id = leader();
        const std::optional<Vec3> shown = match_.scene().position(task_of(id), view_);
        if (!shown) return;
        if (std::exchange(followed_, id) != id) lag_ = view_.centre - isometric.project(*shown);
        lag_ = lag_ * std::exp(-3 * to_seconds(frame_time));
        view_.centre = isometric.project(*shown) + lag_;
    }

    Match& match_;
    int player_;
    View view_;
    int selected_ = 0, followed_ = 0;
    bool follows_ = true;
    Vec2 lag_;
};

}  // namespace skirmish
