#pragma once

#include <array>
#include <string>
#include <string_view>

#include <tierline/detail/inspector_panel.hpp>

#include "inspector/birth_log.hpp"
#include "scene/world/world.hpp"

namespace tierline::inspector {

/// What every tab works with during one frame, and how they all speak of tasks.
struct Page {
    detail::Widgets& ui;
    const Scene& scene;
    const BirthLog& births;
    TaskId& selected;
    const detail::World& store = detail::World::of(scene);
    const detail::Slots& slots = store.slots();

    /// A live task's name, layer and age.
    [[nodiscard]] detail::ListRow row_of(std::uint32_t slot) const;
    /// Fills up to `detail_lines` lines.
    void describe_selected() const;
    static constexpr int detail_lines = 6;
};

/// A text field that keeps the tasks whose type or layer has its text in the name.
class TaskFilter {
public:
    void show(detail::Widgets& ui);
    [[nodiscard]] bool empty() const { return text_.front() == 0; }
    [[nodiscard]] bool keeps(const Page& page, std::uint32_t slot);

private:
    std::array<char, 128> text_{};
    // The last answer, since neighbours are mostly of one kind.
    const detail::TaskType* type_ = nullptr;
    Layer layer_;
    bool kept_ = false;
};

/// A type's name without its namespaces.
[[nodiscard]] std::string_view short_name(std::string_view type_name);
/// A live task's type and creation number, as in "Sprite #12".
[[nodiscard]] std::string name_of(const Scene& scene, TaskId task);
/// On one line.
[[nodiscard]] std::string name_of(const Scene& scene, Layer layer);
[[nodiscard]] std::string decimal(double value, int places);
/// As in "1 task" and "2 tasks".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace tierline::inspector
