#pragma once

#include "demo/unit.hpp"

namespace tierline::demo {

/// One attack with the unit's own weapon, on a live target. What it fires lives on by itself.
Script attack(Self self, World& world, const Unit& unit, Handle<Unit> target);

/// Adds all that a unit's death leaves behind.
void explode(World& world, const Unit& unit);

}  // namespace tierline::demo
