#include "inspector/oldest_tasks.hpp"

#include <algorithm>

namespace tierline::inspector {
namespace {

constexpr std::size_t most_listed = 1000;

}  // namespace

void OldestTasks::show(const Page& page) {
    detail::Widgets& ui = page.ui;
    filter_.show(ui);
    if (ui.button("Watch from now")) first_number_ = page.store.created();
    if (first_number_ != 0) {
        ui.same_line();
        if (ui.button("Show all")) first_number_ = 0;
    }

    gather(page);
    const std::size_t listed = std::min(tasks_.size(), most_listed);
    std::ranges::partial_sort(tasks_, tasks_.begin() + static_cast<std::ptrdiff_t>(listed));
    std::string summary = counted(tasks_.size(), "task");
    if (first_number_ != 0) summary += " left of " + std::to_string(page.store.created() - first_number_) + " added";
    if (listed < tasks_.size()) summary += "; the oldest " + std::to_string(listed) + " are listed";
    ui.note(summary);

    const detail::ListInput input =
        ui.list({{"Task", "Layer", "Age"}, listed, [&](std::size_t at) { return page.row_of(tasks_[at].second); }});
    if (input.chosen) page.selected = page.slots.id(tasks_[*input.chosen].second);
}

void OldestTasks::gather(const Page& page) {
    tasks_.clear();
    for (std::uint32_t slot = 1; slot < page.slots.end(); ++slot) {
        if (!page.slots.has(slot)) continue;
        const detail::Slot& task = page.slots[slot];
        if (task.alive && task.created >= first_number_ && filter_.keeps(page, slot)) {
            tasks_.emplace_back(task.created, slot);
        }
    }
}

}  // namespace tierline::inspector
