#include <tierline/detail/inspector_panel.hpp>

#include "core/refusal.hpp"
#include "inspector/draw_steps.hpp"
#include "inspector/oldest_tasks.hpp"
#include "inspector/outlines.hpp"
#include "inspector/overdraw.hpp"
#include "inspector/pixel_stack.hpp"
#include "inspector/stage_times.hpp"
#include "inspector/task_tree.hpp"
#include "scene/frame/composer.hpp"

namespace tierline::detail {

/// All that the panel remembers of one scene.
class InspectorPanel::State {
public:
    explicit State(const Scene& scene) : scene_(&scene) {}

    /// A new scene may have an old one's address, so its clock and count are asked too.
    [[nodiscard]] bool is_for(const Scene& scene) const {
        return scene_ == &scene && births_.leads_to(scene.now(), World::of(scene).created());
    }
    void note_births() { births_.note(scene_->now(), World::of(*scene_).created()); }

    Status draw(const View& view, DrawList& list, Widgets& ui) {
        const Request request = show(ui);
        // Only now, with the window ended, may the game's own code run and throw.
        if (request.click) selected_ = stack_.look_at(*scene_, view, *request.click);

        const inspector::Highlights highlights{selected_, request.steps ? steps_.stop() : std::nullopt,
                                               request.stack ? stack_.pixel() : IntRect{}};
        const Status status = request.overdraw
                                  ? overdraw_.draw(*scene_, view, list)
                                  : Composer::of(*scene_).trace(view, list, highlights.stop.value_or(SIZE_MAX));
        if (!status) return status;
        times_.note(scene_->stats());
        if (request.steps) steps_.note_draw(*scene_);
        outlines_.draw(*scene_, highlights, list);
        return {};
    }

private:
    /// What the tab in front asks of the picture.
    struct Request {
        bool stack = false, steps = false, overdraw = false;
        std::optional<Pixel> click;
    };

    Request show(Widgets& ui) {
        const inspector::Page page{ui, *scene_, births_, selected_};
        Request request;
        const auto tab = [&](const char* label, const Widgets::Content& content) {
            ui.tab(label, inspector::Page::detail_lines, content);
        };
        ui.window("Tierline inspector", [&] {
            outlines_.show(ui);
            ui.tab_bar([&] {
                tab("Tasks", [&] { tree_.show(page); });
                tab("Pixel", [&] { request = {.stack = true, .click = stack_.show(page)}; });
                tab("Order", [&] {
                    request.steps = true;
                    steps_.show(page);
                });
                tab("Overdraw", [&] {
                    request.overdraw = true;
                    overdraw_.show(ui);
                });
                tab("Times", [&] { times_.show(ui); });
                tab("Oldest", [&] { oldest_.show(page); });
            });
            ui.separator();
            page.describe_selected();
        });
        return request;
    }

    const Scene* scene_;
    inspector::BirthLog births_;
    TaskId selected_;
    inspector::Outlines outlines_;
    inspector::TaskTree tree_;
    inspector::PixelStack stack_;
    inspector::DrawSteps steps_;
    inspector::Overdraw overdraw_;
    inspector::StageTimes times_;
    inspector::OldestTasks oldest_;
};

InspectorPanel::InspectorPanel() = default;
InspectorPanel::~InspectorPanel() = default;

InspectorPanel::State& InspectorPanel::state_for(const Scene& scene) {
    if (!state_ || !state_->is_for(scene)) state_ = std::make_unique<State>(scene);
    state_->note_births();
    return *state_;
}

Status InspectorPanel::draw(const Scene& scene, const View& view, DrawList& list, Widgets& widgets) {
    if (World::of(scene).drawing()) return during_draw;
    return state_for(scene).draw(view, list, widgets);
}

Status InspectorPanel::draw_closed(const Scene& scene, const View& view, DrawList& list) {
    if (World::of(scene).drawing()) return during_draw;
    state_for(scene);
    return scene.draw(view, list);
}

}  // namespace tierline::detail
