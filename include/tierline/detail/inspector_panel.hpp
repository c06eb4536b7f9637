#pragma once

// The inspector without ImGui, and the few widgets that it asks for. Nothing here is for games.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <tierline/detail/api.hpp>
#include <tierline/scene.hpp>

#include <tierline/detail/hide_macros.hpp>

namespace tierline::detail {

struct ListRow {
    enum class Branch : std::uint8_t { leaf, closed, open };

    std::uint32_t key = 0;  ///< Unique in its list.
    std::array<std::string, 3> cells{};
    bool selected = false;
    int depth = 0;
    Branch branch = Branch::leaf;
};

struct RowList {
    std::array<const char*, 3> headings{};
    std::size_t count = 0;
    /// Called only for the rows in sight.
    std::function<ListRow(std::size_t)> row{};
    std::optional<std::size_t> scroll_to{};
};

struct ListInput {
    std::optional<std::size_t> chosen{}, toggled{};
};

/// A `label` is always one of the inspector's own literals. Anything that comes from the game goes in as text.
class Widgets {
public:
    using Content = std::function<void()>;
    virtual ~Widgets() = default;

    virtual void window(const char* label, const Content& content) = 0;
    virtual void tab_bar(const Content& tabs) = 0;
    /// Leaves room for some lines of text below it.
    virtual void tab(const char* label, int lines_below, const Content& content) = 0;
    virtual void same_line() = 0;
    virtual void separator() = 0;

    virtual void text(std::string_view text) = 0;
    /// Fainter text.
    virtual void note(std::string_view text) = 0;
    virtual void swatch(Color color, std::string_view text) = 0;
    virtual void plot(std::span<const float> values, std::size_t oldest) = 0;

    virtual bool button(const char* label) = 0;
    /// A line of text that can be clicked.
    virtual bool choice(std::uint32_t key, std::string_view text, bool selected) = 0;
    virtual void checkbox(const char* label, bool& value) = 0;
    /// From 0 to `most`.
    virtual void slider(const char* label, int& value, int most) = 0;
    /// The buffer holds a zero-terminated string.
    virtual void text_field(const char* label, std::span<char> buffer) = 0;
    /// Fills the rest of the tab.
    virtual ListInput list(const RowList& rows) = 0;
    /// Keeps the mouse from the game, and gives the pixel of a click outside all windows.
    virtual std::optional<Pixel> take_click() = 0;
};

class TIERLINE_INSPECTOR_API InspectorPanel {
public:
    InspectorPanel();
    InspectorPanel(const InspectorPanel&) = delete;
    InspectorPanel& operator=(const InspectorPanel&) = delete;
    ~InspectorPanel();

    Status draw(const Scene& scene, const View& view, DrawList& list, Widgets& widgets);
    Status draw_closed(const Scene& scene, const View& view, DrawList& list);

private:
    class State;
    State& state_for(const Scene& scene);
    std::unique_ptr<State> state_;
};

}  // namespace tierline::detail

#include <tierline/detail/restore_macros.hpp>
