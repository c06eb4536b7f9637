#include "cpu/outline.hpp"

#include <algorithm>
#include <cmath>

namespace tierline::cpu {
namespace {

/// Tracing a larger source could cost far more than drawing it small.
constexpr int max_traced_pixels = 1024 * 1024;

/// Calls `visit(left, right, v, opaque)` for the inked stretch of each word of a source, with its opaque bits.
template <class Visit>
void for_each_inked_stretch(const Picture& picture, PackedRect source, Visit visit) {
    for (int strip = source.left / 64; strip * 64 < source.right; ++strip) {
        const int u = strip * 64 - source.left;
        const std::uint64_t columns = bit_range(std::max(-u, 0), std::min(source.width() - u, 64));
        for (int y = source.top; y < source.bottom; ++y) {
            const std::uint64_t inked = picture.inked(strip)[y] & columns;
            if (inked == 0) continue;
            visit(u + std::countr_zero(inked), u + 64 - std::countl_zero(inked), y - source.top,
                  picture.opaque(strip)[y] & columns);
        }
    }
}

}  // namespace

Outline Outline::around(PackedRect source, bool all_opaque) {
    const auto width = static_cast<float>(source.width());
    return {.box = {0, 0, static_cast<std::int16_t>(source.width()), static_cast<std::int16_t>(source.height())},
            .slant = width / static_cast<float>(source.height()),
            .sum = {0, 2 * width},
            .difference = {-width, width},
            .all_opaque = all_opaque};
}

Outline Outline::trace(const Picture& picture, PackedRect source) {
    if (picture.all_opaque() || source.width() * source.height() > max_traced_pixels) {
        return around(source, picture.all_opaque());
    }
    Outline outline;
    PackedRect& box = outline.box;
    box = {max_image_side, max_image_side, 0, 0};
    int opaque_pixels = 0;
    for_each_inked_stretch(picture, source, [&](int left, int right, int v, std::uint64_t opaque) {
        box = {std::min(box.left, static_cast<std::int16_t>(left)), std::min(box.top, static_cast<std::int16_t>(v)),
               std::max(box.right, static_cast<std::int16_t>(right)),
               std::max(box.bottom, static_cast<std::int16_t>(v + 1))};
        opaque_pixels += std::popcount(opaque);
    });
    if (box.right == 0) return {};
    outline.any_opaque = opaque_pixels > 0;
    outline.all_opaque = opaque_pixels == box.width() * box.height();
    outline.slant = static_cast<float>(box.width()) / static_cast<float>(box.height());
    outline.sum = outline.difference = {HUGE_VALF, -HUGE_VALF};
    for_each_inked_stretch(picture, source, [&](int left, int right, int v, std::uint64_t) {
        const auto widen = [&](Range& range, float low, float high) {
            range = {std::min(range.low, static_cast<float>(left) + low),
                     std::max(range.high, static_cast<float>(right) + high)};
        };
        const float at_top = outline.slant * static_cast<float>(v);
        const float at_bottom = outline.slant * static_cast<float>(v + 1);
        widen(outline.sum, at_top, at_bottom);
        widen(outline.difference, -at_bottom, -at_top);
    });
    return outline;
}

Source Source::untraced(const Picture& picture, PackedRect area) {
    return {&picture, area, Outline::around(area, picture.all_opaque())};
}

Source Source::of(Sheet& sheet, PackedRect area) {
    const Size size = sheet.whole().size();
    const bool is_cold = size.width * size.height > 512 * 512;
    const Picture* picture = sheet.cutout(area);
    if (picture == nullptr) return {&sheet.whole(), area, Outline::trace(sheet.whole(), area), is_cold};
    const PackedRect all = PackedRect::of({0, 0, area.width(), area.height()});
    return {picture, all, Outline::trace(*picture, all), is_cold};
}

}  // namespace tierline::cpu
