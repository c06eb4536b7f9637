#pragma once

#include <cstdint>
#include <vector>

#include <tierline/canvas.hpp>

#include "core/bits.hpp"
#include "core/index_map.hpp"
#include "scene/world/instant.hpp"

namespace tierline::detail {

/// What the tasks of one draw have asked for with `Canvas::retouch`.
class RetouchNotes {
public:
    /// All that was asked for one task with its family, or for that task alone.
    struct Note {
        std::uint64_t key = 0;
        Color flash{}, outline{};
        float outline_width = 1, opacity = 1;
        std::uint64_t flashed_by = 0, outlined_by = 0;  ///< When those tasks were created.
        bool flash_glows = false, outline_glows = false;

        [[nodiscard]] std::uint32_t slot() const { return static_cast<std::uint32_t>(key / 2); }
    };

    /// The instant is that of each view in turn.
    explicit RetouchNotes(const Instant& instant) : scene_(instant.world()), instant_(instant) {}

    void clear();
    /// `created` and `glows` are of the task that asks.
    void add(std::uint32_t slot, const Retouch& retouch, std::uint64_t created, bool glows);
    /// Call it after the last `add`, for the tasks that were descendants at the view's instant, and no longer are.
    void reach_former_descendants();

    [[nodiscard]] bool empty() const { return notes_.empty(); }
    [[nodiscard]] std::size_t size() const { return notes_.size(); }
    [[nodiscard]] const Note& operator[](std::uint32_t number) const { return notes_[number]; }
    /// In pixels; 0 with no outline.
    [[nodiscard]] float widest_outline() const { return widest_outline_; }
    /// Whether a note may apply to a task. Cost: O(1).
    [[nodiscard]] bool touch(std::uint32_t slot) const { return families_.has(slot) || alone_.has(slot); }
    [[nodiscard]] float opacity_of(std::uint32_t slot) const;

    /// Calls `visit(number, whole)` for each note that applies to a task, its own first and its root's last.
    /// Unless `whole`, only the opacity applies.
    template <class Visit>
    void for_each_on(std::uint32_t slot, const Visit& visit) const {
        if (alone_.has(slot)) visit(index_.find(key_of(slot, true)), true);
        for (bool whole = true; families_.has(slot); slot = instant_.parent(slot)) {
            if (const std::uint32_t number = index_.find(key_of(slot, false)); number != no_index) visit(number, whole);
            whole = whole && instant_.shows_as_parent(slot);
        }
    }

private:
    static std::uint64_t key_of(std::uint32_t slot, bool alone) { return std::uint64_t{slot} * 2 + (alone ? 1 : 0); }

    void mark_family(std::uint32_t slot);

    const World& scene_;
    const Instant& instant_;
    std::vector<Note> notes_;
    float widest_outline_ = 0;
    IndexMap index_;
    Bits families_, alone_;  ///< By slot.
};

}  // namespace tierline::detail
