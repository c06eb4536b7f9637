#pragma once

#include <tierline/effect.hpp>
#include <tierline/random.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {

/// A scene that uses a little of everything, and repeats itself each second.
struct BusyScene : StageSet {
    BusyScene() : StageSet(Projection::isometric()) {
        view.centre = {};
        view.between_ticks = 0.5F;
        view.fog = &fog;
    }

    Clip walk = *film("abcd", 50ms).with_shadow(block('s'));
    Clip blast = film("0123", 50ms, Play::once);
    Effect hit = *Effect::make(
        {{.what = EmitterStyle{.clip = blast, .burst = 2, .life = {0.1F, 0.2F}, .colors = {{0.5F, black}}}},
         {.what = *Effect::make({{.what = SpritePart{blast}, .start = {0.05F, 0.05F}}}), .count = 2, .every = 0.1F}});
    Fog fog = *Fog::make(assets, {.area = {-50, -50, 100, 100}, .cell_size = 10});

    Script fight(Self self, Vec3 home) {
        for (;;) {
            co_await all(self, move_to(self, home + Vec3{60, 10}, 500ms), tint_to(self, ink('t'), 200ms));
            scene.add(Sprite{blast, Play::once}, {.layer = air, .follow = self});
            scene.add(Emitter{{.clip = blast, .burst = 5, .life = {0.2F, 0.3F}, .speed = {20, 30}}}, {.parent = self});
            scene.add(Projectile{Sprite{walk}, TaskId{self}}, {.layer = units, .at = home});
            scene.add(hit.with({.seed = 1}), {.layer = air, .follow = self});
            co_await move_to(self, home, 500ms);
        }
    }

    void populate(int count) {
        TileLayer trees{{TileGrid::Shape::isometric, {20, 10}}, TileSet{{{}, {block('T')}}}, {.tall = true}};
        trees.set_block({-2, -2, 4, 4}, std::vector(16, TileRef{1}));
        trees.set_look({0, 0}, {.tint = ink('t'), .height = 4});
        scene.add(std::move(trees), {.layer = units});
        const auto army = scene.add(Group{}, {.layer = units});
        scene.set_speed(army, 2);
        Random random{1};
        for (int index = 0; index < count; ++index) {
            const Vec3 home{random.between(-60, 20), random.between(-40, 40)};
            const Placement placement{.at = home, .parent = army, .id = index};
            const auto unit =
                scene.spawn(Sprite{walk}, placement, [this, home](Self self) { return fight(self, home); });
            scene.add(Sprite{walk, {.shadow_layer = ground}}, {.parent = unit, .sub = 1, .box = Box{}});
        }
    }

    void frame(DrawList& drawn) {
        scene.update(20ms);
        fog.dim();
        fog.reveal({}, 30);
        drawn.clear();
        scene.draw(view, drawn);
    }
};

}  // namespace tierline::test
