#pragma once

#include <string>

#include <tierline/clip.hpp>
#include <tierline/effect.hpp>
#include <tierline/font.hpp>
#include <tierline/formats/files.hpp>
#include <tierline/material.hpp>

namespace tierline::demo {

/// The demo's sprites, effects and font.
struct Art {
    /// Loads them from a folder like assets/. Throws if it cannot.
    Art(Assets& assets, const std::string& folder, const ReadFile& read);

    Clip trooper_idle, trooper_walk;
    Clip walker_idle, walker_walk;
    Clip walker_fire;  ///< Its marks "left" and "right" are where each gun goes off.
    Clip hull, turret, wreck;
    Clip carrier;
    Clip shell, missile, scorch;
    Frame ring;
    Effect muzzle, burst, missile_smoke, missile_hit, rifle, lance, storm;
    Effect trooper_death, vehicle_death, falling, crash;
    Font font;
    Palette waves;  ///< Of the valley's ripples.
};

}  // namespace tierline::demo
