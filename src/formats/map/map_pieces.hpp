#pragma once

#include <optional>

#include <tierline/formats/map.hpp>

#include "formats/map/editor_order.hpp"
#include "formats/map/map_tasks.hpp"
#include "scene/tiles/tile_layer_access.hpp"

namespace tierline::detail {

/// A tile object, a stacked tile or an image: a picture with a place of its own.
struct LoosePiece {
    LooseTiles::Piece picture;
    Vec3 at;  ///< From the map's origin.
    std::optional<Box> own_box{};
    bool is_sprite = false;

    [[nodiscard]] Sprite sprite() const {
        return Sprite{picture.clip, stretched(picture.look, picture.clip.frame(0), picture.size)};
    }
};

/// Where the parts of one map lie in one scene.
class MapPieces {
public:
    MapPieces(const Map& map, Projection projection) : map_(map), projection_(projection) {}

    [[nodiscard]] Vec3 in_scene(Vec2 projected) const { return projection_.unproject(Projected{} + projected); }

    // Each gives nothing for what shows nothing.

    [[nodiscard]] std::optional<LoosePiece> object(const MapLayer& layer, const MapObject& object) const;
    /// `foot` is where it sorts, from the layer's offset.
    [[nodiscard]] std::optional<LoosePiece> stacked(const MapLayer& layer, const StackedTile& tile, Vec2 foot) const;
    [[nodiscard]] std::optional<LoosePiece> image(const MapLayer& layer);

    /// `origin` is the map's, or the tile's layer's, in the world.
    [[nodiscard]] MapPiece sorting(const LoosePiece& piece, Vec3 origin);
    [[nodiscard]] MapPiece sorting(const TilePose& tile, Vec3 origin);

private:
    [[nodiscard]] Vec2 projected(Vec3 in_map) const { return map_.projection.project(in_map) - Projected{}; }
    [[nodiscard]] Clip clip_of(TileRef tile) const;

    const Map& map_;
    Projection projection_;
    InkMasks masks_;
    std::vector<Clip> images_;
};

/// Where a stacked tile sorts, from its layer's offset.
[[nodiscard]] Vec2 foot_of(const MapLayer& layer, const StackedTile& tile);

}  // namespace tierline::detail
