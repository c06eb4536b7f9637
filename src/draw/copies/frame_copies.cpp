#include "draw/copies/frame_copies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "draw/lowering/target_images.hpp"
#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

enum class CopyKind : std::uint8_t { stencil, smaller, with_edges };

std::uint32_t kind_number(CopyKind kind, int first, int second = 0) {
    return static_cast<std::uint32_t>(static_cast<int>(kind) << 16 | first << 8 | second);
}

std::uint32_t kind_of_level(bool keeps_edges, Size levels) {
    return kind_number(keeps_edges ? CopyKind::with_edges : CopyKind::smaller, levels.width, levels.height);
}

/// How often a side is halved for one of its pixels to cover from 0.75 to 1.5 pixels of the target.
int mip_level(Vec2 axis, int side) {
    constexpr float least = FrameCopies::least_scale;
    int level = 0;
    for (float square = axis.x * axis.x + axis.y * axis.y; square < least * least && (1 << level) < side; square *= 4)
        ++level;
    return level;
}

int side_at_level(int side, int level) {
    return std::max((side + (1 << level) / 2) >> level, 1);
}

/// The axis with which `to` pixels reach as far as `from` did. It is rounded outwards, so that no gap opens.
Vec2 stretched_axis(Vec2 axis, int from, int to) {
    const auto stretched = [&](double part) {
        const auto nearest = static_cast<float>(part * from / to);
        const bool is_short = std::abs(double{nearest} * to) < std::abs(part * from);
        return is_short ? std::bit_cast<float>(std::bit_cast<std::uint32_t>(nearest) + 1) : nearest;
    };
    return {stretched(axis.x), stretched(axis.y)};
}

}  // namespace

void FrameCopies::begin(Assets& assets, float zoom) {
    store_.begin(assets);
    // Views take turns, so it looks for an earlier zoom that is a little larger.
    const bool is_new = std::ranges::count(last_zooms_, zoom) == 0;
    const bool zooms_out =
        is_new && std::ranges::any_of(last_zooms_, [zoom](float last) { return last > zoom && last < zoom * 1.25F; });
    pixels_ahead_ = zooms_out ? 700'000 : 0;
    if (!is_new) return;
    last_zooms_.back() = zoom;
    std::ranges::rotate(last_zooms_, last_zooms_.end() - 1);
}

Quad FrameCopies::stencil(const Quad& quad, Stencil kind, int widening, DrawList& list, bool* is_opaque) {
    Quad result = quad;
    result.texture = Quad::solid;
    if (!has_source(quad, list.textures())) {
        result.source = {};
        return result;
    }
    widening = std::clamp(widening, 0, max_widening);
    const Size size{quad.source.width() + 2 * widening, quad.source.height() + 2 * widening};
    result.source = PackedRect::of({0, 0, size.width, size.height});
    Transform& place = result.transform;
    place.x -= widening * (double{place.across.x} + place.down.x);
    place.y -= widening * (double{place.across.y} + place.down.y);
    if (quad.texture == Quad::solid) return result;

    const Texture& texture = *list.textures()[quad.texture];
    const std::uint32_t number = kind_number(CopyKind::stencil, widening, static_cast<int>(kind));
    const CopyStore::Copy* copy = store_.find(texture, quad.source, number);
    if (copy == nullptr) [[unlikely]] {
        const bool fits = std::max(size.width, size.height) <= max_image_side &&
                          std::int64_t{size.width} * size.height <= max_image_pixels;
        if (!fits || (!texture.pass && texture.bitmap.pixels().empty())) return result;
        const Bitmap drawn = texture.pass ? pixels_of_target(texture) : Bitmap{};
        const Bitmap& own = texture.pass ? drawn : texture.bitmap;
        Bitmap pixels{size};
        paint_stencil(own, quad.source, kind, widening, pixels.pixels());
        CopyStore::Copy& kept = store_.keep(texture, quad.source, number, std::move(pixels));
        if (kind == Stencil::ring) kept.has_opaque_body = has_opaque_body(own, quad.source);
        copy = &kept;
    }
    if (is_opaque != nullptr && !copy->has_opaque_body) *is_opaque = false;
    result.source = copy->source;
    result.texture = list.use(copy->image);
    return result;
}

const CopyStore::Copy& FrameCopies::make_smaller(const Texture& texture, PackedRect source, bool keeps_edges,
                                                 Size levels) {
    const auto [across, down] = levels;
    Bitmap pixels;
    if (keeps_edges && is_slab(texture.bitmap, source)) {
        pixels = Bitmap{{source.width(), source.height()}};
        blur_colors(texture.bitmap, source, {(1 << across) / 2, (1 << down) / 2}, pixels.pixels());
    } else {
        pixels = Bitmap{{side_at_level(source.width(), across), side_at_level(source.height(), down)}};
        shrink_frame(texture.bitmap, source, pixels.size(), pixels.pixels());
    }
    // An image of its own costs about as much as 512 pixels do.
    pixels_ahead_ -= source.width() * source.height() + 512;
    return store_.keep(texture, source, kind_of_level(keeps_edges, levels), std::move(pixels));
}

const Image* FrameCopies::smooth(Quad& quad, const Image& image, bool keeps_edges) {
    quad.filter = keeps_edges ? Filter::nearest : Filter::linear;
    const PackedRect source = quad.source;
    const auto levels_at = [&](float scale) {
        return Size{mip_level(quad.transform.across * scale, source.width()),
                    mip_level(quad.transform.down * scale, source.height())};
    };
    const Size levels = levels_at(1);
    if (levels == Size{} && pixels_ahead_ <= 0) return nullptr;
    const Texture& texture = image.texture();
    const Size whole = texture.bitmap.size();
    if (is_empty(source) || source.left < 0 || source.top < 0 || source.right > whole.width ||
        source.bottom > whole.height) {
        return nullptr;
    }
    if (const Size next = pixels_ahead_ > 0 ? levels_at(0.5F) : levels;
        next != levels && store_.find(texture, source, kind_of_level(keeps_edges, next)) == nullptr)
        static_cast<void>(make_smaller(texture, source, keeps_edges, next));
    if (levels == Size{}) return nullptr;

    const CopyStore::Copy* copy = store_.find(texture, source, kind_of_level(keeps_edges, levels));
    if (copy == nullptr) [[unlikely]]
        copy = &make_smaller(texture, source, keeps_edges, levels);
    quad.source = copy->source;
    if (quad.source.width() != source.width() || quad.source.height() != source.height()) {
        quad.filter = Filter::linear;
        quad.transform.across = stretched_axis(quad.transform.across, source.width(), quad.source.width());
        quad.transform.down = stretched_axis(quad.transform.down, source.height(), quad.source.height());
    }
    return &copy->image;
}

}  // namespace tierline::detail
