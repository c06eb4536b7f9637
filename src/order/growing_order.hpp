#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tierline::detail {

/// An order of items that takes demands one at a time, and refuses each that contradicts the earlier ones.
class GrowingOrder {
public:
    /// Starts from 0, 1, 2... Once `steps` are spent on moving items, only demands that already hold are taken.
    void reset(std::uint32_t size, std::size_t steps);
    /// Cost: O(1) if it already holds; otherwise the items between the two, and their demands.
    void demand(std::uint32_t first, std::uint32_t second);

    [[nodiscard]] std::span<const std::uint32_t> items() const { return items_; }

private:
    struct Link {
        std::uint32_t later, next;
    };

    /// Marks `from` and what must follow it, up to `target`'s place. Whether `target` itself must follow.
    bool reaches(std::uint32_t from, std::uint32_t target);
    void move_marked_to_end(std::uint32_t first_place, std::uint32_t last_place);

    std::vector<std::uint32_t> items_, places_, first_links_, marks_, pending_;
    std::vector<Link> links_;
    std::uint32_t mark_ = 0;
    std::ptrdiff_t steps_left_ = 0;
};

}  // namespace tierline::detail
