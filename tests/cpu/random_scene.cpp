#include "cpu/random_scene.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace tierline::test {
namespace {

bool one_in(Random& random, std::uint32_t count) {
    return random.below(count) == 0;
}

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
    return choices.begin()[random.below(static_cast<std::uint32_t>(choices.size()))];
}

PackedRect part_of(Random& random, Size size) {
    const int x = between(random, 0, size.width - 1);
    const int y = between(random, 0, size.height - 1);
    return PackedRect::of({x, y, between(random, 1, size.width - x), between(random, 1, size.height - y)});
}

/// Often on or next to a value at which rounding changes.
double coordinate(Random& random, int size) {
    const double fraction = one_of(random, {0.0, 0.0, 0.5, 1.0 / 512, -1.0 / 512, 1.0 / 1024, 0.5 + 0x1p-20,
                                            static_cast<double>(random.between(0, 1))});
    return between(random, -40, size) + fraction + one_of(random, {0.0, 0.0, 0x1p-20, 0x1p-24, -0x1p-33, 0x1p-33});
}

float scale_factor(Random& random) {
    const float size = one_of(random, {1.0F, 0.5F, 2.0F, random.between(0.4F, 1.3F), random.between(0.05F, 6)});
    return one_in(random, 4) ? -size : size;
}

void slant(Random& random, Transform& transform) {
    const float degrees = one_of(random, {90.0F, 45.0F, 1e-4F, random.between(0, 360), random.between(0, 360)});
    const float corner = one_in(random, 3) ? random.between(0, 180) : 90;
    transform.across = Angle::degrees(degrees).direction() * scale_factor(random);
    transform.down = Angle::degrees(degrees + corner).direction() * scale_factor(random);
}

void make_wild(Random& random, Quad& quad) {
    const auto number = [&] {
        const float size =
            one_of(random, {0.0F, std::numeric_limits<float>::quiet_NaN(), HUGE_VALF, 1e38F, 1e-40F, 1.0F / 1024,
                            1.0F / 1000, 0x1p20F, 0x1p31F, 32768.0F, 300.0F, std::exp2(random.between(-12, 40))});
        return one_in(random, 2) ? -size : size;
    };
    const auto edge = [&] { return one_of<std::int16_t>(random, {-32768, -1, 0, 1, 50, 32767}); };
    Transform& transform = quad.transform;
    for (float* part : {&transform.across.x, &transform.across.y, &transform.down.x, &transform.down.y}) {
        if (one_in(random, 4)) *part = number();
    }
    if (one_in(random, 8)) transform.x = number();
    if (one_in(random, 8)) transform.y = number();
    if (one_in(random, 10)) quad.source = {edge(), edge(), edge(), edge()};
    if (one_in(random, 10)) quad.clip = {edge(), edge(), edge(), edge()};
    if (one_in(random, 20)) quad.texture = 1000;
    if (quad.texture == Quad::solid && one_in(random, 2)) quad.source = {0, 0, max_image_side, max_image_side};
    if (one_in(random, 2)) {
        // Brings a point inside the source, and not its corner, near the surface.
        const double u = random.between(0, 1) * static_cast<float>(quad.source.width());
        const double v = one_of(random, {0.0, 0.5, 1.0}) * quad.source.height();
        transform.x -= u * transform.across.x + v * transform.down.x;
        transform.y -= u * transform.across.y + v * transform.down.y;
    }
}

}  // namespace

int between(Random& random, int low, int high) {
    return low + static_cast<int>(random.below(static_cast<std::uint32_t>(high - low + 1)));
}

Color any_bytes(Random& random) {
    return std::bit_cast<Color>(static_cast<std::uint32_t>(random.bits()));
}

Bitmap random_bitmap(Random& random) {
    const auto side = [&] { return one_of(random, {1, 16, 64, between(random, 2, 60), between(random, 2, 150)}); };
    Bitmap bitmap{{side(), side()}};
    const auto [width, height] = bitmap.size();
    const int style = between(random, 0, 4);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double across = std::abs((2 * x + 1.0) / width - 1);
            const double down = std::abs((2 * y + 1.0) / height - 1);
            const std::array opacities{4 - 4.5 * std::hypot(across, down), across + down < 1 ? 1.0 : 0.0,
                                       one_in(random, 60) ? 1.0 : 0.0, 1.0};
            const Color noise = any_bytes(random);
            const double opacity = std::clamp(opacities[static_cast<std::size_t>(style % 4)], 0.0, 1.0);
            const auto alpha = static_cast<std::uint8_t>(255 * opacity);
            bitmap.at(x, y) = style == 4 ? noise : Color::straight(noise.r, noise.g, noise.b, alpha);
        }
    }
    return bitmap;
}

