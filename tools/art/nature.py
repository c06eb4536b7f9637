"""Trees, bushes and rocks that each fit one cell, and the small things that lie flat among them."""

import math
from functools import cache
from typing import Sequence

import numpy as np
from PIL import Image

from .fields import Array, floats, fractal, gradient, mix, noise, rgb, smoothstep, unit
from .materials import plain
from .picture import Picture
from .props import Prop, model_prop
from .render import ground_shadow, render
from .solids import Material, Model, Point, ball, boulder, drum, moved, rod, turned

_BARK = Material(plain(0x7a5636, 0.4, 2), bump=0.6)
_OAK_LEAVES = (0x25563a, 0x428434, 0x7ab43a, 0xc4dc58)
_MAPLE_LEAVES = (0x7a3a1e, 0xc0701e, 0xeaa42c, 0xffdc5c)
_PINE_NEEDLES = (0x1c4c38, 0x307848, 0x58a254, 0xa0cc68)


def _mossy_stone(positions: Array, normals: Array) -> Array:
    x, y, z = positions.T
    stone = gradient(fractal(x / 7, y / 7, z / 4), [0x8c867c, 0xbcb4a4, 0xe6dec8])
    moss = smoothstep(0.5, 0.62, fractal(x / 6 + 9, y / 6, z / 6)) * smoothstep(0.3, 0.8, normals[:, 2])
    return mix(stone, rgb(0x76983a), 0.85 * moss)


STONE = Material(_mossy_stone, bevel=0.4, bump=0.35)


def _foliage(colours: Sequence[int], centre: Point, radius: float) -> Material:
    """Lighter towards the top and sunny side of the whole crown, so that it reads as one mass."""
    def paint(positions: Array, normals: Array) -> Array:
        x, y, z = positions.T / 2.2
        exposure = (positions - floats(centre)) @ floats([-0.25, 0.3, 0.75]) / radius
        return gradient(0.42 + 0.36 * exposure + 0.14 * normals[:, 2] + 0.3 * (noise(x, y, z) - 0.5), colours)
    return Material(paint, bump=0.9)


def _leaf_clump(leaves: Material, random: np.random.RandomState, centre: Array, radius: float) -> Model:
    model = ball(leaves, tuple(centre), radius * 0.86)
    for direction in unit(random.normal((0.2, 0.2, 0.45), 0.8, (int(radius * 4.5), 3))):
        size = random.uniform(1.6, 2.8)
        model += ball(leaves, tuple(centre + direction * radius * 0.88), (size, size, size * 0.75))
    return model


def _broadleaf(seed: int, colours: Sequence[int], height: float, spread: float) -> Model:
    random = np.random.RandomState(seed)
    heart = floats([0, 0, height * 0.64])
    leaves = _foliage(colours, tuple(heart), height * 0.36)
    model = drum(_BARK, 0, 0, (0, 5), 4.4, 2.6, 7) + drum(_BARK, 0, 0, (4, float(heart[2])), 2.7, 1.8, 7)
    for count, reach, level in ((6, 1.0, 0.52), (5, 0.72, 0.72), (1, 0.1, 0.86)):
        for angle in random.uniform(0, 6) + np.arange(count) * 2 * math.pi / count:
            centre = floats([math.cos(angle) * spread * reach, math.sin(angle) * spread * reach, height * level])
            centre += random.normal(0, 1.6, 3)
            model += rod(_BARK, (0, 0, height * 0.25), tuple(centre), 1.3, 0.7, 5)
            model += _leaf_clump(leaves, random, centre, random.uniform(7.5, 10))
    return model


def _pine(seed: int, height: float) -> Model:
    random = np.random.RandomState(seed)
    needles = _foliage(_PINE_NEEDLES, (0, 0, height * 0.4), height * 0.6)
    model = drum(_BARK, 0, 0, (0, height / 2), 2.8, 1.4, 7)
    for level in np.linspace(0, 1, 7):
        z, reach = 13 + level * (height - 24), 17 - 13 * level
        model += drum(needles, 0, 0, (z, z + 13), reach * 0.66, 0.2, 8)
        count = int(7 + reach * 0.8)
        for n in range(count):
            length = reach * random.uniform(0.82, 1.1)
            bough = rod(needles, (length * 0.36, 0, z + 5), (length, 0, z - random.uniform(0, 3)), 3.4 - level, 0.5, 5)
            model += turned(bough, "z", 360 * (n + random.rand() * 0.7) / count)
    return model


