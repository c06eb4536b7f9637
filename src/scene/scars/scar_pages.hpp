#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <tierline/scars.hpp>

#include "scene/space/projection.hpp"

namespace tierline::detail {

/// The sparse pages of a `ScarLayer`. Coordinates are projected units from the layer's position.
///
/// Each page has a rim of one pixel that repeats its neighbours, so that the linear filter shows no seam. A new scar
/// makes the background cache under all of its page stale, which is why pages are small.
class ScarPages {
public:
    static constexpr int side = ScarLayer::page_side, side_with_rim = side + 2;

    explicit ScarPages(std::size_t most_pages) : most_pages_(most_pages) {}

    [[nodiscard]] std::size_t size() const { return pages_.size(); }

    /// Paints the quads of one scar, which must all have pixels to read. If memory runs out, it paints none.
    Status paint(const DrawList& scar, Assets& assets);
    /// Clears the pixels whose centres lie in the area. If memory runs out, it clears none.
    void wipe(const Area& area);
    void wipe_all();
    void draw(Canvas& canvas) const;

private:
    /// Half-open, in whole units.
    struct Units {
        int left = 0, top = 0, right = 0, bottom = 0;

        static Units of(const Area& area);
        [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }
    };
    struct Place {
        int row = 0, column = 0;

        /// Of the page's first pixel, which is in its rim.
        [[nodiscard]] int x() const { return column * side - 1; }
        [[nodiscard]] int y() const { return row * side - 1; }
        /// The pixels of the page that lie in an area.
        [[nodiscard]] IntRect part_in(const Units& area) const;
        friend auto operator<=>(Place, Place) = default;
    };
    struct Page {
        Frame frame, rimmed;  ///< Of one image: without its rim, and with it.
        std::list<Place>::iterator age;
    };
    using Pages = std::map<Place, Page>;
    struct Opened {
        Place place;
        std::span<Color> pixels;
    };

    /// The first and the last place of the pages that hold some of an area, if only in their rims.
    static std::array<Place, 2> places_of(const Units& area);
    /// Calls `visit(place, page)` for each page that there is among those.
    template <class Map, class Visit>
    static void for_each_in(Map& pages, const Units& area, const Visit& visit);
    /// Finds or makes a page, and makes it the one that was scarred last.
    Page& touch(Place place, Assets& assets);
    [[nodiscard]] std::span<Color> edit(Place place, Page& page, IntRect part);
    void drop(Place place);
    /// Drops blank pages, newest first, until `count` are left. There must be enough of them.
    void drop_blank_down_to(std::size_t count);

    std::size_t most_pages_;
    Pages pages_;
    std::list<Place> by_age_;  ///< Scarred longest ago first.
    /// The pages that may keep the memory of earlier revisions.
    std::array<std::optional<Place>, 32> busy_{};
    std::size_t next_busy_ = 0;
    std::vector<Opened> opened_;
};

}  // namespace tierline::detail
