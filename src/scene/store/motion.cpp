// Where tasks are: moving them, along with their children and followers.

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/inlining.hpp"
#include "scene/store/scene_store.hpp"

namespace tierline::detail {
namespace {

/// All bits if the value is not finite. Unlike `std::isfinite`, a loop of these compiles to vector instructions.
std::uint32_t unfit(float value) {
    constexpr std::uint32_t exponent = 0x7F800000;
    return mask_of((std::bit_cast<std::uint32_t>(value) & exponent) == exponent);
}

bool all_finite(std::span<const Vec3> points) {
    const std::span<const std::byte> bytes = std::as_bytes(points);
    std::uint32_t any_unfit = 0;
    for (std::size_t at = 0; at < points.size() * 3; ++at) {
        float value = 0;
        std::memcpy(&value, &bytes[at * sizeof value], sizeof value);
        any_unfit |= unfit(value);
    }
    return any_unfit == 0;
}

}  // namespace

inline bool SceneStore::is_direct(TaskId task, RowAddress& address) const {
    if (!slots().has(task.slot)) return false;
    address = address_of(slots(), task.slot);
    return address.generation == task.generation && address.direct != 0;
}

inline Status SceneStore::move(TaskId task, Vec2 ground, float z) {
    RowAddress address{};
    // The sum is finite only if its terms are.
    if (!is_direct(task, address) || !is_ready_for_changes() || unfit(ground.x + ground.y + z) != 0) [[unlikely]] {
        return move_family(task, ground, z, true);
    }
    prefetch(std::bit_cast<const void*>(space_.ahead_of(address)));
    const auto [block, lane] = space_.row_at(address);
    static_cast<AwakeBlock*>(block)->move_unless_there(lane, ground, z, block->moved_now);
    return {};
}

Status SceneStore::teleport(TaskId task, Vec3 at) {
    RowAddress address{};
    if (!is_direct(task, address) || !is_ready_for_changes() || in_pass() || !finite(at)) {
        return move_family(task, {at.x, at.y}, at.z, false);
    }
    const RowRef row = space_.row_at(address);
    row.block->at.set(row.lane, at);
    row.block->restless |= lane_bit(row.lane);
    share_motion(row, at, {});
    return {};
}

Status SceneStore::move_many(std::span<const TaskId> tasks, std::span<const Vec3> places) {
    if (drawing()) return during_draw;
    if (tasks.size() != places.size()) return invalid("`tasks` and `places` differ in size");
    if (!all_finite(places)) return invalid("`places` holds a point that is not finite");

    for (std::size_t done = 0; done < tasks.size();) {
        if (RowAddress address{}; is_direct(tasks[done], address) && !is_early()) [[likely]] {
            done += move_neighbours(address, tasks.subspan(done), &places[done]);
        } else {
            move_family(tasks[done], {places[done].x, places[done].y}, places[done].z, true);
            ++done;
        }
    }
    return {};
}

inline std::size_t SceneStore::move_neighbours(RowAddress first, std::span<const TaskId> tasks,
                                               const Vec3* places) const {
    const auto [block, lane] = space_.row_at(first);
    const std::uint32_t slot = tasks[0].slot;
    const RowAddress* addresses = &address_of(slots(), slot);
    const std::size_t most = std::min(
        {tasks.size(), std::size_t{block_rows - lane}, std::size_t{Slots::page_slots - slot % Slots::page_slots}});
    const auto follows = [&](std::size_t step) {
        const RowAddress address = addresses[step];
        return tasks[step].slot == slot + step && tasks[step].generation == address.generation && address.direct != 0 &&
               address.row == first.row + step;
    };
    RowBits moved = block->moved_now;
    std::size_t count = 0;
    const std::uintptr_t ahead = space_.ahead_of(first);
    do {
        prefetch(std::bit_cast<const void*>(ahead + count * RowPool::bytes_a_move));
        static_cast<AwakeBlock*>(block)->move_unless_there(lane + count, {places[count].x, places[count].y},
                                                           places[count].z, moved);
        ++count;
    } while (count < most && follows(count));
    block->moved_now = moved;
    return count;
}

TIERLINE_NOINLINE Status SceneStore::move_family(TaskId task, Vec2 ground, float z, bool blends) {
    catch_up();
    if (const Status status = can_change(task); !status) return status;
    const Vec3 given{ground.x, ground.y, z};
    const Vec3 at = warped(task.slot, given);
    if (!finite(at)) return invalid("`at` is not finite");
    if (slots()[task.slot].has_manner) manners_[task.slot].at = given;
    blends = blends && !scheduler().is_catching_up();
    // Part way through a tick, even staying put is news: the next move begins then.
    const bool stays = blends && own_at(task.slot) == at;
    if (stays && !is_early()) return {};
    const bool keeps_start = note_move(task.slot, blends);
    if (stays) return {};
    const RowRef anchor = row(anchor_of(task.slot));
    reposition(task.slot, at, anchor.at(), anchor.motion(), keeps_start);
    return {};
}

void SceneStore::reposition(std::uint32_t slot, Vec3 at, Vec3 anchor_at, const Motion& anchor_motion,
                            bool blends) noexcept {
    const Vec3 world = anchor_at + at;
    RowRef moved = row(slot);
    const bool awake = space_.wake(moved);
    if (awake && blends) {
        static_cast<AwakeBlock*>(moved.block)->move(moved.lane, world, moved.block->moved_now);
    } else {
        // A row that could not be woken only shows at the end of its way.
        moved.block->at.set(moved.lane, world);
        if (awake) share_motion(moved, at, anchor_motion);
        misfiled_ = misfiled_ || !awake;
    }
    Marks& own = marks(slot);
    own.at_is_world = anchor_at == Vec3{};
    if (!own.at_is_world) own_place(slot).at = at;

    const Slot& record = slots()[slot];
    const bool leads = record.first_child != no_slot || (own.has_extras && extras_[slot].first_follower != no_slot);
    address_of(slots(), slot).direct = awake && own.at_is_world && anchor_motion.tick == Motion::Tick::none && !leads &&
                                       !record.eventful && !record.has_manner;
    if (!leads) return;

    const Motion motion = moved.motion();
    for_each_dependent(slot, [&](std::uint32_t other) { reposition(other, own_at(other), world, motion, blends); });
}

void SceneStore::share_motion(RowRef row, Vec3 at, const Motion& anchor_motion) noexcept {
    static_cast<AwakeBlock*>(row.block)->set_motion(row.lane, {anchor_motion.tick, anchor_motion.from + at});
}

void SceneStore::start_following(std::uint32_t slot, std::uint32_t target) noexcept {
    Extras& extras = extras_[slot];
    extras.target = target;
    extras.next_follower = std::exchange(extras_[target].first_follower, slot);
    if (extras.next_follower != no_slot) extras_[extras.next_follower].previous_follower = slot;
    marks(slot).follows = true;
}

void SceneStore::stop_following(std::uint32_t slot) noexcept {
    const Extras& extras = extras_[slot];
    (extras.previous_follower != no_slot ? extras_[extras.previous_follower].next_follower
                                         : extras_[extras.target].first_follower) = extras.next_follower;
    if (extras.next_follower != no_slot) extras_[extras.next_follower].previous_follower = extras.previous_follower;
    extras_[slot].next_follower = extras_[slot].previous_follower = no_slot;
    marks(slot).follows = false;
    // Children end before their parents do, so the parent still has its row.
    keep_place(slot);
}

void SceneStore::keep_place(std::uint32_t slot) noexcept {
    marks(slot).at_is_world = false;
    address_of(slots(), slot).direct = address_of(slots(), anchor_of(slot)).direct = 0;
    own_place(slot).at = row(slot).at() - row(anchor_of(slot)).at();
    if (slots()[slot].has_manner) manners_[slot].at = from_world(slot, row(slot).at());
}

Vec3 SceneStore::in_world(std::uint32_t slot, Vec3 at) const {
    return row(anchor_of(slot)).at() + warped(slot, at);
}

Vec3 SceneStore::from_world(std::uint32_t slot, Vec3 point) const {
    const Vec3 offset = point - row(anchor_of(slot)).at();
    if (!slots()[slot].has_manner) return offset;
    return warp_of(slots()[slot].parent).undo(offset, projection_).value_or(manners_[slot].at);
}

}  // namespace tierline::detail

namespace tierline {

// These are here so that a move is one call.

Status Scene::move(TaskId task, Vec3 at) {
    return static_cast<detail::SceneStore&>(detail::TasksAccess::store_as_it_is(*this)).move(task, {at.x, at.y}, at.z);
}

Status Scene::teleport(TaskId task, Vec3 at) {
    return static_cast<detail::SceneStore&>(detail::TasksAccess::store_as_it_is(*this)).teleport(task, at);
}

}  // namespace tierline
