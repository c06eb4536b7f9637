// What each tab says and does, read through widgets that only keep text.

#include <utility>

#include <gmock/gmock.h>

#include <tierline/detail/inspector_panel.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TextWidgets final : public detail::Widgets {
public:
    // What the user does. All but the tab last for one frame.
    std::string front_tab = "Tasks", pressed, typed;
    std::optional<Pixel> click;
    detail::ListInput on_list;
    // What the last frame showed.
    std::string words;
    std::vector<std::string> rows;

    void window(const char*, const Content& content) override {
        words.clear();
        rows.clear();
        content();
        pressed.clear();
    }
    void tab_bar(const Content& tabs) override { tabs(); }
    void tab(const char* label, int, const Content& content) override {
        if (label == front_tab) content();
    }
    void same_line() override {}
    void separator() override {}
    void text(std::string_view line) override { words.append(line).push_back('\n'); }
    void note(std::string_view line) override { text(line); }
    void swatch(Color, std::string_view line) override { text(line); }
    void plot(std::span<const float>, std::size_t) override {}
    bool button(const char* label) override { return label == pressed; }
    bool choice(std::uint32_t, std::string_view line, bool) override {
        rows.emplace_back(line);
        return false;
    }
    void checkbox(const char* label, bool& value) override { value = value != button(label); }
    void slider(const char*, int&, int) override {}
    void text_field(const char*, std::span<char> buffer) override { *std::ranges::copy(typed, buffer.begin()).out = 0; }
    detail::ListInput list(const detail::RowList& list) override {
        for (std::size_t at = 0; at < list.count; ++at) {
            const detail::ListRow row = list.row(at);
            rows.push_back(std::string(static_cast<std::size_t>(row.depth), '>') + row.cells[0] + "|" + row.cells[1] +
                           "|" + row.cells[2]);
        }
        return std::exchange(on_list, {});
    }
    std::optional<Pixel> take_click() override { return std::exchange(click, std::nullopt); }
};

struct PanelTest : SceneTest {
    detail::InspectorPanel panel;
    TextWidgets ui;

    /// Two frames, since the second shows what was done in the first.
    DrawList frames() {
        DrawList drawn;
        for (int frame = 0; frame < 2; ++frame) {
            drawn.clear();
            EXPECT_TRUE(panel.draw(scene, view, drawn, ui));
        }
        return drawn;
    }
};

TEST_F(PanelTest, ShowsTheQueueAsATreeAndLeavesThePictureAlone) {
    const TaskId tank = put('t', {.layer = units, .at = {20, 20}});
    put('g', {.parent = tank});
    put('c', {.layer = air, .at = {50, 50}});
    EXPECT_TRUE(std::ranges::equal(frames().quads(), list().quads()));
    EXPECT_THAT(ui.rows, ElementsAre("Sprite #0|units|0.0 s", "Sprite #2|air|0.0 s"));

    ui.on_list.toggled = 0;
    frames();
    EXPECT_THAT(ui.rows, ElementsAre("Sprite #0|units|0.0 s", ">Sprite #1|units|0.0 s", "Sprite #2|air|0.0 s"));

    ui.typed = "AIR";
    ui.on_list.chosen = 0;
    frames();
    EXPECT_THAT(ui.rows, ElementsAre("Sprite #2|air|0.0 s"));
    EXPECT_THAT(ui.words, HasSubstr("At (50.0, 50.0, 0.0)"));

    scene.clear();
    frames();
    EXPECT_THAT(ui.words, HasSubstr("The selected task has ended."));
}

TEST_F(PanelTest, TellsWhatIsStackedOnAPixelAndWhy) {
    put('n', {.layer = units, .at = {50, 52}});
    put('f', {.layer = units, .at = {50, 50}});
    put('c', {.layer = air, .at = {50, 48}});
    put('x', {.layer = air, .at = {10, 10}});
    ui.front_tab = "Pixel";
    ui.click = Pixel{50.5F, 45.5F};
    frames();
    EXPECT_THAT(ui.rows, ElementsAre("Sprite #2 in air", "Sprite #0 in units", "Sprite #1 in units"));
    EXPECT_THAT(ui.words, HasSubstr("Sprite #0 is over Sprite #1: it stands lower on the screen (52 against 50)"));
}

TEST_F(PanelTest, StepsThroughTheDrawOrder) {
    put('c', {.layer = air, .at = {50, 50}});
    put('b', {.layer = units, .at = {50, 60}});
    put('a', {.layer = units, .at = {50, 40}});
    const auto sprites_drawn = [&] {
        return std::ranges::count_if(frames().quads(), [](const Quad& quad) { return quad.texture != Quad::solid; });
    };
    ui.front_tab = "Order";
    EXPECT_EQ(sprites_drawn(), 3);
    EXPECT_THAT(ui.rows, ElementsAre("1. Sprite #2|units|1", "2. Sprite #1|units|1", "3. Sprite #0|air|1"));
    ui.pressed = "Back";
    EXPECT_EQ(sprites_drawn(), 2);
    ui.pressed = "Draw all";
    EXPECT_EQ(sprites_drawn(), 3);
}

TEST_F(PanelTest, FindsTheEffectThatNeverRetires) {
    put('m', {.layer = ground});
    ui.front_tab = "Oldest";
    ui.pressed = "Watch from now";
    frames();
    scene.update(1s);
    scene.add(Sprite{film("ab", 100ms), Play::once}, {.layer = air});
    scene.add(Sprite{film("ab", 100ms, Play::hold)}, {.layer = air});
    DrawList unseen;
    panel.draw_closed(scene, view, unseen);
    scene.update(5s);
    frames();
    EXPECT_THAT(ui.rows, ElementsAre("Sprite #2|air|5.0 s"));
    EXPECT_THAT(ui.words, HasSubstr("1 task left of 2 added"));
}

TEST_F(PanelTest, CountsOverdrawAndWork) {
    for (int count = 0; count < 3; ++count) {
        put('s', {.layer = air, .at = {50, 100}, .tint = white.faded(0.5F)}, {100, 100});
    }
    ui.front_tab = "Overdraw";
    EXPECT_EQ(frames().quads().size(), 1U);
    EXPECT_THAT(ui.words, HasSubstr("of 3.00 offered. The most is 3."));
    ui.front_tab = "Times";
    frames();
    EXPECT_THAT(ui.words, HasSubstr("3 tasks visited, 3 drawn, 0 culled"));
}

TEST_F(IsometricTest, TheInspectorOutlinesBoxes) {
    for (const Box& bar : {Box{{0, 0, 0}, {30, 10, 10}}, Box{{-10, 10, -10}, {10, 30, 10}}}) {
        put('b', {.layer = units, .box = bar}, {60, 60});
    }
    detail::InspectorPanel panel;
    TextWidgets ui;
    ui.pressed = "Boxes";
    DrawList drawn;
    panel.draw(scene, view, drawn, ui);
    constexpr std::size_t edges_in_sight = 9;
    EXPECT_EQ(drawn.quads().size(), 2 + 2 * edges_in_sight);
}

}  // namespace
}  // namespace tierline::test
