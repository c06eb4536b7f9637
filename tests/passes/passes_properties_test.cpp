#include "passes/night_set.hpp"
#include "scene/frame/composer.hpp"
#include "support/property.hpp"

namespace tierline::test {
namespace {

int some_number_below(int end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end));
}

Layer some_layer_or_none() {
    return {static_cast<std::uint8_t>(std::max(some_number_below(9) - 3, 0))};
}

Bitmap drawn_over(Bitmap target, const DrawList& list) {
    render_reference(list, Surface::of(target));
    return target;
}

/// Worked out from the stack of tasks on one pixel alone.
Color expected_at(const NightSet& set, int x, int y) {
    const std::vector<TaskId> stack = set.scene.pick_all(set.view, {x, y, 1, 1});
    if (stack.empty()) return ink('.') * set.view.ambient;
    const Placement top = set.scene.placement(stack[0]).value_or(Placement{});
    for (const TaskId task : stack) {
        if (top.cover == CoverRole::hides &&
            set.scene.placement(task).value_or(Placement{}).cover == CoverRole::shows_through)
            return set.scene.sprite(task)->look().team;
    }
    const Color own = set.scene.sprite(stack[0])->clip().frame(0).image.texture().bitmap.at(0, 0);
    const bool is_unlit = top.glows || (set.view.light_over && top.layer.number > set.view.light_over.number);
    return is_unlit ? own : own * set.view.ambient;
}

TEST(PassesProperties, SilhouettesAndGlowFollowTheRealOrderWithItsSlices) {
    std::size_t cuts = 0;
    check_property(60, 30, [&] {
        NightSet set{draw_seeds(), some_number_below(4) != 0, false};
        set.view.silhouettes = 1;
        set.view.ambient = *rc::gen::element(white, dusk);
        set.view.light_over = some_layer_or_none();
        const Bitmap shown = set.picture();
        cuts += set.scene.stats().cuts;
        for (int pixel = some_number_below(37); pixel < 100 * 100; pixel += 37)
            RC_ASSERT(shown.at(pixel % 100, pixel / 100) == expected_at(set, pixel % 100, pixel / 100));
    });
    EXPECT_GT(cuts, 0U);
}

void choose_view(NightSet& set) {
    set.view.fog = some_number_below(2) == 0 ? &set.fog : nullptr;
    set.view.fog_over = some_layer_or_none();
    set.view.ambient = some_number_below(3) == 0 ? white : dusk;
    set.view.light_over = some_layer_or_none();
}

TEST(PassesProperties, TheInspectorsStepsGiveThePictureOfADraw) {
    check_property(50, 20, [] {
        NightSet set{draw_seeds(), *rc::gen::arbitrary<bool>(), true};
        choose_view(set);
        set.view.layers.set(some_layer_or_none(), false);
        DrawList in_steps;
        detail::Composer::of(set.scene).trace(set.view, in_steps);
        RC_ASSERT(drawn_over(Bitmap{{100, 100}, ink('.')}, in_steps) == set.picture());
    });
}

TEST(PassesProperties, APanOnlyShiftsLightsSilhouettesAndRetouches) {
    check_property(50, 20, [] {
        NightSet set{draw_seeds(), *rc::gen::arbitrary<bool>(), true};
        set.view.ambient = dusk;
        const Bitmap before = set.picture();
        const int right = some_number_below(21) - 10;
        const int down = some_number_below(21) - 10;
        set.view.centre = {static_cast<float>(right), static_cast<float>(down)};
        const Bitmap after = set.picture();
        int differing = 0;
        for (int y = 14; y < 86; ++y) {
            for (int x = 14; x < 86; ++x) differing += after.at(x, y) != before.at(x + right, y + down) ? 1 : 0;
        }
        RC_ASSERT(differing == 0);
    });
}

}  // namespace
}  // namespace tierline::test
