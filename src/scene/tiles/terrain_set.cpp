#include <tierline/terrain.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/math.hpp"
#include "scene/tiles/terrain_data.hpp"
#include "scene/tiles/tile_layer_access.hpp"

namespace tierline {
namespace {

using detail::TerrainData;

constexpr Status other_tiles{Code::invalid,
                             "the layer has the tiles of a map that numbers them in another way than the set's map"};

Result<void> check_terrains(TerrainSet::Kind kind, std::span<const std::string> names,
                            std::span<const TerrainTile> tiles) {
    if (kind > TerrainSet::Kind::mixed) return Error{Code::invalid, "`kind` is no TerrainSet::Kind"};
    if (names.size() > TerrainSet::max_terrains) return Error{Code::limit, "there are more than `max_terrains` names"};
    std::set<std::string_view> known_names{""};
    for (const std::string& name : names) {
        if (!known_names.insert(name).second)
            return Error{Code::invalid, "the terrain name \"" + name + "\" is empty, or is given twice"};
    }
    std::set<std::uint32_t> known_tiles;
    for (const auto& [tile, terrains, weight, centre] : tiles) {
        const auto refuse = [index = tile.index](const char* why) {
            return Error{Code::invalid, "the tile with index " + std::to_string(index) + why};
        };
        if (tile.index == 0 || !known_tiles.insert(std::bit_cast<std::uint32_t>(tile)).second)
            return refuse(" is empty, or is given twice");
        if (std::max(std::ranges::max(terrains), centre) > names.size()) return refuse(" has a terrain with no name");
        if (!detail::finite(weight) || weight < 0) return refuse(" has a weight that is negative or not finite");
    }
    return {};
}

/// Whether the sides show a terrain as a line does: at some edge, and at a corner only between two such edges.
bool shows_line(const TerrainData::Sides& sides, std::uint8_t terrain) {
    bool has_edge = false;
    for (std::size_t edge = 0; edge < sides.size(); edge += 2) {
        has_edge = has_edge || sides[edge] == terrain;
        if (sides[edge + 1] == terrain && (sides[edge] != terrain || sides[(edge + 2) % 8] != terrain)) return false;
    }
    return has_edge;
}

/// Whether it is the end of a line, or a piece that joins nothing.
bool ends_line(const TerrainTile& tile) {
    const auto is_end = [&](std::uint8_t terrain) {
        return terrain != 0 && shows_line(tile.terrains, terrain) && std::ranges::count(tile.terrains, terrain) == 1;
    };
    return std::ranges::any_of(tile.terrains, is_end) ||
           (tile.centre != 0 && std::ranges::count(tile.terrains, tile.centre) == 0);
}

std::uint8_t centre_of(const TerrainData& set, const TerrainData::Sides& sides) {
    if (set.has_lines && sides == TerrainData::Sides{}) return set.names.size() == 1 ? 1 : 0;
    std::pair<std::ptrdiff_t, std::uint8_t> best{-1, 0};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (!set.uses(side)) continue;
        const std::uint8_t terrain = sides[side];
        const std::ptrdiff_t unused = terrain == 0 && set.kind != TerrainSet::Kind::mixed ? 4 : 0;
        const std::ptrdiff_t as_line = terrain != 0 && shows_line(sides, terrain) ? 1 : 0;
        best = std::max(best, {set.has_lines ? as_line : std::ranges::count(sides, terrain) - unused, terrain});
    }
    return best.second;
}

void add_patterns(TerrainData& set, std::span<const TerrainTile> tiles) {
    std::map<std::pair<TerrainData::Sides, std::uint8_t>, std::size_t> numbers;
    const auto add = [&](const TerrainTile& tile, std::uint8_t centre) {
        const auto [known, is_new] = numbers.emplace(std::pair{tile.terrains, centre}, set.patterns.size());
        if (is_new) set.patterns.push_back({tile.terrains, centre});
        set.by_tile.emplace(std::bit_cast<std::uint32_t>(tile.tile), known->second);
        auto& choices = set.patterns[known->second].choices;
        if (tile.weight > 0)
            choices.push_back({tile.tile, (choices.empty() ? 0 : choices.back().weight_so_far) + tile.weight});
    };
    bool borders_none = false;
    for (const TerrainTile& tile : tiles) {
        add(tile, tile.centre != 0 ? tile.centre : centre_of(set, tile.terrains));
        for (std::size_t side = 0; side < tile.terrains.size(); ++side)
            borders_none = borders_none || (set.uses(side) && tile.terrains[side] == 0);
    }
    // The empty cell is "none", unless a tile shows that.
    if (borders_none && !numbers.contains({})) add({}, 0);
}

void relate_terrains(TerrainData& set) {
    const std::size_t count = set.names.size() + 1;
    set.relations.resize(count * count);
    for (const auto& [sides, centre, choices] : set.patterns) {
        for (std::size_t side = 0; side < sides.size() && !choices.empty(); ++side) {
            if (!set.uses(side)) continue;
            set.relation(centre, sides[side]).lies_over = true;
            for (std::size_t other = 0; other < sides.size(); ++other) {
                if (set.uses(other)) set.relation(sides[side], sides[other]).distance = 1;
            }
        }
    }
    for (std::size_t terrain = 0; terrain < count; ++terrain) set.relation(terrain, terrain) = {0, true};
    // Floyd and Warshall's shortest paths.
    for (std::size_t via = 0; via < count; ++via) {
        for (std::size_t from = 0; from < count; ++from) {
            const int first = set.relation(from, via).distance;
            for (std::size_t to = 0; to < count && first != TerrainData::unreachable; ++to) {
                std::uint8_t& known = set.relation(from, to).distance;
                known = static_cast<std::uint8_t>(std::min<int>(known, first + set.relation(via, to).distance));
            }
        }
    }
}

}  // namespace

