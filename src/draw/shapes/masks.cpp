#include "draw/shapes/masks.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

void copy_rows(std::span<const Coverage::Column> columns, int first_row, int end_row, std::uint8_t* to) {
    for (int row = first_row; row < end_row; ++row) {
        std::uint8_t* pixel = to + std::ptrdiff_t{row - first_row} * Sheets::width;
        for (const Coverage::Column& column : columns) *pixel++ = column[static_cast<std::size_t>(row)];
    }
}

}  // namespace

std::span<const MaskPart> Masks::make(Contour& contour) {
    parts_.clear();
    if (contour.edges().empty()) return {};
    contour.sort_by_top();
    coverage_.begin(contour);
    const Area& window = contour.window();
    const Size size{static_cast<int>(window.right - window.left), static_cast<int>(window.bottom - window.top)};
    if (std::max(size.width, size.height) <= Sheets::tallest_block) {
        add_as_one_block(size);
    } else {
        add_in_strips();
    }
    return parts_;
}

void Masks::add_as_one_block(Size size) {
    const std::optional<Sheets::Place> block = sheets_.add_block(size);
    if (!block) return;
    bool shows = false;
    while (coverage_.next_band()) {
        for (const Coverage::Run& run : coverage_.runs()) {
            shows = true;
            std::uint8_t* to = sheets_.bytes_at({block->sheet, block->x + run.first, block->y + coverage_.top()});
            if (!run.is_solid) copy_rows(coverage_.columns(run), 0, coverage_.rows(), to);
            for (std::ptrdiff_t row = 0; run.is_solid && row < coverage_.rows(); ++row)
                std::fill_n(to + row * Sheets::width, run.end - run.first, std::uint8_t{255});
        }
    }
    if (shows) parts_.push_back({{0, 0, size.width, size.height}, block});
}

void Masks::add_in_strips() {
    solids_.clear();
    while (coverage_.next_band()) {
        solids_above_.assign(solids_.begin(), solids_.end());
        solids_.clear();
        for (const Coverage::Run& run : coverage_.runs()) {
            if (run.is_solid) add_solid({run.first, coverage_.top(), run.end - run.first, coverage_.rows()});
            for (int first = run.first; !run.is_solid && first < run.end; first += Sheets::width)
                add_strip({first, std::min(run.end, first + Sheets::width)});
        }
    }
}

void Masks::add_solid(IntRect area) {
    const auto above =
        std::ranges::lower_bound(solids_above_, area.x, {}, [this](std::size_t at) { return parts_[at].area.x; });
    if (above != solids_above_.end() && parts_[*above].area.x == area.x && parts_[*above].area.width == area.width) {
        parts_[*above].area.height += area.height;
        solids_.push_back(*above);
    } else {
        solids_.push_back(parts_.size());
        parts_.push_back({area, std::nullopt});
    }
}

void Masks::add_strip(const Coverage::Run& run) {
    const std::span columns = coverage_.columns(run);
    const auto is_blank = [&](int row) {
        return std::ranges::all_of(
            columns, [row](const Coverage::Column& column) { return column[static_cast<std::size_t>(row)] == 0; });
    };
    int first_row = 0;
    int end_row = coverage_.rows();
    while (first_row < end_row && is_blank(first_row)) ++first_row;
    while (first_row < end_row && is_blank(end_row - 1)) --end_row;
    const IntRect area{run.first, coverage_.top() + first_row, run.end - run.first, end_row - first_row};
    if (area.empty()) return;
    const std::optional<Sheets::Place> block = sheets_.add_block({area.width, area.height});
    if (!block) return;
    copy_rows(columns, first_row, end_row, sheets_.bytes_at(*block));
    parts_.push_back({area, block});
}

}  // namespace tierline::detail
