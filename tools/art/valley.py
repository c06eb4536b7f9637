"""Assembles the ground and the scenery into the demo's map."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from . import layout
from .ground import flat_layers
from .layout import CELL
from .picture import Picture
from .props import Placement, Prop, back_to_front, is_behind
from .scenery import scenery
from .tiled import MapWriter, Properties, add_properties, child

_SORTED = {"tierline.sort": True}
_CELL_FRAME = (-48, -96, 96, 120)
"""The tile that holds a cell-sized prop, relative to the centre of its cell."""
_CELL_FRAME_OFFSET = (_CELL_FRAME[0] + CELL, _CELL_FRAME[1] + _CELL_FRAME[3] - CELL // 2)


class _Tile(NamedTuple):
    gid: int
    picture: Picture
    offset: tuple[int, int] = (0, 0)


def _padded(picture: Picture) -> Picture:
    """To an even width, so that the bottom centre, by which Tiled places objects, is a whole pixel."""
    return picture.framed(picture.left, picture.top, picture.width + picture.width % 2, picture.height)


def _properties(prop: Prop, picture: Picture) -> Properties:
    return {"tierline.sort_point": f"{-picture.left},{-picture.top}",
            "tierline.box": ",".join(f"{edge:g}" for edge in prop.box), **({"blocked": True} if prop.blocked else {})}


def _is_cell_sized(prop: Prop) -> bool:
    return prop.name.startswith(("oak", "maple", "pine", "bush", "rock", "cliff"))


def _add_prop_tilesets(writer: MapWriter, props: list[Prop]) -> dict[Prop, _Tile]:
    small = {prop: prop.picture.framed(*_CELL_FRAME) for prop in props if _is_cell_sized(prop)}
    properties = {index: _properties(*entry) for index, entry in enumerate(small.items())}
    first = writer.add_sheet("landscape", [p.pixels for p in small.values()], properties, _CELL_FRAME_OFFSET)
    tiles = {prop: _Tile(gid, small[prop], _CELL_FRAME_OFFSET) for gid, prop in enumerate(small, first)}
    large = {prop: _padded(prop.picture) for prop in props if prop not in small}
    first = writer.add_collection("structures", [(prop.name, picture.pixels, _properties(prop, picture))
                                                 for prop, picture in large.items()])
    return tiles | {prop: _Tile(gid, large[prop]) for gid, prop in enumerate(large, first)}


def _add_tile_object(writer: MapWriter, layer: Element, tile: _Tile, x: int, y: int, **attributes: object) -> None:
    """Places the tile so that its picture's origin falls on world (x, y)."""
    picture = tile.picture
    right, down = picture.left + picture.width / 2 - tile.offset[0], picture.top + picture.height - tile.offset[1]
    writer.add_object(layer, **attributes, gid=tile.gid, x=x + down + right / 2, y=y + down - right / 2,
                      width=picture.width, height=picture.height)


def _add_shadows(writer: MapWriter, placements: list[Placement], highland_shadow: Picture) -> None:
    pictures = {"highlands": _padded(highland_shadow)}
    pictures |= {p.prop.name: _padded(p.prop.shadow) for p in placements if p.prop.shadow}
    first = writer.add_collection("shadows", [(name, picture.pixels, {}) for name, picture in pictures.items()])
    tiles = {name: _Tile(gid, pictures[name]) for gid, name in enumerate(pictures, first)}
    layer = writer.add_layer("objectgroup", "shadows", {})
    _add_tile_object(writer, layer, tiles["highlands"], 0, 0)
    for placement in placements:
        if placement.prop.shadow:
            _add_tile_object(writer, layer, tiles[placement.prop.name], placement.x, placement.y)


def _add_scenery(writer: MapWriter, placements: list[Placement]) -> None:
    """Cell-sized props go in the tile layer, unless they hide an object: Tiled draws whole layers in turn."""
    tiles = _add_prop_tilesets(writer, sorted({p.prop for p in placements}, key=lambda prop: prop.name))
    cells: dict[tuple[int, int], int] = {}
    objects: list[Placement] = []
    for placement in back_to_front(placements):
        if _is_cell_sized(placement.prop) and not any(is_behind(other.box, placement.box) for other in objects):
            cells[placement.x // CELL, placement.y // CELL] = tiles[placement.prop].gid
        else:
            objects.append(placement)
    writer.add_tile_layer("tall", cells, _SORTED)
    layer = writer.add_layer("objectgroup", "props", _SORTED, draworder="index")
    for placement in objects:
        _add_tile_object(writer, layer, tiles[placement.prop], placement.x, placement.y, name=placement.prop.name)


def _add_rectangle(writer: MapWriter, layer: Element, name: str, area: layout.Area) -> Element:
    return writer.add_object(layer, name=name, x=area.x0 * CELL, y=area.y0 * CELL, width=(area.x1 - area.x0) * CELL,
                             height=(area.y1 - area.y0) * CELL)


def write_valley(folder: Path) -> None:
    writer = MapWriter(folder)
    for flat in flat_layers():
        first = writer.add_sheet(flat.name, flat.tiles, {index: {"blocked": True} for index in flat.blocked},
                                 palette=flat.palette)
        writer.add_tile_layer(flat.name, {cell: first + index for cell, index in flat.cells.items()}, {})
    placements, highland_shadow = scenery()
    _add_shadows(writer, placements, highland_shadow)
    _add_scenery(writer, placements)
    decks = writer.add_layer("objectgroup", "decks", {}, visible=0)
    for deck in layout.DECKS:
        add_properties(_add_rectangle(writer, decks, deck.name, deck.area),
                       {"along": deck.along, "z_from": deck.z_from, "z_to": deck.z_to})
    spawns = writer.add_layer("objectgroup", "spawns", {}, visible=0)
    for name, area in layout.SPAWNS.items():
        _add_rectangle(writer, spawns, name, area)
    posts = writer.add_layer("objectgroup", "posts", {}, visible=0)
    for name, (x, y, z) in layout.POSTS.items():
        post = writer.add_object(posts, name=name, x=x * CELL, y=y * CELL)
        add_properties(post, {"z": z})
        child(post, "point")
    writer.save("valley")
