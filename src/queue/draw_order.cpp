#include "queue/draw_order.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <tierline/tasks.hpp>

#include "order/depth_bits.hpp"

namespace tierline::detail {
namespace {

using Rows = std::span<const DrawRow>;

// Blanks are at most a third of the entries.
static_assert(std::uint64_t{max_tasks} * 2 * DrawRow::kind_count <= std::uint64_t{1} << 32U);

// No depth has these bits, and both name entry 0.
constexpr std::array<DrawRow, 2> stoppers{{{0}, {~std::uint64_t{0} << 32U | DrawOrder::other_kind}}};
constexpr Rows no_rows{&stoppers[1], std::size_t{0}};

/// One direction of a merge: up the order if `Step` is 1, down if it is -1.
template <std::ptrdiff_t Step>
struct MergeFront {
    const DrawRow *old, *fresh;
    DrawRow* out;

    /// Without a branch, since which list comes next is a toss-up. An outdated row is copied, and then overwritten.
    void advance(const std::uint64_t* outdated) {
        const auto takes_old =
            static_cast<std::ptrdiff_t>(Step > 0 ? old->rank < fresh->rank : old->rank > fresh->rank);
        const auto bits = static_cast<std::ptrdiff_t>(outdated[old->number() / 64] >> (old->number() % 64));
        const std::array sources{fresh, old};
        *out = *sources[static_cast<std::size_t>(takes_old)];
        out += Step - Step * (takes_old & bits);
        old += Step * takes_old;
        fresh += Step - Step * takes_old;
    }
};

/// Merges from the middle outwards, since two chains of comparisons take no longer than one. It needs room for all the
/// rows of both lists, and returns the part that it used.
std::span<DrawRow> merge_rows(Rows old, Rows fresh, const std::uint64_t* outdated, DrawRow* room) {
    const Rows longer = old.size() > fresh.size() ? old : fresh;
    const std::uint64_t middle = longer[longer.size() / 2].rank;
    const DrawRow* old_split = std::to_address(std::ranges::lower_bound(old, middle, {}, &DrawRow::rank));
    const DrawRow* fresh_split = std::to_address(std::ranges::lower_bound(fresh, middle, {}, &DrawRow::rank));
    std::ptrdiff_t below = (old_split - old.data()) + (fresh_split - fresh.data());
    std::ptrdiff_t above = std::ssize(old) + std::ssize(fresh) - below;

    MergeFront<-1> down{old_split - 1, fresh_split - 1, room + below - 1};
    MergeFront<1> up{old_split, fresh_split, room + below};
    const std::ptrdiff_t both = std::min(below, above);
    for (std::ptrdiff_t left = both; left > 0; --left) {
        down.advance(outdated);
        up.advance(outdated);
    }
    for (; below > both; --below) down.advance(outdated);
    for (; above > both; --above) up.advance(outdated);
    return {down.out + 1, up.out};
}

}  // namespace

DrawRow* DrawOrder::Listing::restart(std::size_t count) {
    runs.clear();
    return scratch(rows, count + DrawRow::look_ahead);
}

void DrawOrder::Listing::add_run(std::int16_t layer, DrawRow* first, DrawRow* last) {
    first[-1] = stoppers[0];
    *last = stoppers[1];
    if (first != last) runs.push_back({layer, {first, last}});
}

void DrawOrder::start_afresh(std::size_t count) noexcept {
    entries_.resize(count);
    slots_.resize(count);
    blanks_ = 0;
    current_.runs.clear();
    std::ranges::fill(changed_, 0);
    std::fill_n(changed_.begin(), count / 64, ~std::uint64_t{0});
    if (count % 64 != 0) changed_[count / 64] = (std::uint64_t{1} << (count % 64)) - 1;
}

void DrawOrder::trim() noexcept {
    shrink(entries_);
    shrink(slots_);
    current_ = {};
    fresh_ = {};
    spare_ = {};
    sorter_ = {};
    keys_ = std::vector<DepthKey>{};
}

std::span<const DrawOrder::Run> DrawOrder::runs() {
    const std::span changed = std::span{changed_}.first((entries_.size() + 63) / 64);
    if (std::ranges::any_of(changed, [](std::uint64_t bits) { return bits != 0; })) {
        sort_changed();
        merge_changed();
        std::swap(current_, spare_);
        std::ranges::fill(changed, 0);
    }
    return current_.runs;
}

void DrawOrder::sort_changed() {
    // Room for all, so that a frame allocates nothing just because more of them change.
    const std::size_t most = entries_.size() - blanks_ + 1;
    DepthKey* keys = scratch(keys_, most);
    DrawRow* unsorted = spare_.restart(most);
    std::size_t count = 0;
    for (std::uint32_t first = 0; first < entries_.size(); first += 64) {
        for (std::uint64_t bits = changed_[first / 64]; bits != 0; bits &= bits - 1) {
            const std::uint32_t number = first + static_cast<std::uint32_t>(std::countr_zero(bits));
            const Entry entry = entries_[number];
            keys[count] = layered_key(entry.layer, entry.depth);
            unsorted[count] = {std::uint64_t{entry.depth} << 32U | (number * DrawRow::kind_count + entry.kind),
                               entry.object};
            count += static_cast<std::size_t>(entry.object != nullptr);
        }
    }

    const std::span<const std::uint32_t> order = sorter_.sort({keys, count});
    constexpr std::size_t all_layers = 1U << 16U;
    DrawRow* out = fresh_.restart(most + 2 * std::min(most, all_layers));
    for (auto next = order.begin(); next != order.end(); ++out) {
        const DepthKey layer_bits = keys[*next] >> 32U;
        const auto last =
            std::partition_point(next, order.end(), [&](auto at) { return keys[at] >> 32U == layer_bits; });
        DrawRow* first = ++out;
        for (; next != last; ++next) {
            if (order.end() - next > 64) prefetch<Cache::second>(&unsorted[next[64]]);
            *out++ = unsorted[*next];
        }
        fresh_.add_run(entries_[first->number()].layer, first, out);
    }
}

void DrawOrder::merge_changed() {
    std::size_t total = 0;
    for (const Listing* listing : {&current_, &fresh_}) {
        for (const Run& run : listing->runs) total += run.rows.size() + 2;
    }
    DrawRow* room = spare_.restart(std::max(total, 2 * (entries_.size() - blanks_)));

    std::span<const Run> old = current_.runs;
    std::span<const Run> fresh = fresh_.runs;
    const auto take = [](std::span<const Run>& runs, std::int16_t layer) {
        return !runs.empty() && runs[0].layer == layer ? std::exchange(runs, runs.subspan(1))[0].rows : no_rows;
    };
    while (!old.empty() || !fresh.empty()) {
        const std::int16_t layer =
            fresh.empty() || (!old.empty() && old[0].layer < fresh[0].layer) ? old[0].layer : fresh[0].layer;
        const Rows old_rows = take(old, layer);
        const Rows fresh_rows = take(fresh, layer);
        const std::span<DrawRow> merged = merge_rows(old_rows, fresh_rows, changed_.data(), room + 1);
        spare_.add_run(layer, merged.data(), merged.data() + merged.size());
        room += old_rows.size() + fresh_rows.size() + 2;
    }
}

}  // namespace tierline::detail
