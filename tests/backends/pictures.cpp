#include "backends/pictures.hpp"

#include <algorithm>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

namespace tierline::test {
namespace {

std::span<const std::uint8_t> channels(const Bitmap& bitmap) {
    return {reinterpret_cast<const std::uint8_t*>(bitmap.pixels().data()), bitmap.pixels().size_bytes()};
}

testing::AssertionResult within(const Bitmap& drawn, std::span<const std::uint8_t> lowest,
                                std::span<const std::uint8_t> highest, int tolerance) {
    const std::span<const std::uint8_t> values = channels(drawn);
    if (values.size() != lowest.size()) return testing::AssertionFailure() << "the sizes differ";
    const auto width = static_cast<std::size_t>(drawn.size().width);
    testing::Message examples;
    int wrong = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if ((values[i] >= lowest[i] - tolerance && values[i] <= highest[i] + tolerance) || ++wrong > 6) continue;
        examples << "\n  (" << i / 4 % width << ", " << i / 4 / width << ")." << "rgba"[i % 4] << " is " << +values[i]
                 << ", not " << +lowest[i] << " to " << +highest[i];
    }
    if (wrong == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << wrong << " channels are off by more than " << tolerance << examples;
}

}  // namespace

Bitmap noise(Size size, unsigned seed) {
    std::mt19937 random{seed};
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Bitmap bitmap{size};
    for (Color& pixel : bitmap.pixels()) {
        pixel = {byte(), byte(), byte(), 255};
        const auto kind = random() % 12;
        if (kind < 6) pixel = Color::straight(pixel.r, pixel.g, pixel.b, byte());
        if (kind == 6) pixel = {};
        if (kind == 7) pixel.a = 0;
    }
    return bitmap;
}

void paint_part(Image& image, IntRect area, Color color) {
    const auto [width, height] = image.size();
    const std::span<Color> pixels = image.edit(area);
    const IntRect inside = intersection(area, {0, 0, width, height});
    for (int y = inside.y; y < inside.y + inside.height; ++y) {
        std::fill_n(pixels.begin() + (y * width + inside.x), inside.width, color);
    }
}

Quad whole(DrawList& list, const Image& image, double x, double y) {
    return {.transform = {x, y},
            .source = PackedRect::of({0, 0, image.size().width, image.size().height}),
            .texture = list.use(image)};
}

Quad solid(Rect area, Color color, Blend blend) {
    return {.transform = {area.x, area.y, {area.width, 0}, {0, area.height}}, .tint = color, .blend = blend};
}

Bitmap reference(const DrawList& list, Size size, Color clear) {
    Bitmap bitmap{size};
    EXPECT_TRUE(render_reference(list, Surface::of(bitmap), {.clear = clear}));
    return bitmap;
}

testing::AssertionResult matches(const Bitmap& drawn, const Bitmap& expected, int tolerance) {
    return within(drawn, channels(expected), channels(expected), tolerance);
}

testing::AssertionResult matches_nearby(const Bitmap& drawn, const DrawList& list, Color clear, int tolerance) {
    std::vector<std::uint8_t> lowest(channels(drawn).size(), 255);
    std::vector<std::uint8_t> highest(lowest.size(), 0);
    for (const double right : {-1.0 / 32, 0.0, 1.0 / 32}) {
        for (const double down : {-1.0 / 32, 0.0, 1.0 / 32}) {
            // A copy keeps the textures' numbers. Its own quads are then painted out.
            DrawList moved = list;
            Bitmap picture{drawn.size()};
            moved.add(Marker{.tag = ~0U});
            for (Quad quad : list.quads()) {
                quad.transform.x += right;
                quad.transform.y += down;
                moved.add(quad);
            }
            const auto start_again = [&](const Marker&) { std::ranges::fill(picture.pixels(), clear); };
            EXPECT_TRUE(render_reference(moved, Surface::of(picture), {.on_marker = start_again}));
            const std::span<const std::uint8_t> values = channels(picture);
            for (std::size_t i = 0; i < values.size(); ++i) {
                lowest[i] = std::min(lowest[i], values[i]);
                highest[i] = std::max(highest[i], values[i]);
            }
        }
    }
    return within(drawn, lowest, highest, tolerance);
}

}  // namespace tierline::test
