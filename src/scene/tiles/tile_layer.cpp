#include <tierline/tile_layer.hpp>

#include <algorithm>
#include <cstdlib>
#include <unordered_map>
#include <utility>

#include "draw/list/quad_maker.hpp"
#include "scene/tiles/tile_cells.hpp"
#include "scene/tiles/tile_layer_access.hpp"

namespace tierline {

using detail::Point;

namespace {

bool within_limit(std::int64_t x, std::int64_t y) {
    return std::abs(x) <= max_cell_distance && std::abs(y) <= max_cell_distance;
}

std::uint64_t key_of_cell(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
}

/// Where a picture's own x and y axes point.
Transform flipped_axes(TileRef ref, bool hexagonal) {
    Transform axes;
    if (!ref.transpose && !ref.mirror_x && !ref.mirror_y && !ref.turn_120) return axes;
    if (ref.transpose && !hexagonal) std::swap(axes.across, axes.down);
    const int turn = hexagonal ? (ref.transpose ? 60 : 0) + (ref.turn_120 ? 120 : 0) : 0;
    for (Vec2* axis : {&axes.across, &axes.down}) {
        if (ref.mirror_x) axis->x = 0 - axis->x;
        if (ref.mirror_y) axis->y = 0 - axis->y;
        if (turn == 0) continue;
        const Vec2 by = Angle::degrees(static_cast<float>(turn)).direction();
        *axis = by * axis->x + Vec2{-by.y, by.x} * axis->y;
    }
    return axes;
}

}  // namespace

struct TileLayer::Impl {
    Impl(const TileGrid& its_grid, TileSet its_tiles, const TileLayerOptions& its_options)
        : grid(its_grid),
          geometry(its_grid),
          tiles(std::move(its_tiles)),
          options(its_options),
          sorts(its_options.tall),
          cells(tiles.data_ ? std::span{tiles.data_->size_classes} : std::span<const std::uint8_t>{}) {}

    TileGrid grid;
    detail::GridGeometry geometry;
    TileSet tiles;
    TileLayerOptions options;
    bool sorts;
    detail::TileCells cells;
    float usually_nearer = 0;
    std::unordered_map<std::uint64_t, float> nearer_by_cell;

    using Face = TileSet::Data::Face;

    [[nodiscard]] detail::TileCells::Corners corners_for(Rect needed) const {
        const detail::Area area{needed.x, needed.y - geometry.height(), double{needed.x} + needed.width,
                                double{needed.y} + needed.height - geometry.height()};
        detail::TileCells::Corners corners;
        detail::Edges reach{0, 0, 0, 0};
        for (std::size_t size_class = 0; size_class < corners.size(); ++size_class) {
            const auto& [edges, overhang] = tiles.data_->reaches[size_class];
            const float more = grid.shape == TileGrid::Shape::hexagonal ? overhang : 0;
            if (cells.holds_size(size_class)) {
                reach.add({edges.left - more, edges.top - more, edges.right + more, edges.bottom + more});
            }
            corners[size_class] = area.touched_from(reach);
        }
        return corners;
    }

    /// Of its picture, once that is flipped.
    [[nodiscard]] Vec2 outline_of(TileRef ref, const Face& face) const {
        return ref.transpose && grid.shape != TileGrid::Shape::hexagonal ? Vec2{face.size.y, face.size.x} : face.size;
    }

    /// From the centre of its picture, with axes of length 1.
    [[nodiscard]] Transform place_of(Cell cell, TileRef ref, const Face& face) const {
        const Vec2 offset = tiles.data_->tiles[ref.index].offset;
        const Vec2 outline = outline_of(ref, face);
        const Point corner = geometry.corner(cell);
        Transform place = flipped_axes(ref, grid.shape == TileGrid::Shape::hexagonal);
        place.x = corner.x + offset.x + outline.x / 2.0;
        place.y = corner.y + geometry.height() + offset.y - outline.y / 2.0;
        return place;
    }

    [[nodiscard]] detail::TilePose pose_of(Cell cell, TileRef ref, const Face& face, const Transform& place,
                                           Projection projection) const {
        const Tile& tile = tiles.data_->tiles[ref.index];
        const Point corner = geometry.corner(cell);
        const double rise = grid.shape == TileGrid::Shape::orthogonal ? 0 : geometry.height() / 2;
        Point point{corner.x + geometry.width() / 2, corner.y + geometry.height() - rise};
        if (tile.sort_point) {
            const Vec2 own = *tile.sort_point - face.size * 0.5F;
            const Vec2 flipped = place.across * own.x + place.down * own.y;
            point = {place.x + flipped.x, place.y + flipped.y};
        }
        const auto half = static_cast<float>(geometry.width() / 4);
        const float top =
            std::max(outline_of(ref, face).y - tile.offset.y - static_cast<float>(geometry.height()), 0.0F);
        Box box = tile.box.value_or(Box{{-half, -half, 0}, {half, half, top / detail::rise_of(projection)}});
        if (ref.mirror_x) box = {{box.min.y, box.min.x, box.min.z}, {box.max.y, box.max.x, box.max.z}};
        return {cell,
                &tile,
                {place.x, place.y, place.across * face.size.x, place.down * face.size.y},
                projection.unproject({static_cast<float>(point.x), static_cast<float>(point.y)}),
                box};
    }

