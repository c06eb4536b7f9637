#include <tierline/tile_layer.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "scene/frame/quad_maker.hpp"
#include "scene/tiles/tile_cells.hpp"

namespace tierline {

using detail::Point;

namespace {

bool within_limit(std::int64_t x, std::int64_t y) {
    return std::abs(x) <= max_cell_distance && std::abs(y) <= max_cell_distance;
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
          cells(tiles.data_ ? std::span{tiles.data_->size_classes} : std::span<const std::uint8_t>{}) {}

    TileGrid grid;
    detail::GridGeometry geometry;
    TileSet tiles;
    TileLayerOptions options;
    detail::TileCells cells;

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

    void begin_tall_tile(Canvas& canvas, const Tile& tile, TileRef ref, Point sort_point, float height) const {
        const Projection projection = canvas.projection();
        const auto half = static_cast<float>(geometry.width() / 4);
        const float top = std::max(height - tile.offset.y - static_cast<float>(geometry.height()), 0.0F);
        Box box = tile.box.value_or(Box{{-half, -half, 0}, {half, half, top / detail::rise_of(projection)}});
        if (ref.mirror_x) box = {{box.min.y, box.min.x, box.min.z}, {box.max.y, box.max.x, box.max.z}};
        const Projected point{static_cast<float>(sort_point.x), static_cast<float>(sort_point.y)};
        canvas.begin_part(canvas.position() + projection.unproject(point), box);
    }

    void draw_tile(Canvas& canvas, Cell cell, TileRef ref, const TileSet::Data::Face& face,
                   std::optional<Filter> filter) const {
        const Tile& tile = tiles.data_->tiles[ref.index];
        const bool hexagonal = grid.shape == TileGrid::Shape::hexagonal;
        const Vec2 outline = ref.transpose && !hexagonal ? Vec2{face.size.y, face.size.x} : face.size;
        const Point corner = geometry.corner(cell);
        const Point centre{corner.x + tile.offset.x + outline.x / 2.0,
                           corner.y + geometry.height() + tile.offset.y - outline.y / 2.0};
        const Transform axes = flipped_axes(ref, hexagonal);
        if (options.tall) {
            const double rise = grid.shape == TileGrid::Shape::orthogonal ? 0 : geometry.height() / 2;
            Point sort_point{corner.x + geometry.width() / 2, corner.y + geometry.height() - rise};
            if (tile.sort_point) {
                const Vec2 own = *tile.sort_point - face.size * 0.5F;
                const Vec2 flipped = axes.across * own.x + axes.down * own.y;
                sort_point = {centre.x + flipped.x, centre.y + flipped.y};
            }
            begin_tall_tile(canvas, tile, ref, sort_point, outline.y);
        }
        canvas.place(face.frame, {centre.x, centre.y, axes.across * face.pixel.x, axes.down * face.pixel.y}, white,
                     options.blend, filter);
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
        return Code::invalid;
    }
    if (tiles.empty()) return {};
    if (!within_limit(block.x, block.y) ||
        !within_limit(std::int64_t{block.x} + block.width - 1, std::int64_t{block.y} + block.height - 1)) {
        return Code::limit;
    }
    auto next = tiles.begin();
    for (int y = block.y; y < block.y + block.height; ++y) {
        for (int x = block.x; x < block.x + block.width; ++x)
            impl_->cells.set(impl_->geometry.turn_of({x, y}), *next++);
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
    const TileSet::Data* set = impl_->tiles.data_.get();
    if (set == nullptr) return;
    // Diamonds and hexagons meet along clear pixels, which smoothing would turn into seams.
    const bool has_seams = impl_->grid.shape != TileGrid::Shape::orthogonal && !impl_->options.tall;
    const Filter seamless = canvas.view().filter == Filter::mipmap ? detail::mipmap_with_edges : Filter::nearest;
    const std::optional<Filter> filter = has_seams ? std::optional{seamless} : std::nullopt;
    const Duration now = canvas.now();
    impl_->cells.for_each(impl_->geometry, impl_->corners_for(canvas.needed_area()),
                          [&](detail::Turn turn, TileRef ref) {
                              if (ref.index >= set->tiles.size()) return;
                              std::size_t face = set->first_faces[ref.index];
                              const std::size_t count = set->first_faces[ref.index + 1U] - face;
                              if (count == 0) return;
                              const Clip& clip = set->tiles[ref.index].clip;
                              if (count > 1) face += clip.frame_at(now, clip.play());
                              impl_->draw_tile(canvas, impl_->geometry.cell_of(turn), ref, set->faces[face], filter);
                          });
}

}  // namespace tierline
