#pragma once

#include "demo/battle.hpp"

namespace tierline::demo {

/// Water that cycles, a cloaked carrier in each army, heat haze over blasts, and a grey view.
class Materials {
public:
    explicit Materials(Battle& battle);

    /// Gives the view its material, if it needs one. Without shaders, there is no haze, and a cloak is only pale.
    /// `greyness` goes from 0 to 1.
    void prepare(View& view, bool with_shaders, float greyness);

private:
    /// Returns whether any air is hot.
    bool draw_heat(const View& view);

    Battle& battle_;
    Material cloak_ = *Material::make({}), screen_ = *Material::make({});
    Shader cloak_shader_, haze_shader_;
    Image heat_;
};

}  // namespace tierline::demo
