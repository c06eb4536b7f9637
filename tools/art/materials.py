"""The paints and finishes that models share."""

import numpy as np

from .fields import Array, floats, fractal, gradient, mix, noise, rgb, smoothstep
from .solids import Material, Paint


def plain(code: int, wear: float = 0.0, grain: float = 4.0) -> Paint:
    """One colour, mottled by `wear` in patches `grain` units wide."""
    def paint(positions: Array, normals: Array) -> Array:
        if not wear:
            return rgb(code)
        x, y, z = positions.T / grain
        return floats(rgb(code) * (1 + 2 * wear * (fractal(x, y, z, 2) - 0.5))[:, None])
    return paint


def coursed(code: int, length: float, height: float, joint: float = 0.3, variety: float = 0.2) -> Paint:
    """Staggered blocks or plates with darker joints, grimy near the ground."""
    def paint(positions: Array, normals: Array) -> Array:
        x, y, z = positions.T
        level = np.abs(normals[:, 2]) > 0.9
        along = np.where(np.abs(normals[:, 0]) > np.abs(normals[:, 1]) + 0.01, y, x) / length
        up = np.where(level, y / length, z / height) + 0.07
        along = along + 0.5 * np.floor(up)
        in_joint = (along % 1 * length < 0.8) | (up % 1 * np.where(level, length, height) < 0.8)
        tone = 1 + variety * (noise(np.floor(along), np.floor(up)) - 0.5) - joint * in_joint
        stains = fractal(x / 5, y / 5, z / 14)
        colour = rgb(code) * (tone * (0.86 + 0.28 * stains))[:, None]
        return mix(colour, rgb(0x56602f), 0.55 * smoothstep(7, -4, z + 16 * (stains - 0.5)))
    return paint


def striped(first: int, second: int, direction: tuple[float, float, float], width: float) -> Paint:
    def paint(positions: Array, normals: Array) -> Array:
        return mix(rgb(first), rgb(second), floats(positions @ floats(direction) / width % 2 < 1))
    return paint


def lamp(core: int, rim: int) -> Material:
    """Shines by itself, hottest where it faces up."""
    return Material(lambda positions, normals: mix(rgb(rim), rgb(core), smoothstep(0.1, 1, normals[:, 2])), glows=True)


def _charred(positions: Array, normals: Array) -> Array:
    x, y, z = positions.T / 3.5
    return gradient(smoothstep(0.25, 0.8, fractal(x, y, z)), [0x262426, 0x4c4846, 0x726a62, 0xa86238])


ARMOUR = Material(plain(0xe2dfd2, 0.10), gloss=0.35)
STEEL = Material(plain(0x969ea8, 0.12), gloss=0.5)
GUNMETAL = Material(plain(0x4b505b, 0.12), gloss=0.45)
RUBBER = Material(plain(0x292a30))
TREAD = Material(striped(0x26262a, 0x5a5650, (1, 0, 0.6), 1.1))
BRASS = Material(plain(0xe6b04a, 0.15), gloss=0.7, bevel=0.5)
HAZARD = Material(striped(0xf0c030, 0x2c2a2a, (1, 1, 1), 4))
GLASS = Material(plain(0x1f6878), gloss=1.0, bevel=0.6)
TEAM = Material(plain(0xffffff, 0.05), gloss=0.4, bevel=0.4, team=True)
CHARRED = Material(_charred, gloss=0.08, bump=0.6)
CYAN_LIGHT = lamp(0xe6ffff, 0x58e6f0)
AMBER_LIGHT = lamp(0xfff4c0, 0xffc04a)
EMBER = lamp(0xffa030, 0xc83810)

MASONRY = Material(coursed(0xd6c8ab, 12, 6), bevel=0.5, bump=0.25)
COPING = Material(plain(0xe3d8c0, 0.16), bevel=0.6, bump=0.2)
CONCRETE = Material(coursed(0xa5a39a, 16, 16, 0.25, 0.1), bevel=0.6)
PLATING = Material(coursed(0xe4e0d2, 14, 11, 0.22, 0.08), gloss=0.2, bevel=0.7)
VERDIGRIS = Material(plain(0x3fa08e, 0.22), gloss=0.45, bevel=0.4)
TIMBER = Material(coursed(0xd09c5c, 30, 3, 0.35), bevel=0.4)
