#pragma once

#include <optional>
#include <vector>

#include "inspector/page.hpp"

namespace tierline::inspector {

/// The tab that lists the draw order, and stops the picture part of the way through it.
class DrawSteps {
public:
    /// Lists what was last noted.
    void show(const Page& page);
    void note_draw(const Scene& scene);
    /// How many steps to draw; unset for all.
    [[nodiscard]] std::optional<std::size_t> stop() const { return stop_; }

private:
    struct Step {
        TaskId task;  ///< None for an overlay.
        Layer layer;
        std::uint32_t part = 0, quads = 0;
        bool slice = false;
        const char* overlay = "";
    };
    [[nodiscard]] detail::ListRow row(const Page& page, std::size_t index) const;
    void stop_after(const Page& page, std::size_t count);

    std::vector<Step> steps_;
    std::optional<std::size_t> stop_;
};

}  // namespace tierline::inspector
