"""The flat layers of the map, painted as continuous fields and cut into diamonds."""

from dataclasses import dataclass, field
from typing import Callable, Iterator, Optional

import numpy as np

from . import textures
from .fields import Array, floats, fractal, gradient, mix, noise, path_distance, rgb, rounded_path, smoothstep
from .layout import CELL, FORESTS, LAKES, MAP_CELLS, ROADS, SCULPTURE, SITES, footprint
from .nature import ground_covers
from .picture import to_bytes

Cell = tuple[int, int]

_ROWS, _COLUMNS = np.indices((CELL, 2 * CELL)) + 0.5
_ALL_X, _ALL_Y = _ROWS + (_COLUMNS - CELL) / 2, _ROWS - (_COLUMNS - CELL) / 2
# No pixel centre lies on a cell border, so these diamonds tile exactly.
_DIAMOND = (_ALL_X > 0) & (_ALL_X < CELL) & (_ALL_Y > 0) & (_ALL_Y < CELL)
_X, _Y = floats(_ALL_X[_DIAMOND]), floats(_ALL_Y[_DIAMOND])
_CELLS = [(x, y) for y in range(MAP_CELLS) for x in range(MAP_CELLS)]
_CENTRE_Y, _CENTRE_X = (np.indices((MAP_CELLS, MAP_CELLS)) + 0.5) * CELL
_ROAD_COURSES = [(half_width * CELL, rounded_path(course) * CELL) for half_width, course in ROADS]
_PLAZA_RADIUS = 96
_PLAZA_X, _PLAZA_Y = SCULPTURE[0] * CELL - 10, SCULPTURE[1] * CELL + 12


@dataclass
class FlatLayer:
    name: str
    tiles: list[Array] = field(default_factory=list)
    cells: dict[Cell, int] = field(default_factory=dict)
    blocked: set[int] = field(default_factory=set)
    palette: Optional[Array] = None  # RGBA bytes. With one, tiles have one channel of entries, and 0 is transparent.
    _known: dict[tuple[bytes, bool], int] = field(default_factory=dict)

    def put(self, cell: Cell, pixels: Array, blocked: bool = False) -> None:
        """Equal tiles are stored once, and empty ones not at all."""
        if not pixels[..., -1].any():
            return
        index = self.cells[cell] = self._known.setdefault((pixels.tobytes(), blocked), len(self.tiles))
        if index == len(self.tiles):
            self.tiles.append(pixels)
        if blocked:
            self.blocked.add(index)


def _diamond(colour: Array, alpha: Array) -> Array:
    pixels = np.zeros((CELL, 2 * CELL, 4), np.uint8)
    pixels[_DIAMOND] = to_bytes(colour, alpha)
    return pixels


def _painted(name: str, wanted: Array, paint: Callable[[Array, Array], tuple[Array, Array]],
             blocked: Array = np.zeros((MAP_CELLS, MAP_CELLS), bool)) -> FlatLayer:
    """A layer of the `wanted` cells; `paint` gives colour and alpha at world positions."""
    layer = FlatLayer(name)
    rows, columns = np.nonzero(wanted)
    colours, alphas = paint(floats(columns[:, None] * CELL + _X), floats(rows[:, None] * CELL + _Y))
    for x, y, colour, alpha in zip(columns.tolist(), rows.tolist(), colours, alphas):
        layer.put((x, y), _diamond(colour, np.rint(alpha * 17) / 17), bool(blocked[y, x]))
    return layer


def road_distance(x: Array, y: Array) -> Array:
    """World units from the nearest road's edge; negative on it."""
    return floats(np.min([path_distance(x, y, course) - half_width for half_width, course in _ROAD_COURSES], axis=0))


def _yard_distance(x: Array, y: Array) -> Array:
    """World units from the trodden earth round the buildings."""
    nearest = np.full(x.shape, np.inf, np.float32)
    for army, kind, column, row in SITES:
        width, length = footprint(army, kind)
        dx = np.maximum(np.abs(x - (column + width / 2) * CELL) - width * CELL / 2, 0)
        dy = np.maximum(np.abs(y - (row + length / 2) * CELL) - length * CELL / 2, 0)
        nearest = np.minimum(nearest, np.hypot(dx, dy) - 5 * (width + length))
    return nearest


