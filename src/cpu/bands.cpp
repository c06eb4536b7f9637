#include "cpu/bands.hpp"

#include <algorithm>
#include <array>

#include "draw/reference/pixel_areas.hpp"

namespace tierline::cpu {
namespace {

/// A narrower surface stays in the cache, and its bins cost little.
constexpr int least_width = 8 * bin_width;

std::int64_t pixels_in(PackedRect rect) {
    return std::int64_t{rect.width()} * rect.height();
}

/// Whether the opaque blocks at the start of a strip leave nothing of what lies under them.
bool starts_covered(const Plan& plan, std::size_t band, PackedRect strip) {
    constexpr int most_width = 4096;
    std::array<std::uint64_t, most_width> rows;  // For each column.
    if (strip.right > most_width) return false;
    std::fill_n(rows.begin(), strip.right, 0);
    plan.visit_band_while(band, [&](std::uint32_t index) {
        const Item& item = plan.item(index);
        const PackedRect part = detail::common_part(item.bounds, strip);
        if (detail::is_empty(part)) return true;
        if (!item.replaces) return false;
        const auto own = bit_range(part.top - strip.top, part.bottom - strip.top);
        for (std::uint64_t& column : std::span{rows.begin() + part.left, rows.begin() + part.right}) column |= own;
        return true;
    });
    const auto all = bit_range(0, strip.height());
    return std::count(rows.begin(), rows.begin() + strip.right, all) == strip.right;
}

}  // namespace

bool is_drawn_directly(const Plan& plan, std::size_t band) {
    const PackedRect area = plan.band_area(band);
    if (area.width() < least_width) return false;
    // In pixels that the direct way would blend in the same time.
    std::int64_t left = 6 * pixels_in(area);
    plan.visit_band_while(band, [&](std::uint32_t index) {
        const Item& item = plan.item(index);
        const std::int64_t pixels = pixels_in(detail::common_part(item.bounds, area));
        if (item.shape != Shape::block) {
            left -= 8 * pixels + 4096;
        } else if (item.is_cold || item.hides) {
            left -= pixels;
        }
        return left > 0;
    });
    return left > 0;
}

std::uint64_t draw_strip(const Plan& plan, std::size_t band, std::size_t strip, Painter& painter,
                         const Surface& surface, std::optional<Color> clear) {
    const PackedRect whole = plan.band_area(band);
    const int top = whole.top + static_cast<int>(strip) * strip_height;
    const PackedRect area = detail::clip_pixels(whole.left, top, whole.right, top + strip_height, whole, whole);
    if (detail::is_empty(area)) return 0;
    if (clear && !starts_covered(plan, band, area)) detail::fill(surface, area, *clear);
    std::uint64_t blended = 0;
    plan.visit_band_while(band, [&](std::uint32_t index) {
        const Item& item = plan.item(index);
        const std::int16_t part_top = std::max(item.bounds.top, area.top);
        const std::int16_t part_bottom = std::min(item.bounds.bottom, area.bottom);
        if (part_top >= part_bottom) return true;
        const PackedRect part{item.bounds.left, part_top, item.bounds.right, part_bottom};
        if (item.shape == Shape::block) {
            painter.paint_directly(item, part, surface);
            blended += static_cast<std::uint64_t>(pixels_in(part));
            return true;
        }
        for (int left = part.left; left < part.right; left += bin_width) {
            const PackedRect bin = detail::clip_pixels(left, part.top, left + bin_width, part.bottom, area, area);
            blended += painter.paint({&plan, {&index, 1}, bin, window_of(surface, bin)});
        }
        return true;
    });
    return blended;
}

}  // namespace tierline::cpu
