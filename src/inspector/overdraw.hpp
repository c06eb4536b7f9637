#pragma once

#include <optional>
#include <string>

#include <tierline/cpu_renderer.hpp>
#include <tierline/detail/inspector_panel.hpp>

namespace tierline::inspector {

/// The tab that shows how often the cpu back end blends each pixel.
class Overdraw {
public:
    void show(detail::Widgets& ui) const;
    /// Appends the view's heat map in place of its picture.
    Status draw(const Scene& scene, const View& view, DrawList& list);

private:
    std::optional<CpuRenderer> renderer_;
    DrawList drawn_;
    Bitmap picture_;
    Assets assets_;
    Image heat_map_;
    std::string summary_;
};

}  // namespace tierline::inspector
