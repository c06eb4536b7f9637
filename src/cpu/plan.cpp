#include "cpu/plan.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/memory.hpp"
#include "core/refusal.hpp"

namespace tierline::cpu {

void Plan::start(std::span<const Quad> quads, const detail::ReadyList<Sheet>& ready, PackedRect area, Corner corner) {
    quads_ = quads;
    list_ = ready.list;
    sheets_ = ready.copies;
    area_ = area;
    corner_ = corner;
    columns_ = static_cast<std::size_t>((area.right - corner.x + bin_width - 1) / bin_width);
    rows_ = static_cast<std::size_t>((area.bottom - corner.y + bin_height - 1) / bin_height);
    words_ = (quads.size() + 63) / 64;
    detail::scratch(items_, quads.size());
    detail::scratch(texel_maps_, quads.size());
    detail::scratch(sets_, (columns_ + rows_) * words_);
}

void Plan::build_part(std::size_t part, SourceCache& sources, Tally& tally) {
    constexpr std::size_t part_words = part_quads / 64;
    const std::size_t end = std::min(words_, (part + 1) * part_words);
    for (std::size_t word = part * part_words; word < end; ++word) build_word(word, sources, tally);
}

TIERLINE_NOINLINE SetUp Plan::set_up_with_material(std::size_t index, Sheet* sheet, SourceCache& sources,
                                                   Tally& tally) {
    Quad quad = quads_[index];
    if (detail::ListAccess::has_shader(quad, *list_)) tally.left_out = detail::shader_left_out;
    if (sheet == nullptr) quad.tint = detail::Recoloring::of(quad, *list_).apply(white, 0) * quad.tint;
    if (!recolored_.empty() && recolored_[index] != nullptr) {
        sheet = recolored_[index];
        quad.source = sheet->whole().whole();
    }
    return set_up(quad, sheet, area_, sources, items_[index], texel_maps_[index]);
}

void Plan::build_word(std::size_t word, SourceCache& sources, Tally& tally) {
    // A quad flips its bit at the first set that it is in and after the last; a running XOR fills in the rest.
    std::array<std::uint64_t, max_image_side / bin_width + max_image_side / bin_height + 5> flips;
    std::fill_n(flips.begin(), columns_ + rows_ + 1, 0);
    std::uint64_t* column_flips = flips.data();
    std::uint64_t* row_flips = flips.data() + columns_;

    const Corner corner = corner_;
    const std::size_t end = std::min(quads_.size(), (word + 1) * 64);
    for (std::size_t index = word * 64; index < end; ++index) {
        const Quad& quad = quads_[index];
        const detail::Fill fill = detail::fill_of(quad, *list_);
        if (fill == detail::Fill::nothing) continue;
        if (fill == detail::Fill::games_own) {
            tally.left_out = detail::foreign_texture;
            continue;
        }
        Sheet* sheet = fill == detail::Fill::solid ? nullptr : sheets_[quad.texture];
        const auto [offered, shows] = quad.material != 0
                                          ? set_up_with_material(index, sheet, sources, tally)
                                          : set_up(quad, sheet, area_, sources, items_[index], texel_maps_[index]);
        tally.stats.quads += offered > 0 ? 1 : 0;
        tally.stats.pixels_offered += static_cast<std::uint64_t>(offered);
        if (!shows) continue;
        const PackedRect bounds = items_[index].bounds;
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        const auto from = [](int pixel, int start) { return static_cast<unsigned>(pixel - start); };
        column_flips[from(bounds.left, corner.x) / bin_width] ^= bit;
        column_flips[(from(bounds.right, corner.x) + bin_width - 1) / bin_width] ^= bit;
        row_flips[from(bounds.top, corner.y) / bin_height] ^= bit;
        row_flips[(from(bounds.bottom, corner.y) + bin_height - 1) / bin_height] ^= bit;
    }
    std::uint64_t members = 0;
    for (std::size_t set = 0; set < columns_ + rows_; ++set) {
        members ^= flips[set];
        sets_[set * words_ + word] = members;
    }
}

PackedRect Plan::bin_area(std::size_t bin) const {
    const int left = corner_.x + static_cast<int>(bin % columns_) * bin_width;
    const int top = corner_.y + static_cast<int>(bin / columns_) * bin_height;
    return detail::clip_pixels(left, top, left + bin_width, top + bin_height, area_, area_);
}

std::span<const std::uint32_t> Plan::next_items(std::size_t bin, std::size_t& cursor,
                                                std::span<std::uint32_t> room) const {
    const std::uint64_t* column = column_set(bin);
    const std::uint64_t* row = row_set(bin);
    constexpr int at_once = 4;
    std::size_t count = 0;
    std::size_t word = cursor;
    for (; word < words_ && count + 64 <= room.size(); ++word) {
        for (std::uint64_t members = column[word] & row[word]; members != 0;) {
            // Several at a time, found or not, since a guess at how many there are would mostly fail.
            for (int step = 0; step < at_once; ++step, members &= members - 1) {
                const auto bit = static_cast<unsigned>(std::countr_zero(members | std::uint64_t{1} << 63U));
                room[count] = static_cast<std::uint32_t>(word * 64) + bit;
                count += static_cast<std::size_t>(members != 0);
            }
        }
    }
    cursor = word;
    return room.first(count);
}

}  // namespace tierline::cpu
