#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/area.hpp"

namespace tierline::detail {

/// The straight edges of a shape that matter to a window of pixels.
///
/// Coordinates are pixels from a whole pixel that moves with the shape. Edges are never cut to the window, so a pixel's
/// coverage depends neither on the window nor on the pan.
class Contour {
public:
    /// Heights are whole numbers of these steps, so that the edges of a closed shape cancel exactly.
    static constexpr std::int64_t steps_a_pixel = 4096;

    struct Edge {
        std::int64_t top = 0, bottom = 0;  ///< In steps.
        double x = 0, slope = 0;           ///< At the top, and for each step.
        int winding = 0;

        [[nodiscard]] double x_at(std::int64_t step) const { return x + static_cast<double>(step - top) * slope; }
    };

    /// The window's sides must be whole numbers.
    void begin(const Area& window);
    void add_edge(Point from, Point to);
    void add_loop(std::span<const Point> corners);
    /// Promises that every point is wound around once, all the same way, or not at all. That is faster to cover.
    void promise_simple() { is_simple_ = true; }
    void sort_by_top();

    [[nodiscard]] const Area& window() const { return window_; }
    [[nodiscard]] bool is_simple() const { return is_simple_; }
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }

private:
    Area window_;
    bool is_simple_ = false;
    std::vector<Edge> edges_;
};

/// Rounds down a value that fits. Without SSE4, std::floor is a library call.
inline std::int64_t floor_to_int64(double value) {
    const auto whole = static_cast<std::int64_t>(value);
    return whole - static_cast<std::int64_t>(value < static_cast<double>(whole));
}

}  // namespace tierline::detail
