#pragma once

#include <cstddef>

#include <tierline/cpu_renderer.hpp>

#include "art_folder.hpp"
#include "demo/battle.hpp"
#include "pixels/scenes.hpp"

namespace bench::frames {

using namespace tierline;

/// Plays the demo's battle from its hundredth tick, and renders it on one thread.
class Player {
public:
    explicit Player(std::size_t units) : battle_({.art = art_folder(), .units = units}) {
        for (int tick = 0; tick < 100; ++tick) battle_.tick();
    }
    virtual ~Player() = default;

    /// One tick of the battle, and a pan of two pixels.
    virtual void update() {
        battle_.tick();
        view_.centre.x += 2;
    }

    void draw() {
        list_.clear();
        battle_.scene().draw(view_, list_);
    }

    void render() { renderer_.render(list_, Surface::of(target_), {.clear = background()}); }

    [[nodiscard]] Color background() const { return battle_.background(); }
    [[nodiscard]] const DrawList& list() const { return list_; }
    [[nodiscard]] const Bitmap& picture() const { return target_; }

protected:
    demo::Battle battle_;
    View view_ = battle_.view(pixels::screen);

private:
    DrawList list_;
    CpuRenderer renderer_ = *CpuRenderer::make({.threads = 1});
    Bitmap target_{pixels::screen};
};

}  // namespace bench::frames
