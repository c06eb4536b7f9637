#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <tierline/draw_list.hpp>

#include "draw/shapes/sheets.hpp"

namespace tierline::detail {

/// The images that show sheets. A page that a list holds is never changed, and one that already shows a sheet is used
/// as it is: a back end then uploads nothing, and keeps its ground.
class ShapePages {
public:
    using Numbers = std::array<std::uint32_t, Sheets::most>;

    /// Puts each sheet on a page, and gives their numbers in `list`.
    [[nodiscard]] Numbers show(const Sheets& sheets, Assets& assets, DrawList& list);
    /// Call it once a draw. It lets go of pages that have long been unused, and returns whether there were any.
    bool age();

private:
    /// Enough for four lists at the limit. Past it, a page lives only as long as its lists.
    static constexpr std::size_t most_pages = 4 * Sheets::most;

    struct Page {
        Image image;
        int idle_draws = 0;
    };

    [[nodiscard]] Page& free_page(Assets& assets);

    std::vector<Page> pages_;
};

}  // namespace tierline::detail
