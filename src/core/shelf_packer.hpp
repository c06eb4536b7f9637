#pragma once

#include <algorithm>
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
        const auto has_room = [&](const Shelf& old) {
            return size.height <= old.height && old.used + size.width <= page_.width;
        };
        auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& old) {
            return has_room(old) && old.height <= size.height + size.height / 2 + 3;
        });
        const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
        if (shelf == shelves_.end() && size.width <= page_.width && top + size.height <= page_.height)
            shelf = shelves_.insert(shelves_.end(), {top, std::min((size.height + 3) / 4 * 4, page_.height - top)});
        if (shelf == shelves_.end()) shelf = std::ranges::find_if(shelves_, has_room);
        if (shelf == shelves_.end()) return std::nullopt;
        shelf->used += size.width;
        return IntRect{shelf->used - size.width, shelf->top, size.width, size.height};
    }

private:
    struct Shelf {
        int top = 0, height = 0, used = 0;
    };

    Size page_;
    std::vector<Shelf> shelves_;
};

}  // namespace tierline::detail
