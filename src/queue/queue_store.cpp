#include <tierline/queue.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

#include <tierline/sorter.hpp>

#include "order/depth_bits.hpp"
#include "queue/task_store.hpp"

namespace tierline::detail {
namespace {

/// Keeps every task's sort key in one dense array, in creation order, so that a stable sort needs no tie-break.
/// An ended task's entry stays as a blank until there are enough of those to be worth a sweep.
class QueueStore final : public TaskStore {
public:
    QueueStore() : TaskStore({}, 0) {}

    AddedTask add(const TaskType& type, Constructor constructor, const QueuePlacement& placement) {
        if (std::isnan(placement.depth)) return {{}, Code::invalid};
        const Lineage lineage{placement.parent, placement.layer, placement.sub, placement.id};
        if (const Status status = can_add(lineage); !status) return {{}, status};
        Birth birth{*this, type, constructor};
        if (const Status status = can_add(lineage); !status) return {{}, status};

        if (blanks_ * 8 > keys_.size()) sweep();
        make_room(keys_, keys_.size() + 1);
        make_room(entries_, keys_.size() + 1);
        make_room(entry_slots_, keys_.size() + 1);
        scratch(places_, slots().end());
        const TaskId id = birth.commit(lineage);

        places_[id.slot] = {id.generation, static_cast<std::uint32_t>(keys_.size())};
        keys_.push_back(layered_key(0, placement.depth));
        entries_.emplace_back();
        entry_slots_.push_back(id.slot);
        on_changed(id.slot);
        return {id, {}};
    }

    Status set_depth(TaskId task, float depth) override {
        if (drawing()) return Code::busy;
        if (task.slot >= places_.size() || places_[task.slot].generation != task.generation || !task) {
            return Code::stale;
        }
        if (std::isnan(depth)) return Code::invalid;
        DepthKey& key = keys_[places_[task.slot].entry];
        key = (key & ~depth_mask) | depth_bits(depth);
        sorted_ = false;
        return {};
    }

    [[nodiscard]] QueuePlacement placement(std::uint32_t index) const {
        const Slot& slot = slots()[index];
        return {slot.layer, slot.alive ? depth_of(index) : slot.depth, slots().id(slot.parent), slot.sub, id_of(index)};
    }

    Status draw(void* context) {
        return while_drawing([&] {
            if (blanks_ * 4 > keys_.size()) sweep();
            if (!sorted_) order_ = sorter_.sort(keys_);
            sorted_ = true;
            draw_in_order(context);
        });
    }

private:
    static constexpr DepthKey depth_mask = 0xFFFFFFFF;

    /// With a function: a task to draw. With only a pointer: the slot at the top of a family. Else a blank.
    struct Entry {
        const void* object = nullptr;
        decltype(TaskType::draw) draw = nullptr;
    };
    /// Lets `set_depth` find a key without reading the slot. The generation is 0 once the task has ended.
    struct Place {
        std::uint32_t generation = 0, entry = 0;
    };

    [[nodiscard]] float depth_of(std::uint32_t slot) const {
        return depth_from_bits(static_cast<std::uint32_t>(keys_[places_[slot].entry]));
    }

    void on_changed(std::uint32_t index) noexcept override {
        const Slot& slot = slots()[index];
        DepthKey& key = keys_[places_[index].entry];
        key = (layered_key(slot.layer, 0) & ~depth_mask) | (key & depth_mask);
        sorted_ = false;
        describe(index);
        if (slot.bound) describe(slot.parent);
    }

    void describe(std::uint32_t index) noexcept {
        const Slot& slot = slots()[index];
        Entry& entry = entries_[places_[index].entry];
        entry = {};
        if (slot.hidden || slot.bound) return;
        if (slot.first_child != no_slot && !slot.type->is_group) {
            entry.object = &slot;
        } else if (slot.type->draw != nullptr) {
            entry = {slot.object, slot.type->draw};
        }
    }

    void on_ended(std::uint32_t index) noexcept override {
        slots()[index].depth = depth_of(index);
        Place& place = places_[index];
        place.generation = 0;
        entries_[place.entry] = {};
        entry_slots_[place.entry] = no_slot;
        ++blanks_;
    }

    void tell_retired(std::uint32_t index) override {
        const Slot& slot = slots()[index];
        const RetirementAt<QueuePlacement> why{slots().id(index), slot.reason, slot.end_code, placement(index)};
        slot.type->retire(slot.object, owner(), &why);
    }

    void sweep() noexcept {
        std::uint32_t kept = 0;
        for (std::size_t at = 0; at < keys_.size(); ++at) {
            // Without a branch: a blank is copied too, names slot 0, and is overwritten by the next entry.
            const std::uint32_t slot = entry_slots_[at];
            keys_[kept] = keys_[at];
            entries_[kept] = entries_[at];
            entry_slots_[kept] = slot;
            places_[slot].entry = kept;
            kept += static_cast<std::uint32_t>(slot != no_slot);
        }
        keys_.resize(kept);
        entries_.resize(kept);
        entry_slots_.resize(kept);
        blanks_ = 0;
        sorted_ = false;
    }

    void draw_in_order(void* context) {
        // An entry is fetched two strides ahead, so that its task can be fetched one stride ahead.
        constexpr std::size_t stride = 24;
        const std::span<const std::uint32_t> order = order_;
        const Entry* entries = entries_.data();
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (at + 2 * stride < order.size()) {
                prefetch(&entries[order[at + 2 * stride]]);
                prefetch(entries[order[at + stride]].object);
            }
            const Entry& entry = entries[order[at]];
            if (entry.draw != nullptr) {
                if (!guarded([&] { entry.draw(entry.object, context); })) note_failed_draw(entry_slots_[order[at]]);
            } else if (entry.object != nullptr) {
                family_.clear();
                draw_family(entry_slots_[order[at]], context);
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

    std::vector<DepthKey> keys_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> entry_slots_;
    std::size_t blanks_ = 0;
    std::vector<Place> places_;  ///< By slot.

    Sorter sorter_;
    std::span<const std::uint32_t> order_;
    bool sorted_ = true;
    std::vector<std::uint32_t> family_;  ///< A stack of the children that are being drawn.
};

}  // namespace

std::unique_ptr<TaskStore> make_queue_store() {
    return std::make_unique<QueueStore>();
}

AddedTask queue_add(TaskStore& store, const TaskType& type, Constructor constructor, const QueuePlacement& placement) {
    return static_cast<QueueStore&>(store).add(type, constructor, placement);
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