Quad random_quad(Random& random, const DrawList& list, Size surface, Placing placing) {
    if (placing == Placing::mixed) placing = static_cast<Placing>(random.below(4));
    Quad quad{.transform = {coordinate(random, surface.width), coordinate(random, surface.height)}};
    Size size{90, 90};
    if (!one_in(random, 6)) {
        quad.texture = random.below(static_cast<std::uint32_t>(list.textures().size()));
        size = list.textures()[quad.texture]->size;
    }
    quad.source = one_in(random, 2) ? part_of(random, size) : PackedRect::of({0, 0, size.width, size.height});
    if (one_in(random, 4)) quad.clip = part_of(random, surface);
    const Color noise = any_bytes(random);
    quad.tint =
        one_of(random, {white, white, white, noise, Color{noise.r, noise.g, noise.b, 255}, Color{noise.r, 0, 0, 0}});
    using enum Blend;
    quad.blend =
        one_of(random, {normal, normal, normal, normal, normal, additive, additive, multiply, multiply, erase});
    quad.filter = one_of(random, {Filter::nearest, Filter::nearest, Filter::linear, Filter::mipmap, Filter::pixel_art});
    if (placing == Placing::slanted || (placing == Placing::wild && one_in(random, 3))) {
        slant(random, quad.transform);
    } else if (placing != Placing::unscaled) {
        quad.transform.across.x = scale_factor(random);
        quad.transform.down.y = scale_factor(random);
    }
    if (placing == Placing::wild) make_wild(random, quad);
    return quad;
}

NoisySurface::NoisySurface(Random& random, Size size) {
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{size.width} * 4;
    const std::ptrdiff_t stride = row_bytes + one_of(random, {0, between(random, 1, 70)});
    const std::ptrdiff_t lead = between(random, 0, 7);
    // The last row ends with the allocation, where a sanitizer sees any overrun.
    bytes_.resize(static_cast<std::size_t>(lead + stride * (size.height - 1) + row_bytes));
    for (std::size_t at = 0; at < bytes_.size(); at += 8) {
        const std::uint64_t noise = random.bits();
        std::memcpy(bytes_.data() + at, &noise, std::min<std::size_t>(8, bytes_.size() - at));
    }
    const bool bottom_up = one_in(random, 3);
    top_row_ = lead + (bottom_up ? stride * (size.height - 1) : 0);
    shape_ = {nullptr, size, bottom_up ? -stride : stride, one_of(random, {PixelOrder::rgba, PixelOrder::bgra})};
}

Surface NoisySurface::surface() {
    return {bytes_.data() + top_row_, shape_.size, shape_.stride, shape_.order};
}

std::string NoisySurface::difference(const NoisySurface& other) const {
    if (bytes_ == other.bytes_) return {};
    const auto [mine, theirs] = std::ranges::mismatch(bytes_, other.bytes_);
    const std::ptrdiff_t at = mine - bytes_.begin() - top_row_;
    const std::ptrdiff_t stride = std::abs(shape_.stride);
    const std::ptrdiff_t in_row = (at % stride + stride) % stride;
    return "byte " + std::to_string(in_row % 4) + " of the pixel (" + std::to_string(in_row / 4) + ", " +
           std::to_string((at - in_row) / shape_.stride) + ") is " + std::to_string(*mine) + ", not " +
           std::to_string(*theirs);
}

std::vector<CpuRenderer> each_target(CpuOptions options) {
    std::vector<CpuRenderer> renderers;
    for (const std::string& name : CpuRenderer::simd_targets()) {
        options.simd = name;
        renderers.push_back(*CpuRenderer::make(options));
    }
    return renderers;
}

std::string compare_with_reference(std::span<CpuRenderer> renderers, const DrawList& list, const NoisySurface& start,
                                   std::optional<Color> clear) {
    // The surface at each marker, and at the end.
    const auto film = [&](auto render) {
        NoisySurface target = start;
        std::vector<NoisySurface> shots;
        const auto on_marker = [&](const Marker& marker) {
            shots.push_back(target);
            std::memcpy(target.surface().pixels, &marker.tag, sizeof marker.tag);
        };
        const Status status = render(target.surface(), RenderOptions{clear, on_marker});
        shots.push_back(target);
        return std::pair{status, shots};
    };
    const auto [expected_status, expected] = film([&](const auto&... how) { return render_reference(list, how...); });
    for (CpuRenderer& renderer : renderers) {
        const auto [status, shots] = film([&](const auto&... how) { return renderer.render(list, how...); });
        if (status != expected_status) return renderer.simd() + " answers: " + status.message();
        if (shots.size() != expected.size()) return renderer.simd() + " reports other markers";
        for (std::size_t i = 0; i < shots.size(); ++i) {
            const std::string difference = shots[i].difference(expected[i]);
            if (!difference.empty()) return renderer.simd() + ", stretch " + std::to_string(i) + ": " + difference;
        }
    }
    return {};
}

}  // namespace tierline::test
