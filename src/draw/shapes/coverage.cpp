#include "draw/shapes/coverage.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "core/memory.hpp"

namespace tierline::detail {
namespace {

constexpr std::int64_t row_steps = Contour::steps_a_pixel;
constexpr std::size_t lines_a_row = 16;
/// The height that a line stands for. A line also has this many places in a pixel, so that a full pixel is `row_steps`.
constexpr std::int64_t line_steps = 256;
/// An even stretch that is narrower joins its neighbours, since a quad costs more than its pixels would.
constexpr int least_even_columns = 16;

/// Comparing the arrays themselves can be a library call.
bool are_equal_columns(const Coverage::Column& a, const Coverage::Column& b) {
    const auto left = std::bit_cast<std::array<std::uint64_t, 2>>(a);
    const auto right = std::bit_cast<std::array<std::uint64_t, 2>>(b);
    return ((left[0] ^ right[0]) | (left[1] ^ right[1])) == 0;
}

}  // namespace

void Coverage::begin(const Contour& contour) {
    const Area& window = contour.window();
    contour_ = &contour;
    left_ = floor_to_int64(window.left);
    end_step_ = floor_to_int64(window.top) * row_steps;
    width_ = static_cast<int>(window.right - window.left);
    height_ = static_cast<int>(window.bottom - window.top);
    top_ = -band_rows;
    next_edge_ = 0;
    active_.clear();
    if (!std::exchange(is_clean_, true)) {
        changes_.clear();
        touched_.clear();
    }
    const auto columns = static_cast<std::size_t>(width_);
    scratch(changes_, columns);
    scratch(touched_, columns / 64 + 1);
    scratch(columns_, columns);
}

bool Coverage::next_band() {
    top_ += band_rows;
    if (top_ >= height_) return false;
    first_step_ = end_step_;
    end_step_ += rows() * row_steps;
    const std::span edges = contour_->edges();
    for (; next_edge_ < edges.size() && edges[next_edge_].top < end_step_; ++next_edge_)
        active_.push_back(edges[next_edge_]);
    std::erase_if(active_, [this](const Contour::Edge& edge) { return edge.bottom <= first_step_; });

    is_clean_ = false;
    if (contour_->is_simple()) {
        for (const Contour::Edge& edge : active_) add_areas(edge);
    } else if (!active_.empty()) {
        find_crossings();
        add_lines();
    }
    sum_up();
    is_clean_ = true;
    return true;
}

inline void Coverage::change(std::int64_t column, std::size_t row, std::int64_t by) {
    if (column >= width_) return;
    const auto at = static_cast<std::size_t>(std::max<std::int64_t>(column, 0));
    changes_[at][row] = static_cast<std::int16_t>(changes_[at][row] + by);
    touched_[at / 64] |= std::uint64_t{1} << at % 64;
}

inline void Coverage::add_area_in_row(double left, double right, std::size_t row, std::int64_t height) {
    const std::int64_t first = floor_to_int64(left);
    const auto whole = static_cast<double>(height);
    const double start = left - static_cast<double>(first);
    const double stop = right - static_cast<double>(first);
    if (stop <= 1) {
        const auto area = static_cast<std::int64_t>(whole * (1 - (start + stop) / 2));
        change(first - left_, row, area);
        change(first - left_ + 1, row, height - area);
        return;
    }
    // Each column's area right of the edge is worked out alone, so that it is the same wherever the window starts.
    const std::int64_t last = floor_to_int64(stop);
    const double rise = whole / (stop - start);
    const std::int64_t offset = first - left_;
    std::int64_t before = 0;
    for (std::int64_t at = std::max<std::int64_t>(0, -offset); at <= last && at + offset < width_; ++at) {
        const auto side = static_cast<double>(at);
        double exact = (side + 0.5 - start) * rise;
        if (at == 0) exact = (1 - start) * (1 - start) * rise / 2;
        if (at == last) exact = whole - (stop - side) * (stop - side) * rise / 2;
        const auto area = static_cast<std::int64_t>(exact);
        change(at + offset, row, area - std::exchange(before, area));
    }
    change(last + 1 + offset, row, height - before);
}

void Coverage::add_areas(const Contour::Edge& edge) {
    const std::int64_t end = std::min(edge.bottom, end_step_);
    std::int64_t step = std::max(edge.top, first_step_);
    double x = edge.x_at(step);
    for (std::int64_t row = (step - first_step_) / row_steps; step < end; ++row) {
        const std::int64_t next_step = std::min(end, first_step_ + (row + 1) * row_steps);
        const double next_x = edge.x_at(next_step);
        add_area_in_row(std::min(x, next_x), std::max(x, next_x), static_cast<std::size_t>(row),
                        (next_step - step) * edge.winding);
        step = next_step;
        x = next_x;
    }
}

void Coverage::find_crossings() {
    // Each line runs through the middle of its height.
    const auto line_from = [this](std::int64_t step) {
        const std::int64_t in_band = std::clamp(step, first_step_, end_step_) - first_step_;
        return static_cast<std::size_t>((in_band + line_steps / 2 - 1) / line_steps);
    };
    line_ends_.assign(static_cast<std::size_t>(rows()) * lines_a_row + 2, 0);
    for (const Contour::Edge& edge : active_) {
        ++line_ends_[line_from(edge.top) + 1];
        --line_ends_[line_from(edge.bottom) + 1];
    }
    // The first sum gives each line's count, and the second its start. Filling a line then moves that to its end.
    std::partial_sum(line_ends_.begin(), line_ends_.end(), line_ends_.begin());
    std::partial_sum(line_ends_.begin(), line_ends_.end(), line_ends_.begin());
    std::uint32_t* crossings = scratch(crossings_, line_ends_.back());
    for (const Contour::Edge& edge : active_) {
        const std::size_t end = line_from(edge.bottom);
        for (std::size_t line = line_from(edge.top); line < end; ++line) {
            const double x = edge.x_at(first_step_ + static_cast<std::int64_t>(line) * line_steps + line_steps / 2);
            const std::int64_t place = std::clamp<std::int64_t>(
                floor_to_int64(x * line_steps + 0.5) - left_ * line_steps, 0, width_ * line_steps);
            crossings[line_ends_[line]++] = static_cast<std::uint32_t>(2 * place + (edge.winding > 0 ? 1 : 0));
        }
    }
}

void Coverage::add_lines() {
    std::uint32_t start = 0;
    for (std::size_t line = 0; line + 2 < line_ends_.size(); ++line) {
        const std::span crossings = std::span{crossings_}.subspan(start, line_ends_[line] - start);
        start = line_ends_[line];
        if (!std::ranges::is_sorted(crossings)) std::ranges::sort(crossings);
        int winding = 0;
        for (const std::uint32_t crossing : crossings) {
            const bool enters = winding == 0;
            winding += (crossing & 1U) != 0 ? 1 : -1;
            if (!enters && winding != 0) continue;
            const std::int64_t place = crossing / 2;
            const std::int64_t sign = enters ? 1 : -1;
            change(place / line_steps, line / lines_a_row, sign * (line_steps - place % line_steps));
            change(place / line_steps + 1, line / lines_a_row, sign * (place % line_steps));
        }
    }
}

inline void Coverage::add_columns(int first, int end, const Column& column) {
    if (are_equal_columns(column, {})) return;
    const auto is_full = [](std::uint8_t covered) { return covered == 255; };
    if (end - first >= least_even_columns && std::all_of(column.begin(), column.begin() + rows(), is_full)) {
        runs_.push_back({first, end, true});
        return;
    }
    if (runs_.empty() || runs_.back().is_solid || first - runs_.back().end >= least_even_columns)
        runs_.push_back({first, first});
    for (int x = std::exchange(runs_.back().end, end); x < end; ++x)
        columns_[static_cast<std::size_t>(x)] = x < first ? Column{} : column;
}

void Coverage::sum_up() {
    runs_.clear();
    Areas areas{};
    Column column{};
    int first = 0;
    for (std::size_t word = 0; word <= static_cast<std::size_t>(width_) / 64; ++word) {
        for (std::uint64_t bits = std::exchange(touched_[word], 0); bits != 0; bits &= bits - 1) {
            const int x = static_cast<int>(word * 64) + std::countr_zero(bits);
            const Areas changes = std::exchange(changes_[static_cast<std::size_t>(x)], {});
            Column next;
            for (std::size_t row = 0; row < band_rows; ++row) {
                areas[row] = static_cast<std::int16_t>(areas[row] + changes[row]);
                const auto size = std::max(areas[row], static_cast<std::int16_t>(-areas[row]));
                next[row] = static_cast<std::uint8_t>(std::min<std::int16_t>(size, row_steps - 1) >> 4);
            }
            if (are_equal_columns(next, column)) continue;
            if (first < x) add_columns(first, x, column);
            first = x;
            column = next;
        }
    }
    add_columns(first, width_, column);
}

}  // namespace tierline::detail
