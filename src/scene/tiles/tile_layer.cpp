#include <tierline/tile_layer.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "scene/tiles/tile_layer_impl.hpp"

namespace tierline {
namespace {

constexpr Status far_cell{Code::limit, "a cell lies past `max_cell_distance`"};

bool within_limit(std::int64_t x, std::int64_t y) {
    return std::abs(x) <= max_cell_distance && std::abs(y) <= max_cell_distance;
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
            if (const TileRef old = is_noted ? at({x, y}) : *next; old != *next)
                impl_->memory.note(impl_->key_of({x, y}), impl_->area_of({x, y}), [old] { return old; });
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

TileRef TileLayer::at(Cell cell, const Fog& fog) const {
    TileRef tile = at(cell);
    if (within_limit(cell.x, cell.y))
        impl_->memory.for_each_remembered(
            fog, [&](detail::GroundKey /*key*/, TileRef seen) { tile = seen; }, impl_->key_of(cell),
            impl_->key_of(cell));
    return tile;
}

std::vector<RememberedTile> TileLayer::remembered(const Fog& fog) const {
    std::vector<RememberedTile> all;
    impl_->memory.for_each_remembered(fog, [&](detail::GroundKey key, TileRef seen) {
        const Cell cell = impl_->geometry.cell_of({key.row, key.column});
        if (seen != at(cell)) all.push_back({cell, seen});
    });
    return all;
}

Status TileLayer::set_remembered(const Fog& fog, std::span<const RememberedTile> tiles) {
    if (!impl_->memory.is_bound()) return {Code::invalid, "the layer is not in a scene"};
    if (!std::ranges::all_of(tiles, [](const RememberedTile& one) { return within_limit(one.cell.x, one.cell.y); }))
        return far_cell;
    impl_->memory.forget(fog);
    for (const auto& [cell, tile] : tiles) impl_->memory.remember(fog, impl_->key_of(cell), impl_->area_of(cell), tile);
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

void detail::TileLayerAccess::sort_tiles(TileLayer& layer, float nearer) {
    layer.impl_->sorts = true;
    layer.impl_->usually_nearer = nearer;
}

void detail::TileLayerAccess::set_nearer(TileLayer& layer, Cell cell, float nearer) {
    if (nearer != layer.impl_->nearer_at(cell)) layer.impl_->nearer_by_cell[detail::pair_key(cell.x, cell.y)] = nearer;
}

}  // namespace tierline
