#include <tierline/queue.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "core/inlining.hpp"
#include "order/depth_bits.hpp"
#include "queue/draw_order.hpp"
#include "queue/task_store.hpp"

namespace tierline::detail {
namespace {

/// Gives each task an entry in a `DrawOrder`, and calls the draws.
class QueueStore final : public TaskStore {
public:
    QueueStore() : TaskStore({}, 0) {}

    AddedTask add(const TaskType& type, Constructor constructor, const QueuePlacement& placement) {
        if (std::isnan(placement.depth)) return {{}, invalid("`depth` is NaN")};
        const Lineage lineage{placement.parent, placement.layer, placement.sub, placement.id, 0, placement.takes_layer};
        if (const Status status = can_add(lineage); !status) return {{}, status};
        Birth birth{*this, type, constructor};
        if (const Status status = can_add(lineage); !status) return {{}, status};

        sweep_if_due();
        order_.reserve_one();
        scratch(places_, slots().end());
        const std::uint32_t entry = order_.size();
        const TaskId id = birth.commit(lineage, entry);

        places_[id.slot] = {id.generation, entry};
        order_.add(id.slot, depth_bits(placement.depth));
        on_changed(id.slot);
        prefetch(&places_[slots().next_free()]);
        return {id, {}};
    }

    Status set_depth(TaskId task, float depth) override {
        const Updater& current = updating();
        if (current.id != task || current.type == nullptr || drawing() || std::isnan(depth)) [[unlikely]] {
            return set_any_depth(task, depth);
        }
        order_.set_depth(current.place, depth_bits(depth));
        return {};
    }

    [[nodiscard]] QueuePlacement placement(std::uint32_t index) const {
        const Slot& slot = slots()[index];
        return {
            slot.layer,     slot.alive ? depth_of(index) : slot.depth, slots().id(slot.parent), slot.sub, id_of(index),
            !slot.own_layer};
    }

    Status draw(void* context) {
        return while_drawing([&] {
            sweep_if_due();
            for (const DrawOrder::Run& run : order_.runs()) draw_rows(run.rows, context);
        });
    }

private:
    /// The kind of a task that has children to draw with, or whose type found no room in `draws_`.
    static constexpr std::uint8_t by_slot = DrawOrder::other_kind;

    /// Lets `set_depth` find a key without reading the slot. The generation is 0 once the task has ended.
    struct Place {
        std::uint32_t generation = 0, entry = 0;
    };

    TIERLINE_NOINLINE Status set_any_depth(TaskId task, float depth) {
        catch_up();
        if (drawing()) return during_draw;
        if (task.slot >= places_.size() || places_[task.slot].generation != task.generation || !task) {
            return Code::stale;
        }
        if (std::isnan(depth)) return invalid("`depth` is NaN");
        order_.set_depth(places_[task.slot].entry, depth_bits(depth));
        return {};
    }

    std::uint8_t kind_of(const TaskType& type) noexcept {
        const DrawRun run = *static_cast<const DrawRun*>(type.extension);
        std::uint8_t kind = 0;
        while (kind < by_slot && draws_[kind] != run && draws_[kind] != nullptr) ++kind;
        if (kind < by_slot) draws_[kind] = run;
        return kind;
    }

    [[nodiscard]] float depth_of(std::uint32_t slot) const {
        return depth_from_bits(order_.entry(places_[slot].entry).depth);
    }

    void on_changed(std::uint32_t index) noexcept override {
        const Slot& slot = slots()[index];
        DrawOrder::Entry& entry = order_.change(places_[index].entry);
        const bool leads_family = slot.first_child != no_slot && !slot.type->is_group;
        const bool draws = leads_family || slot.type->draw != nullptr;
        entry.object = draws && !slot.hidden && !slot.bound ? slot.object : nullptr;
        entry.layer = slot.layer;
        entry.kind = leads_family ? by_slot : kind_of(*slot.type);
        if (slot.bound && !slots()[slot.parent].bound) on_changed(slot.parent);
    }

