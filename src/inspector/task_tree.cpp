#include "inspector/task_tree.hpp"

#include <algorithm>

namespace tierline::inspector {

using detail::no_slot;

void TaskTree::show(const Page& page) {
    filter_.show(page.ui);
    std::erase_if(open_, [&](TaskId task) { return !page.scene.alive(task); });
    // A task that was selected in another tab is brought into sight.
    const bool revealing = page.selected != revealed_ && page.scene.alive(page.selected);
    if (revealing) {
        for (TaskId task = page.scene.parent(page.selected); task; task = page.scene.parent(task)) open_.insert(task);
    }
    gather(page);
    page.ui.note(counted(page.scene.size(), "task") + " alive" +
                 (filter_.empty() ? "" : ", " + std::to_string(rows_.size()) + " found"));

    detail::RowList list{{"Task", "Layer", "Age"}, rows_.size(), [&](std::size_t at) { return row(page, rows_[at]); }};
    if (const auto found = revealing ? std::ranges::find(rows_, page.selected.slot) : rows_.end();
        found != rows_.end()) {
        list.scroll_to = static_cast<std::size_t>(found - rows_.begin());
    }
    const detail::ListInput input = page.ui.list(list);
    if (input.chosen) page.selected = page.slots.id(rows_[*input.chosen]);
    if (input.toggled) {
        const TaskId task = page.slots.id(rows_[*input.toggled]);
        if (open_.erase(task) == 0) open_.insert(task);
    }
    revealed_ = page.selected;
}

void TaskTree::gather(const Page& page) {
    rows_.clear();
    page.slots.walk_down(no_slot, [&](std::uint32_t slot) {
        if (slot == no_slot) return true;
        if (filter_.keeps(page, slot)) rows_.push_back(slot);
        return page.slots[slot].first_child != no_slot && (!filter_.empty() || open_.contains(page.slots.id(slot)));
    });
}

detail::ListRow TaskTree::row(const Page& page, std::uint32_t slot) const {
    using Branch = detail::ListRow::Branch;
    detail::ListRow row = page.row_of(slot);
    if (!filter_.empty()) return row;
    for (std::uint32_t at = page.slots[slot].parent; at != no_slot; at = page.slots[at].parent) ++row.depth;
    if (page.slots[slot].first_child != no_slot) {
        row.branch = open_.contains(page.slots.id(slot)) ? Branch::open : Branch::closed;
    }
    return row;
}

}  // namespace tierline::inspector
