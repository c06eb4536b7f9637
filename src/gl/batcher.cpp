#include "gl/batcher.hpp"

#include <algorithm>
#include <limits>

#include "draw/device/device.hpp"
#include "draw/reference/raster.hpp"
#include "gl/game_state.hpp"

namespace tierline::detail::gl {
namespace {

constexpr std::int64_t source_pixel = std::int64_t{1} << 32U;

std::int16_t narrow(int value) {
    return static_cast<std::int16_t>(value);
}

float to_float(std::int64_t fixed) {
    return static_cast<float>(fixed) * 0x1p-32F;
}

/// A float cannot hold the reference renderer's nudge, which settles the nearest filter's ties. A start in the middle
/// of a source pixel has none if the steps are whole; other steps get a larger nudge.
float start_of(const Gradient& gradient, bool linear) {
    if (linear) return to_float(gradient.start);
    if (gradient.per_column % source_pixel == 0 && gradient.per_row % source_pixel == 0) {
        return static_cast<float>(gradient.start >> 32U) + 0.5F;
    }
    return to_float(gradient.start + (gradient.per_column + gradient.per_row) / 1024);
}

/// As `rasterize`, but an unscaled quad takes no division: its samples are put on the centres of the source's pixels.
std::optional<Raster> quick_raster(const Quad& quad, PackedRect area) {
    int x = 0;
    int y = 0;
    if (!is_block(quad, x, y)) return rasterize(quad, area);
    const PackedRect bounds = clip_pixels(x, y, x + quad.source.width(), y + quad.source.height(), quad.clip, area);
    if (is_empty(bounds)) return std::nullopt;
    const auto centre = [](int pixel) { return pixel * source_pixel + source_pixel / 2; };
    return Raster{bounds, {centre(bounds.left - x), source_pixel, 0}, {centre(bounds.top - y), 0, source_pixel}};
}

Instance instance_of(const Quad& quad, const Raster& raster) {
    const auto& [bounds, u, v] = raster;
    const bool linear = filter_of(quad) == Filter::linear;
    const std::int16_t width = narrow(quad.source.width());
    const std::int16_t height = narrow(quad.source.height());
    // An upright quad fills its bounds, so rounding gets no say in which pixels it covers.
    constexpr std::int16_t most = std::numeric_limits<std::int16_t>::max();
    const PackedRect kept =
        is_upright(quad.transform) ? PackedRect{-most, -most, most, most} : PackedRect{0, 0, width, height};
    return {bounds,
            {start_of(u, linear), start_of(v, linear)},
            {to_float(u.per_column), to_float(v.per_column), to_float(u.per_row), to_float(v.per_row)},
            kept,
            {0, 0, width, height},
            quad.tint,
            {Instance::no_texture, static_cast<std::uint8_t>(linear ? 1 : 0), 0, 0}};
}

struct PageRange {
    int first, last;
};

/// The pages along one side that an instance can show. `side` is 0 for the source's width and 1 for its height.
PageRange pages_shown(const Instance& instance, std::size_t side, int source_start, const PageAxis& axis) {
    if (axis.step == axis.side) return {0, 0};
    const double start = instance.start[side];
    const double across = double{instance.steps[side]} * instance.bounds.width();
    const double down = double{instance.steps[side + 2]} * instance.bounds.height();
    const auto page = [&](double place) {
        return axis.page_of(source_start + std::clamp(floor_to_int(place), 0, instance.source[side + 2] - 1));
    };
    return {page(start + std::min(across, 0.0) + std::min(down, 0.0) - 1),
            page(start + std::max(across, 0.0) + std::max(down, 0.0) + 1)};
}

}  // namespace

Status Batcher::draw(const DrawList& list, std::span<const Quad> quads, Size target) {
    begin();
    const PackedRect area = PackedRect::of({0, 0, target.width, target.height});
    Status status;
    for (const Quad& quad : quads) {
        if (fill_of(quad, list) == Fill::nothing) continue;
        const auto raster = quick_raster(quad, area);
        if (!raster) continue;
        if (const Status added = add(quad, *raster); !added) status = added;
    }
    flush();
    return status;
}

void Batcher::begin() {
    instances_.clear();
    textures_.clear();
}

Status Batcher::add(const Quad& quad, const Raster& raster) {
    const auto [blend, tint] = blending_of(quad);
    Instance instance = instance_of(quad, raster);
    instance.tint = tint;
    if (quad.texture != Quad::solid) return add_pages(quad, instance, blend);
    add(instance, 0, blend);
    return {};
}

Status Batcher::add_pages(const Quad& quad, const Instance& whole, BlendFactors blend) {
    const PageCache::Layout& layout = pages_.layout(quad.texture);
    const PackedRect source = quad.source;
    const PageRange columns = pages_shown(whole, 0, source.left, layout.columns);
    const PageRange rows = pages_shown(whole, 1, source.top, layout.rows);
    for (int row = rows.first; row <= rows.last; ++row) {
        for (int column = columns.first; column <= columns.last; ++column) {
            // One sampler serves both filters, so one texture does.
            const Page page = pages_.page(quad.texture, column, row, Filter::linear);
            if (page.texture == 0) return {Code::unsupported, "OpenGL has no texture for one of the list's images"};
            Instance part = whole;
            part.source[0] = narrow(source.left - page.area.x);
            part.source[1] = narrow(source.top - page.area.y);
            if (column > columns.first) part.kept.left = narrow(column * layout.columns.step - source.left);
            if (column < columns.last) part.kept.right = narrow((column + 1) * layout.columns.step - source.left);
            if (row > rows.first) part.kept.top = narrow(row * layout.rows.step - source.top);
            if (row < rows.last) part.kept.bottom = narrow((row + 1) * layout.rows.step - source.top);
            add(part, static_cast<Name>(page.texture), blend);
        }
    }
    return {};
}

void Batcher::add(Instance instance, Name texture, BlendFactors blend) {
    if (blend != blend_) {
        flush();
        blend_ = blend;
    }
    if (texture != 0) {
        auto unit = static_cast<std::size_t>(std::ranges::find(textures_, texture) - textures_.begin());
        if (unit == texture_units) {
            flush();
            unit = 0;
        }
        if (unit == textures_.size()) textures_.push_back(texture);
        instance.sampling[0] = static_cast<std::uint8_t>(unit);
    }
    instances_.push_back(instance);
}

void Batcher::flush() {
    if (instances_.empty()) return;
    Pipeline::draw(gl_, instances_, textures_, blend_);
    ++stats_.draw_calls;
    stats_.quads_sent += instances_.size();
    begin();
}

}  // namespace tierline::detail::gl
