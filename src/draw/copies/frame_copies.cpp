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

std::uint64_t kind_number(CopyKind kind, int first, int second = 0) {
    return static_cast<std::uint64_t>(static_cast<int>(kind) << 16 | first << 8 | second);
}

std::uint64_t kind_of_level(bool keeps_edges, Size levels) {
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
    result.material = 0;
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
    const Recoloring recoloring = Recoloring::of(quad, list);
    const std::uint64_t number =
        kind_number(CopyKind::stencil, widening, static_cast<int>(kind)) ^ recoloring.alpha_hash;
    const CopyStore::Copy* copy = store_.find(texture, quad.source, number);
    if (copy == nullptr) [[unlikely]] {
        const bool fits = std::max(size.width, size.height) <= max_image_side &&
                          std::int64_t{size.width} * size.height <= max_image_pixels;
        if (!fits || (!texture.pass && texture.bitmap.pixels().empty())) return result;
        Bitmap made = texture.pass ? pixels_of_target(texture) : Bitmap{};
        PackedRect source = quad.source;
        if (recoloring.entries != nullptr) {
            made = recoloring.apply(texture.bitmap, source);
            source = PackedRect::of({0, 0, source.width(), source.height()});
        }
        const Bitmap& own = made.pixels().empty() ? texture.bitmap : made;
        Bitmap pixels{size};
        paint_stencil(own, source, kind, widening, pixels.pixels());
        CopyStore::Copy& kept = store_.keep(texture, quad.source, number, std::move(pixels));
        if (kind == Stencil::ring) kept.has_opaque_body = has_opaque_body(own, source);
        copy = &kept;
    }
    if (is_opaque != nullptr && !copy->has_opaque_body) *is_opaque = false;
    result.source = copy->source;
    result.texture = list.use(copy->image);
    return result;
}

const CopyStore::Copy& FrameCopies::smaller(const Texture& texture, PackedRect source, const Recoloring& palette,
                                            bool keeps_edges, Size levels) {
    const std::uint64_t kind = kind_of_level(keeps_edges, levels) ^ palette.palette_hash;
    if (const CopyStore::Copy* known = store_.find(texture, source, kind)) [[likely]]
        return *known;
    // An average of entries means nothing, so the palette comes first. The copy is then no longer indexed.
    Recoloring without_matrix = palette;
    without_matrix.matrix = nullptr;
    const Bitmap recolored = palette.entries != nullptr ? without_matrix.apply(texture.bitmap, source) : Bitmap{};
    const Bitmap& own = palette.entries != nullptr ? recolored : texture.bitmap;
    const PackedRect part =
        palette.entries != nullptr ? PackedRect::of({0, 0, source.width(), source.height()}) : source;
    const auto [across, down] = levels;
    Bitmap pixels;
    if (keeps_edges && is_slab(own, part)) {
        pixels = Bitmap{{part.width(), part.height()}};
        blur_colors(own, part, {(1 << across) / 2, (1 << down) / 2}, pixels.pixels());
    } else {
        pixels = Bitmap{{side_at_level(part.width(), across), side_at_level(part.height(), down)}};
        shrink_frame(own, part, pixels.size(), pixels.pixels());
    }
    // Keeping a copy costs about as much as 512 pixels do.
    pixels_ahead_ -= source.width() * source.height() + 512;
    return store_.keep(texture, source, kind, std::move(pixels));
}

const Image* FrameCopies::smooth(Quad& quad, const Image& image, const DrawList& list, bool keeps_edges) {
    if (quad.filter != Filter::pixel_art) quad.filter = keeps_edges ? Filter::nearest : Filter::linear;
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
    const Recoloring palette = quad.material != 0 ? Recoloring::of(quad.material, &texture, list) : Recoloring{};
    if (const Size next = pixels_ahead_ > 0 ? levels_at(0.5F) : levels; next != levels)
        static_cast<void>(smaller(texture, source, palette, keeps_edges, next));
    if (levels == Size{}) return nullptr;

    const CopyStore::Copy* copy = &smaller(texture, source, palette, keeps_edges, levels);
    quad.source = copy->source;
    if (quad.source.width() != source.width() || quad.source.height() != source.height()) {
        quad.filter = Filter::linear;
        quad.transform.across = stretched_axis(quad.transform.across, source.width(), quad.source.width());
        quad.transform.down = stretched_axis(quad.transform.down, source.height(), quad.source.height());
    }
    return &copy->image;
}

}  // namespace tierline::detail
