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
    /// What a family's members take from it.
    struct Root {
        Vec3 at;
        std::uint32_t slot;
        std::uint32_t tint;
        std::uint64_t tag;  ///< With all the flags that its members may have.
        float depth;
    };

    /// Notes the families of which the index and the records do not tell how they were at the view's instant.
    void find_changed_families();
    /// Notes the families on which the view is centred, if its pan was rounded. They must not show that rounding.
    void find_followed(std::span<const std::uint32_t> roots);
    void note_changed(std::uint32_t slot);
    void note_dependents(std::uint32_t slot);

    void read_family(Slots::Pages pages, std::uint32_t slot);
    /// For a member that is `is_direct`.
    void read_member(std::uint32_t slot, const Records::Row& row, const Root& root);
    /// Starts the batch's next task as if it stood on its root.
    [[nodiscard]] ShownTask& begin_task(std::uint32_t slot, const Records::Row& row, const Root& root);
    /// For any task, which it reads through the `Instant`.
    void read_task(std::uint32_t slot);
    void go_to_next();
    void stage_batch();
    void call_draw(const ShownTask& task);
    /// For a root that the fog hides.
    void read_trails(std::uint32_t root);

    Stage& stage_;
    World& world_;
    const Records& records_;
    Viewing viewing_;
    const FogState* fog_ = nullptr;
    bool takes_lights_ = false, records_draws_ = false;
    std::size_t visited_ = 0, drawn_ = 0;
    std::uint32_t clock_ = 0;  ///< The last that was read, as a `Record` has it.
    Duration now_{};
    std::uint32_t tick_ = 0;

    std::array<ShownTask, 64> batch_;
    bool has_draws_ = false;     ///< Some task in the batch has.
    ShownTask* next_ = nullptr;  ///< In the batch, which is never full for long.

    std::vector<std::uint32_t> changed_, members_;
    Bits is_changed_, is_listed_, has_noted_dependents_, is_followed_;  ///< By slot.
};

}  // namespace tierline::detail
