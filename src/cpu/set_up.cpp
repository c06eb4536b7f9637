#include "cpu/set_up.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::cpu {
namespace {

using detail::Gradient;
using detail::near_origin;
using detail::Raster;

/// In source pixels: more than all the rounding in an outline and in the arithmetic on it.
constexpr double outline_slack = 1.0 / 16;

/// Narrows a raster to the pixels that also lie in a rectangle, which may leave it empty.
void narrow(Raster& raster, int left, int top, int right, int bottom) {
    raster.narrow(detail::clip_pixels(left, top, right, bottom, raster.bounds, raster.bounds));
}

/// Drops the edge rows and columns that rounding put outside an upright quad's source, so that it fills its bounds.
void fit_to_source(Raster& raster, PackedRect source) {
    const auto inside = [](std::int64_t start, std::int64_t step, int count, int size) {
        const auto misses = [&](int at) { return start + at * step < 0 || start + at * step >= size * one_texel; };
        int first = 0;
        while (first < count && misses(first)) ++first;
        while (first < count && misses(count - 1)) --count;
        return std::pair{first, count};
    };
    const PackedRect bounds = raster.bounds;
    const auto [left, right] = inside(raster.u.start, raster.u.per_column, bounds.width(), source.width());
    const auto [top, bottom] = inside(raster.v.start, raster.v.per_row, bounds.height(), source.height());
    if (right - left == bounds.width() && bottom - top == bounds.height()) return;
    narrow(raster, bounds.left + left, bounds.top + top, bounds.left + right, bounds.top + bottom);
}

/// Narrows a raster to the box around some points of its source. Ink spreads from them by `reach` source pixels.
template <std::size_t Count>
void fit_to_points(Raster& raster, const Transform& transform, const std::array<double, Count>& us,
                   const std::array<double, Count>& vs, double reach) {
    const auto extent = [&](double origin, double per_u, double per_v) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (std::size_t i = 0; i < Count; ++i) {
            const double at = us[i] * per_u + vs[i] * per_v;
            low = std::min(low, at);
            high = std::max(high, at);
        }
        const double margin = reach * (std::abs(per_u) + std::abs(per_v));
        return std::pair{detail::first_pixel_from(origin + low - margin),
                         detail::first_pixel_from(origin + high + margin)};
    };
    const auto [first_x, last_x] = extent(transform.x, transform.across.x, transform.down.x);
    const auto [first_y, last_y] = extent(transform.y, transform.across.y, transform.down.y);
    narrow(raster, first_x, first_y, last_x, last_y);
}

void fit_to_outline(Raster& raster, const Transform& transform, const Outline& outline, double reach) {
    if (std::abs(transform.x) > near_origin || std::abs(transform.y) > near_origin) return;
    const double top = outline.box.top;
    const double bottom = outline.box.bottom;
    const double left = outline.box.left;
    const double right = outline.box.right;
    if (transform.across.y == 0 && transform.down.x == 0) {
        fit_to_points<2>(raster, transform, {left, right}, {top, bottom}, reach);
        return;
    }
    const double slant = outline.slant;
    const double steep = 1 / slant;
    const auto [sum, difference] = std::pair{outline.sum, outline.difference};
    const std::array<double, 8> us{sum.low - slant * top,     difference.high + slant * top,   right, right,
                                   sum.high - slant * bottom, difference.low + slant * bottom, left,  left};
    const std::array<double, 8> vs{top,    top,    (right - difference.high) * steep, (sum.high - right) * steep,
                                   bottom, bottom, (left - difference.low) * steep,   (sum.low - left) * steep};
    fit_to_points(raster, transform, us, vs, reach);
}

/// The pixels at which u·of_u + v·of_v lies within `reach` source pixels of the range from `low` to `high`.
Band band_of(const Raster& raster, double of_u, double of_v, double low, double high, double reach) {
    const auto mixed = [&](std::int64_t u, std::int64_t v) {
        return (static_cast<double>(u) * of_u + static_cast<double>(v) * of_v) * 0x1p-32;
    };
    const double weight = std::abs(of_u) + std::abs(of_v);
    const double step = mixed(raster.u.per_column, raster.v.per_column);
    // A level band is tilted a little: across the widest surface, by half the slack.
    const double columns_per_unit = 1 / std::copysign(std::max(std::abs(step), weight * 0x1p-20), step);
    const double slope = -mixed(raster.u.per_row, raster.v.per_row) * columns_per_unit;
    const double middle = ((low + high) / 2 - mixed(raster.u.start, raster.v.start)) * columns_per_unit;
    // The painters follow the edges in single precision.
    const double rounding = 0x1p-7 + std::abs(slope) * 0x1p-13;
    const double half = ((high - low) / 2 + reach * weight) * std::abs(columns_per_unit) + rounding;
    return {middle - half, 2 * half, slope};
}

