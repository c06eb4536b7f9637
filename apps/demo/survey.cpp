#include "demo/survey.hpp"

#include <algorithm>
#include <string_view>

namespace tierline::demo {
namespace {

using Ground = Survey::Ground;

constexpr float survey_cell_side = 16;
constexpr float least_field_side = 512;
constexpr float most_field_side = 4096;
/// Each post costs two flow fields.
constexpr std::size_t most_posts = 16;

/// An infinite map may be hollow, so this is the middle of something that it holds.
Vec2 heart_of(const Map& map) {
    const auto filled = std::ranges::find_if(map.layers, [](const MapLayer& layer) { return !layer.blocks.empty(); });
    const IntRect area = filled == map.layers.end() ? map.cells : filled->blocks[filled->blocks.size() / 2].area;
    const Rect bounds = (filled == map.layers.end() ? map.grid : filled->grid)
                            .bounds({area.x + area.width / 2, area.y + area.height / 2});
    return on_ground(map.projection.unproject(Projected{} + middle_of(bounds)));
}

Rect field_of(const Map& map) {
    const auto [x, y, width, height] = map.cells;
    const Vec3 first = map.centre_of({x, y});
    const Vec3 last = map.centre_of({x + width - 1, y + height - 1});
    const Vec2 heart = heart_of(map);
    const auto cell = static_cast<float>(std::max(map.grid.cell_size.width, map.grid.cell_size.height));
    const auto span = [&](float low, float high, float focus) {
        const float side = std::clamp(high - low + 2 * cell, least_field_side, most_field_side);
        const float start = (side < most_field_side ? (low + high) / 2 : focus) - side / 2;
        return std::pair{std::floor(start / survey_cell_side) * survey_cell_side, side};
    };
    const auto [left, across] = span(first.x, last.x, heart.x);
    const auto [top, down] = span(first.y, last.y, heart.y);
    return {left, top, across, down};
}

bool says_blocked(const Properties& properties) {
    return properties.flag("blocked") || properties.flag("collides") || properties.flag("solid");
}

bool is_collision_layer(const MapLayer& layer) {
    return layer.name.starts_with("collision") || layer.name.starts_with("Collision") || says_blocked(layer.properties);
}

Ground ground_at(const Map& map, const std::vector<bool>& blocking_tiles, Vec2 point) {
    const Cell own = map.cell_at(raised(point));
    if (intersection({own.x, own.y, 1, 1}, map.cells).empty()) return Ground::outside;
    const Vec2 projected = map.projection.project(raised(point)) - Projected{};
    Ground ground = Ground::empty;
    for (const MapLayer& layer : map.layers) {
        if (layer.blocks.empty()) continue;
        const Cell cell = layer.grid.cell_at(projected - layer.offset);
        const std::size_t tile = layer.at(cell).index;
        const bool has_tile = tile != 0 && tile < blocking_tiles.size();
        // The rules of an IntGrid put tiles beside its walls too.
        const bool filled = layer.values.empty() ? has_tile : layer.value_at(cell) != 0;
        if (filled && is_collision_layer(layer)) return Ground::blocked;
        if (!has_tile) continue;
        if (blocking_tiles[tile]) return Ground::blocked;
        if (layer.visible) ground = Ground::open;
    }
    return ground;
}

Rect footprint_of(const MapObject& object) {
    if (const std::optional<Box>& box = object.box) {
        const Vec3 corner = object.sort_point + box->min;
        return {corner.x, corner.y, box->max.x - box->min.x, box->max.y - box->min.y};
    }
    const Vec2 corner = on_ground(object.position) + object.corner;
    return {corner.x, corner.y, object.size.x, object.size.y};
}

void block(Survey& survey, Rect area) {
    // The inset leaves open the cells that it only touches.
    const Cell first = survey.cells.cell_near({area.x + 1, area.y + 1});
    const Cell last = survey.cells.cell_near({area.x + area.width - 1, area.y + area.height - 1});
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) survey.ground[survey.cells.number({x, y})] = Ground::blocked;
    }
}

void note(Survey& survey, const MapLayer& layer, const MapObject& object) {
    const Rect area = footprint_of(object);
    const auto height = [&](std::string_view name) {
        return static_cast<float>(std::clamp(object.properties.number(name), 0.0, 1024.0));
    };
    if (layer.name == "decks") {
        survey.decks.push_back({area, object.properties.text("along") != "y", height("z_from"), height("z_to")});
    } else if (layer.name == "spawns") {
        survey.homes[object.name == "east" ? 1 : 0] = raised(middle_of(area));
    } else if (layer.name == "posts") {
        if (survey.posts.size() < most_posts) survey.posts.push_back(raised(middle_of(area), height("z")));
    } else if (is_collision_layer(layer) || says_blocked(object.properties)) {
        block(survey, area);
    }
}

}  // namespace

float Deck::height_at(Vec2 point) const {
    const float share = along_x ? (point.x - area.x) / area.width : (point.y - area.y) / area.height;
    return z_from + (z_to - z_from) * std::clamp(share, 0.F, 1.F);
}

bool Deck::covers(Vec2 point) const {
    return point.x >= area.x && point.y >= area.y && point.x < area.x + area.width && point.y < area.y + area.height;
}

Survey::Survey(const Map& map) : cells(field_of(map), survey_cell_side), ground(cells.count()) {
    std::vector<bool> blocking_tiles;
    blocking_tiles.reserve(map.tiles.size());
    for (const MapTile& tile : map.tiles)
        blocking_tiles.push_back(says_blocked(tile.properties) || !tile.shapes.empty());
    for (std::size_t number = 0; number < ground.size(); ++number) {
        ground[number] = ground_at(map, blocking_tiles, cells.centre(cells.cell(number)));
    }
    for (const MapLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects) note(*this, layer, object);
    }
}

}  // namespace tierline::demo
