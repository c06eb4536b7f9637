#include "scene/tiles/tile_set.hpp"

#include <algorithm>

namespace tierline {

TileSet::TileSet(std::vector<Tile> tiles) {
    Data data{std::move(tiles)};
    for (const Tile& tile : data.tiles) {
        data.first_faces.push_back(data.faces.size());
        Data::Reach reach;
        for (std::size_t index = 0; index < tile.clip.frame_count(); ++index) {
            Frame frame = tile.clip.frame(index);
            const Vec2 source{static_cast<float>(frame.source.width), static_cast<float>(frame.source.height)};
            const Vec2 size = tile.size != Vec2{} ? tile.size : source * frame.scale;
            frame.pivot = source * 0.5F;
            const Vec2 pixel = frame.source.empty() ? Vec2{} : Vec2{size.x / source.x, size.y / source.y};
            data.faces.push_back({std::move(frame), size, pixel});
            for (const Vec2 corner : {Vec2{}, Vec2{size.x, -size.y}, Vec2{size.y, -size.x}}) {
                reach.edges.add(tile.offset + corner);
            }
            reach.overhang_when_turned = std::max(reach.overhang_when_turned, length(size) / 2);
        }
        const auto [left, top, right, bottom] = reach.edges;
        const std::size_t size_class =
            detail::size_class(std::max({-left, -top, right, bottom}), 16, data.reaches.size() - 1);
        data.size_classes.push_back(static_cast<std::uint8_t>(size_class));
        Data::Reach& all = data.reaches[size_class];
        all.edges.add(reach.edges);
        all.overhang_when_turned = std::max(all.overhang_when_turned, reach.overhang_when_turned);
    }
    data.first_faces.push_back(data.faces.size());
    data_ = std::make_shared<const Data>(std::move(data));
}

std::span<const Tile> TileSet::tiles() const {
    return data_ ? std::span{data_->tiles} : std::span<const Tile>{};
}

}  // namespace tierline
