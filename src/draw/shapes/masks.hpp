#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>

#include "draw/shapes/coverage.hpp"
#include "draw/shapes/sheets.hpp"

namespace tierline::detail {

/// A rectangle of a shape's pixels, which becomes one quad. Those of a shape do not overlap.
struct MaskPart {
    IntRect area;                         ///< From the corner of the contour's window.
    std::optional<Sheets::Place> source;  ///< None if it is wholly covered.
};

/// Turns one draw's contours into parts, and remembers those that may be asked for again.
class Masks {
public:
    /// All that decides a mask, as bits.
    using Key = std::array<std::uint32_t, 9>;

    void clear();
    /// Valid until the next call. Edges for which the sheets have no room are left out.
    [[nodiscard]] std::span<const MaskPart> make(Contour& contour);
    /// Keeps the last that was made.
    void remember(const Key& key);
    [[nodiscard]] std::optional<std::span<const MaskPart>> find(const Key& key) const;

    [[nodiscard]] Sheets& sheets() { return sheets_; }

private:
    struct Known {
        Key key{};
        std::size_t first = 0, count = 0;
    };

    void add_as_one_block(Size size);
    void add_in_strips();
    void add_solid(IntRect area);
    void add_strip(const Coverage::Run& run);
    /// The entry of `table_` that has this key, or the empty one where it belongs.
    [[nodiscard]] std::size_t entry_of(const Key& key) const;

    Coverage coverage_;
    Sheets sheets_;
    std::vector<MaskPart> parts_;
    std::size_t kept_parts_ = 0;
    /// The solid parts that reach the bottom of the last band, and of this one, from left to right.
    std::vector<std::size_t> solids_above_, solids_;
    std::vector<Known> known_;
    std::vector<std::uint32_t> table_;  ///< Of indexes into `known_`: open addressing, at most half full.
};

}  // namespace tierline::detail
