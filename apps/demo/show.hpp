#pragma once

#include <functional>

#include "demo/heat_map.hpp"
#include "demo/hud.hpp"
#include "demo/materials.hpp"
#include "demo/settings.hpp"

namespace tierline::demo {

/// How far a player can zoom, in points of the screen for each of the map's pixels.
inline constexpr float least_zoom = 0.25F;
inline constexpr float most_zoom = 4;

/// A battle and how it is shown: what the window, the web page and the recorder have in common.
struct Show {
    /// Appends a view to a list, as `Scene::draw` does.
    using DrawScene = std::function<Status(const Scene&, const View&, DrawList&)>;

    explicit Show(const Settings& settings);

    /// The camera, with or without its fog.
    [[nodiscard]] View view() const;
    [[nodiscard]] View minimap() const { return hud.minimap(view()); }
    /// Pixels for each point of the screen: 2 or 3 on a phone. All that is shown keeps its size in points.
    [[nodiscard]] float density() const { return battle.world().density; }
    void set_density(float density);

    /// The whole frame, valid until the next call. Counts and the outcome are put before the given notes.
    DrawList& draw(Notes notes = {}, const DrawScene& draw_scene = &Scene::draw);

    Battle battle;
    Hud hud{battle};
    View camera;
    bool with_fog, with_hud, with_overdraw;
    /// Whether the back end runs them.
    bool with_shaders = false;
    float greyness;
    /// Of the last frame's main view.
    SceneStats stats;
    /// What the last frame's heat map means, if it had one.
    std::string heat_caption;

private:
    bool with_text_;
    CpuOptions cpu_;
    Materials materials_{battle};
    std::optional<HeatMap> heat_map_;
    DrawList list_;
};

/// Who has won or, until then, how many each side has left.
[[nodiscard]] std::string standing(const Battle& battle);

}  // namespace tierline::demo
