#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <utility>

#include "backends/pictures.hpp"
#include "backends/target.hpp"

namespace tierline::test {

inline constexpr Color slate = Color::rgb(0x406080);
inline constexpr Color red = Color::rgb(0xFF0000);
inline constexpr Color green = Color::rgb(0x00FF00);
inline constexpr Color amber = Color::straight(255, 190, 60, 200);

/// A list, and one back end to hold to the reference renderer's picture of it.
class Conformance : public testing::TestWithParam<Backend> {
protected:
    void open(DeviceOptions options = {}, Size new_size = {120, 90}) {
        target.reset();
        size = new_size;
        target = GetParam().open(size, options);
    }

    Bitmap draw(Color clear = slate) {
        if (!target) open();
        EXPECT_TRUE(target->render(list, {.clear = clear}));
        return target->read();
    }

    /// None for a back end that promises the reference renderer's bytes.
    static int tolerance(int levels) { return GetParam().exact ? 0 : levels; }

    /// The tolerance for unscaled quads.
    testing::AssertionResult draws_alike(Color clear = slate) {
        const Bitmap drawn = draw(clear);
        return matches(drawn, reference(list, size, clear), tolerance(2));
    }

    /// The tolerance for all others.
    testing::AssertionResult draws_nearly_alike() { return is_nearly_alike(draw()); }

    [[nodiscard]] testing::AssertionResult is_nearly_alike(const Bitmap& drawn) const {
        return GetParam().exact ? matches(drawn, reference(list, size, slate), 0)
                                : matches_nearby(drawn, list, slate, 3);
    }

    Image image(Bitmap bitmap) { return *assets.add_image(std::move(bitmap)); }

    /// A part from the middle of an image, so that reading outside it shows.
    Quad sprite(Transform transform, Filter filter = Filter::nearest) {
        return {.transform = transform, .source = {5, 7, 17, 16}, .texture = list.use(sheet), .filter = filter};
    }

    /// Twelve sprites apart from each other, each centred in a 30-pixel square.
    template <class Change>
    void add_grid(Filter filter, Change change) {
        for (int i = 0; i < 12; ++i) {
            Quad quad = sprite({}, filter);
            const int left = i % 4 * 30;
            const int top = i / 4 * 30;
            change(quad, static_cast<float>(i), left, top);
            const Vec2 middle = quad.transform.across * 6 + quad.transform.down * 4.5F;
            quad.transform.x = left + 15 + i * 0.13 - middle.x;
            quad.transform.y = top + 15 - i * 0.07 - middle.y;
            list.add(quad);
        }
    }

    static void spin(Quad& quad, float i, int, int) {
        const Vec2 across = Angle::degrees(7 + i * 31).direction();
        quad.transform.across = across * (0.6F + i * 0.08F);
        quad.transform.down = Vec2{-across.y + i * 0.02F, across.x} * (i > 8 ? -1.2F : 1.2F);
    }

    Assets assets;
    Image sheet = image(noise({24, 24}, 1));
    DrawList list;
    Size size;
    std::unique_ptr<Target> target;
};

}  // namespace tierline::test
