#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "scene/frame/stage.hpp"

namespace tierline::detail {

/// Finds the families that a view may show, and puts each member on the stage.
///
/// It works in batches. First it reads where some families' members are and what they inherit, while their sprites are
/// fetched. Then one loop, the same for every task, makes their instances and calls their draws.
class Culler {
public:
    explicit Culler(Stage& stage) : stage_(stage), world_(stage.world()), records_(world_.records) {}

    /// With `records`, it keeps a `DrawRecording` of each game's own `draw`.
    void cull(bool takes_lights, bool records, SceneStats& stats);

private:
    /// Notes the families of which the index and the records do not tell how they were at the view's instant.
    void find_changed_families();
    void note_changed(std::uint32_t slot);
    void note_dependents(std::uint32_t slot);

    void read_family(Slots::Pages pages, const SpaceIndex::Hit& root);
    /// For a root, or a member that is `is_direct`. `top` and `tint` are the root's.
    void read_member(std::uint32_t slot, const Records::Row& row, const SpaceIndex::Hit& root, const Record& top,
                     std::uint32_t tint);
    /// For such a member, which has so far been given only what its root has.
    void add_own(ShownTask& task, const Motion& motion) const;
    /// For any task, which it reads through the `Instant`.
    void read_task(std::uint32_t slot);
    void go_to_next();
    void stage_batch();
    void call_draw(const ShownTask& task);
    [[nodiscard]] bool is_hidden_by_fog(std::uint32_t slot, Vec3 at, Sight needs) const;
    [[nodiscard]] bool is_hidden_with_ancestor(std::uint32_t slot) const;

    Stage& stage_;
    World& world_;
    const Records& records_;
    Viewing viewing_;
    const Fog* fog_ = nullptr;
    bool takes_lights_ = false, records_draws_ = false;
    std::size_t visited_ = 0, drawn_ = 0;
    std::uint32_t clock_ = 0;  ///< The last that was read, as a `Record` has it.
    Duration now_{};

    std::array<ShownTask, 64> batch_;
    ShownTask* next_ = nullptr;  ///< In the batch, which is never full for long.

    std::vector<std::uint32_t> changed_, members_;
    Bits is_changed_, has_noted_dependents_;  ///< By slot.
};

}  // namespace tierline::detail
