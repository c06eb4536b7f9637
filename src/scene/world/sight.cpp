#include "scene/world/sight.hpp"

#include <algorithm>

namespace tierline::detail {
namespace {

/// Whether `test(source)` holds for any.
template <class Test>
bool any_source(const Instant& instant, std::uint32_t slot, const Test& test) {
    const Records& records = instant.world().records;
    if (records[slot].inherits_needs == 0 && !instant.is_past()) return false;
    for (int depth = 0; slot != no_slot && depth <= max_nesting; ++depth) {
        const std::uint32_t anchor = instant.anchor(slot);
        if (anchor == instant.parent(slot) && records[slot].is_remote != 0) return false;
        if (anchor != no_slot && test(anchor)) return true;
        for (std::uint32_t above = slot; records[above].is_remote == 0;) {
            above = instant.parent(above);
            if (above == anchor || above == no_slot) break;
            if (test(above)) return true;
        }
        slot = anchor;
    }
    return false;
}

bool lacks_sight(const FogState& fog, const Instant& instant, std::uint32_t slot) {
    const Sight needs = instant.needs(slot);
    if (needs == Sight::unseen) return false;
    const Vec3 at = instant.position(slot);
    return fog.hides(at, needs) && fog.best_in(footprint_of(at, instant.own_box(slot))) < needs;
}

}  // namespace

Edges footprint_of(Vec3 at, const std::optional<Box>& box) {
    Edges footprint{at.x, at.y, at.x, at.y};
    if (!box) return footprint;
    footprint.add(on_ground(at + box->min));
    footprint.add(on_ground(at + box->max));
    return footprint;
}

Sight needs_with_sources(const Instant& instant, std::uint32_t slot) {
    Sight most = instant.needs(slot);
    any_source(instant, slot, [&](std::uint32_t source) {
        most = std::max(most, instant.needs(source));
        return most == Sight::visible;
    });
    return most;
}

bool has_hidden_source(const FogState& fog, const Instant& instant, std::uint32_t slot) {
    return any_source(instant, slot, [&](std::uint32_t source) { return lacks_sight(fog, instant, source); });
}

bool is_hidden(const FogState& fog, const Instant& instant, std::uint32_t slot) {
    const Records& records = instant.world().records;
    if (records[slot].leaves_parts != 0) return false;
    if (!records.is_judged_by_parts(slot))
        return lacks_sight(fog, instant, slot) || has_hidden_source(fog, instant, slot);
    // Some parts of such a parent may show, and the task may retouch those. Its canvas hides the rest of its work.
    const std::uint32_t parent = instant.parent(slot);
    if (parent != no_slot && parent == instant.anchor(slot) && records.is_judged_by_parts(parent))
        return is_hidden(fog, instant, parent);
    return has_hidden_source(fog, instant, slot);
}

}  // namespace tierline::detail
