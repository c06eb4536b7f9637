"""Ground textures, drawn in screen space, that repeat along both world axes."""

from functools import cache

import numpy as np

from .fields import Array, floats, fractal, gradient, mix, rgb, smoothstep
from .layout import CELL


class Texture:
    """Repeats every `period` cells. It stores one band of the screen; the next band is that one shifted by half."""

    def __init__(self, period: int) -> None:
        self._span = period * CELL
        self._rows, self._columns = np.indices((self._span // 2, self._span * 2))
        self.colours = np.zeros(self._rows.shape + (3,), np.float32)

    def _fold(self, column: Array, row: Array) -> tuple[Array, Array]:
        band, row = np.divmod(row, self._span // 2)
        return row, (column - band * self._span) % (self._span * 2)

    def clouds(self, count: int, seed: float, octaves: int = 3, shift: int = 0) -> Array:
        """Noise with `count` features to a period; `shift` moves it along the light."""
        x, y = self._rows + self._columns / 2 + shift, self._rows - self._columns / 2
        return fractal(x * count / self._span, y * count / self._span, seed, octaves, count)

    def scatter(self, random: np.random.RandomState, density: Array) -> tuple[Array, Array]:
        """Columns and rows of pixels, each chosen with its `density` as the chance."""
        chosen = random.rand(*self._rows.shape) < density
        return self._columns[chosen], self._rows[chosen]

    def dab(self, column: Array, row: Array, colour: Array, opacity: float) -> None:
        where = self._fold(column, row)
        self.colours[where] += (colour - self.colours[where]) * opacity

    def at(self, x: Array, y: Array) -> Array:
        """Colours at world positions."""
        return floats(self.colours[self._fold(np.floor(x - y).astype(int), np.floor((x + y) / 2).astype(int))])


@cache
def grass() -> Texture:
    random = np.random.RandomState(2)
    texture = Texture(12)
    relief = texture.clouds(20, 3) - texture.clouds(20, 3, shift=-3)
    tone = 0.5 + 0.6 * (texture.clouds(7, 1, 4) - 0.5) + 0.55 * relief + 0.25 * (texture.clouds(64, 5, 2) - 0.5)
    texture.colours = gradient(tone, [0x35602a, 0x4c782e, 0x658e34, 0x83a43e, 0xa2b64e])
    tufts = smoothstep(0.4, 0.72, texture.clouds(16, 9))
    for tint, density in ((0x2f5a2a, 0.030), (0xa9c456, 0.036), (0xc8d474, 0.006)):
        column, row = texture.scatter(random, density * (0.35 + 1.3 * tufts))
        lean = random.uniform(-0.7, 0.7, len(row))
        texture.dab(column + 1, row + 1, rgb(0x274a28), 0.2)
        for height in range(3):
            texture.dab(column + np.rint(lean * height).astype(int), row - height, rgb(tint), 0.22 + 0.07 * height)
    return texture


@cache
def dirt() -> Texture:
    random = np.random.RandomState(3)
    texture = Texture(6)
    relief = texture.clouds(16, 13) - texture.clouds(16, 13, shift=-2)
    texture.colours = gradient(0.5 + 0.7 * (texture.clouds(5, 11, 4) - 0.5) + 0.7 * relief,
                               [0x8a6a42, 0xa88554, 0xbf9d66, 0xd2b47c, 0xe0c892])
    texture.colours = mix(texture.colours, rgb(0x7a6040), 0.2 * floats(random.rand(*relief.shape) < 0.06))
    column, row = texture.scatter(random, 0.012 * smoothstep(0.45, 0.7, texture.clouds(8, 17)))
    for right, down, tint, opacity in ((1, 1, 0x5e4c38, 0.5), (2, 0, 0x5e4c38, 0.4), (0, 0, 0xeee0bc, 0.8),
                                       (1, 0, 0xcfc0a0, 0.8)):
        texture.dab(column + right, row + down, rgb(tint), opacity)
    return texture
