#pragma once

#include <span>
#include <vector>

#include <tierline/scene.hpp>

#include "army/game.hpp"

namespace bench::army {

/// Our side: it tells a scene what has changed, and has the scene list its views.
class WithTierline {
public:
    /// It keeps its tasks' handles in the game's units, so each game can have only one.
    WithTierline(Assets& assets, const Image& atlas, Game& game);

    /// Shows the game's last step: the changes, the update, and a draw at each of the game's tick fractions.
    void frame();

    /// Of the last draw.
    [[nodiscard]] const DrawList& list() const { return list_; }
    [[nodiscard]] std::span<const Sight> sights() const { return fog_.sights(); }

private:
    void make_clips(const Image& atlas);
    void make_view();
    [[nodiscard]] const Clip& clip_of(const Unit& unit) const;
    void add(Unit& unit);
    void add(const Effect& effect);
    void send_changes();
    void pose_all();
    void reveal();

    Game& game_;
    Scene scene_;
    Fog fog_;
    Layer shadows_, ground_, over_;
    TaskId timer_owner_;
    std::vector<Clip> body_clips_, turret_clips_, bar_clips_;
    Clip blast_;
    EmitterStyle sparks_{.burst = sparks_a_burst, .life = {effect_life, effect_life}, .speed = spark_speed};
    Random clip_speeds_{2};
    View view_;
    DrawList list_;
};

}  // namespace bench::army
