#include "cpu/background_cache.hpp"

#include <algorithm>

#include "core/memory.hpp"
#include "draw/list/list_access.hpp"

namespace tierline::cpu {

using detail::GroundGrid;
static_assert(GroundGrid::cell_width == bin_width && GroundGrid::rows_a_block * GroundGrid::cell_height == bin_height);

const detail::Ground* BackgroundCache::begin(const DrawList& list, std::span<const Quad> quads, Size target,
                                             const RenderOptions& options) {
    ground_ = keeper_.compare(list, quads, target, options);
    for (std::size_t store = 0; store < stores_.size(); ++store) {
        if (!keeper_.uses(store)) stores_[store] = std::vector<Bin>{};
    }
    if (ground_ == nullptr || ground_->size() > Plan::max_quads) return nullptr;
    std::vector<Bin>& bins = stores_[ground_->store()];
    if (bins.empty()) {
        const auto count =
            static_cast<std::size_t>(ground_->grid().columns * ground_->grid().rows / GroundGrid::rows_a_block);
        detail::reserve_in_bulk(bins, count);
        bins.resize(count);
    }
    detail::scratch(ends_, bins.size());
    return ground_;
}

void BackgroundCache::find_stale(const DrawList& list, const Plan& over) {
    const std::vector<std::uint32_t>& statics = detail::ListAccess::static_quads(list);
    const auto first_quad = static_cast<std::uint32_t>(ground_->size());
    std::array<std::uint32_t, detail::BackgroundTracker::most_extending_quads> quads{};
    for (std::size_t bin = 0; bin < over.bin_count(); ++bin) {
        std::size_t count = 0;
        auto next_static = statics.begin();
        over.visit_items_while(bin, [&](std::uint32_t item) {
            next_static = std::lower_bound(next_static, statics.end(), first_quad + item);
            if (next_static == statics.end() || *next_static != first_quad + item) return false;
            quads[count++] = first_quad + item;
            return count < quads.size();
        });
        const bool extends = keeper_.extend(list, over.bin_area(bin), std::span{quads}.first(count));
        ends_[bin] = extends && count > 0 ? quads[count - 1] - first_quad + 1 : 0;
    }
    keeper_.find_stale();
}

Color* BackgroundCache::bin_of(PackedRect area) {
    const GroundGrid& grid = ground_->grid();
    const int block = grid.stored_row(grid.row_at(area.top)) / GroundGrid::rows_a_block;
    const int index = block * grid.columns + grid.stored_column(grid.column_at(area.left));
    return stores_[ground_->store()][static_cast<std::size_t>(index)].pixels.data();
}

Surface BackgroundCache::window(PackedRect area) {
    const GroundGrid& grid = ground_->grid();
    const int corner = (area.top - grid.top) % bin_height * bin_width + (area.left - grid.left) % bin_width;
    return {bin_of(area) + corner, {area.width(), area.height()}, bin_width * sizeof(Color)};
}

}  // namespace tierline::cpu