def shore_distance(x: Array, y: Array) -> Array:
    """World units from the nearest shore; negative in the water."""
    gaps = floats([np.hypot(x - cx * CELL, y - cy * CELL) - radius * CELL for lake in LAKES for cx, cy, radius in lake])
    nearest = gaps.min(0)
    merged = nearest - 14 * np.log(np.exp((nearest - gaps) / 14).sum(0))
    return floats(merged + 44 * (fractal(x / 60, y / 60, 5) - 0.5) + 6)


def plaza_distance(x: Array, y: Array) -> Array:
    return floats(np.hypot(x - _PLAZA_X, y - _PLAZA_Y) - _PLAZA_RADIUS)


def forest_density(x: Array, y: Array) -> Array:
    """1 in the heart of a wood, 0 in the open."""
    inside = np.max([radius - np.hypot(x / CELL - cx, y / CELL - cy) for cx, cy, radius in FORESTS], axis=0)
    from_border = np.minimum(np.minimum(x, y), MAP_CELLS * CELL - np.maximum(x, y)) / CELL
    return smoothstep(-1, 1, np.maximum(inside, 1.6 - from_border) + 3 * (noise(x / 90, y / 90, 3) - 0.5))


def _meadow() -> FlatLayer:
    """Washes of dry and lush colour. Their strength steps by one between corners, so few tiles are needed."""
    y, x = np.indices((MAP_CELLS + 1, MAP_CELLS + 1)) * CELL
    dryness = (11 * (fractal(x / 250, y / 250, 8, 2) - 0.5) - 3 * forest_density(x, y)
               + 1.3 * smoothstep(90, 0, road_distance(x, y)) - 1.5 * smoothstep(100, 0, shore_distance(x, y)))
    levels = np.clip(np.rint(dryness), -3, 3)
    for _ in range(6):
        padded = np.pad(levels, 1, mode="edge")
        around = [padded[j:j + MAP_CELLS + 1, i:i + MAP_CELLS + 1] for j, i in np.ndindex(3, 3)]
        levels = np.minimum(levels, np.min(around, axis=0) + 1)
    layer = FlatLayer("meadow")
    u, v = _X / CELL, _Y / CELL
    for column, row in _CELLS:
        (a, b), (c, d) = levels[row:row + 2, column:column + 2]
        level = (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v
        colour = np.where(level[:, None] > 0, rgb(0xd2c25c), rgb(0x1a5634))
        layer.put((column, row), _diamond(colour, np.abs(level) * 0.125))
    return layer


def _paint_roads(x: Array, y: Array) -> tuple[Array, Array]:
    edge = road_distance(x, y)
    ragged = np.minimum(edge, _yard_distance(x, y)) + 30 * (fractal(x / 30, y / 30, 2) - 0.5)
    ragged += 15 * (fractal(x / 5, y / 5, octaves=2) - 0.5)
    colour = mix(textures.dirt().at(x, y), rgb(0x7c6c38), 0.55 * smoothstep(-13, 4, ragged))
    wander = edge + 9 * noise(x / 50, y / 50, 4)
    ruts = sum(smoothstep(3.2, 0.5, np.abs(wander + depth)) for depth in (14, 29))
    colour = mix(colour, rgb(0x7a5c3a), 0.42 * ruts * smoothstep(0.25, 0.7, noise(x / 34, y / 34, 6)))
    return colour, smoothstep(5, -4, ragged)


def _paint_plaza(x: Array, y: Array) -> tuple[Array, Array]:
    radius = plaza_distance(x, y) + _PLAZA_RADIUS
    ring = np.floor(radius / 12)
    turn = np.arctan2(y - _PLAZA_Y, x - _PLAZA_X) / (2 * np.pi) * (ring * 5 + 3)
    slab_tone = noise(np.floor(turn), ring)
    joint = np.maximum(smoothstep(1.6, 0.6, radius % 12), smoothstep(0.12, 0.04, turn % 1))
    colour = gradient(0.6 * slab_tone + 0.4 * fractal(x / 8, y / 8) - 0.3 * (ring == 6), [0x8c8470, 0xbcb094, 0xe4d6b2])
    overgrown = smoothstep(0.56, 0.68, fractal(x / 16, y / 16, 2) + 0.12 * joint + radius / 700 - 0.13)
    paved = smoothstep(_PLAZA_RADIUS, _PLAZA_RADIUS - 1, radius)
    return mix(colour, rgb(0x56603c), 0.6 * joint), paved * (1 - overgrown)


def _paint_lakes(x: Array, y: Array) -> tuple[Array, Array]:
    shore = shore_distance(x, y)
    sand = mix(textures.dirt().at(x, y), rgb(0xecdca4), np.full_like(x, 0.6))
    sand = mix(sand, rgb(0x9c8c5c), 0.7 * smoothstep(8, 0, shore))
    waves = fractal((x - y) / 26, (x + y) / 9, octaves=2) - 0.5
    water = gradient(np.sqrt(np.maximum(-shore, 0) / 85) + 0.16 * waves,
                     [0xa8c8a0, 0x62c0ac, 0x389fa8, 0x277c9c, 0x1e5e8a])
    caustics = smoothstep(0.05, 0, np.abs(fractal(x / 11, y / 11, 3, 2) - 0.5)) * smoothstep(-45, -6, shore)
    foam = smoothstep(2.4, 0.4, np.abs(shore + 1.5)) * smoothstep(0.25, 0.6, noise(x / 9, y / 9))
    water = mix(water, rgb(0xf0fcf4), 0.17 * caustics + 0.75 * foam)
    bank = shore + 30 * (noise(x / 45, y / 45, 9) - 0.5) + 14 * (fractal(x / 5, y / 5, octaves=2) - 0.5)
    return mix(sand, water, smoothstep(0.8, -0.8, shore)), np.maximum(smoothstep(24, 14, bank), smoothstep(5, 1, shore))


def _ripples(open_water: Array) -> FlatLayer:
    """Indexed art: a pixel's entry is the phase of its wave, so the waves roll to the shore as the colours cycle."""
    phases = 12
    crest = 0.42 * np.cos(np.pi * np.arange(phases) / phases) ** 8
    colours = to_bytes(np.tile(rgb(0xe0f8ff), (phases, 1)), np.maximum(crest, 0.02))
    layer = FlatLayer("ripples", palette=np.vstack([np.zeros((1, 4), np.uint8), colours]))
    for row, column in np.argwhere(open_water).tolist():
        x, y = column * CELL + _X, row * CELL + _Y
        shore = shore_distance(x, y)
        phase = shore / 17 + 1.6 * noise(x / 40, y / 40, 6)
        streaks = fractal((x - y) / 30, (x + y) / 11, 4, 2) + 0.3 * smoothstep(-40, -4, shore) > 0.56
        entries = np.zeros((CELL, 2 * CELL, 1), np.uint8)
        entries[_DIAMOND, 0] = np.where(streaks & (shore < -2), 1 + np.floor(phase * phases) % phases, 0)
        layer.put((column, row), entries)
    return layer


def _details(grassy: Array) -> FlatLayer:
    random = np.random.RandomState(7)
    layer = FlatLayer("details")
    for seed, (kind, variants) in enumerate(ground_covers().items()):
        patches = smoothstep(0.62, 0.85, noise(_CENTRE_X / 110, _CENTRE_Y / 110, 20 + seed))
        chance = {"tufts": 0.1 + 0.3 * patches, "pebbles": 0.02 + 0.15 * patches}.get(kind, 0.006 + 0.5 * patches)
        for y, x in np.argwhere(grassy & (random.rand(*grassy.shape) < chance)).tolist():
            layer.put((x, y), variants[random.randint(len(variants))].pixels)
    return layer


def flat_layers() -> Iterator[FlatLayer]:
    """Bottom first."""
    road = np.minimum(road_distance(_CENTRE_X, _CENTRE_Y), _yard_distance(_CENTRE_X, _CENTRE_Y))
    shore, plaza = shore_distance(_CENTRE_X, _CENTRE_Y), plaza_distance(_CENTRE_X, _CENTRE_Y)
    yield _painted("ground", np.ones_like(road), lambda x, y: (textures.grass().at(x, y), np.ones_like(x)))
    yield _meadow()
    yield _painted("roads", road < 48, _paint_roads)
    yield _painted("paving", plaza < 24, _paint_plaza)
    yield _painted("water", shore < 76, _paint_lakes, blocked=shore < 4)
    yield _ripples(shore < 30)
    yield _details((road > 12) & (shore > 30) & (plaza > 10))
