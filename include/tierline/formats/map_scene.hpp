#pragma once

#include <vector>

#include <tierline/detail/api.hpp>
#include <tierline/formats/map.hpp>
#include <tierline/scene.hpp>

namespace tierline {

/// Where a map goes in a scene. With no `sorted` layer it is all flat, in file order, as its editor shows it.
///
/// With one, the layers whose property `tierline.sort` is true sort among the units. In a map that has none such, these
/// do, unless it is false: layers of tile objects, upper floors, and all but the lowest layer with tiles 1.5 times as
/// tall as a cell. The text property `tierline.layer` names a scene layer to use instead. Both pass down through
/// groups.
///
/// The map alone still looks as its editor shows it: a tile or object that covers another sorts after it, and so the
/// task of an object may stand nearer to the eye than its `sort_point`. Only one with a box of its own does not move.
struct MapPlacement {
    /// For the flat layers; best `Sort::by_creation`. None: the scene's lowest layer.
    Layer ground{};
    /// For what sorts with the units.
    Layer sorted{};
    /// For the flat layers that lie above all the sorted ones in the map. None: they lie under the units where they
    /// can.
    Layer above{};
    /// Where the map's origin goes in the world; or, with a parent, from that task.
    Vec3 at{};
    TaskId parent{};
    /// False puts every layer in its true place, wherever the view is.
    bool parallax = true;
};

/// The tasks of one `MapLayer`.
struct PlacedLayer {
    /// The parent of all the rest, to hide or tint them by. None for a group, whose layers each have their own.
    TaskId task{};
    /// Its cells, which the game may change: `scene.get(tiles)->set(cell, map.find_tile("walls", 3))`.
    Handle<TileLayer> tiles{};
    /// For each of its objects: a tile object's task, or none.
    std::vector<TaskId> objects{};
};

/// The tasks that `add_map` made.
struct PlacedMap {
    /// End it to remove the map; set its speed to pause the animations.
    Handle<Group> group{};
    /// One for each of `Map::layers`. Hidden layers are there too, hidden.
    std::vector<PlacedLayer> layers{};
};

/// Adds a map's tasks to a scene, which keeps no reference to `map`. After an error the scene is as it was.
/// The picture is the same under any projection, but only with `map.projection` do world points match the map's.
/// Refuses a scene with no layer, and a `tierline.layer` that the scene lacks; but with no layer given in
/// `placement`, such a name is passed over.
TIERLINE_FORMATS_API Result<PlacedMap> add_map(Scene& scene, const Map& map, const MapPlacement& placement = {});

}  // namespace tierline
