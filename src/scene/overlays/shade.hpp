#pragma once

#include <tierline/fog.hpp>

#include "draw/list/quad_maker.hpp"
#include "scene/space/viewing.hpp"

namespace tierline::detail {

/// Appends the quads that shade all of a view.
void add_shade(const Fog& fog, const Viewing& viewing, QuadMaker& maker, std::vector<Quad>& quads);

}  // namespace tierline::detail
