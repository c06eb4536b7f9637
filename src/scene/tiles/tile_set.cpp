#include "scene/tiles/tile_set.hpp"

#include <algorithm>
#include <utility>

#include "draw/assets/clip_data.hpp"
#include "scene/tiles/tile_layer_access.hpp"

namespace tierline {

namespace {

std::shared_ptr<const detail::FrameTable> table_of(const Tile& tile) {
    return tile.clip ? detail::ClipAccess::data(tile.clip)->table : nullptr;
}

}  // namespace

void TileSet::Data::make_faces() {
    for (const Tile& tile : tiles) {
        tables.push_back(table_of(tile));
        first_faces.push_back(faces.size());
        Reach reach;
        for (std::size_t index = 0; index < tile.clip.frame_count(); ++index) {
            Frame frame = tile.clip.frame(index);
            const Vec2 source{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)};
            const Vec2 size = tile.size != Vec2{} ? tile.size : source * frame.scale;
            const Vec2 to_centre = source * 0.5F - std::exchange(frame.pivot, source * 0.5F);
            const Vec2 pixel = frame.source.empty() ? Vec2{} : Vec2{size.x / source.x, size.y / source.y};
            Face& face = faces.emplace_back(Face{std::move(frame), size, pixel});
            if (const detail::Track& masks = detail::ClipAccess::data(tile.clip)->team; !masks.empty()) {
                face.team = masks.at(0, index);
                const float scale = face.team.scale / face.frame.scale;
                face.team.pivot = face.team.pivot + to_centre * (1 / scale);
                face.team_pixel = pixel * scale;
            }
            for (const Vec2 corner : {Vec2{}, Vec2{size.x, -size.y}, Vec2{size.y, -size.x}}) {
                reach.edges.add(tile.offset + corner);
            }
            reach.overhang_when_turned = std::max(reach.overhang_when_turned, length(size) / 2);
        }
        const auto [left, top, right, bottom] = reach.edges;
        if (size_classes.size() < tables.size())
            size_classes.push_back(static_cast<std::uint8_t>(
                detail::size_class(std::max({-left, -top, right, bottom}), 16, reaches.size() - 1)));
        Reach& all = reaches[size_classes[tables.size() - 1]];
        all.edges.add(reach.edges);
        all.overhang_when_turned = std::max(all.overhang_when_turned, reach.overhang_when_turned);
    }
    first_faces.push_back(faces.size());
}

bool TileSet::Data::is_stale() const {
    return !std::ranges::equal(tiles, tables, {}, table_of);
}

TileSet::TileSet(std::vector<Tile> tiles) : TileSet(detail::TileLayerAccess::with_origins(std::move(tiles), {})) {}

TileSet detail::TileLayerAccess::with_origins(std::vector<Tile> tiles, std::vector<std::uint64_t> origins) {
    TileSet::Data data{std::move(tiles), std::move(origins)};
    data.make_faces();
    TileSet set;
    set.data_ = std::make_shared<const TileSet::Data>(std::move(data));
    return set;
}

bool detail::TileLayerAccess::has_origin(const TileSet& tiles, std::uint32_t index, std::uint64_t origin) {
    if (!tiles.data_ || tiles.data_->origins.empty()) return true;
    return index < tiles.data_->origins.size() && tiles.data_->origins[index] == origin;
}

std::span<const Tile> TileSet::tiles() const {
    return data_ ? std::span{data_->tiles} : std::span<const Tile>{};
}

}  // namespace tierline
