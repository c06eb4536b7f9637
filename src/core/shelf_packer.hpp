#pragma once

#include <algorithm>
#include <climits>
#include <optional>
#include <vector>

#include <tierline/geometry.hpp>

namespace tierline::detail {

/// Packs rectangles into a page, in rows of about equal height. Give it the tallest first, where that is possible.
class ShelfPacker {
public:
    explicit ShelfPacker(Size page = {}) : page_(page) {}

    [[nodiscard]] Size page() const { return page_; }

    /// Nothing if there is no room.
    [[nodiscard]] std::optional<IntRect> take(Size size) {
        const auto height_if_room = [&](const Shelf& old) {
            return size.height <= old.height && old.used + size.width <= page_.width ? old.height : INT_MAX;
        };
        const int height = (size.height + 3) / 4 * 4;
        auto shelf = std::ranges::min_element(shelves_, {}, height_if_room);
        if (shelf == shelves_.end() || height_if_room(*shelf) == INT_MAX) {
            if (size.width > page_.width || bottom_ + size.height > page_.height) return std::nullopt;
            shelf = shelves_.insert(shelves_.end(), {bottom_, std::min(height, page_.height - bottom_)});
            bottom_ += shelf->height;
        } else if (shelf->height > height + height / 2) {
            // It is much too tall, so what is left of it becomes two rows.
            shelf = shelves_.insert(shelf, {shelf->top, height, shelf->used});
            shelf[1].top += height;
            shelf[1].height -= height;
        }
        shelf->used += size.width;
        return IntRect{shelf->used - size.width, shelf->top, size.width, size.height};
    }

private:
    struct Shelf {
        int top = 0, height = 0, used = 0;
    };

    Size page_;
    int bottom_ = 0;
    std::vector<Shelf> shelves_;
};

}  // namespace tierline::detail
