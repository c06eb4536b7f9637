#include "draw/device/batch_sorter.hpp"

#include <algorithm>

#include "core/memory.hpp"

namespace tierline::detail {
namespace {

constexpr std::size_t most_sorter_cells = std::size_t{1} << 18U;
/// A quad looks at no more, so that a list of many textures still takes linear time.
constexpr std::size_t most_batches_searched = 64;

bool can_join(const BatchState& batch, const BatchState& needs) {
    const bool is_solid = needs.texture == nullptr;
    const bool textures_agree =
        is_solid ? batch.takes_solids
                 : batch.texture == needs.texture || (batch.texture == nullptr && needs.takes_solids);
    return textures_agree && batch.blend == needs.blend &&
           (!needs.filter || !batch.filter || batch.filter == needs.filter);
}

}  // namespace

void BatchSorter::begin(Size target) {
    base_ += static_cast<std::uint32_t>(batches_.size());
    if (base_ >= 1U << 31U) {
        base_ = 0;
        cells_.clear();
    }
    batches_.clear();
    entries_.clear();
    const auto cells_along = [this](int pixels) { return static_cast<std::size_t>(pixels >> shift_) + 1; };
    shift_ = 0;
    while (cells_along(target.width) * cells_along(target.height) > most_sorter_cells) ++shift_;
    columns_ = cells_along(target.width);
    cells_.resize(std::max(cells_.size(), columns_ * cells_along(target.height)));
}

void BatchSorter::add(std::uint32_t quad, PackedRect pixels, const BatchState& needs) {
    const auto cell = [this](int pixel) { return static_cast<std::size_t>(pixel >> shift_); };
    const auto for_each_row = [&](const auto& visit) {
        for (std::size_t row = cell(pixels.top); row <= cell(pixels.bottom - 1); ++row)
            visit(std::span{cells_}.subspan(row * columns_ + cell(pixels.left),
                                            cell(pixels.right - 1) + 1 - cell(pixels.left)));
    };
    std::uint32_t last = base_;
    if (batches_.size() > 1) {
        for_each_row([&](std::span<const std::uint32_t> row) {
            for (const std::uint32_t covered : row) last = std::max(last, covered);
        });
    }
    std::size_t number =
        std::max<std::size_t>(last - base_, batches_.size() - std::min(batches_.size(), most_batches_searched));
    while (number < batches_.size() && !can_join(batches_[number].state, needs)) ++number;
    if (number == batches_.size()) batches_.push_back({needs});
    Batch& batch = batches_[number];
    if (needs.texture != nullptr)
        batch.state = {needs.texture, needs.takes_solids, needs.filter ? needs.filter : batch.state.filter,
                       needs.blend};
    ++batch.count;
    entries_.push_back({quad, static_cast<std::uint32_t>(number)});
    if (number > 0)
        for_each_row(
            [&](std::span<std::uint32_t> row) { std::ranges::fill(row, base_ + static_cast<std::uint32_t>(number)); });
}

void BatchSorter::sort() {
    std::uint32_t end = 0;
    for (Batch& batch : batches_) batch.first = end += batch.count;
    std::uint32_t* sorted = scratch(sorted_, entries_.size());
    for (std::size_t index = entries_.size(); index-- > 0;)
        sorted[--batches_[entries_[index].batch].first] = entries_[index].quad;
}

}  // namespace tierline::detail
