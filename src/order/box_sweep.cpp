#include "order/box_sweep.hpp"

#include <algorithm>
#include <numeric>

#include "core/memory.hpp"

namespace tierline::detail {
namespace {

constexpr std::size_t most_strips = 1024;
constexpr std::ptrdiff_t steps_a_box = 12;

bool areas_touch(const Edges& a, const Edges& b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

}  // namespace

bool BoxSweep::sweep(std::span<const Solid> solids) {
    Edges* areas = scratch(areas_, solids.size());
    Interval columns{HUGE_VALF, -HUGE_VALF};
    float widths = 0;
    float lowest_top = HUGE_VALF;
    float highest_base = -HUGE_VALF;
    for (std::size_t rank = 0; rank < solids.size(); ++rank) {
        const Edges area = areas[rank] = solids[rank].area();
        columns = {std::min(columns.low, area.left), std::max(columns.high, area.right)};
        widths += area.right - area.left;
        lowest_top = std::min(lowest_top, solids[rank].box.max.z);
        highest_base = std::max(highest_base, solids[rank].box.min.z);
    }
    const float width = std::max(
        {2 * widths / static_cast<float>(solids.size()), (columns.high - columns.low) / (most_strips - 2), 0x1p-10F});
    if (!finite(width) || !finite(widths)) return false;
    const auto strip_at = [low = columns.low, scale = 1 / width](float column) {
        return std::max(static_cast<int>((column - low) * scale), 0);
    };
    strips_.assign(static_cast<std::size_t>(strip_at(columns.high)) + 1, 0);

    scratch(nodes_, 1)[0] = {};
    std::uint32_t count = 1;
    for (std::uint32_t rank = 0; rank < solids.size(); ++rank) {
        const Box& box = solids[rank].box;
        // To be behind on x or on y, one of a box's two side corners must lie before the opposite one of the other.
        const float right = box.max.x + box.min.y;
        const float left = box.min.x + box.max.y;
        const Ends begins{std::min(left, right), box.max.z <= highest_base ? box.min.x + box.min.y : HUGE_VALF};
        const Ends ends{std::max(left, right), box.min.z >= lowest_top ? box.max.x + box.max.y : -HUGE_VALF};
        const int first = strip_at(areas[rank].left);
        const int last = std::max(strip_at(areas[rank].right), first);
        steps_left_ -= last - first + 1;
        if (steps_left_ < 0) return false;
        Node* nodes = scratch(nodes_, count + static_cast<std::size_t>(last - first) + 1);
        first_nodes_[rank] = count;
        for (std::uint32_t& newest : std::span{strips_.data() + first, strips_.data() + last + 1}) {
            const Ends known = nodes[newest].ends;
            for (const Node* node = &nodes[newest];
                 node->ends.beside >= begins.beside || node->ends.over >= begins.over; node = &nodes[node->earlier]) {
                --steps_left_;
                if (!areas_touch(areas[rank], areas[node->rank]) || !axis_apart(box, solids[node->rank].box)) continue;
                behind_.push_back({rank, first_behind_[node->rank]});
                first_behind_[node->rank] = static_cast<std::uint32_t>(behind_.size() - 1);
            }
            nodes[count] = {rank, newest, {std::max(known.beside, ends.beside), std::max(known.over, ends.over)}};
            newest = count++;
        }
    }
    first_nodes_[solids.size()] = count;
    return true;
}

bool BoxSweep::mark_waited_for(std::span<const Solid> solids, std::uint32_t waiting) {
    const auto mark = [this](std::uint32_t rank) {
        if (std::exchange(is_doubtful_[rank], 1) == 0) pending_.push_back(rank);
    };
    pending_.clear();
    mark(waiting);
    while (!pending_.empty() && steps_left_ >= 0) {
        const std::uint32_t rank = pending_.back();
        pending_.pop_back();
        for (std::uint32_t at = first_behind_[rank]; at != no_index; at = behind_[at].next) mark(behind_[at].rank);
        // Those with keys below the waiting one's have been drawn by then.
        for (std::uint32_t own = first_nodes_[rank]; own < first_nodes_[rank + 1]; ++own) {
            for (std::uint32_t at = nodes_[own].earlier; at != 0 && nodes_[at].rank > waiting;
                 at = nodes_[at].earlier) {
                --steps_left_;
                if (solids[rank].meets(solids[nodes_[at].rank])) mark(nodes_[at].rank);
            }
        }
    }
    return steps_left_ >= 0;
}

std::span<const std::uint32_t> BoxSweep::find_doubtful(std::span<const Solid> solids) {
    doubtful_.clear();
    if (solids.empty()) return {};
    steps_left_ = steps_a_box * std::ssize(solids);
    behind_.clear();
    first_behind_.assign(solids.size(), no_index);
    scratch(first_nodes_, solids.size() + 1);
    bool has_steps = sweep(solids);
    if (has_steps && behind_.empty()) return {};

    is_doubtful_.assign(solids.size(), 0);
    make_room(doubtful_, solids.size());
    for (std::uint32_t rank = 0; has_steps && rank < solids.size(); ++rank) {
        if (first_behind_[rank] != no_index && is_doubtful_[rank] == 0) has_steps = mark_waited_for(solids, rank);
        if (is_doubtful_[rank] != 0) doubtful_.push_back(rank);
    }
    if (!has_steps) {
        doubtful_.resize(solids.size());
        std::iota(doubtful_.begin(), doubtful_.end(), 0U);
    }
    return doubtful_;
}

}  // namespace tierline::detail