/// Whether the linear filter would give each pixel one source pixel unmixed.
bool hits_centres(const Gradient& gradient) {
    const auto fraction = static_cast<std::uint32_t>(gradient.start) >> 16U;
    return gradient.per_column % one_texel == 0 && gradient.per_row % one_texel == 0 && fraction >= 0x7F80 &&
           fraction < 0x8080;
}

/// Field by field: copying a whole item that was just put together would stall on its narrow stores.
void start_item(const Quad& quad, const Source& source, Item& item) {
    item.picture = source.picture;
    item.tint = quad.tint;
    if (quad.blend == Blend::additive) item.tint.a = 0;
    item.blend = quad.blend;
    item.shape = Shape::block;
    item.hides =
        (quad.blend == Blend::normal || quad.blend == Blend::erase) && quad.tint.a == 255 && source.outline.any_opaque;
    item.replaces = false;
    item.is_cold = source.is_cold;
}

bool can_replace(const Item& item) {
    return item.hides && item.blend == Blend::normal;
}

/// Makes a block of an unscaled quad whose source's corner lies at the pixel (x, y).
bool place_block(const Source& source, int x, int y, PackedRect bounds, Item& item) {
    const Outline& outline = source.outline;
    const PackedRect box = outline.box;
    item.bounds = detail::clip_pixels(x + box.left, y + box.top, x + box.right, y + box.bottom, bounds, bounds);
    item.source_x = static_cast<std::int16_t>(source.area.left + item.bounds.left - x);
    item.source_y = static_cast<std::int16_t>(source.area.top + item.bounds.top - y);
    item.replaces = outline.all_opaque && can_replace(item);
    return !detail::is_empty(item.bounds);
}

bool place_transformed(const Quad& quad, Raster raster, const Source& source, Item& item, TexelMap& texel_map) {
    const Outline& outline = source.outline;
    const bool mixes = item.picture != nullptr && !(hits_centres(raster.u) && hits_centres(raster.v));
    item.filter = mixes ? detail::filter_of(quad) : Filter::nearest;
    const bool upright = raster.u.per_row == 0 && raster.v.per_column == 0;
    if (upright) fit_to_source(raster, quad.source);
    item.bounds = raster.bounds;
    if (detail::is_empty(raster.bounds)) return false;
    if (upright && item.picture == nullptr) {
        item.replaces = can_replace(item);
        return true;
    }
    if (upright && item.filter == Filter::nearest && raster.u.per_column == one_texel &&
        raster.v.per_row == one_texel) {
        return place_block(source, raster.bounds.left - static_cast<int>(raster.u.start / one_texel),
                           raster.bounds.top - static_cast<int>(raster.v.start / one_texel), raster.bounds, item);
    }
    const PackedRect box = outline.box;
    const double reach = outline_slack + (item.filter != Filter::nearest ? 0.5 : 0);
    const bool trimmed = box.width() == quad.source.width() && box.height() == quad.source.height();
    item.replaces = upright && can_replace(item) && outline.all_opaque && trimmed;
    if (!(upright && trimmed)) fit_to_outline(raster, quad.transform, outline, reach);
    if (detail::is_empty(raster.bounds)) return false;
    item.bounds = raster.bounds;
    item.shape = upright ? Shape::upright : Shape::slanted;
    texel_map.u = raster.u;
    texel_map.v = raster.v;
    texel_map.source = source.area;
    if (item.replaces || (upright && is_narrow(item))) return true;
    texel_map.bands[0] = band_of(raster, 1, outline.slant, outline.sum.low, outline.sum.high, reach);
    texel_map.bands[1] = band_of(raster, 1, -outline.slant, outline.difference.low, outline.difference.high, reach);
    if (upright) return true;
    texel_map.bands[2] = band_of(raster, 1, 0, box.left, box.right, reach);
    texel_map.bands[3] = band_of(raster, 0, 1, box.top, box.bottom, reach);
    return true;
}

}  // namespace

SetUp set_up(const Quad& quad, Sheet* sheet, PackedRect area, SourceCache& sources, Item& item, TexelMap& texel_map) {
    if (int x = 0, y = 0; sheet != nullptr && detail::is_block(quad, x, y)) {
        const PackedRect bounds =
            detail::clip_pixels(x, y, x + quad.source.width(), y + quad.source.height(), quad.clip, area);
        if (detail::is_empty(bounds)) return {};
        const Source& source = sources.find(*sheet, quad.source);
        start_item(quad, source, item);
        return {bounds.width() * bounds.height(), quad.tint != Color{} && place_block(source, x, y, bounds, item)};
    }
    const auto raster = detail::rasterize(quad, area);
    if (!raster) return {};
    const Source source = sheet != nullptr ? sources.find(*sheet, quad.source)
                                           : Source{nullptr, quad.source, Outline::around(quad.source, true)};
    start_item(quad, source, item);
    return {raster->bounds.width() * raster->bounds.height(),
            quad.tint != Color{} && !detail::is_empty(source.outline.box) &&
                place_transformed(quad, *raster, source, item, texel_map)};
}

}  // namespace tierline::cpu