def _bush(seed: int, blossom: int) -> Model:
    random = np.random.RandomState(seed)
    leaves, petals = _foliage(_OAK_LEAVES, (0, 0, 4), 12), Material(plain(blossom))
    model: Model = []
    for centre in floats([(-4, 4, 4), (4, -4, 4), (4, 4, 3), (-1, -1, 8)]):
        model += _leaf_clump(leaves, random, centre, random.uniform(5, 6.5))
        for direction in unit(random.normal(0.6, 0.6, (5, 3))):
            model += ball(petals, tuple(centre + direction * 7.2), 0.9)
    return model


def _rocks(seed: int, height: float) -> Model:
    random = np.random.RandomState(seed)
    model = boulder(STONE, random, (-2, -2, height * 0.4), (10, 8.5, height * 0.6))
    for x, y, size in ((7, 4, 5.5), (-3, 9, 4.2), (10, -7, 3), (5, 12, 2)):
        model += boulder(STONE, random, (x, y, size * 0.5), (size, size * 0.85, size))
    return model


@cache
def nature_models() -> dict[str, tuple[Model, int]]:
    """Model and height by name."""
    return {
        "oak0": (_broadleaf(1, _OAK_LEAVES, 66, 16), 66), "oak1": (_broadleaf(2, _OAK_LEAVES, 55, 13), 55),
        "oak2": (_broadleaf(3, _OAK_LEAVES, 72, 14), 70), "maple0": (_broadleaf(4, _MAPLE_LEAVES, 56, 13), 57),
        "maple1": (_broadleaf(5, _MAPLE_LEAVES, 66, 12), 65),
        "pine0": (_pine(6, 66), 68), "pine1": (_pine(7, 78), 80), "pine2": (_pine(8, 56), 58),
        "bush0": (_bush(9, 0xfff2e0), 15), "bush1": (_bush(10, 0xf07898), 15),
        "rock0": (_rocks(11, 24), 24), "rock1": (_rocks(12, 14), 14), "rock2": (_rocks(13, 19), 19)}


@cache
def nature_props() -> dict[str, Prop]:
    return {name: model_prop(name, model, (-12, -12, 0, 12, 12, height))
            for name, (model, height) in nature_models().items()}


def undergrowth(random: np.random.RandomState, petal: int, flowers: int, tufts: int, pebbles: int) -> Model:
    """Ankle-high things strewn over one cell."""
    petals, blades = Material(plain(petal), glows=True), Material(plain(0x9cc850, 0.5))
    model: Model = []
    for x, y in random.uniform(-10, 12, (flowers, 2)):
        model += ball(petals, (x, y, 2), random.uniform(0.6, 1.0)) + ball(blades, (x, y, 0.5), (1.3, 1.3, 0.8))
    for x, y in random.uniform(-6, 10, (tufts, 2)):
        for dx, dy in random.normal(0, 1.5, (8, 2)):
            model += moved(rod(blades, (dx / 3, dy / 3, 0), (dx, dy, random.uniform(3, 6)), 0.6, 0.2, 4), x, y)
    for x, y in random.uniform(-9, 10, (pebbles, 2)):
        size = random.uniform(1, 2.8)
        model += boulder(STONE, random, (x, y, 0.3), (size, size * 0.8, size * 0.7))
    return model


def _flat_tile(model: Model) -> Picture:
    layers = [ground_shadow(model, softness=0.6, contact=0), render(model, crease=2, outline=0).body()]
    under, over = (Image.fromarray(layer.framed(-48, -32, 96, 64).pixels[16:48, 16:80]) for layer in layers)
    return Picture(np.array(Image.alpha_composite(under, over)), -32, -16)


def ground_covers() -> dict[str, list[Picture]]:
    """Variants of each kind of flat 64x32 decoration."""
    kinds = {"daisies": (0xf6f2e0, 9, 1, 0), "buttercups": (0xf8d844, 9, 1, 0), "asters": (0xc49cf0, 9, 1, 0),
             "tufts": (0, 0, 3, 0), "pebbles": (0, 0, 1, 4)}
    random = np.random.RandomState(20)
    return {name: [_flat_tile(undergrowth(random, petal, flowers * (n + 1) // 4, tufts, pebbles)) for n in range(6)]
            for name, (petal, flowers, tufts, pebbles) in kinds.items()}
