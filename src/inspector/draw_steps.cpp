#include "inspector/draw_steps.hpp"

#include <algorithm>
#include <array>

#include "scene/frame/composer.hpp"

namespace tierline::inspector {
namespace {

/// By `detail::Overlay`.
constexpr std::array overlay_names{"The light, and what glows", "Silhouettes", "The fog's shade"};

}  // namespace

void DrawSteps::show(const Page& page) {
    detail::Widgets& ui = page.ui;
    const int all = static_cast<int>(steps_.size());
    const int before = static_cast<int>(std::min(stop_.value_or(steps_.size()), steps_.size()));
    int drawn = before;
    ui.slider("Steps drawn", drawn, all);
    if (ui.button("Back")) drawn = std::max(drawn - 1, 0);
    ui.same_line();
    if (ui.button("Next")) drawn = std::min(drawn + 1, all);
    ui.same_line();
    if (ui.button("Draw all")) stop_.reset();
    ui.same_line();
    ui.note(counted(steps_.size(), "step") + ", far to near");

    detail::RowList list{{"Step", "Layer", "Quads"}, steps_.size(), [&](std::size_t at) { return row(page, at); }};
    if (drawn != before) {
        stop_after(page, static_cast<std::size_t>(drawn));
        list.scroll_to = stop_;
    }
    if (const auto chosen = ui.list(list).chosen) stop_after(page, *chosen + 1);
}

void DrawSteps::stop_after(const Page& page, std::size_t count) {
    stop_ = count;
    page.selected = count > 0 ? steps_[count - 1].task : TaskId{};
}

detail::ListRow DrawSteps::row(const Page& page, std::size_t index) const {
    const Step& step = steps_[index];
    std::string name = step.overlay;
    if (step.task) name = page.scene.alive(step.task) ? name_of(page.scene, step.task) : "(ended)";
    if (step.part != 0) name += ", part " + std::to_string(step.part);
    if (step.slice) name += ", slice";
    return {.key = static_cast<std::uint32_t>(index),
            .cells = {std::to_string(index + 1) + ". " + name, name_of(page.scene, step.layer),
                      step.quads != 0 || step.task ? std::to_string(step.quads) : ""},
            .selected = stop_ == index + 1};
}

void DrawSteps::note_draw(const Scene& scene) {
    steps_.clear();
    const detail::Composition& composed = detail::Composer::of(scene).composition();
    for (const detail::DrawStep& step : composed.steps()) {
        steps_.push_back({detail::World::of(scene).slots().id(composed.entry(step).slot), step.layer,
                          composed.item(step).part, static_cast<std::uint32_t>(composed.quads(step).size()),
                          !step.slice.is_whole(),
                          step.layer ? "" : overlay_names[static_cast<std::size_t>(step.overlay)]});
    }
}

}  // namespace tierline::inspector
