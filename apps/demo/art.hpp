#pragma once

#include <string>

#include <tierline/clip.hpp>
#include <tierline/font.hpp>
#include <tierline/formats/files.hpp>
#include <tierline/material.hpp>

namespace tierline::demo {

/// The demo's sprites and font.
struct Art {
    /// Loads them from the folder that tools/art wrote. Throws if it cannot.
    Art(Assets& assets, const std::string& folder, const ReadFile& read);

    Clip trooper_idle, trooper_walk;
    Clip walker_idle, walker_walk;
    Clip walker_fire;  ///< Its marks "left" and "right" are where each gun goes off.
    Clip hull, turret, wreck;
    Clip carrier;
    Clip blast, burst, storm;
    Clip shell, missile, flash, spark, puff, scorch;
    Frame glow, beam, ring;
    Font font;
    Palette waves;  ///< Of the valley's ripples.
};

}  // namespace tierline::demo
