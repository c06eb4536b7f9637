#pragma once

#include <tierline/draw_list.hpp>

#include "effect_preview.hpp"
#include "event.hpp"

namespace tierline::app {

/// The bar at the bottom of the viewer, which shows an effect's age and scrubs it.
class TimelineBar {
public:
    /// Returns whether the event was for the bar. The viewer should then pause.
    bool handle(const Event& event, Size window, EffectPreview& effect);
    static void draw(Size window, const EffectPreview& effect, DrawList& list);

private:
    bool is_dragged_ = false;
};

}  // namespace tierline::app
