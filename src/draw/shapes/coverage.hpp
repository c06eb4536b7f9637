#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/shapes/contour.hpp"

namespace tierline::detail {

/// Works out how much of each pixel a contour covers, one band of rows at a time, and only along its edges.
///
/// A simple contour gets its exact area. Any other is cut by 16 lines in each row, on which the non-zero rule is exact.
class Coverage {
public:
    static constexpr int band_rows = 16;
    /// The pixels of one column of a band, from 0 to 255.
    using Column = std::array<std::uint8_t, band_rows>;

    /// Columns of a band, from the window's left side.
    struct Run {
        int first = 0, end = 0;
        bool is_solid = false;  ///< It is wholly covered, and its columns are not set.
    };

    /// The contour must be sorted, and stay until the last band is read.
    void begin(const Contour& contour);
    /// Moves to the window's next band, if there is one.
    [[nodiscard]] bool next_band();

    /// From the window's top.
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int rows() const { return std::min(band_rows, height_ - top_); }
    /// From left to right. What lies between them is not covered.
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    [[nodiscard]] std::span<const Column> columns(const Run& run) const {
        return std::span{columns_}
            .first(static_cast<std::size_t>(run.end))
            .subspan(static_cast<std::size_t>(run.first));
    }

private:
    /// For each row, a covered area in `Contour::steps_a_pixel`, or how that differs from the column before.
    using Areas = std::array<std::int16_t, band_rows>;

    void change(std::int64_t column, std::size_t row, std::int64_t by);
    void add_areas(const Contour::Edge& edge);
    void add_area_in_row(double left, double right, std::size_t row, std::int64_t height);
    void find_crossings();
    void add_lines();
    void sum_up();
    /// Adds columns that are all alike to the runs.
    void add_columns(int first, int end, const Column& column);

    const Contour* contour_ = nullptr;
    std::int64_t left_ = 0, first_step_ = 0, end_step_ = 0;
    int width_ = 0, height_ = 0, top_ = 0;
    std::size_t next_edge_ = 0;
    std::vector<Contour::Edge> active_;

    std::vector<std::uint32_t> line_ends_;
    std::vector<std::uint32_t> crossings_;  ///< Line by line: twice the place, and 1 for an edge that runs down.

    bool is_clean_ = true;  ///< The next two hold only zeros. Running out of memory can leave them otherwise.
    std::vector<Areas> changes_;
    std::vector<std::uint64_t> touched_;  ///< A bit for each column.
    std::vector<Column> columns_;
    std::vector<Run> runs_;
};

}  // namespace tierline::detail
