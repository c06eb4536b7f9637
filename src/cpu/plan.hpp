#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tierline/cpu_renderer.hpp>

#include "cpu/set_up.hpp"
#include "draw/list/walker.hpp"

namespace tierline::cpu {

/// A row of a bin has one bit a pixel in a 64-bit word, and a bin's pixels fit the first-level cache.
inline constexpr int bin_width = 64;
inline constexpr int bin_height = 128;
inline constexpr int bin_pixels = bin_width * bin_height;

/// What one job has counted.
struct Tally {
    CpuStats stats;
    Status left_out;  ///< Why a quad was not drawn as its list says.
};

/// A run of quads, set up and sorted into the bins of a surface.
///
/// Each column and each row of bins has a set with a bit for every quad, and a bin holds the quads that are in both
/// its sets. So the space needed does not depend on the quads' sizes, and parts can be built side by side.
class Plan {
public:
    /// A longer run is drawn in several plans, which bounds the memory that a plan takes.
    static constexpr std::size_t max_quads = std::size_t{1} << 20U;

    /// Where the first bin starts: at the surface's corner, or less than a bin above and left of it.
    struct Corner {
        int x = 0, y = 0;
    };

    /// Makes room. What is passed must outlive the plan's use.
    void start(std::span<const Quad> quads, const detail::ReadyList<Sheet>& ready, PackedRect area, Corner corner);
    [[nodiscard]] PackedRect area() const { return area_; }
    /// For `RecoloredSources::find` to fill, before the plan is built.
    [[nodiscard]] std::vector<Sheet*>& recolored() { return recolored_; }

    [[nodiscard]] std::size_t part_count() const { return (quads_.size() + part_quads - 1) / part_quads; }
    /// Different parts may be built at the same time.
    void build_part(std::size_t part, SourceCache& sources, Tally& tally);

    [[nodiscard]] std::size_t bin_count() const { return columns_ * rows_; }
    [[nodiscard]] PackedRect bin_area(std::size_t bin) const;
    /// Lists the next of a bin's items, far to near, in `room`, which holds at least 64. `cursor` starts at zero.
    std::span<const std::uint32_t> next_items(std::size_t bin, std::size_t& cursor,
                                              std::span<std::uint32_t> room) const;
    /// Calls `visit(index)` on a bin's items, far to near, while it returns true.
    template <class Visit>
    void visit_items_while(std::size_t bin, const Visit& visit) const {
        visit_common_while(column_set(bin), row_set(bin), visit);
    }
    /// The same for a row of bins.
    template <class Visit>
    void visit_band_while(std::size_t band, const Visit& visit) const {
        visit_common_while(row_set(band * columns_), row_set(band * columns_), visit);
    }
    [[nodiscard]] std::size_t bins_a_band() const { return columns_; }
    [[nodiscard]] std::size_t band_count() const { return rows_; }
    [[nodiscard]] PackedRect band_area(std::size_t band) const {
        const PackedRect first = bin_area(band * columns_);
        return {area_.left, first.top, area_.right, first.bottom};
    }
    [[nodiscard]] bool has_more(std::size_t cursor) const { return cursor < words_; }

    [[nodiscard]] const Item& item(std::uint32_t index) const { return items_[index]; }
    [[nodiscard]] const TexelMap& texel_map(std::uint32_t index) const { return texel_maps_[index]; }

private:
    static constexpr std::size_t part_quads = 1024;
    [[nodiscard]] const std::uint64_t* column_set(std::size_t bin) const {
        return sets_.data() + bin % columns_ * words_;
    }
    [[nodiscard]] const std::uint64_t* row_set(std::size_t bin) const {
        return sets_.data() + (columns_ + bin / columns_) * words_;
    }
    template <class Visit>
    void visit_common_while(const std::uint64_t* column, const std::uint64_t* row, const Visit& visit) const {
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t members = column[word] & row[word]; members != 0; members &= members - 1) {
                if (!visit(static_cast<std::uint32_t>(word * 64) + static_cast<unsigned>(std::countr_zero(members))))
                    return;
            }
        }
    }
    void build_word(std::size_t word, SourceCache& sources, Tally& tally);
    SetUp set_up_with_material(std::size_t index, Sheet* sheet, SourceCache& sources, Tally& tally);

    std::span<const Quad> quads_;
    const DrawList* list_ = nullptr;
    std::span<Sheet* const> sheets_;
    std::vector<Sheet*> recolored_;
    PackedRect area_;
    Corner corner_;
    std::size_t columns_ = 0, rows_ = 0;
    std::size_t words_ = 0;  ///< In each set.
    std::vector<Item> items_;
    std::vector<TexelMap> texel_maps_;
    std::vector<std::uint64_t> sets_;  ///< Those of the columns, then those of the rows.
};

}  // namespace tierline::cpu
