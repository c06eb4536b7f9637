#pragma once

// It is compiled against both libraries, so it uses nothing that release 0.1.0 lacks.

#include <tierline/cpu_renderer.hpp>
#include <tierline/random.hpp>

#include "demo/battle.hpp"
#include "frames/battle_player.hpp"

namespace bench::frames {

using namespace tierline;

class Player : public BattlePlayer {
public:
    explicit Player(const BattleSetting& setting)
        : setting_(setting), battle_({.art = TIERLINE_BENCH_ART, .units = setting.units}) {
        for (int tick = 0; tick < 100; ++tick) battle_.tick();
        view_.zoom = setting.zoom;
    }

    void update() override {
        battle_.tick();
        if (setting_.jumps) {
            view_.centre = home_ + Vec2{random_.between(-400, 400), random_.between(-300, 300)};
            view_.zoom = setting_.zoom * random_.between(0.8F, 1.25F);
        } else {
            view_.centre.x += 2 / view_.zoom;
        }
        // As the demo chooses it.
        view_.filter = view_.zoom == 1 ? Filter::nearest : Filter::linear;
    }

    void draw() override {
        list_.clear();
        battle_.scene().draw(view_, list_);
    }

    void render() override { renderer_.render(list_, Surface::of(target_), {.clear = battle_.background()}); }

    [[nodiscard]] std::span<const std::byte> picture() const override { return std::as_bytes(target_.pixels()); }

protected:
    static constexpr Size screen{1920, 1080};

    BattleSetting setting_;
    demo::Battle battle_;
    View view_ = battle_.view(screen);

private:
    Projected home_ = view_.centre;
    Random random_{1};
    DrawList list_;
    CpuRenderer renderer_ = *CpuRenderer::make({.threads = 1});
    Bitmap target_{screen};
};

}  // namespace bench::frames
