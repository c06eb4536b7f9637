#include "order/growing_order.hpp"

#include <numeric>

#include "core/memory.hpp"

namespace tierline::detail {

void GrowingOrder::reset(std::uint32_t size, std::size_t steps) {
    items_.resize(size);
    std::iota(items_.begin(), items_.end(), 0U);
    places_ = items_;
    first_links_.assign(size, no_index);
    marks_.assign(size, 0);
    links_.clear();
    mark_ = 0;
    steps_left_ = static_cast<std::ptrdiff_t>(steps);
}

void GrowingOrder::demand(std::uint32_t first, std::uint32_t second) {
    if (places_[first] > places_[second]) {
        if (steps_left_ <= 0 || reaches(second, first)) return;
        move_marked_to_end(places_[second], places_[first]);
    }
    links_.push_back({second, first_links_[first]});
    first_links_[first] = static_cast<std::uint32_t>(links_.size() - 1);
}

bool GrowingOrder::reaches(std::uint32_t from, std::uint32_t target) {
    marks_[from] = ++mark_;
    pending_.assign(1, from);
    while (!pending_.empty()) {
        const std::uint32_t item = pending_.back();
        pending_.pop_back();
        for (std::uint32_t link = first_links_[item]; link != no_index; link = links_[link].next) {
            --steps_left_;
            const std::uint32_t later = links_[link].later;
            if (later == target) return true;
            if (marks_[later] == mark_ || places_[later] > places_[target]) continue;
            marks_[later] = mark_;
            pending_.push_back(later);
        }
    }
    return false;
}

void GrowingOrder::move_marked_to_end(std::uint32_t first_place, std::uint32_t last_place) {
    steps_left_ -= last_place - first_place;
    std::uint32_t free_place = first_place;
    const auto put = [&](std::uint32_t item) {
        places_[item] = free_place;
        items_[free_place++] = item;
    };
    for (std::uint32_t place = first_place; place <= last_place; ++place) {
        const std::uint32_t item = items_[place];
        if (marks_[item] == mark_) {
            pending_.push_back(item);
        } else {
            put(item);
        }
    }
    for (const std::uint32_t item : pending_) put(item);
}

}  // namespace tierline::detail
