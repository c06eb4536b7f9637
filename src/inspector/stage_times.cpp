#include "inspector/stage_times.hpp"

#include <algorithm>
#include <numeric>

#include "inspector/page.hpp"

namespace tierline::inspector {

void StageTimes::note(const SceneStats& stats) {
    const std::array stages{stats.update_time, stats.cull_time, stats.order_time, stats.list_time};
    for (std::size_t stage = 0; stage < stages.size(); ++stage) {
        times_[stage][frames_ % kept_frames] = 1000 * to_seconds(stages[stage]);
    }
    ++frames_;
    last_ = stats;
}

void StageTimes::show(detail::Widgets& ui) const {
    constexpr std::array names{"Update", "Cull", "Order", "List"};
    const std::array work{counted(last_.updated, "task") + " updated, " + counted(last_.resumed, "wait") + " resumed",
                          counted(last_.visited, "task") + " visited, " + std::to_string(last_.drawn) + " drawn, " +
                              std::to_string(last_.culled) + " culled",
                          counted(last_.sorted, "object") + " sorted, " + counted(last_.cuts, "cut"),
                          counted(last_.quads, "quad")};
    const auto frames = static_cast<double>(std::clamp<std::size_t>(frames_, 1, kept_frames));
    for (std::size_t stage = 0; stage < names.size(); ++stage) {
        const auto& times = times_[stage];
        ui.text(std::string{names[stage]} + ": mean " +
                decimal(std::accumulate(times.begin(), times.end(), 0.0) / frames, 3) + " ms, most " +
                decimal(std::ranges::max(times), 3) + " ms");
        ui.plot(times, frames_ % kept_frames);
        ui.note(work[stage]);
    }
}

}  // namespace tierline::inspector
