#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inspector/page.hpp"

namespace tierline::inspector {

/// The tab that tells what was stacked on a pixel when it was clicked, and why.
class PixelStack {
public:
    /// Returns a click on the scene.
    [[nodiscard]] std::optional<Pixel> show(const Page& page) const;
    /// Returns the task on top, if any. It runs the tasks' draws, which may throw.
    TaskId look_at(const Scene& scene, const View& view, Pixel at);
    /// Empty before the first click.
    [[nodiscard]] IntRect pixel() const { return pixel_; }

private:
    struct Entry {
        TaskId task;
        std::string name;
        std::string why_over_next;
    };

    IntRect pixel_;
    std::size_t count_ = 0;
    std::vector<Entry> entries_;  ///< Nearest first.
};

}  // namespace tierline::inspector
