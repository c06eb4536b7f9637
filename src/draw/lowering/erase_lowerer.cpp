#include "draw/lowering/erase_lowerer.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "draw/list/walker.hpp"
#include "draw/lowering/row_painter.hpp"

namespace tierline::detail {
namespace {

constexpr std::int64_t most_erased_pixels = std::int64_t{1} << 24U;
constexpr PackedRect every_pixel{0, 0, max_image_side, max_image_side};

bool erases(const Quad& quad) {
    return quad.blend == Blend::erase;
}

/// The surface is `region`.
void paint_region(const Quad& quad, const DrawList& list, PackedRect region, const Surface& surface) {
    if (fill_of(quad, list) == Fill::nothing) return;
    std::optional<Raster> raster = rasterize(quad, region);
    if (!raster) return;
    const PackedRect bounds = raster->bounds;
    raster->bounds =
        PackedRect::of({bounds.left - region.left, bounds.top - region.top, bounds.width(), bounds.height()});
    paint_rows(quad, *raster, Texels::in_memory(quad, list), surface);
}

}  // namespace

const DrawList* EraseLowerer::lower(const DrawList& list, Status& status) {
    const std::span<const Quad> all = ListAccess::expand(list, quads_);
    pictures_used_ = 0;
    const OnExit drop_unused{[this] { pictures_.resize(pictures_used_); }};
    if (std::ranges::none_of(all, erases)) return &list;

    const auto is_games_own = [&](const Quad& quad) { return fill_of(quad, list) == Fill::games_own; };
    const RenderOptions keep_markers{.on_marker = [this](const Marker& marker) { lowered_.add(marker); }};
    note_failure(status, for_each_run(list, all, keep_markers, [&](std::span<const Quad> quads) {
                     Status run;
                     for (auto first = quads.begin(); first != quads.end();) {
                         const auto end = std::find_if(first, quads.end(), is_games_own);
                         note_failure(run, add_stretch({first, end}, list));
                         for (first = end; first != quads.end() && is_games_own(*first); ++first) add(*first, list);
                     }
                     return run;
                 }));
    return &lowered_;
}

Status EraseLowerer::add_stretch(std::span<const Quad> quads, const DrawList& list) {
    PackedRect painted = no_pixels;
    PackedRect region = no_pixels;
    std::size_t count = 0;
    for (std::size_t index = 0; index < quads.size(); ++index) {
        const PackedRect bounds = bounds_of(quads[index], erases(quads[index]) ? painted : every_pixel);
        if (is_empty(bounds)) continue;
        PackedRect& grown = erases(quads[index]) ? region : painted;
        grown = joined(grown, bounds);
        if (erases(quads[index])) count = index + 1;
    }
    const bool fits = count == 0 || std::int64_t{region.width()} * region.height() <= most_erased_pixels;
    if (!fits) count = 0;

    const std::array<PackedRect, 4> around{{{0, 0, max_image_side, region.top},
                                            {0, region.top, region.left, region.bottom},
                                            {region.right, region.top, max_image_side, region.bottom},
                                            {0, region.bottom, max_image_side, max_image_side}}};
    for (const Quad& quad : quads.first(count)) {
        if (is_empty(bounds_of(quad, region))) {
            add(quad, list);
            continue;
        }
        for (const PackedRect side : around) {
            Quad part = quad;
            part.clip = bounds_of(quad, side);
            if (!is_empty(part.clip)) add(part, list);
        }
    }
    if (count != 0) add_pictures(quads.first(count), list, region);
    for (const Quad& quad : quads.subspan(count)) add(quad, list);
    return fits ? Status{} : Status{Code::limit, "an erased area is too large to lower, and was painted black"};
}

void EraseLowerer::add_pictures(std::span<const Quad> quads, const DrawList& list, PackedRect region) {
    const Size size{region.width(), region.height()};
    const auto paint = [&](Color clear, bool keeps_colors) {
        const std::span<Color> pixels = take_picture(size).edit();
        std::ranges::fill(pixels, clear);
        for (Quad quad : quads) {
            if (!keeps_colors && quad.blend != Blend::multiply) quad.tint = {0, 0, 0, quad.tint.a};
            paint_region(quad, list, region, {pixels.data(), size, std::ptrdiff_t{size.width} * 4});
        }
        return pixels;
    };
    // How much of each channel of the surface is left. The second picture hides a part of that again.
    const std::span<Color> left = paint(white, false);
    const std::span<Color> over = paint({}, true);
    for (std::size_t pixel = 0; pixel < left.size(); ++pixel) {
        const int through = std::max(255 - over[pixel].a, 1);
        const auto share = [&](int part) {
            return static_cast<std::uint8_t>(std::min((part * 255 + through / 2) / through, 255));
        };
        left[pixel] = {share(left[pixel].r), share(left[pixel].g), share(left[pixel].b), 255};
    }
    Quad quad{.transform = {1.0 * region.left, 1.0 * region.top},
              .source = PackedRect::of({0, 0, size.width, size.height})};
    for (const Blend blend : {Blend::multiply, Blend::normal}) {
        quad.texture = lowered_.use(pictures_[pictures_used_ - (blend == Blend::multiply ? 2 : 1)]);
        quad.blend = blend;
        lowered_.add(quad);
    }
}

void EraseLowerer::add(Quad quad, const DrawList& list) {
    if (quad.texture != Quad::solid) {
        const bool shows = fill_of(quad, list) != Fill::nothing;
        quad.texture = shows ? ListAccess::use(lowered_, list.textures()[quad.texture]) : no_texture;
    }
    if (erases(quad)) {
        quad.blend = Blend::multiply;
        quad.tint = {0, 0, 0, quad.tint.a};
    }
    lowered_.add(quad);
}

Image& EraseLowerer::take_picture(Size size) {
    if (pictures_used_ == pictures_.size()) pictures_.emplace_back();
    Image& picture = pictures_[pictures_used_++];
    if (picture.size() != size) picture = *assets_.add_image(Bitmap{size});
    return picture;
}

}  // namespace tierline::detail
