#include <tierline/tile_layer.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "scene/tiles/tile_layer_impl.hpp"

namespace tierline {
namespace {

constexpr Status far_cell{Code::limit, "a cell lies past `max_cell_distance`"};

bool within_limit(std::int64_t x, std::int64_t y) {
    return std::abs(x) <= max_cell_distance && std::abs(y) <= max_cell_distance;
}

Status check_cell(Cell cell, const CellLook& look) {
    if (!within_limit(cell.x, cell.y)) return far_cell;
    if (std::isnan(look.height)) return {Code::invalid, "the look's `height` is NaN"};
    if (std::abs(look.height) > CellLook::max_height) return {Code::limit, "the look's `height` is past `max_height`"};
    return {};
}

}  // namespace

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
        return far_cell;
    }
    const bool is_noted = impl_->memory.begin_change();
    auto next = tiles.begin();
    for (int y = block.y; (is_noted || !impl_->nearer_by_cell.empty()) && y < block.y + block.height; ++y) {
        for (int x = block.x; x < block.x + block.width; ++x, ++next) {
            if (is_noted && at({x, y}) != *next) impl_->note_change({x, y}, impl_->content_of({x, y}));
            // The tile that lay here was flat, and the new one may stand.
            if (impl_->nearer_at({x, y}) < impl_->usually_nearer) impl_->nearer_by_cell.erase(detail::pair_key(x, y));
        }
    }
    impl_->cells.set(impl_->geometry, block, tiles);
    return {};
}

TileRef TileLayer::at(Cell cell) const {
    return within_limit(cell.x, cell.y) ? impl_->cells.at(impl_->geometry.turn_of(cell)) : TileRef{};
}

Status TileLayer::set_look(Cell cell, const CellLook& look) {
    if (const Status status = check_cell(cell, look); !status) return status;
    if (look == look_at(cell)) return {};
    if (impl_->memory.begin_change()) impl_->note_change(cell, impl_->content_of(cell));
    impl_->note_height(look.height);
    impl_->cells.set_look(impl_->geometry.turn_of(cell), look);
    return {};
}

CellLook TileLayer::look_at(Cell cell) const {
    return within_limit(cell.x, cell.y) ? impl_->cells.look_at(impl_->geometry.turn_of(cell)) : CellLook{};
}

TileRef TileLayer::at(Cell cell, const Fog& fog) const {
    return within_limit(cell.x, cell.y) ? impl_->last_seen(cell, fog).tile : TileRef{};
}

CellLook TileLayer::look_at(Cell cell, const Fog& fog) const {
    return within_limit(cell.x, cell.y) ? impl_->last_seen(cell, fog).look : CellLook{};
}

std::vector<RememberedTile> TileLayer::remembered(const Fog& fog) const {
    std::vector<RememberedTile> all;
    impl_->memory.for_each_remembered(fog, [&](detail::GroundKey key, const Impl::Content& seen) {
        const Cell cell = impl_->geometry.cell_of({key.row, key.column});
        if (seen != impl_->content_of(cell)) all.push_back({cell, seen.tile, seen.look});
    });
    return all;
}

Status TileLayer::set_remembered(const Fog& fog, std::span<const RememberedTile> tiles) {
    if (!impl_->memory.is_bound()) return {Code::invalid, "the layer is not in a scene"};
    for (const RememberedTile& one : tiles) {
        if (const Status status = check_cell(one.cell, one.look); !status) return status;
    }
    impl_->memory.forget(fog);
    for (const auto& [cell, tile, look] : tiles) {
        impl_->note_height(look.height);
        impl_->memory.remember(fog, impl_->key_of(cell), impl_->area_of(cell, {tile, look}), {tile, look});
    }
    return {};
}

void TileLayer::note_birth(const detail::Birthday& birthday) {
    impl_->memory.bind(detail::World::of(birthday.scene), birthday.task);
}

const TileGrid& TileLayer::grid() const {
    return impl_->grid;
}

const TileSet& TileLayer::tiles() const {
    return impl_->tiles;
}

void detail::TileLayerAccess::for_each_tile(const TileLayer& layer, Projection projection,
                                            const std::function<void(const TilePose&)>& visit) {
    constexpr float far_out = 0x1p42F;
    const TileLayer::Impl& own = *layer.impl_;
    own.for_each_cell({-far_out, -far_out, 2 * far_out, 2 * far_out}, {}, [&](detail::CellStrip strip) {
        for (; strip.filled != 0; strip.filled &= strip.filled - 1) {
            const int at = std::countr_zero(strip.filled);
            const Cell cell = own.geometry.cell_of({strip.first.line, strip.first.place + at});
            if (const auto* face = own.face_of(strip.tiles[at], {}))
                visit(own.pose_of(cell, strip.tiles[at], *face, projection));
        }
    });
}

Cell detail::TileLayerAccess::cell_at(const TileLayer& layer, Vec2 point, Projection projection, const Fog* fog) {
    const TileLayer::Impl& own = *layer.impl_;
    const GridGeometry& grid = own.geometry;
    const Rect reach = own.without_heights({point.x, point.y, 0, 0}, projection);
    const Area corners{point.x - grid.width(), reach.y - grid.height(), point.x, double{reach.y} + reach.height};
    const Span lines = grid.lines_with_corner_in(corners);
    // Of the columns whose tops lie above the point, the one that stands lowest on the screen is in front.
    Cell nearest = grid.cell_at({point.x, reach.y});
    for (int line = lines.first; own.lowest != own.highest && line <= lines.last; ++line) {
        const Span places = grid.places_with_corner_in(line, corners);
        for (int place = places.first; place <= places.last; ++place) {
            const Cell cell = grid.cell_of({line, place});
            const Point corner = grid.corner(cell);
            if (corner.x <= corners.left || corner.y <= grid.corner(nearest).y) continue;
            const float height = (fog != nullptr ? layer.look_at(cell, *fog) : layer.look_at(cell)).height;
            const Cell under = grid.cell_at({point.x, double{point.y} + height * rise_of(projection)});
            if (under == cell || grid.corner(under).y > corner.y) nearest = cell;
        }
    }
    return nearest;
}

void detail::TileLayerAccess::sort_tiles(TileLayer& layer, float nearer) {
    layer.impl_->sorts = true;
    layer.impl_->usually_nearer = nearer;
}

void detail::TileLayerAccess::set_nearer(TileLayer& layer, Cell cell, float nearer) {
    if (nearer != layer.impl_->nearer_at(cell)) layer.impl_->nearer_by_cell[detail::pair_key(cell.x, cell.y)] = nearer;
}

std::optional<Cell> cell_at(const Scene& scene, Handle<TileLayer> layer, const View& view, Pixel at) {
    const std::optional<Vec3> position = scene.position(layer, view);
    if (!position || !scene.alive(layer)) return std::nullopt;
    const detail::Options& options = detail::World::of(scene).records.options(TaskId{layer}.slot);
    View panned = view;
    panned.centre = {view.centre.x * options.parallax.x, view.centre.y * options.parallax.y};
    const Vec2 offset = panned.to_projected(at) - scene.projection().project(*position);
    const Vec2 point = options.transform.screen.inverse().apply(offset * (options.zooms ? 1 : view.zoom));
    if (!detail::finite(point)) return std::nullopt;
    return detail::TileLayerAccess::cell_at(*scene.get(layer), point, scene.projection(), view.fog);
}

}  // namespace tierline
