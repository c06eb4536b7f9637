#pragma once

#include <array>

#include <tierline/detail/inspector_panel.hpp>

namespace tierline::inspector {

/// The tab that plots the stages of the last frames.
class StageTimes {
public:
    void show(detail::Widgets& ui) const;
    void note(const SceneStats& stats);

private:
    static constexpr std::size_t kept_frames = 120;
    /// For each stage, a ring of milliseconds.
    std::array<std::array<float, kept_frames>, 4> times_{};
    std::size_t frames_ = 0;
    SceneStats last_;
};

}  // namespace tierline::inspector
