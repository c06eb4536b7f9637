#pragma once

// The scene that the SDL, OpenGL and raylib examples show: walkers on patrol, under fire.

#include <chrono>

#include <tierline/actions.hpp>
#include <tierline/formats/sheet.hpp>
#include <tierline/random.hpp>

namespace patrol {

using namespace tierline;

inline Script wander(Self self, Random random, Clip blast) {
    for (;;) {
        const Vec3 goal{random.between(-280, 280), random.between(-180, 200)};
        co_await fly_to(self, goal, {.speed = 50});
        self.scene().add(Sprite{blast, Play::once}, {.at = goal + Vec3{20, 5}});  // retires by itself
    }
}

inline Result<void> set_up(Scene& scene) {
    const Result<Sheet> walker = load_sheet(scene.assets(), ART "/walker.json");
    if (!walker) return walker.error();
    const Result<Sheet> blast = load_sheet(scene.assets(), ART "/blast.json");
    if (!blast) return blast.error();

    scene.add_layer("units", Sort::by_y);
    const Clip walk = *walker->clip("walk");
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Look look{.team = tierline::Color::rgb(seed % 2 == 0 ? 0x2673FF : 0xFF4820)};
        scene.spawn(Sprite{walk, look}, {}, wander, Random{seed}, *blast->clip("blast"));
    }
    return {};
}

/// Runs the ticks that the time since the last frame holds, and lists the scene as it stands between two of them.
class Loop {
public:
    const DrawList& frame(Scene& scene, Size size) {
        const auto before = std::exchange(last_, std::chrono::steady_clock::now());
        for (int ticks = step_.advance(last_ - before); ticks > 0; --ticks) scene.update(step_.tick());
        list_.clear();
        scene.draw({.viewport = {0, 0, size.width, size.height}, .between_ticks = step_.between_ticks()}, list_);
        return list_;
    }

private:
    FixedStep step_{std::chrono::milliseconds{40}};
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
    DrawList list_;
};

}  // namespace patrol
