#include "scene/overlays/hill_shade.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "draw/reference/raster.hpp"
#include "scene/overlays/shade_map.hpp"

namespace tierline::detail {
namespace {

/// The least side of one of the picture's pixels, in the view's.
constexpr int finest_shade = 4;

/// The centres of one column of the picture's pixels, in projected units.
struct ShadeColumn {
    double x, top, side;
    int rows;
    double nearest = HUGE_VAL;  ///< No ground that is nearer shows in it.
};

Vec3 ground_at(double x, double level_y, Projection projection) {
    return projection.unproject({static_cast<float>(x), static_cast<float>(level_y)});
}

/// Walks over the ground from near to far, and paints each row from the first slope that reaches up to it.
template <class Paint>
void paint_column(const ShadeColumn& column, const Hills& hills, Projection projection, const Paint& paint) {
    const double rise = rise_of(projection);
    const double step = std::max(column.side, hills.relief() * rise / 1024);
    const auto shown_at = [&](double level_y) {
        return level_y - hills.at(on_ground(ground_at(column.x, level_y, projection))) * rise;
    };

    double level_y =
        (std::ceil(std::min(column.nearest, column.top + column.rows * column.side + hills.highest() * rise) / step) +
         1) *
        step;
    double shown = shown_at(level_y);
    // So far out that a step is lost in rounding, the count still ends it.
    int steps_left = column.rows + 1024 + 8;
    for (int row = column.rows - 1; row >= 0; level_y -= step) {
        const double next = --steps_left > 0 ? shown_at(level_y - step) : -HUGE_VAL;
        for (; row >= 0 && !(column.top + row * column.side < next); --row) {
            const auto fraction = static_cast<float>((shown - (column.top + row * column.side)) / (shown - next));
            paint(row, level_y - step * clamp_fraction(fraction));
        }
        shown = next;
    }
}

}  // namespace

Image& HillShade::free_image(Assets& assets, Size size) {
    constexpr std::size_t most_images = 8;
    const auto free = std::ranges::find_if(
        images_, [size](const Image& image) { return image.size() == size && !ImageAccess::data(image)->is_held(); });
    if (free != images_.end()) return *free;
    if (images_.size() == most_images) images_.erase(images_.begin());
    return images_.emplace_back(*assets.add_image(Bitmap{size}));
}

void HillShade::add(const Fog& fog, const Viewing& viewing, const World& world, QuadMaker& maker,
                    std::vector<Quad>& quads) {
    const Texture& cells = FogState::of(fog).shade().texture();
    const auto [origin, zoom] = viewing.camera;
    Painted now{&fog, cells.identity, cells.revision, world.hills_revision(), origin.x, origin.y, zoom, viewing.clip};
    if (now != painted_) {
        painted_ = {};
        paint(fog, viewing, world);
        painted_ = std::move(now);
    }
    for (const Quad& part : parts_) quads.emplace_back(part).texture = maker.number_of(samples_);
    QuadSink sink{viewing.pixels, quads};
    for (const auto& [area, nearest, x, y] : crests_)
        maker.add_picture(Frame{crest_pixels_, {x, y, area.width, area.height}}, {1.0 * area.x, 1.0 * area.y}, {}, {},
                          sink);
}

void HillShade::find_levels(const Grid& grid, const World& world) {
    const Grid old = std::exchange(grid_, {});
    levels_.swap(old_levels_);
    levels_.resize(index_in_rows(0, grid.count.height, grid.count.width));
    const int right = floor_to_int(grid.first.x - old.first.x);
    const int down = floor_to_int(grid.first.y - old.first.y);
    const IntRect all{0, 0, grid.count.width, grid.count.height};
    const IntRect kept = old.side == grid.side && old.hills == grid.hills
                             ? intersection(all, {-right, -down, old.count.width, old.count.height})
                             : IntRect{};
    for (int y = kept.y; y < kept.y + kept.height; ++y) {
        std::copy_n(&old_levels_[index_in_rows(kept.x + right, y + down, old.count.width)], kept.width,
                    &levels_[index_in_rows(kept.x, y, all.width)]);
    }
    const auto find = [&](int x, int first, int end) {
        if (first == end) return;
        const ShadeColumn column{(grid.first.x + x + 0.5) * grid.side, (grid.first.y + first + 0.5) * grid.side,
                                 grid.side, end - first};
        paint_column(column, world.hills(), world.projection(),
                     [&](int row, double level) { levels_[index_in_rows(x, first + row, all.width)] = level; });
    };
    for (int x = 0; x < all.width; ++x) {
        const bool is_kept = x >= kept.x && x < kept.x + kept.width;
        find(x, 0, is_kept ? kept.y : all.height);
        if (is_kept) find(x, kept.y + kept.height, all.height);
    }
    grid_ = grid;
}

void HillShade::paint(const Fog& fog, const Viewing& viewing, const World& world) {
    double side = FogState::of(fog).options.cell_size / 4.0;
    while (side * viewing.camera.zoom < finest_shade) side *= 2;
    const Area seen = viewing.camera.to_projected(viewing.pixels);
    const auto count_at = [&](double each) {
        return Size{floor_to_int(viewing.clip.width() / each) + 4, floor_to_int(viewing.clip.height() / each) + 4};
    };
    const Size count = count_at(side * viewing.camera.zoom);
    find_levels(
        {{std::floor(seen.left / side) - 1, std::floor(seen.top / side) - 1}, side, count, world.hills_revision()},
        world);

    samples_ = free_image(world.assets(), count_at(finest_shade));
    const ShadeMap shade{fog, viewing, world.hills()};
    const IntRect used{0, 0, count.width, count.height};
    const std::span<Color> pixels = samples_.edit(used);
    for (int y = 0; y < count.height; ++y) {
        Color* row = &pixels[index_in_rows(0, y, samples_.size().width)];
        for (int x = 0; x < count.width; ++x) {
            row[x] = shade.under(ground_at((grid_.first.x + x + 0.5) * side, levels_[index_in_rows(x, y, count.width)],
                                           viewing.projection));
        }
    }
    const auto scale = static_cast<float>(side * viewing.camera.zoom);
    Quad whole;
    fill_quad(whole, viewing.camera.to_pixel({grid_.first.x * side, grid_.first.y * side}), {{scale, 0}, {0, scale}},
              PackedRect::of(used), viewing.clip, {white, Blend::normal, Filter::linear});
    crests_.clear();
    parts_.assign(1, whole);
    if (std::int64_t{viewing.clip.width()} * viewing.clip.height() > max_image_pixels) return;
    cut_out_crests(whole, samples_.texture().bitmap);
    if (!crests_.empty()) paint_crests(shade, viewing, world);
}

void HillShade::cut_out_crests(const Quad& whole, const Bitmap& samples) {
    const Size count = grid_.count;
    const double side = grid_.side;
    parts_.clear();
    const auto add_part = [&](int left, int top, int right, int bottom) {
        Quad part = whole;
        part.clip = clip_pixels(left, top, right, bottom, whole.clip, whole.clip);
        if (!is_empty(part.clip)) parts_.push_back(part);
    };
    const auto edge = [&](double origin, int sample) {
        return first_pixel_from(origin + (sample + 0.5) * whole.transform.across.x);
    };
    const auto level = [&](int x, int y) { return levels_[index_in_rows(x, y, count.width)]; };
    // Of the square between four samples. It gives their nearest ground.
    const auto crest_at = [&](int x, int y) -> std::optional<double> {
        const Color first = samples.at(x, y);
        if (first == samples.at(x + 1, y) && first == samples.at(x, y + 1) && first == samples.at(x + 1, y + 1))
            return std::nullopt;
        const auto [farthest, nearest] =
            std::minmax({level(x, y), level(x + 1, y), level(x, y + 1), level(x + 1, y + 1)});
        return nearest - farthest > 4 * side ? std::optional{nearest + 2 * side} : std::nullopt;
    };
    int done = whole.clip.top;
    for (int y = 0; y + 1 < count.height; ++y) {
        const int top = edge(whole.transform.y, y);
        const int bottom = edge(whole.transform.y, y + 1);
        std::optional<int> left;
        for (int x = 0; x + 1 < count.width; ++x) {
            const std::optional<double> nearest = crest_at(x, y);
            if (!nearest) continue;
            const PackedRect pixels = clip_pixels(edge(whole.transform.x, x), top, edge(whole.transform.x, x + 1),
                                                  bottom, whole.clip, whole.clip);
            if (is_empty(pixels)) continue;
            if (!left) add_part(0, std::exchange(done, bottom), max_image_side, top);
            add_part(left.value_or(0), top, pixels.left, bottom);
            if (left == pixels.left) {
                crests_.back().pixels.width += pixels.width();
                crests_.back().nearest = std::max(crests_.back().nearest, *nearest);
            } else {
                crests_.push_back({{pixels.left, pixels.top, pixels.width(), pixels.height()}, *nearest});
            }
            left = pixels.right;
        }
        if (left) add_part(*left, top, max_image_side, bottom);
    }
    add_part(0, done, max_image_side, max_image_side);
}

void HillShade::paint_crests(const ShadeMap& shade, const Viewing& viewing, const World& world) {
    // Those of one row go on one shelf, so all fit in the view's own size.
    IntRect used;
    for (std::size_t at = 0; at < crests_.size(); ++at) {
        Crest& crest = crests_[at];
        const Crest* last = at > 0 && crests_[at - 1].pixels.y == crest.pixels.y ? &crests_[at - 1] : nullptr;
        crest.x = last != nullptr ? last->x + last->pixels.width : 0;
        crest.y = last != nullptr ? last->y : used.height;
        used = {0, 0, std::max(used.width, crest.x + crest.pixels.width), crest.y + crest.pixels.height};
    }
    const Size size{viewing.clip.width(), viewing.clip.height()};
    crest_pixels_ = free_image(world.assets(), size);
    Color* pixels = crest_pixels_.edit(used).data();
    for (const Crest& crest : crests_) {
        for (int x = 0; x < crest.pixels.width; ++x) {
            const Point top = viewing.camera.to_projected(Point{crest.pixels.x + x + 0.5, crest.pixels.y + 0.5});
            paint_column({top.x, top.y, 1 / viewing.camera.zoom, crest.pixels.height, crest.nearest}, world.hills(),
                         viewing.projection, [&](int row, double level) {
                             pixels[std::ptrdiff_t{crest.y + row} * size.width + crest.x + x] =
                                 shade.under(ground_at(top.x, level, viewing.projection));
                         });
        }
    }
}

}  // namespace tierline::detail