    [[nodiscard]] float nearer_at(Cell cell) const {
        const auto own = nearer_by_cell.find(key_of_cell(cell));
        return own != nearer_by_cell.end() ? own->second : usually_nearer;
    }

    /// Calls `visit(cell, tile, face)` on the tiles that show something at this time, in the order of drawing.
    template <class Visit>
    void for_each_face(Rect needed, Duration now, const Visit& visit) const {
        const TileSet::Data* set = tiles.data_.get();
        if (set == nullptr) return;
        cells.for_each(geometry, corners_for(needed), [&](detail::Turn turn, TileRef ref) {
            if (ref.index >= set->tiles.size()) return;
            std::size_t face = set->first_faces[ref.index];
            const std::size_t count = set->first_faces[ref.index + 1U] - face;
            if (count == 0) return;
            const Clip& clip = set->tiles[ref.index].clip;
            // A reload may have given the clip more frames.
            if (count > 1) face += std::min(clip.frame_at(now, clip.play()), count - 1);
            visit(geometry.cell_of(turn), ref, set->faces[face]);
        });
    }
};

TileLayer::TileLayer(const TileGrid& grid, TileSet tiles, const TileLayerOptions& options)
    : impl_(std::make_unique<Impl>(grid, std::move(tiles), options)) {}
TileLayer::TileLayer(TileLayer&& other) noexcept = default;
TileLayer& TileLayer::operator=(TileLayer&& other) noexcept = default;
TileLayer::~TileLayer() = default;

Status TileLayer::set(Cell cell, TileRef tile) {
    return set_block({cell.x, cell.y, 1, 1}, {&tile, 1});
}

Status TileLayer::set_block(IntRect block, std::span<const TileRef> tiles) {
    if (block.width < 0 || block.height < 0 ||
        std::cmp_not_equal(std::int64_t{block.width} * block.height, tiles.size())) {
        return {Code::invalid, "`tiles` does not have one value for each cell of `block`"};
    }
    if (tiles.empty()) return {};
    if (!within_limit(block.x, block.y) ||
        !within_limit(std::int64_t{block.x} + block.width - 1, std::int64_t{block.y} + block.height - 1)) {
        return {Code::limit, "a cell lies past `max_cell_distance`"};
    }
    auto next = tiles.begin();
    for (int y = block.y; y < block.y + block.height; ++y) {
        for (int x = block.x; x < block.x + block.width; ++x) {
            impl_->cells.set(impl_->geometry.turn_of({x, y}), *next++);
            // The tile that lay here was flat, and the new one may stand.
            if (impl_->sorts && impl_->nearer_at({x, y}) < impl_->usually_nearer)
                impl_->nearer_by_cell.erase(key_of_cell({x, y}));
        }
    }
    return {};
}

TileRef TileLayer::at(Cell cell) const {
    return within_limit(cell.x, cell.y) ? impl_->cells.at(impl_->geometry.turn_of(cell)) : TileRef{};
}

const TileGrid& TileLayer::grid() const {
    return impl_->grid;
}

const TileSet& TileLayer::tiles() const {
    return impl_->tiles;
}

void TileLayer::draw(Canvas& canvas) const {
    const Impl& layer = *impl_;
    // Diamonds and hexagons meet along clear pixels, which smoothing would turn into seams.
    const bool has_seams = layer.grid.shape != TileGrid::Shape::orthogonal && !layer.options.tall;
    const Filter seamless = canvas.view().filter == Filter::mipmap ? detail::mipmap_with_edges : Filter::nearest;
    const std::optional<Filter> filter = has_seams ? std::optional{seamless} : std::nullopt;
    layer.for_each_face(canvas.needed_area(), canvas.now(), [&](Cell cell, TileRef ref, const Impl::Face& face) {
        const Transform place = layer.place_of(cell, ref, face);
        if (layer.sorts) {
            const detail::TilePose pose = layer.pose_of(cell, ref, face, place, canvas.projection());
            canvas.begin_part(canvas.position() + pose.sort_point, pose.box, layer.nearer_at(cell));
        }
        canvas.place(face.frame, {place.x, place.y, place.across * face.pixel.x, place.down * face.pixel.y}, white,
                     layer.options.blend, filter);
    });
}

void detail::TileLayerAccess::for_each_tile(const TileLayer& layer, Projection projection,
                                            const std::function<void(const TilePose&)>& visit) {
    constexpr float far_out = 0x1p42F;
    const TileLayer::Impl& own = *layer.impl_;
    own.for_each_face({-far_out, -far_out, 2 * far_out, 2 * far_out}, {},
                      [&](Cell cell, TileRef ref, const auto& face) {
                          visit(own.pose_of(cell, ref, face, own.place_of(cell, ref, face), projection));
                      });
}

void detail::TileLayerAccess::sort_tiles(TileLayer& layer, float nearer) {
    layer.impl_->sorts = true;
    layer.impl_->usually_nearer = nearer;
}

void detail::TileLayerAccess::set_nearer(TileLayer& layer, Cell cell, float nearer) {
    if (nearer != layer.impl_->nearer_at(cell)) layer.impl_->nearer_by_cell[key_of_cell(cell)] = nearer;
}

}  // namespace tierline
