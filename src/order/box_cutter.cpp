#include "order/box_cutter.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

double volume_of(Vec3 min, Vec3 max) {
    return (double{max.x} - min.x) * (double{max.y} - min.y) * (double{max.z} - min.z);
}

/// Whether the boxes fill the space around them many times over. Cuts do little for the picture of such a pile.
bool is_pile(std::span<const Solid> solids, std::span<const std::uint32_t> ranks) {
    auto [low, high] = solids[ranks[0]].box;
    double volume = 0;
    for (const std::uint32_t rank : ranks) {
        const auto& [min, max] = solids[rank].box;
        low = {std::min(low.x, min.x), std::min(low.y, min.y), std::min(low.z, min.z)};
        high = greatest_of(high, max);
        volume += volume_of(min, max);
    }
    return volume > 8 * volume_of(low, high);
}

}  // namespace

std::span<const SolidSlice> BoxCutter::cut(std::span<const Solid> solids, std::span<const std::uint32_t> ranks) {
    budget_ = (is_pile(solids, ranks) ? 1 : 16) * ranks.size() + 4096;
    cut_slices_.clear();
    pool_.assign(ranks.begin(), ranks.end());
    jobs_.assign(1, {0, ranks.size(), {}, false});
    while (!jobs_.empty()) {
        const Job job = jobs_.back();
        jobs_.pop_back();
        if (job.ordered) {
            emit(solids, job);
        } else {
            order(solids, job);
        }
    }
    return cut_slices_;
}

void BoxCutter::order(std::span<const Solid> solids, const Job& job) {
    walk_.by_hiding(solids, ranks_of(job), job.columns);
    std::ranges::copy(walk_.order(), pool_.data() + job.begin);

    std::size_t end = job.end;
    for (std::size_t i = walk_.components().size(); i-- > 0;) {
        const BoxWalk::Component& component = walk_.components()[i];
        const std::size_t size = component.end - component.begin;
        if (!component.cut || size > budget_) continue;
        budget_ -= size;
        jobs_.push_back({job.begin + component.end, end, job.columns, true});
        end = job.begin + component.begin;
        split(solids, {end, end + size, job.columns, false}, *component.cut);
    }
    jobs_.push_back({job.begin, end, job.columns, true});
}

void BoxCutter::split(std::span<const Solid> solids, const Job& component, float column) {
    std::sort(pool_.data() + component.begin, pool_.data() + component.end);
    const auto add_side = [&](Interval columns, auto reaches) {
        const std::size_t begin = pool_.size();
        for (std::size_t i = component.begin; i < component.end; ++i) {
            const std::uint32_t rank = pool_[i];
            if (reaches(solids[rank].outline().x_y)) pool_.push_back(rank);
        }
        jobs_.push_back({begin, pool_.size(), columns, false});
    };
    add_side({column, component.columns.high},
             [column](Interval box) { return box.high > column || box.low >= column; });
    add_side({component.columns.low, column}, [column](Interval box) { return box.low < column; });
}

void BoxCutter::emit(std::span<const Solid> solids, const Job& job) {
    for (const std::uint32_t rank : ranks_of(job)) {
        // A box was cut only at the columns that cross it.
        const Interval box = solids[rank].outline().x_y;
        Interval columns;
        if (box.low < job.columns.low) columns.low = job.columns.low;
        if (box.high > job.columns.high) columns.high = job.columns.high;
        cut_slices_.push_back({rank, columns});
    }
}

}  // namespace tierline::detail
