#include "inspector/pixel_stack.hpp"

#include <algorithm>
#include <set>

#include "scene/frame/composer.hpp"

namespace tierline::inspector {
namespace {

/// Each may take a draw to explain.
constexpr std::size_t most_entries = 32;

/// The slots of the tasks that sort in parts in their own layer, such as a map with tall tiles.
std::set<std::uint32_t> tasks_in_parts(const Scene& scene) {
    std::set<std::uint32_t> slots;
    const detail::Composition& composed = detail::Composer::of(scene).composition();
    for (const detail::DrawStep& step : composed.steps()) {
        const std::uint32_t slot = composed.entry(step).slot;
        if (composed.item(step).part != 0 && detail::World::of(scene).layer_of(slot) == step.layer) slots.insert(slot);
    }
    return slots;
}

std::string why_over(const Scene& scene, TaskId above, TaskId below, const std::set<std::uint32_t>& in_parts) {
    Explanation explanation = scene.explain(above, below);
    // An explanation is of whole tasks at the end of their tick, which is not always what the view sorted.
    const std::string verdict = name_of(scene, above) + " is over " + name_of(scene, below) + ": ";
    for (const TaskId task : {above, below}) {
        if (explanation.rule != Explanation::Rule::layer && in_parts.contains(task.slot)) {
            return verdict + name_of(scene, task) + " sorts in parts, and the part on this pixel decides.";
        }
    }
    if (explanation.above != above) return verdict + "they changed places during the last tick.";

    for (const TaskId task : {above, below}) {
        const std::string_view type = scene.type_name(task);
        if (const std::size_t at = explanation.text.find(type); at != std::string::npos) {
            explanation.text.replace(at, type.size(), short_name(type));
        }
    }
    return explanation.text;
}

}  // namespace

std::optional<Pixel> PixelStack::show(const Page& page) const {
    detail::Widgets& ui = page.ui;
    if (pixel_.empty()) {
        ui.text("Click the scene to see what is stacked there.");
    } else {
        ui.text(counted(count_, "task") + " at pixel (" + std::to_string(pixel_.x) + ", " + std::to_string(pixel_.y) +
                "), nearest first");
        ui.separator();
    }
    for (const auto& [task, name, why_over_next] : entries_) {
        if (ui.choice(task.slot, page.scene.alive(task) ? name : name + " (ended)", task == page.selected)) {
            page.selected = task;
        }
        if (!why_over_next.empty()) ui.note(why_over_next);
    }
    if (count_ > entries_.size()) ui.text("And " + std::to_string(count_ - entries_.size()) + " more.");
    return ui.take_click();
}

TaskId PixelStack::look_at(const Scene& scene, const View& view, Pixel at) {
    const IntRect pixel{detail::floor_to_int(at.x), detail::floor_to_int(at.y), 1, 1};
    const std::vector<TaskId> tasks = scene.pick_all(view, pixel);
    pixel_ = pixel;
    count_ = tasks.size();
    entries_.clear();
    if (tasks.empty()) return {};

    const detail::World& store = detail::World::of(scene);
    const std::set<std::uint32_t> in_parts = tasks_in_parts(scene);
    for (std::size_t index = 0; index < std::min(tasks.size(), most_entries); ++index) {
        const TaskId task = tasks[index];
        entries_.push_back({task, name_of(scene, task) + " in " + name_of(scene, store.layer_of(task.slot)),
                            index + 1 < tasks.size() ? why_over(scene, task, tasks[index + 1], in_parts) : ""});
    }
    return tasks.front();
}

}  // namespace tierline::inspector
