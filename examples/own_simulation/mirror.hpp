#pragma once

// Mirrors a world into a scene. It only reads the world.

#include "vision.hpp"

namespace skirmish {

class Mirror {
public:
    /// Shows a world at any tick: the first, or one from a save.
    Mirror(Assets& assets, const Art& art, const World& world, const Recollections& known)
        : art_(art), scene_(assets, isometric) {
        add_scenery(scene_, art);
        for (const int player : {0, 1}) visions_.try_emplace(player, scene_, art, player, known);
        copy(world);
        scene_.run_due();  // retires the flames that are already over
        for (auto& [player, vision] : visions_) vision.look_around(world);
    }

    /// Call it after each step of the rules. Changes from a timer happen at its due time: here, as the tick ends.
    void advance_to(const World& world) {
        scene_.after(clock_, tick_time, [&] { copy(world); });
        scene_.update(tick_time);
        for (auto& [player, vision] : visions_) vision.look_around(world);
    }

    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] const Vision& vision(int player) const { return visions_.at(player); }

private:
    struct Figure {
        TaskId body{}, turret{};
        Handle<Bar> bar{};
    };

    void copy(const World& world) {
        // Ties in the draw order go by creation, so add in the order of the IDs, as a running game does.
        for (const Thing& thing : world.things) {
            if (!figures_.contains(thing.id)) figures_[thing.id] = add(thing, (world.tick - thing.since) * tick_time);
        }
        for (const Thing& thing : world.things) {
            if (has_health(thing.kind)) pose(world, thing, figures_[thing.id]);
        }
        for (const auto& [id, figure] : figures_) {
            if (find(world, id) == nullptr) scene_.end(figure.body);
        }
        std::erase_if(figures_, [&](const auto& entry) { return find(world, entry.first) == nullptr; });
    }

    Figure add(const Thing& thing, Duration age) {
        const Clip& clip = art_.clip_of(thing);
        const auto id = static_cast<std::uint64_t>(thing.id);
        const Vec3 at = place_of(scene_, thing);
        Placement place{.layer = air_layer, .at = at, .needs = Sight::visible, .id = id, .age = age};
        place.pickable = has_health(thing.kind);
        if (is_shot(thing.kind)) return {scene_.add(projectile_of(scene_, art_, thing), place)};
        if (thing.kind == Kind::spark) return {scene_.add(Sprite{clip, Play::once}, place)};
        if (thing.kind == Kind::blast) {
            place.layer = ground_layer;
            const TaskId scorch = scene_.add(Decal{art_.scorch, {.lifetime = blast_ticks * tick_time}}, place);
            scene_.add(Emitter{art_.smoke, id}, {.layer = air_layer, .parent = scorch, .age = age});
            scene_.add(Sprite{clip, Play::once}, {.layer = air_layer, .at = {0, 0, 12}, .parent = scorch, .age = age});
            return {scorch};
        }
        const TaskId body = scene_.add(Sprite{clip}, place);
        const Vec3 top{0, 0, 4 - clip.bounds().y * look_of(thing).scale.y};
        const Placement over{.layer = signs_layer, .at = top, .parent = body, .takes_tint = false, .zooms = false};
        Figure figure{.body = body, .bar = scene_.add(Bar{}, over)};
        if (thing.kind == Kind::tank) figure.turret = scene_.add(Sprite{art_.turret, look_of(thing)}, {.parent = body});
        return figure;
    }

    void pose(const World& world, const Thing& thing, const Figure& figure) {
        const TaskId carrier = thing.carrier != 0 ? figures_[thing.carrier].body : TaskId{};
        if (scene_.parent(figure.body) != carrier) {
            scene_.set_parent(figure.body, carrier);
            scene_.set_sub(figure.body, carrier ? -1 : 0);
            scene_.teleport(figure.body, place_of(scene_, thing));
        }
        scene_.move(figure.body, place_of(scene_, thing));
        scene_.set_layer(figure.body, carrier || thing.kind == Kind::transport ? air_layer : field_layer);
        scene_.switch_clip(figure.body, art_.clip_of(thing));
        scene_.set_look(figure.body, look_of(thing));
        scene_.set_tint(figure.body, tint_of(world, thing));
        if (figure.turret) scene_.set_heading(figure.turret, Angle::of(in_paces(thing.aim)));
        *scene_.get(figure.bar) = {thing.health, stats_of(thing.kind).health};
    }

    const Art& art_;
    std::map<int, Vision> visions_;  ///< Their fogs must outlive the scene's tasks.
    Scene scene_;
    TaskId clock_ = scene_.add(Group{});
    std::map<int, Figure> figures_;
};

}  // namespace skirmish