Result<TerrainSet> TerrainSet::make(Kind kind, std::vector<std::string> names, std::span<const TerrainTile> tiles) {
    if (const Result<void> checked = check_terrains(kind, names, tiles); !checked) return checked.error();
    TerrainData data{kind, std::move(names)};
    std::vector<TerrainTile> used{tiles.begin(), tiles.end()};
    for (TerrainTile& tile : used) {
        for (std::size_t side = 0; side < tile.terrains.size(); ++side) {
            if (!data.uses(side)) tile.terrains[side] = 0;
        }
    }
    data.has_lines = kind == Kind::edge || (kind == Kind::mixed && std::ranges::any_of(used, ends_line));
    add_patterns(data, used);
    relate_terrains(data);
    TerrainSet set;
    set.data_ = std::make_shared<const TerrainData>(std::move(data));
    return set;
}

TerrainSet TerrainData::with_origin(TerrainSet set, std::uint32_t index, std::uint64_t origin) {
    TerrainData data = *set.data_;
    data.known_index = index;
    data.known_origin = origin;
    set.data_ = std::make_shared<const TerrainData>(std::move(data));
    return set;
}

bool TerrainData::fits(const TileLayer& layer) const {
    return known_index == 0 || TileLayerAccess::has_origin(layer.tiles(), known_index, known_origin);
}

std::span<const std::string> TerrainSet::names() const {
    return data_ ? std::span{data_->names} : std::span<const std::string>{};
}

std::string_view TerrainSet::at(const TileLayer& layer, Cell cell) const {
    const TerrainData::Pattern* pattern = data_ && data_->fits(layer) ? data_->pattern_of(layer.at(cell)) : nullptr;
    if (pattern == nullptr || pattern->centre == 0) return {};
    return data_->names[pattern->centre - 1U];
}

Status TerrainSet::paint(TileLayer& layer, Cell cell, std::string_view terrain, std::uint64_t seed) const {
    const std::span<const std::string> known = names();
    const auto found = std::ranges::find(known, terrain);
    if (found == known.end()) return {Code::not_found, "the set has no such `terrain`"};
    if (!data_->fits(layer)) return other_tiles;
    return detail::paint_terrain(*data_, layer, cell, static_cast<std::uint8_t>(found - known.begin() + 1), seed);
}

Status TerrainSet::erase(TileLayer& layer, Cell cell, std::uint64_t seed) const {
    if (!data_) return {Code::not_found, "the set has no terrains"};
    if (!data_->fits(layer)) return other_tiles;
    return data_->pattern_of(layer.at(cell)) != nullptr ? detail::paint_terrain(*data_, layer, cell, 0, seed)
                                                        : Status{};
}

}  // namespace tierline
