#include "formats/tiled/tiled_cells.hpp"

#include <map>
#include <set>
#include <utility>

#include "formats/map/cell_values.hpp"

namespace tierline::detail {
namespace {

class CellReader {
public:
    CellReader(MapBuilder& builder, const TiledTilesets& tilesets, Node layer)
        : builder_(builder), tilesets_(tilesets), layer_(layer) {
        const Node stating = layer.is_xml() ? layer["data"] : layer;
        how_ = {stating.text("encoding"), stating.text("compression")};
    }

    /// `owner` is the layer or a chunk, and states the area.
    CellBlock read(Node owner, Node data, Size usual_size) {
        constexpr Range any_cell{-max_cell_distance, max_cell_distance};
        const IntRect area{owner.integer("x", any_cell, 0), owner.integer("y", any_cell, 0),
                           owner.integer("width", cell_count, usual_size.width),
                           owner.integer("height", cell_count, usual_size.height)};
        if (std::max(area.x + area.width, area.y + area.height) > max_cell_distance) {
            owner.fail("past the limit of " + std::to_string(max_cell_distance) + " cells from the origin",
                       Code::limit);
        }
        if (builder_.load.failed() || !builder_.spend_cells(owner, area)) return {};
        const std::vector<std::uint32_t> gids = read_cell_values(data, {area.width, area.height}, how_);
        if (gids.empty()) return {};

        CellBlock block{area, std::vector<TileRef>(gids.size())};
        for (std::size_t place = 0; place < gids.size(); ++place) {
            const TileRef tile = tilesets_.tile_of(gids[place]);
            block.tiles[place] = tile;
            if (tile.index == 0 && (gids[place] & TileRef::max_index) != 0) note_unknown(gids[place], area, place);
        }
        return block;
    }

private:
    void note_unknown(std::uint32_t gid, IntRect area, std::size_t place) {
        constexpr std::size_t most_named = 8;
        gid &= TileRef::max_index;
        if (!builder_.load.failed()) tilesets_.fail_if_lost(gid);
        if (unknown_.size() >= most_named || !unknown_.insert(gid).second) return;
        layer_.warn("no tileset has the gid " + std::to_string(gid) + ", first seen in cell (" +
                    std::to_string(area.x + static_cast<int>(place) % area.width) + ", " +
                    std::to_string(area.y + static_cast<int>(place) / area.width) + ") of the layer " +
                    quote(layer_.text("name")));
    }

    MapBuilder& builder_;
    const TiledTilesets& tilesets_;
    Node layer_;
    CellEncoding how_;
    std::set<std::uint32_t> unknown_;
};

/// Gathers chunks of any size and place into the aligned blocks that hold something.
class SparseBlocks {
public:
    void add(const CellBlock& chunk) {
        auto tile = chunk.tiles.begin();
        for (int y = chunk.area.y; y < chunk.area.y + chunk.area.height; ++y) {
            CellBlock* block = nullptr;
            for (int x = chunk.area.x; x < chunk.area.x + chunk.area.width; ++x, ++tile) {
                if (tile->index == 0) continue;
                if (block == nullptr || x >= block->area.x + block_side) block = &block_of({x, y});
                const int place = (y - block->area.y) * block_side + x - block->area.x;
                block->tiles[static_cast<std::size_t>(place)] = *tile;
            }
        }
    }

    std::vector<CellBlock> in_order() && {
        std::vector<CellBlock> blocks;
        blocks.reserve(by_corner_.size());
        for (auto& [corner, block] : by_corner_) blocks.push_back(std::move(block));
        return blocks;
    }

private:
    CellBlock& block_of(Cell cell) {
        const IntRect area{block_start(cell.x), block_start(cell.y), block_side, block_side};
        CellBlock& block = by_corner_[{area.y, area.x}];
        if (block.tiles.empty()) block = {area, std::vector<TileRef>(std::size_t{block_side} * block_side)};
        return block;
    }

    std::map<std::pair<int, int>, CellBlock> by_corner_;
};

}  // namespace

std::vector<CellBlock> read_tiled_cells(MapBuilder& builder, const TiledTilesets& tilesets, Node layer, bool infinite) {
    CellReader reader{builder, tilesets, layer};
    const Node data = layer["data"];
    const Size map_size{builder.map.cells.width, builder.map.cells.height};
    const std::vector<Node> chunks = (layer.is_xml() ? data : layer).list("chunk", "chunks");
    SparseBlocks sparse;
    for (const Node chunk : chunks) {
        sparse.add(reader.read(chunk, layer.is_xml() ? chunk : chunk.require("data"), {block_side, block_side}));
    }
    if (chunks.empty() && !infinite) {
        // Tiled takes an XML layer with no data as empty.
        if (!data && layer.is_xml()) return {};
        std::vector<CellBlock> whole;
        whole.push_back(reader.read(layer, layer.require("data"), map_size));
        return whole;
    }
    if (chunks.empty() && (data["tile"] || data.text().find_first_not_of(" \t\r\n") != std::string_view::npos)) {
        sparse.add(reader.read(layer, data, map_size));
    }
    return std::move(sparse).in_order();
}

}  // namespace tierline::detail
