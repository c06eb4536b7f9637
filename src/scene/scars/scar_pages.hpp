#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <tierline/scars.hpp>

#include "core/area.hpp"
#include "scene/scars/scar_pixels.hpp"

namespace tierline::detail {

/// The sparse pages of a `ScarLayer`. Coordinates are projected units from the layer's position.
///
/// Each page has a rim of one pixel that repeats its neighbours, so that the linear filter shows no seam. A new scar
/// makes the background cache under all of its page stale, which is why pages are small.
class ScarPages {
public:
    static constexpr int side = ScarLayer::page_side, side_with_rim = side + 2;

    /// Half-open, in whole units.
    struct Units {
        int left = 0, top = 0, right = 0, bottom = 0;

        static Units of(const Area& area);
        [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }
    };
    struct Place {
        ScarPlane plane = ScarPlane::colors;
        int row = 0, column = 0;

        /// Of the page's first pixel, which is in its rim.
        [[nodiscard]] int x() const { return column * side - 1; }
        [[nodiscard]] int y() const { return row * side - 1; }
        /// The pixels of the page that lie in an area.
        [[nodiscard]] IntRect part_in(const Units& area) const;
        friend auto operator<=>(Place, Place) = default;
    };
    /// It is called before a part of a page changes. With `only_clears`, what is blank will stay so.
    using BeforeChange = std::function<void(Place place, const Bitmap& page, IntRect part, bool only_clears)>;

    explicit ScarPages(std::size_t most_pages) : most_pages_(most_pages) {}

    [[nodiscard]] std::size_t size() const { return pages_.size(); }
    /// Null if it is blank.
    [[nodiscard]] const Image* find(Place place) const;
    /// The first and the last place of the pages that hold some of an area, if only in their rims.
    static std::array<Place, 2> places_of(const Units& area, ScarPlane plane);
    /// Calls `visit(place, image)` for each page that there is among those.
    void for_each_page(const Units& area, ScarPlane plane, const std::function<void(Place, const Image&)>& visit) const;

    /// Paints the quads of one scar, which must all have pixels to read. If memory runs out, it paints none.
    Status paint(const DrawList& scar, Assets& assets, const BeforeChange& before);
    /// Clears the pixels whose centres lie in the area. If memory runs out, it clears none.
    void wipe(const Area& area, const BeforeChange& before);

private:
    struct Opened {
        Place place;
        bool is_new = false, only_clears = false;
        std::span<Color> pixels{};
    };

    /// Fills `opened_` with the pages that a scar changes.
    void list_pages(const DrawList& scar, const Units& units);
    [[nodiscard]] std::span<Color> edit(Place place, IntRect part);

    std::size_t most_pages_;
    std::map<Place, Image> pages_;
    /// The pages that may keep the memory of earlier revisions.
    std::array<std::optional<Place>, 32> busy_{};
    std::size_t next_busy_ = 0;
    std::vector<Opened> opened_;
};

}  // namespace tierline::detail
