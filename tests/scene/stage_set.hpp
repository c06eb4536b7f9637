#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tierline/actions.hpp>
#include <tierline/effects.hpp>
#include <tierline/scene.hpp>
#include <tierline/surface.hpp>
#include <tierline/tile_layer.hpp>

namespace tierline::test {

using std::chrono_literals::operator""ns;  // NOLINT(misc-unused-using-decls): for the tests that include this
using std::chrono_literals::operator""ms;  // NOLINT(misc-unused-using-decls)
using std::chrono_literals::operator""s;   // NOLINT(misc-unused-using-decls)

/// An opaque colour whose red channel is a letter, so that pictures and lists read as text.
constexpr Color ink(char letter) {
    return {static_cast<std::uint8_t>(letter), 0, 0, 255};
}

/// A scene, a view of 100 by 100 pixels that shows the projected units 0 to 100, and art made of lettered blocks.
struct StageSet {
    explicit StageSet(Projection projection = Projection::top_down()) : scene(assets, projection) {}

    Assets assets;
    Scene scene;
    Layer ground = scene.add_layer("ground", Sort::by_creation);
    Layer units = scene.add_layer("units", Sort::by_box);
    Layer air = scene.add_layer("air", Sort::by_y);
    View view{.viewport = {0, 0, 100, 100}, .centre = {50, 50}};

    /// With its pivot in the middle of its bottom edge.
    Frame block(char letter, Size size = {10, 10}) {
        Frame frame = Frame::whole(*assets.add_image(Bitmap{size, ink(letter)}));
        frame.pivot.y = static_cast<float>(size.height);
        return frame;
    }
    /// One frame for each letter.
    Clip film(const std::string& letters, Duration each, Play play = Play::loop) {
        std::vector<ClipFrame> frames;
        frames.reserve(letters.size());
        for (const char letter : letters) frames.push_back({block(letter), each});
        return *Clip::make(frames, play);
    }
    Added<Sprite> put(char letter, const Placement& placement, Size size = {10, 10}) {
        return scene.add(Sprite{block(letter, size)}, placement);
    }

    [[nodiscard]] DrawList list() const {
        DrawList drawn;
        EXPECT_TRUE(scene.draw(view, drawn));
        return drawn;
    }
    /// The letter of each quad, far to near.
    [[nodiscard]] std::string letters() const {
        const DrawList drawn = list();
        std::string text;
        for (const Quad& quad : drawn.quads()) {
            const bool solid = quad.texture == Quad::solid;
            text += static_cast<char>(solid ? quad.tint.r : drawn.textures()[quad.texture]->bitmap.at(0, 0).r);
        }
        return text;
    }
    [[nodiscard]] Bitmap picture(Color background = ink('.')) const {
        Bitmap bitmap{{view.viewport.x + view.viewport.width, view.viewport.y + view.viewport.height}, background};
        render_reference(list(), Surface::of(bitmap));
        return bitmap;
    }
    [[nodiscard]] char letter_at(int x, int y) const { return static_cast<char>(picture().at(x, y).r); }
    /// Far away for a task that has ended.
    [[nodiscard]] Vec3 at(TaskId task) const { return scene.position(task).value_or(Vec3{1e9F, 1e9F, 1e9F}); }
};

struct SceneTest : testing::Test, StageSet {};

struct IsometricTest : testing::Test, StageSet {
    IsometricTest() : StageSet(Projection::isometric()) { view.centre = {}; }
};

/// A task of the game's own that draws with a function.
struct Painter {
    std::function<void(Canvas&)> paint;
    void draw(Canvas& canvas) const { paint(canvas); }
};

}  // namespace tierline::test
