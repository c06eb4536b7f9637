#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tiled/tiled_tilesets.hpp"

namespace tierline::detail {

/// Writes what a node states over `object`, in the file's own units. It leaves tiles and templates to the caller.
void read_object_fields(Load& load, Node node, MapObject& object);

/// Reads the object layers of one map.
class TiledObjects {
public:
    TiledObjects(MapBuilder& builder, TiledTilesets& tilesets) : builder_(builder), tilesets_(tilesets) {}

    /// In the world and in the order of drawing. `offset` is the layer's, in projected units.
    [[nodiscard]] std::vector<MapObject> read(Node layer, Vec2 offset);

private:
    [[nodiscard]] MapObject read_object(Node node);
    /// What an object starts from: its template's object, or a plain one.
    [[nodiscard]] const MapObject& template_of(Node node);
    void place_tile(Node node, MapObject& object) const;

    MapBuilder& builder_;
    TiledTilesets& tilesets_;
    std::map<std::string, MapObject> templates_{{"", {}}};
};

}  // namespace tierline::detail
