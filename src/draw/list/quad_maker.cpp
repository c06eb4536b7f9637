#include "draw/list/quad_maker.hpp"

#include "draw/reference/raster.hpp"

namespace tierline::detail {
namespace {

void clip_rim_away(Quad& quad) {
    const auto [x, y, across, down] = quad.transform;
    const Point first{x + across.x + down.x, y + across.y + down.y};
    if ((across.y != 0 || down.x != 0) && (across.x != 0 || down.y != 0)) {
        // A clip cannot follow a slanted edge, so the rim is not read.
        quad.transform = {first.x, first.y, across, down};
        const PackedRect source = quad.source;
        quad.source = PackedRect::of({source.left + 1, source.top + 1, source.width() - 2, source.height() - 2});
        return;
    }
    const Point way = Axes{across, down}.apply(Point{quad.source.width() - 1.0, quad.source.height() - 1.0});
    const Area inner = Area::nothing().joined(first).joined(Point{x + way.x, y + way.y});
    quad.clip = clip_pixels(first_pixel_from(inner.left), first_pixel_from(inner.top), first_pixel_from(inner.right),
                            first_pixel_from(inner.bottom), quad.clip, quad.clip);
}

}  // namespace

bool QuadMaker::settle_filter(Quad& quad, const Image& image) {
    if (quad.filter >= linear_inside_rim) {
        clip_rim_away(quad);
        quad.filter = quad.filter == linear_inside_rim ? Filter::linear : Filter::pixel_art;
        quad.texture = number_of(image);
        return false;
    }
    const Quad whole = quad;
    const Size frame{quad.source.width(), quad.source.height()};
    const Image* copy = copies_.smooth(quad, image, *list_, quad.filter == mipmap_with_edges);
    if (copy != nullptr && quad.material != 0) quad.material = material_of_copy(*list_, quad.material, frame);
    quad.texture = number_of(copy != nullptr ? *copy : image);

    // A float cannot always hold the copy's axes exactly. The little that they are too long must not gain a pixel.
    const auto same_reach = [](Vec2 axis, double side, Vec2 old_axis, double old_side) {
        return axis.x * side == old_axis.x * old_side && axis.y * side == old_axis.y * old_side;
    };
    if (same_reach(quad.transform.across, quad.source.width(), whole.transform.across, whole.source.width()) &&
        same_reach(quad.transform.down, quad.source.height(), whole.transform.down, whole.source.height())) {
        return true;
    }
    if (const PackedRect pixels = bounds_of(whole, whole.clip); bounds_of(quad, whole.clip) != pixels)
        quad.clip = pixels;
    return false;
}

}  // namespace tierline::detail
