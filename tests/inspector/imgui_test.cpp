// The inspector in a real Dear ImGui, with no screen.

#include <tierline/inspector.hpp>

#include "scene/stage_set.hpp"

namespace tierline::test {
namespace {

struct ImGuiTest : SceneTest {
    ImGuiTest() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1000, 800};
        unsigned char* pixels = nullptr;
        Size size;
        io.Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
        // If either reached ImGui as a format or an ID, it would crash or assert.
        const Layer awkward = scene.add_layer("%s%s%n##%1000000d 单位");
        put('a', {.layer = awkward, .at = {20, 20}});
        put('b', {.layer = awkward, .at = {20, 22}});
    }
    ~ImGuiTest() override { ImGui::DestroyContext(); }

    std::size_t frame() {
        DrawList drawn;
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({200, 0});
        EXPECT_TRUE(inspector.draw(scene, view, drawn));
        ImGui::Render();
        return drawn.quads().size();
    }

    /// Returns how many quads the scene then has.
    std::size_t click(float x, float y) {
        ImGui::GetIO().MousePos = {x, y};
        for (const bool down : {false, true, false}) {
            ImGui::GetIO().MouseDown[0] = down;
            frame();
        }
        return frame();
    }

    Inspector inspector;
};

TEST_F(ImGuiTest, EveryTabOpensAndOneTakesClicksOnTheScene) {
    frame();
    EXPECT_EQ(frame(), 2U);
    EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 500);

    const float tab_row = 2 * ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().WindowPadding.y + 5;
    bool saw_heat_map = false;
    bool picked = false;
    for (int x = 600; x > 200; x -= 20) {
        const std::size_t quads = click(static_cast<float>(x), tab_row);
        saw_heat_map = saw_heat_map || quads == 1;
        picked = picked || click(20, 15) > quads;
    }
    EXPECT_TRUE(saw_heat_map);
    EXPECT_TRUE(picked);
}

TEST_F(SceneTest, AClosedInspectorNeedsNoImGui) {
    put('a', {.at = {20, 20}});
    Inspector inspector;
    inspector.open = false;
    DrawList drawn;
    EXPECT_TRUE(inspector.draw(scene, view, drawn));
    EXPECT_TRUE(std::ranges::equal(drawn.quads(), list().quads()));
}

}  // namespace
}  // namespace tierline::test
