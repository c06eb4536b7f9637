#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tierline/draw_list.hpp>

#include "core/index_map.hpp"
#include "core/split_mix.hpp"
#include "draw/shapes/masks.hpp"

namespace tierline::detail {

/// A hash of all that decides a mask.
struct MaskKey {
    std::uint64_t hash = 0;

    template <class... Numbers>
    void add(Numbers... numbers) {
        ((hash = scrambled(hash + split_mix_step + std::bit_cast<std::uint64_t>(static_cast<double>(numbers)))), ...);
    }
    void add(const Area& area) { add(area.left, area.top, area.right, area.bottom); }
};

/// Keeps masks from draw to draw, on the images that show them.
///
/// A draw's new masks lie on sheets, and each sheet then becomes a page. A page is not changed while a mask or a list
/// needs it, so a back end uploads it once. Pages may take about three times the pixels that a draw uses.
class MaskCache {
public:
    using Numbers = std::array<std::uint32_t, Sheets::most>;

    /// Call it once a draw. Returns whether it let go of pages that have long been unused.
    bool begin();
    /// Valid until the next call of any function.
    [[nodiscard]] std::optional<std::span<const MaskPart>> find(MaskKey key);
    void keep(MaskKey key, std::span<const MaskPart> parts);
    /// Puts each sheet on a page, and gives their numbers in `list`.
    [[nodiscard]] Numbers show(const Sheets& sheets, Assets& assets, DrawList& list);

    /// Null for a place on one of this draw's sheets.
    [[nodiscard]] const Image* page_of(Sheets::Place place) const {
        return place.sheet >= first_page ? &pages_[place.sheet - first_page].image : nullptr;
    }

private:
    /// A part's `sheet` is this, plus the index of its page.
    static constexpr std::uint32_t first_page = Sheets::most;

    struct Page {
        Image image{};
        bool has_masks = false;
        int idle_draws = 0;
        float pixels = 0;  ///< Of the masks that this draw uses.
        float worth = 0;   ///< The most that a draw has lately used.
    };
    struct Known {
        std::uint64_t key = 0, last_draw = 0;
        std::size_t first = 0, count = 0;
    };

    [[nodiscard]] std::span<const MaskPart> parts_of(const Known& known) const {
        return std::span{parts_}.subspan(known.first, known.count);
    }
    void note_use(std::span<const MaskPart> parts);
    /// Returns whether it took the masks off any page.
    bool keep_within_budget();
    /// Of those that lie on a sheet, or on a page that no longer has masks.
    void drop_lost_masks() noexcept;
    [[nodiscard]] std::uint32_t free_page(Assets& assets);

    std::vector<Page> pages_;
    std::vector<Known> known_;
    std::vector<MaskPart> parts_;
    IndexMap index_;
    std::size_t shown_parts_ = 0;  ///< The later ones lie on sheets.
    std::uint64_t draws_ = 0;
    float demand_ = 0;  ///< The sum of `pixels` that a draw has lately had.
};

}  // namespace tierline::detail
