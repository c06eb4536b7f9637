#pragma once

// All of tierline::tierline, but for the article's API and for effect.hpp, since many games have an `Effect` of their
// own. Back ends and loaders have headers, and libraries, of their own.

#include <tierline/actions.hpp>
#include <tierline/box_order.hpp>
#include <tierline/effects.hpp>
#include <tierline/ghosts.hpp>
#include <tierline/lights.hpp>
#include <tierline/lowering.hpp>
#include <tierline/material.hpp>
#include <tierline/nine_patch.hpp>
#include <tierline/queue.hpp>
#include <tierline/random.hpp>
#include <tierline/retouches.hpp>
#include <tierline/scars.hpp>
#include <tierline/scene.hpp>
#include <tierline/shapes.hpp>
#include <tierline/sorter.hpp>
#include <tierline/surface.hpp>
#include <tierline/terrain.hpp>
#include <tierline/tile_layer.hpp>
#include <tierline/trails.hpp>
#include <tierline/triangles.hpp>
#include <tierline/version.hpp>
