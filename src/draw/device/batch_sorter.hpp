#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>
#include <tierline/triangles.hpp>

namespace tierline::detail {

/// What a draw call binds. A quad that leaves a member unset can be drawn with any value of it.
struct BatchState {
    const void* texture = nullptr;  ///< Anything that stands for it.
    bool takes_solids = true;       ///< The texture has white pixels.
    std::optional<Filter> filter{};
    BlendFactors blend{};
};

/// Puts quads into few batches without changing the picture. A coarse grid holds the last batch that covers each cell.
/// A quad joins the first batch that can draw it, from the last one that covers any of its cells on.
class BatchSorter {
public:
    struct Batch {
        BatchState state;
        std::uint32_t first = 0, count = 0;
    };

    void begin(Size target);
    /// `pixels` must lie inside the target, and not be empty. Cost: O(their cells).
    void add(std::uint32_t quad, PackedRect pixels, const BatchState& needs);
    /// Calls `visit(state, quads)` for each batch, in order.
    template <class Visit>
    void for_each_batch(const Visit& visit) {
        sort();
        for (const Batch& batch : batches_)
            visit(batch.state, std::span<const std::uint32_t>{sorted_}.subspan(batch.first, batch.count));
    }

private:
    struct Entry {
        std::uint32_t quad, batch;
    };

    void sort();

    std::vector<Batch> batches_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> sorted_;
    /// Each holds `base_` plus a batch's number. What earlier calls left is below that, so nothing is cleared.
    std::vector<std::uint32_t> cells_;
    std::uint32_t base_ = 0;
    int shift_ = 0;
    std::size_t columns_ = 0;
};

}  // namespace tierline::detail