    void prefetch_place(std::uint32_t slot, std::uint32_t place) const noexcept override {
        prefetch(&places_[slot]);
        prefetch(&order_.entry(place));
    }

    void on_ended(std::uint32_t index) noexcept override {
        slots()[index].depth = depth_of(index);
        places_[index].generation = 0;
        order_.remove(places_[index].entry);
    }

    void tell_retired(std::uint32_t index) override {
        const Slot& slot = slots()[index];
        const RetirementAt<QueuePlacement> why{slots().id(index), slot.reason, slot.end_code, placement(index)};
        slot.type->retire(slot.object, owner(), &why);
    }

    void sweep_if_due() noexcept {
        if (order_.worth_sweeping()) sweep();
    }

    void on_trim() noexcept override {
        sweep();
        order_.trim();
        places_.resize(std::min<std::size_t>(places_.size(), slots().end()));
        shrink(places_);
        family_ = std::vector<std::uint32_t>{};
    }

    void sweep() noexcept {
        order_.sweep([this](std::uint32_t slot, std::uint32_t entry) { places_[slot].entry = entry; });
        updates().renumber_places([this](std::uint32_t slot) { return places_[slot].entry; });
    }

    void draw_rows(std::span<const DrawRow> rows, void* context) {
        for (const DrawRow* next = rows.data(); next != rows.data() + rows.size();) {
            if (next->kind() == by_slot) {
                family_.clear();
                draw_family(order_.slot((next++)->number()), context);
            } else if (!guarded([&] { draws_[next->kind()](next, context); })) {
                note_failed_draw(order_.slot(next[-1].number()));
            }
        }
    }

    void draw_family(std::uint32_t index, void* context) {
        const Slot& slot = slots()[index];
        const std::size_t first = family_.size();
        for (std::uint32_t child = slot.first_child; child != no_slot; child = slots()[child].next) {
            if (slots()[child].bound && !slots()[child].hidden) family_.push_back(child);
        }
        const std::size_t last = family_.size();
        std::ranges::sort(std::span{family_}.subspan(first), {}, [this](std::uint32_t child) {
            return std::pair{slots()[child].sub, slots()[child].created};
        });

        std::size_t at = first;
        for (; at < last && slots()[family_[at]].sub < 0; ++at) draw_family(family_[at], context);
        if (slot.type->draw != nullptr && !guarded([&] { slot.type->draw(slot.object, context); })) {
            note_failed_draw(index);
        }
        for (; at < last; ++at) draw_family(family_[at], context);
        family_.resize(first);
    }

    DrawOrder order_;
    std::vector<Place> places_;             ///< By slot.
    std::array<DrawRun, by_slot> draws_{};  ///< By kind.
    std::vector<std::uint32_t> family_;     ///< A stack of the children that are being drawn.
};

}  // namespace

std::unique_ptr<TaskStore> make_queue_store() {
    return std::make_unique<QueueStore>();
}

AddedTask queue_add(TaskStore& store, const TaskType& type, Constructor constructor, const QueuePlacement& placement) {
    return static_cast<QueueStore&>(store).add(type, constructor, placement);
}

Status queue_set_depth(Tasks& queue, TaskId task, float depth) {
    return static_cast<QueueStore&>(TasksAccess::store_as_it_is(queue)).set_depth(task, depth);
}

Status queue_set_layer(TaskStore& store, TaskId task, std::int16_t layer) {
    return store.set_layer(task, layer);
}

std::optional<QueuePlacement> queue_placement(const TaskStore& store, TaskId task) {
    if (store.slots().find(task) == no_slot) return std::nullopt;
    return static_cast<const QueueStore&>(store).placement(task.slot);
}

Status queue_draw(TaskStore& store, void* context) {
    return static_cast<QueueStore&>(store).draw(context);
}

}  // namespace tierline::detail
