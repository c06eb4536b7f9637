#include "scene/space/space_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/assert.hpp"

namespace tierline::detail {
namespace {

/// So few roots are scanned faster than they are found.
constexpr std::size_t few_roots = 256;
/// A root becomes static after this many ticks at rest, or up to twice as many.
constexpr std::uint32_t ticks_to_rest = 32;
/// This bounds the work of one update when a great many tasks stop at once.
constexpr std::size_t most_rested_a_tick = 2048;

/// Sizes go up by doubling.
std::uint32_t key_of(const Extent& extent) {
    constexpr std::size_t any_size = 12;
    const auto [left, top, right, bottom] = extent.reach;
    const std::size_t size =
        size_class(extent.anywhere ? HUGE_VALF : std::max({-left, -top, right, bottom}), 64, any_size);
    const std::size_t pixels = extent.pixels > 0 ? 1 + size_class(extent.pixels, 64, any_size) : 0;
    return static_cast<std::uint32_t>((std::size_t{extent.layer.number} * 16 + size + (extent.anywhere ? 1 : 0)) * 16 +
                                      pixels);
}

}  // namespace

bool SpaceIndex::covers(std::uint32_t slot, const Edges& reach, Layer layer) const {
    if (!has(slot)) return false;
    const Extent& known = buckets_[bucket_of(slot)].extent;
    return known.layers[layer.number] && known.reach.holds(reach);
}

std::uint16_t SpaceIndex::bucket_for(const Extent& extent) {
    if (!extent.layer) return unseen;
    const std::uint32_t key = key_of(extent);
    if (const std::uint32_t known = bucket_numbers_.find(key); known != no_index)
        return static_cast<std::uint16_t>(known);
    bucket_numbers_.reserve_more(1);
    buckets_.emplace_back();
    bucket_numbers_.set(key, static_cast<std::uint32_t>(buckets_.size() - 1));
    return static_cast<std::uint16_t>(buckets_.size() - 1);
}

void SpaceIndex::add_dynamic(std::uint32_t slot, std::uint16_t bucket) {
    TIERLINE_ASSERT(!has(slot) && slot != no_slot);
    make_room(dynamic_, dynamic_.size() + 1);
    dynamic_buckets_.push_back(bucket);
    dynamic_.push_back(slot);
    entry(slot) = static_cast<std::uint32_t>(dynamic_.size());
    ++buckets_[bucket].size;
    ++newcomers_;
}

void SpaceIndex::leave(std::uint16_t bucket) noexcept {
    TIERLINE_ASSERT(buckets_[bucket].size != 0);
    if (--buckets_[bucket].size == 0) buckets_[bucket].extent = {};
}

void SpaceIndex::set(std::uint32_t slot, const Extent& extent) {
    const std::uint16_t bucket = bucket_for(extent);
    if (is_dynamic(slot)) {
        ++buckets_[bucket].size;
        leave(std::exchange(dynamic_buckets_[entry(slot) - 1], bucket));
    } else if (!has(slot) || bucket_of(slot) != bucket) {
        erase(slot);
        add_dynamic(slot, bucket);
    }
    if (bucket == unseen) return;
    Extent& all = buckets_[bucket].extent;
    all.layers |= extent.layers;
    all.reach.add(extent.reach);
    all.pixels = std::max(all.pixels, extent.pixels);
    all.anywhere = extent.anywhere;
}

bool SpaceIndex::wake(std::uint32_t slot) noexcept {
    if (!has(slot) || is_dynamic(slot)) return has(slot);
    const std::uint16_t bucket = bucket_of(slot);
    // The bucket keeps its extent meanwhile.
    ++buckets_[bucket].size;
    erase(slot);
    const bool woke = has_memory_for([&] { add_dynamic(slot, bucket); });
    leave(bucket);
    return woke;
}

void SpaceIndex::erase(std::uint32_t slot) noexcept {
    if (!has(slot)) return;
    const std::uint16_t bucket = bucket_of(slot);
    if (is_dynamic(slot)) {
        dynamic_[entry(slot) - 1] = no_slot;
        dynamic_buckets_[entry(slot) - 1] = unseen;
        ++gaps_;
    } else if (bucket != unseen) {
        buckets_[bucket].statics.erase(slot, {slots_, projection_});
    }
    leave(bucket);
    entry(slot) = no_entry;
    motion_of(slots_, slot).moves_freely = 0;
}

void SpaceIndex::make_static(std::size_t place) {
    const std::uint32_t slot = dynamic_[place];
    const std::uint16_t bucket = dynamic_buckets_[place];
    if (bucket != unseen) buckets_[bucket].statics.insert(slot, {slots_, projection_});
    entry(slot) = first_static + bucket;
    Motion& motion = motion_of(slots_, slot);
    motion.moves_freely = 0;
    // The numbers of ticks come around.
    motion.from = motion.at;
    dynamic_[place] = no_slot;
    dynamic_buckets_[place] = unseen;
    ++gaps_;
}

void SpaceIndex::end_tick() noexcept {
    tick_ = (tick_ + 1) & Motion::tick_mask;
    if (dynamic_.size() - gaps_ <= few_roots) return;
    if (next_to_ask_ >= dynamic_.size()) next_to_ask_ = 0;
    const std::size_t end = std::min(next_to_ask_ + dynamic_.size() / ticks_to_rest + 1, dynamic_.size());
    has_memory_for([&] {
        for (const std::size_t most = gaps_ + most_rested_a_tick; next_to_ask_ < end && gaps_ < most; ++next_to_ask_) {
            const std::uint32_t slot = dynamic_[next_to_ask_];
            if (slot != no_slot && motion_of(slots_, slot).ticks_at_rest(tick_) > ticks_to_rest)
                make_static(next_to_ask_);
        }
    });
}

void SpaceIndex::tidy() noexcept {
    const std::size_t count = dynamic_.size() - gaps_;
    const bool is_batch = std::min(newcomers_, count) > most_rested_a_tick && newcomers_ > count / 2;
    newcomers_ = 0;
    if (is_batch) has_memory_for([&] { make_idle_static(); });
    if (gaps_ > 16 + dynamic_.size() / 8) close_gaps();
    if (is_batch && dynamic_.size() < dynamic_.capacity() / 4) trim();
    for (Bucket& bucket : buckets_) bucket.statics.tidy();
}

// So many come only when a level is loaded, so the memory for this is not kept.
void SpaceIndex::make_idle_static() {
    std::vector<DepthKey> keys;
    std::vector<std::uint32_t> places;
    for (std::uint32_t place = 0; place < dynamic_.size(); ++place) {
        const Motion& motion = motion_of(slots_, dynamic_[place]);
        if (dynamic_[place] == no_slot || motion.is_moving(tick_)) continue;
        keys.push_back(curve_place(project(projection_, motion.at)));
        places.push_back(place);
    }
    Sorter sorter;
    for (const std::uint32_t at : sorter.sort(keys)) make_static(places[at]);
}

void SpaceIndex::close_gaps() noexcept {
    std::uint32_t kept = 0;
    for (std::size_t place = 0; place < dynamic_.size(); ++place) {
        if (place == next_to_ask_) next_to_ask_ = kept;
        if (dynamic_[place] == no_slot) continue;
        dynamic_[kept] = dynamic_[place];
        dynamic_buckets_[kept] = dynamic_buckets_[place];
        entry(dynamic_[place]) = ++kept;
    }
    dynamic_.resize(kept);
    dynamic_buckets_.resize(kept);
    gaps_ = 0;
}

void SpaceIndex::trim() noexcept {
    close_gaps();
    shrink(dynamic_);
    shrink(dynamic_buckets_);
    candidates_ = std::vector<std::uint32_t>{};
    hits_ = std::vector<std::uint32_t>{};
    slot_bits_ = std::vector<std::uint64_t>{};
}

template <bool IsIsometric, bool Interpolates, class BucketAt>
std::uint32_t* SpaceIndex::test(std::span<const std::uint32_t> roots, BucketAt bucket_at, float fraction,
                                std::uint32_t* hits) const {
    constexpr std::size_t ahead = 24;
    const Slots::Pages pages = slots_.pages();
    const Edges* areas = areas_.data();
    const std::uint32_t tick = tick_;
    const float k = projection_.k();
    const auto test_one = [&](std::size_t place) TIERLINE_INLINE_LAMBDA {
        const std::uint32_t slot = roots[place];
        const Motion& motion = motion_of(pages, slot);
        const Vec3 at = Interpolates ? motion.shown_at(fraction, tick) : motion.at;
        const Projected point = IsIsometric ? isometric(k, at) : top_down(at);
        const Edges& area = areas[bucket_at(place)];
        *hits = slot;
        // With no branch, since about as many are in view as not.
        const float across = std::max(area.left - point.x, point.x - area.right);
        const float down = std::max(area.top - point.y, point.y - area.bottom);
        hits += static_cast<unsigned>(across <= 0) & static_cast<unsigned>(down <= 0);
    };
    std::size_t place = 0;
    // Neighbours in the list mostly lie together, so one in two stands for them. Few roots stay in the cache.
    constexpr std::size_t many = 16384;
    for (; roots.size() > many && place + ahead < roots.size(); place += 4) {
        prefetch(&motion_of(pages, roots[place + ahead]));
        prefetch(&motion_of(pages, roots[place + ahead - 2]));
        for (std::size_t next = place; next < place + 4; ++next) test_one(next);
    }
    for (; place < roots.size(); ++place) test_one(place);
    return hits;
}

// Tasks are then read in the order of their memory, and mostly in that of their ages.
void SpaceIndex::put_in_order_of_slots() {
    if (candidates_.size() <= few_roots) return;
    const auto [first, last] = std::ranges::minmax(candidates_);
    const std::size_t words = last / 64 - first / 64 + 1;
    if (words > 4 * candidates_.size()) return;
    slot_bits_.assign(words, 0);
    for (const std::uint32_t slot : candidates_) slot_bits_[slot / 64 - first / 64] |= std::uint64_t{1} << slot % 64;
    std::uint32_t* next = candidates_.data();
    std::uint32_t start = first / 64 * 64;
    for (std::uint64_t bits : slot_bits_) {
        for (; bits != 0; bits &= bits - 1) *next++ = start + static_cast<std::uint32_t>(std::countr_zero(bits));
        start += 64;
    }
}

std::span<std::uint32_t> SpaceIndex::search(const Search& search) {
    areas_.assign(buckets_.size(), {});
    std::size_t count = 0;
    const auto add_hits = [&](std::span<const std::uint32_t> roots, const auto& bucket_at) {
        std::uint32_t* first = scratch(hits_, count + roots.size());
        const float fraction = search.viewing.fraction;
        const auto run = [&]<bool IsIsometric>() {
            return fraction < 1 ? test<IsIsometric, true>(roots, bucket_at, fraction, first + count)
                                : test<IsIsometric, false>(roots, bucket_at, 1, first + count);
        };
        const std::uint32_t* end =
            projection_.is_isometric() ? run.template operator()<true>() : run.template operator()<false>();
        count = static_cast<std::size_t>(end - first);
    };
    for (std::size_t number = 1; number < buckets_.size(); ++number) {
        const Extent& extent = buckets_[number].extent;
        if ((extent.layers & search.layers).none()) continue;
        const double margin = (extent.layers & search.wide_layers).any() ? search.margin : 0;
        const Area area = search.viewing.camera.to_projected(search.pixels.widened(margin + extent.pixels));
        areas_[number] = extent.anywhere ? Edges{-HUGE_VALF, -HUGE_VALF, HUGE_VALF, HUGE_VALF}
                                         : area.touched_from(extent.reach).edges_around();
        candidates_.clear();
        buckets_[number].statics.find(extent.anywhere ? nullptr : &areas_[number], candidates_);
        put_in_order_of_slots();
        add_hits(candidates_, [number](std::size_t /*place*/) { return number; });
    }
    add_hits(dynamic_, [buckets = dynamic_buckets_.data()](std::size_t place) { return buckets[place]; });
    return {hits_.data(), count};
}

float SpaceIndex::largest_in(const LayerBits& layers) const {
    float largest = 0;
    for (const Bucket& bucket : buckets_) {
        if (bucket.extent.anywhere || (bucket.extent.layers & layers).none()) continue;
        const Rect reach = bucket.extent.reach.rect();
        largest = std::max({largest, reach.width, reach.height});
    }
    return largest;
}

}  // namespace tierline::detail
