// The invariants of a scene's world, for tests and fuzzers.

#include <algorithm>

#include "scene/world/instant.hpp"

namespace tierline::detail {

const char* World::first_fault() const {
    const char* fault = TaskStore::first_fault();
    slots().walk_down(no_slot, [&](std::uint32_t slot) {
        if (fault == nullptr && slot != no_slot) fault = fault_in_record(slot);
        if (fault == nullptr && slot != no_slot) fault = fault_in_links(slot);
        return fault == nullptr;
    });
    for (const std::uint32_t slot : history.ended()) {
        if (slots()[slot].alive || !slots()[slot].deferred || index.has(slot))
            return "a task that has ended can be found";
    }
    return fault;
}

const char* World::fault_in_record(std::uint32_t slot) const {
    const Slot& task = slots()[slot];
    const Record& record = records[slot];
    const Record& parent = records[task.parent];
    const Motion& motion = records.motion(slot);
    if (motion.generation != task.generation || record.created() != task.created) return "a task has another's record";
    if (const History::Life* life = history.life_of(slot); life != nullptr && life->task != slots().id(slot))
        return "a task has another's history";
    const unsigned passed = shows_as_parent(slot) ? parent.draw_flags : 0U;
    if (record.layer != task.layer || (record.hidden != 0) != task.hidden || (record.bound != 0) != task.bound ||
        records.clock(slot) != task.clock ||
        (record.draw_flags & cover_and_glow) !=
            cover_and_glow_of(static_cast<CoverRole>(record.own_cover), record.own_glows != 0, passed) ||
        (record.inherits_needs != 0) != hierarchy.inherits_needs(slot) ||
        (record.inherits_tint != 0) !=
            ((parent.tint != white || parent.inherits_tint != 0) && records.options(slot).takes_tint))
        return "a record is out of date";
    if (record.has_options == 0 && records.options(task.parent).reach_children())
        return "a task lacks its parent's options";
    return nullptr;
}

const char* World::fault_in_links(std::uint32_t slot) const {
    const Slot& task = slots()[slot];
    const Record& record = records[slot];
    const Motion& motion = records.motion(slot);
    const std::uint32_t anchor = hierarchy.anchor_of(slot);
    if (anchor != no_slot && !slots()[anchor].alive) return "a task depends on one that has ended";
    if (task.nesting <= slots()[hierarchy.target_of(slot)].nesting)
        return "a follower is nested no deeper than its target";
    // A follower that has lost its target keeps its place in the world, of which its offset is the rounded rest.
    const Vec3 anchor_at = hierarchy.position(anchor);
    const Vec3 offset = hierarchy.offset(slot);
    if (length(anchor_at + offset - hierarchy.position(slot)) > (length(anchor_at) + length(offset)) * 1e-6F)
        return "a task is not where its anchor puts it";

    if ((task.bound && record.is_member == 0) || (record.is_member != 0 && (task.parent == no_slot || index.has(slot))))
        return "a task is in the wrong family";
    if (motion.moves_freely != 0 && (!index.is_dynamic(slot) || anchor_at != Vec3{}))
        return "a move would wrongly only store";
    std::uint32_t carrier = anchor;
    while (records[carrier].relative != 0) carrier = slots()[carrier].parent;
    if (record.relative == 0 && records.motion(carrier).moves_freely != 0) return "a move would leave a task behind";

    if (record.is_member != 0 || record.is_stale != 0 || families.are_all_stale()) return nullptr;
    if (!index.has(slot)) return "a root is not in the index";
    std::vector<std::uint32_t> members;
    families.gather(slot, Instant{*this}, members);
    for (std::size_t at = 0; at < members.size(); ++at) {
        const Record& member = records[members[at]];
        if (member.next_member != members[(at + 1) % members.size()] || (member.is_first != 0) != (at == 0))
            return "a family's ring is out of date";
    }
    return nullptr;
}

}  // namespace tierline::detail
