#include "scene/space/static_index.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include "core/assert.hpp"

namespace tierline::detail {
namespace {

constexpr std::uint64_t x_bits = 0x5555555555555555;
constexpr std::uint64_t y_bits = x_bits << 1U;

/// The number of a coordinate's cell, with its bits moved to the even places.
std::uint64_t spread_cell(float coordinate) {
    constexpr double cell_size = 16;
    std::uint64_t bits = static_cast<std::uint32_t>(floor_to_int(coordinate * (1 / cell_size))) ^ 0x80000000U;
    bits = (bits | bits << 16U) & 0x0000FFFF0000FFFF;
    bits = (bits | bits << 8U) & 0x00FF00FF00FF00FF;
    bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits << 2U) & 0x3333333333333333;
    return (bits | bits << 1U) & x_bits;
}

/// Whether neither coordinate of one place is past that of the other.
bool is_up_to(std::uint64_t a, std::uint64_t b) {
    return (a & x_bits) <= (b & x_bits) && (a & y_bits) <= (b & y_bits);
}

}  // namespace

std::uint64_t curve_place(Projected point) {
    return spread_cell(point.x) | spread_cell(point.y) << 1U;
}

void StaticIndex::Leaf::add(std::uint32_t slot, Projected at) noexcept {
    TIERLINE_ASSERT(size < leaf_size);
    bounds.add(at - Projected{});
    (*slots)[size++] = slot;
}

std::size_t StaticIndex::leaf_for(Key key) const {
    if (key >= leaves_.back().first) return leaves_.size() - 1;
    return static_cast<std::size_t>(std::ranges::upper_bound(leaves_, key, {}, &Leaf::first) - leaves_.begin()) - 1;
}

void StaticIndex::insert(std::uint32_t slot, const Locator& locate) {
    if (leaves_.empty()) leaves_.emplace_back();
    const Key key = locate.key_of(slot);
    std::size_t leaf = leaf_for(key);
    for (; leaves_[leaf].size == leaf_size; leaf = leaf_for(key)) make_room_in(leaf, key, locate);
    leaves_[leaf].add(slot, locate(slot));
    ++size_;
}

void StaticIndex::erase(std::uint32_t slot, const Locator& locate) noexcept {
    Leaf& leaf = leaves_[leaf_for(locate.key_of(slot))];
    const std::span members{leaf.slots->data(), leaf.size};
    const auto found = std::ranges::find(members, slot);
    TIERLINE_ASSERT(found != members.end());
    *found = members[--leaf.size];
    --size_;
}

void StaticIndex::make_room_in(std::size_t leaf, Key key, const Locator& locate) {
    const auto has_room = [&](std::size_t other) {
        return other < leaves_.size() && leaves_[other].size <= leaf_size * 7 / 8;
    };
    if (has_room(leaf + 1) || has_room(leaf - 1)) {
        balance(has_room(leaf + 1) ? leaf : leaf - 1, locate);
        return;
    }
    const bool comes_last =
        std::ranges::all_of(*leaves_[leaf].slots, [&](std::uint32_t slot) { return locate.key_of(slot) < key; });
    leaves_.insert(leaves_.begin() + static_cast<std::ptrdiff_t>(leaf + 1), Leaf{key});
    if (!comes_last) balance(leaf, locate);
}

void StaticIndex::balance(std::size_t left, const Locator& locate) noexcept {
    const std::span both = std::span{leaves_}.subspan(left, 2);
    std::array<Key, std::size_t{2} * leaf_size> all;
    std::uint32_t count = 0;
    for (Leaf& leaf : both) {
        for (const std::uint32_t slot : std::span{leaf.slots->data(), leaf.size}) all[count++] = locate.key_of(slot);
        leaf.size = 0;
        leaf.bounds = {};
    }
    std::nth_element(all.data(), all.data() + count / 2, all.data() + count);
    both[1].first = all[count / 2];
    for (std::uint32_t at = 0; at < count; ++at)
        both[at < count / 2 ? 0 : 1].add(all[at].second, locate(all[at].second));
}

void StaticIndex::tidy() noexcept {
    // Afterwards any two neighbours hold more than one leaf's worth, so this is not soon due again.
    if (leaves_.size() <= 1 + size_ * 5 / 2 / leaf_size) return;
    std::size_t last = 0;
    for (Leaf& leaf : std::span{leaves_}.subspan(1)) {
        Leaf& kept = leaves_[last];
        if (kept.size + leaf.size > leaf_size) {
            std::swap(leaves_[++last], leaf);
            continue;
        }
        std::copy_n(leaf.slots->begin(), leaf.size, kept.slots->data() + kept.size);
        kept.size += leaf.size;
        kept.bounds.add(leaf.bounds);
    }
    leaves_.erase(leaves_.begin() + static_cast<std::ptrdiff_t>(last + 1), leaves_.end());
    if (leaves_.size() * 4 < leaves_.capacity()) shrink(leaves_);
}

void StaticIndex::find(const Edges* area, std::vector<std::uint32_t>& found) const {
    if (size_ == 0) return;
    if (area == nullptr) {
        for (const Leaf& leaf : leaves_) found.insert(found.end(), leaf.slots->data(), leaf.slots->data() + leaf.size);
        return;
    }
    find_among(0, leaves_.size(),
               {*area, curve_place({area->left, area->top}), curve_place({area->right, area->bottom}), found});
}

void StaticIndex::find_among(std::size_t first, std::size_t end, const Search& search) const {
    // A stretch of the curve lies in the square of the leading bits that its ends share.
    const std::uint64_t from = leaves_[first].first.first;
    const std::uint64_t to = end < leaves_.size() ? leaves_[end].first.first : ~std::uint64_t{0};
    const std::uint64_t differing = from == to ? 0 : ~std::uint64_t{0} >> std::countl_zero(from ^ to);
    if (!is_up_to(from & ~differing, search.high) || !is_up_to(search.low, from | differing)) return;
    if (end - first > 8) {
        find_among(first, std::midpoint(first, end), search);
        find_among(std::midpoint(first, end), end, search);
        return;
    }
    const Edges& area = search.area;
    for (const auto& [key, slots, bounds, size] : std::span{leaves_}.subspan(first, end - first)) {
        if (bounds.left <= area.right && bounds.right >= area.left && bounds.top <= area.bottom &&
            bounds.bottom >= area.top)
            search.found.insert(search.found.end(), slots->data(), slots->data() + size);
    }
}

}  // namespace tierline::detail
