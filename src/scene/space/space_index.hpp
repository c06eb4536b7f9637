#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include <tierline/sorter.hpp>

#include "core/index_map.hpp"
#include "scene/space/static_index.hpp"
#include "scene/space/viewing.hpp"

namespace tierline::detail {

/// By their numbers.
using LayerBits = std::bitset<max_layers + 1>;

/// What a family can cover, around the position of its root.
struct Extent {
    Layer layer{};  ///< The root's. None if the family shows nothing.
    LayerBits layers{};
    Edges reach{};          ///< In projected units.
    float pixels = 0;       ///< How much further those members reach that do not zoom.
    bool anywhere = false;  ///< Every search finds it.
};

/// Finds the families that a view may show, by the positions of their roots.
///
/// A root is dynamic while it is new or has lately moved. Those are in one list, in the order in which they came, so a
/// move only stores, and a search scans them all. The others are static, where a search pays only for what it finds.
/// Families of about one size share a bucket, so that a large one does not widen the search for all the small ones.
class SpaceIndex {
public:
    explicit SpaceIndex(const Slots& slots) : slots_(slots) {}
    void set_projection(Projection projection) { projection_ = projection; }

    /// The number of the current tick, as `Motion` counts them.
    [[nodiscard]] std::uint32_t tick() const { return tick_; }
    [[nodiscard]] bool has(std::uint32_t slot) const { return entry(slot) != no_entry; }
    [[nodiscard]] bool is_dynamic(std::uint32_t slot) const { return has(slot) && entry(slot) < first_static; }
    /// Whether the bucket of a root already allows for this reach, in this layer.
    [[nodiscard]] bool covers(std::uint32_t slot, const Edges& reach, Layer layer) const;

    /// Adds a root, or changes its extent. If it throws, the root is in the index as before, or not at all.
    void set(std::uint32_t slot, const Extent& extent);
    /// A root must be dynamic before it moves. Returns false if memory ran out: it has then left the index.
    [[nodiscard]] bool wake(std::uint32_t slot) noexcept;
    /// It need not be in the index.
    void erase(std::uint32_t slot) noexcept;

    /// Starts the next tick, and makes some roots static that have not moved for a while.
    void end_tick() noexcept;
    /// Closes gaps, and makes a large batch of new roots static.
    void tidy() noexcept;
    void trim() noexcept;

    struct Search {
        const Viewing& viewing;
        Area pixels;
        LayerBits layers;
        /// In these, a root also counts within `margin` pixels of the area.
        LayerBits wide_layers;
        double margin = 0;
    };
    /// Gives the roots. The dynamic ones come last, in their order. They are valid until the next call.
    [[nodiscard]] std::span<std::uint32_t> search(const Search& search);
    /// The longest side of what any family with a member in these layers can cover, of those that have bounds.
    [[nodiscard]] float largest_in(const LayerBits& layers) const;

private:
    /// An entry is one more than a place in the dynamic list, or `first_static` plus a bucket.
    static constexpr std::uint32_t no_entry = 0, first_static = 0x80000000;
    /// Its families show nothing, so no search looks at it.
    static constexpr std::uint16_t unseen = 0;

    struct Bucket {
        Extent extent{};  ///< Of all its families since it was last empty.
        std::size_t size = 0;
        StaticIndex statics{};
    };

    [[nodiscard]] std::uint32_t& entry(std::uint32_t slot) const {
        return page_of(slots_, slot).index_entries[slot % Slots::page_slots];
    }
    [[nodiscard]] std::uint16_t bucket_of(std::uint32_t slot) const {
        return entry(slot) >= first_static ? static_cast<std::uint16_t>(entry(slot))
                                           : dynamic_buckets_[entry(slot) - 1];
    }
    [[nodiscard]] std::uint16_t bucket_for(const Extent& extent);
    void add_dynamic(std::uint32_t slot, std::uint16_t bucket);
    void leave(std::uint16_t bucket) noexcept;
    void make_static(std::size_t place);
    void make_idle_static();
    void close_gaps() noexcept;
    void put_in_order_of_slots();
    template <bool IsIsometric, bool Interpolates, class BucketAt>
    std::uint32_t* test(std::span<const std::uint32_t> roots, BucketAt bucket_at, float fraction,
                        std::uint32_t* hits) const;

    const Slots& slots_;
    Projection projection_ = Projection::top_down();
    std::uint32_t tick_ = 0;
    std::vector<Bucket> buckets_{1};
    IndexMap bucket_numbers_;

    // Side by side. A root that leaves makes a gap, which is `no_slot` and `unseen`.
    std::vector<std::uint32_t> dynamic_;
    std::vector<std::uint16_t> dynamic_buckets_;
    std::size_t gaps_ = 0;
    std::size_t newcomers_ = 0;  ///< Since the last `tidy`.
    std::size_t next_to_ask_ = 0;

    // Of a search.
    std::vector<Edges> areas_;  ///< By bucket: where a root must be to be found.
    std::vector<std::uint32_t> candidates_;
    std::vector<std::uint32_t> hits_;
    std::vector<std::uint64_t> slot_bits_;
};

}  // namespace tierline::detail
