#include "draw/reference/raster.hpp"

#include <cmath>
#include <cstring>

namespace tierline::detail {
namespace {

constexpr double fixed_one = 0x1p32;
/// With this bound on the steps, and the sizes' own, no coordinate overflows: here in 64 bits, or near a quad's edge
/// in the fast renderer's 32.
constexpr double max_step = 1024;
constexpr double max_start = 0x1p28;

std::int64_t to_fixed(double value) {
    return static_cast<std::int64_t>(value * fixed_one);
}

std::optional<Gradient> gradient(double per_column, double per_row, double right, double down) {
    const double start = per_column * right + per_row * down;
    const bool in_range =
        std::abs(per_column) <= max_step && std::abs(per_row) <= max_step && std::abs(start) <= max_start;
    if (!in_range) return std::nullopt;
    return Gradient{to_fixed(start), to_fixed(per_column), to_fixed(per_row)};
}

/// A source pixel, and the weight in 256ths of its neighbour to the right or below.
struct Tap {
    int first, second;
    unsigned weight;
};

/// Moves a coordinate with 16 bits of fraction away from the nearest edge between source pixels, up to a centre. The
/// linear filter then weighs the two by how much of a pixel each covers.
std::int64_t sharpened(std::int64_t coordinate, int sharpness) {
    const std::int64_t edge = (coordinate + 0x8000) & ~std::int64_t{0xFFFF};
    return edge + std::clamp<std::int64_t>((coordinate - edge) * sharpness >> 8U, -0x8000, 0x8000);
}

Tap linear_tap(std::int64_t fine, int size, const Gradient& gradient, Filter filter) {
    const std::int64_t coordinate =
        filter == Filter::pixel_art ? sharpened(fine >> 16U, gradient.sharpness()) : fine >> 16U;
    // Half a pixel back to the centres, and half a 256th on to round the weight.
    const std::int64_t centred = std::clamp<std::int64_t>(coordinate - 0x8000 + 0x80, 0, (size - 1) * 0x10000LL);
    const auto first = static_cast<int>(centred >> 16U);
    return {first, std::min(first + 1, size - 1), static_cast<unsigned>(centred >> 8U) & 0xFFU};
}

Color weigh(Color a, Color b, unsigned weight) {
    const auto channel = [weight](unsigned from, unsigned to) {
        return static_cast<std::uint8_t>((from * (256 - weight) + to * weight + 128) >> 8U);
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

}  // namespace

PackedRect bounds_of(const Quad& quad, PackedRect area) {
    const auto& [x, y, across, down] = quad.transform;
    const double width = quad.source.width();
    const double height = quad.source.height();
    const auto low = [](double a, double b) { return std::min(a, 0.0) + std::min(b, 0.0); };
    const auto high = [](double a, double b) { return std::max(a, 0.0) + std::max(b, 0.0); };
    return clip_pixels(first_pixel_from(x + low(across.x * width, down.x * height)),
                       first_pixel_from(y + low(across.y * width, down.y * height)),
                       first_pixel_from(x + high(across.x * width, down.x * height)),
                       first_pixel_from(y + high(across.y * width, down.y * height)), quad.clip, area);
}

std::optional<Raster> rasterize(const Quad& quad, PackedRect area) {
    const auto& [x, y, across, down] = quad.transform;
    Raster raster;
    raster.bounds = bounds_of(quad, area);
    if (is_empty(raster.bounds)) return std::nullopt;

    const double inverse_area = 1 / (double{across.x} * down.y - double{across.y} * down.x);
    const double right = raster.bounds.left + (0.5 + sample_nudge) - x;
    const double below = raster.bounds.top + (0.5 + sample_nudge) - y;
    const auto u = gradient(down.y * inverse_area, -down.x * inverse_area, right, below);
    const auto v = gradient(-across.y * inverse_area, across.x * inverse_area, right, below);
    if (!u || !v) return std::nullopt;
    raster.u = *u;
    raster.v = *v;
    return raster;
}

std::optional<Color> sample(const Quad& quad, const Raster& raster, const Texels& texels, int x, int y) {
    const std::int64_t u = raster.u.at(x - raster.bounds.left, y - raster.bounds.top);
    const std::int64_t v = raster.v.at(x - raster.bounds.left, y - raster.bounds.top);
    if (u < 0 || v < 0 || (u >> 32U) >= quad.source.width() || (v >> 32U) >= quad.source.height()) return std::nullopt;
    const PixelRows pixels = texels.pixels;
    if (pixels.first == nullptr) return texels.recoloring.apply(white, 0);

    const auto source = [&](int column, int row) {
        Color color;
        std::memcpy(&color, pixels.from(quad.source.left + column, quad.source.top + row).first, sizeof color);
        return texels.recoloring.apply(color, (quad.source.top + row) * pixels.stride + quad.source.left + column);
    };
    if (quad.filter == Filter::nearest) return source(static_cast<int>(u >> 32U), static_cast<int>(v >> 32U));
    const Tap columns = linear_tap(u, quad.source.width(), raster.u, quad.filter);
    const Tap rows = linear_tap(v, quad.source.height(), raster.v, quad.filter);
    const auto column = [&](int at) { return weigh(source(at, rows.first), source(at, rows.second), rows.weight); };
    return weigh(column(columns.first), column(columns.second), columns.weight);
}

bool well_formed(const Surface& surface) {
    const auto [width, height] = surface.size;
    if (width < 0 || height < 0 || width > max_image_side || height > max_image_side) return false;
    if (width == 0 || height == 0) return true;
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{width} * 4;
    return surface.pixels != nullptr && (surface.stride >= row_bytes || surface.stride <= -row_bytes);
}

}  // namespace tierline::detail
