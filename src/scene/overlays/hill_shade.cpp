#include "scene/overlays/hill_shade.hpp"

#include <algorithm>
#include <cmath>

#include "scene/fog/fog_access.hpp"
#include "scene/overlays/shade_map.hpp"

namespace tierline::detail {
namespace {

/// The least side of one of the picture's pixels, in the view's.
constexpr int finest_shade = 4;

/// The centres of one column of the picture's pixels, in projected units.
struct ShadeColumn {
    double x, top, side;
    int rows;
};

/// Walks over the ground from near to far, and paints each row from the first slope that reaches up to it.
template <class Paint>
void paint_column(const ShadeColumn& column, const Hills& hills, Projection projection, const Paint& paint) {
    const double rise = rise_of(projection);
    const double step = std::max(column.side, hills.relief() * rise / 1024);
    const auto ground_at = [&](double level_y) {
        return projection.unproject({static_cast<float>(column.x), static_cast<float>(level_y)});
    };
    const auto shown_at = [&](double level_y) { return level_y - hills.at(on_ground(ground_at(level_y))) * rise; };

    double level_y = (std::ceil((column.top + column.rows * column.side + hills.highest() * rise) / step) + 1) * step;
    double shown = shown_at(level_y);
    // So far out that a step is lost in rounding, the count still ends it.
    int steps_left = column.rows + 1024 + 8;
    for (int row = column.rows - 1; row >= 0; level_y -= step) {
        const double next = --steps_left > 0 ? shown_at(level_y - step) : -HUGE_VAL;
        for (; row >= 0 && !(column.top + row * column.side < next); --row) {
            const auto fraction = static_cast<float>((shown - (column.top + row * column.side)) / (shown - next));
            paint(row, ground_at(level_y - step * clamp_fraction(fraction)));
        }
        shown = next;
    }
}

}  // namespace

Image& HillShade::free_image(Assets& assets, Size size) {
    constexpr std::size_t most_images = 16;
    const auto free = std::ranges::find_if(
        images_, [size](const Image& image) { return image.size() == size && !ImageAccess::data(image)->is_held(); });
    if (free != images_.end()) return *free;
    if (images_.size() == most_images) images_.erase(images_.begin());
    return images_.emplace_back(*assets.add_image(Bitmap{size}));
}

void HillShade::add(const Fog& fog, const Viewing& viewing, const World& world, QuadMaker& maker,
                    std::vector<Quad>& quads) {
    const Hills& hills = world.hills();
    double side = FogAccess::options(fog).cell_size / 4.0;
    while (side * viewing.camera.zoom < finest_shade) side *= 2;

    const Area seen = viewing.camera.to_projected(viewing.pixels);
    const Point corner{(std::floor(seen.left / side) - 1) * side, (std::floor(seen.top / side) - 1) * side};
    const auto count = [](int pixels, double each) { return floor_to_int(pixels / each) + 4; };
    const double in_pixels = side * viewing.camera.zoom;
    const IntRect used{0, 0, count(viewing.clip.width(), in_pixels), count(viewing.clip.height(), in_pixels)};
    Image& image = free_image(world.assets(),
                              {count(viewing.clip.width(), finest_shade), count(viewing.clip.height(), finest_shade)});

    const ShadeMap shade{fog, viewing, hills};
    const std::ptrdiff_t stride = image.size().width;
    Color* pixels = image.edit(used).data();
    for (int x = 0; x < used.width; ++x) {
        const ShadeColumn column{corner.x + (x + 0.5) * side, corner.y + side / 2, side, used.height};
        paint_column(column, hills, viewing.projection,
                     [&](int row, Vec3 ground) { pixels[row * stride + x] = shade.under(ground); });
    }
    const Frame frame{.image = image, .source = used};
    const auto scale = static_cast<float>(in_pixels);
    QuadSink sink{viewing.pixels, quads};
    maker.add_picture(frame, viewing.camera.to_pixel(corner), {{scale, 0}, {0, scale}},
                      {white, Blend::normal, Filter::linear}, sink);
}

}  // namespace tierline::detail
