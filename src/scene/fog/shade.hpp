#pragma once

#include <tierline/fog.hpp>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// Stages the quads that shade all of a view.
[[nodiscard]] Staged stage_shade(const Fog& fog, Stage& stage);

}  // namespace tierline::detail
