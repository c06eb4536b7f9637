#include <tierline/random.hpp>

#include "scene/stage_set.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

/// Actors whose scripts wait, play, tween, fly and spawn at random, on clocks of several speeds.
struct Troupe : StageSet {
    Clip walk = *film("abcdefgh", 50ms).with_mark(3, "step");
    Clip blast = film("0123", 33ms, Play::once);
    std::vector<std::int64_t> step_times;

    explicit Troupe(const std::vector<std::uint64_t>& seeds) {
        for (const std::uint64_t seed : seeds) {
            const auto group = scene.add(Group{});
            scene.set_speed(group, std::array{1.0, 0.37, 2.0, 5.1}.at(seed % 4));
            scene.spawn(Sprite{walk}, {.layer = air, .at = {50, 50}, .parent = group},
                        [this, seed](Self self) { return perform(self, Random{seed}); });
        }
    }

    Script perform(Self self, Random random) {
        for (int step = 0; step < 12; ++step) {
            const Duration time{random.below(300'000'000)};
            const Vec3 place{random.between(10, 90), random.between(30, 90)};
            co_await action(self, random.below(7), time, place);
            step_times.push_back(self.now().count());
        }
    }

    Script action(Self self, std::uint32_t kind, Duration time, Vec3 place) {
        switch (kind) {
            case 0: return wait(self, time);
            case 1: return play(self, blast);
            case 2: return all(self, move_to(self, place, time, Ease::in_out), tint_to(self, ink('t'), time / 2));
            case 3: return fly_to(self, place, {.speed = 200, .arc = 9});
            case 4: scene.set_clip(self, walk); return until_mark(self, "step");
            case 5: return first(self, wait(self, time), until_clip_ends(self));
            default:
                return until_ended(self,
                                   scene.add(Sprite{blast}, {.layer = air, .at = place, .parent = scene.parent(self)}));
        }
    }
};

TEST(TimeCuts, AnyCutOfTheSameTimeGivesTheSameFramesWaitsAndTweens) {
    check_property(150, 24, [] {
        const std::vector<std::uint64_t> seeds = draw_seeds();
        Troupe whole{seeds};
        Troupe cut{seeds};
        Duration total{};
        for (const std::uint64_t seed : draw_seeds()) {
            const Duration dt{seed % 3 == 0 ? seed % 5 : seed % 150'000'000};
            cut.scene.update(dt);
            total += dt;
        }
        cut.scene.update(0ms);
        whole.scene.update(total);
        RC_ASSERT(cut.step_times == whole.step_times);
        RC_ASSERT(cut.letters() == whole.letters());
        // Each list numbers its textures in its own way, so the letters stand for those.
        const auto alike = [](const Quad& a, const Quad& b) { return a.transform == b.transform && a.tint == b.tint; };
        RC_ASSERT(std::ranges::equal(cut.list().quads(), whole.list().quads(), alike));
    });
}

}  // namespace
}  // namespace tierline::test
