"""Writes isometric maps and their tilesets in the XML of Tiled 1.8."""

import math
from pathlib import Path
from typing import Mapping, Optional, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from .fields import Array
from .layout import CELL, MAP_CELLS
from .picture import save_png

Properties = Mapping[str, str | bool | float]
_VERSIONS = {"version": "1.8", "tiledversion": "1.8.2"}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: _text(value) for name, value in attributes.items()})


def add_properties(owner: Element, properties: Properties) -> None:
    if not properties:
        return
    group = child(owner, "properties")
    for name, value in sorted(properties.items()):
        kind = {} if isinstance(value, str) else {"type": "bool" if isinstance(value, bool) else "float"}
        child(group, "property", name=name, **kind, value=value)


def _write(root: Element, path: Path) -> None:
    indent(root, " ")
    path.write_text('<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").replace(" />", "/>") + "\n")


def _tileset(name: str, tiles: Sequence[Array], columns: int) -> Element:
    height, width = np.max([tile.shape[:2] for tile in tiles], axis=0)
    return Element("tileset", _VERSIONS, name=name, tilewidth=str(width), tileheight=str(height),
                   tilecount=str(len(tiles)), columns=str(columns))


class MapWriter:
    """Tilesets are written at once, under `tiles/`; the map itself by `save`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tiles_folder = folder / "tiles"
        self._tiles_folder.mkdir(parents=True, exist_ok=True)
        self._contents = Element("map")
        self._tilesets = self._layers = self._objects = self._tiles = 0

    def _register(self, tileset: Element) -> int:
        source = f"tiles/{tileset.attrib['name']}.tsx"
        _write(tileset, self._folder / source)
        first_gid = self._tiles + 1
        self._contents.insert(self._tilesets, Element("tileset", firstgid=str(first_gid), source=source))
        self._tilesets += 1
        self._tiles += int(tileset.attrib["tilecount"])
        return first_gid

    def add_sheet(self, name: str, tiles: Sequence[Array], properties: Mapping[int, Properties],
                  offset: tuple[int, int] = (0, 0), palette: Optional[Array] = None,
                  terrain_sets: Optional[Element] = None) -> int:
        """A tileset of equally sized tiles in one image; returns its first gid."""
        height, width, _ = tiles[0].shape
        columns = math.ceil(math.sqrt(len(tiles) * height / width))
        padded = [*tiles, *[np.zeros_like(tiles[0])] * (-len(tiles) % columns)]
        pixels = np.vstack([np.hstack(padded[first:first + columns]) for first in range(0, len(padded), columns)])
        save_png(pixels, self._tiles_folder / f"{name}.png", palette)
        tileset = _tileset(name, padded, columns)
        if any(offset):
            child(tileset, "tileoffset", x=offset[0], y=offset[1])
        child(tileset, "image", source=f"{name}.png", width=pixels.shape[1], height=pixels.shape[0])
        for index in sorted(properties):
            add_properties(child(tileset, "tile", id=index), properties[index])
        if terrain_sets is not None:
            tileset.append(terrain_sets)
        return self._register(tileset)

    def add_collection(self, name: str, tiles: Sequence[tuple[str, Array, Properties]]) -> int:
        """A tileset with an image file for each (name, pixels, properties); returns its first gid."""
        (self._tiles_folder / name).mkdir(exist_ok=True)
        tileset = _tileset(name, [pixels for _, pixels, _ in tiles], 0)
        child(tileset, "grid", orientation="orthogonal", width=1, height=1)
        for index, (tile_name, pixels, properties) in enumerate(tiles):
            source = f"{name}/{tile_name}.png"
            save_png(pixels, self._tiles_folder / source)
            tile = child(tileset, "tile", id=index)
            add_properties(tile, properties)
            child(tile, "image", width=pixels.shape[1], height=pixels.shape[0], source=source)
        return self._register(tileset)

    def add_layer(self, tag: str, name: str, properties: Properties, **attributes: object) -> Element:
        self._layers += 1
        layer = child(self._contents, tag, id=self._layers, name=name, **attributes)
        add_properties(layer, properties)
        return layer

    def add_tile_layer(self, name: str, gids: Mapping[tuple[int, int], int], properties: Properties) -> None:
        layer = self.add_layer("layer", name, properties, width=MAP_CELLS, height=MAP_CELLS)
        rows = (",".join(str(gids.get((x, y), 0)) for x in range(MAP_CELLS)) for y in range(MAP_CELLS))
        child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def add_object(self, layer: Element, **attributes: object) -> Element:
        self._objects += 1
        return child(layer, "object", id=self._objects, **attributes)

    def save(self, name: str) -> None:
        root = Element("map", _VERSIONS, orientation="isometric", renderorder="right-down", width=str(MAP_CELLS),
                       height=str(MAP_CELLS), tilewidth=str(2 * CELL), tileheight=str(CELL), infinite="0",
                       backgroundcolor="#101c18", nextlayerid=str(self._layers + 1),
                       nextobjectid=str(self._objects + 1))
        root.extend(self._contents)
        _write(root, self._folder / f"{name}.tmx")
