"""Arithmetic on whole arrays of samples: blending, colour ramps, blur and noise."""

from typing import Any, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageFilter

Array = NDArray[Any]

_LATTICE_SIZE = 64
_LATTICE = np.random.RandomState(1).rand(_LATTICE_SIZE ** 3).astype(np.float32)


def floats(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float32)


def rgb(code: int) -> Array:
    """0xRRGGBB as three values in 0..1."""
    return floats([code >> 16, code >> 8 & 255, code & 255]) / 255


def unit(vectors: ArrayLike) -> Array:
    given = floats(vectors)
    return floats(given / np.maximum(np.sqrt((given * given).sum(-1, keepdims=True)), 1e-9))


def smoothstep(start: float, end: float, values: ArrayLike) -> Array:
    """0 at `start`, easing to 1 at `end`; either may be the larger."""
    t = np.clip((floats(values) - start) / (end - start), 0, 1)
    return floats(t * t * (3 - 2 * t))


def mix(under: Array, over: Array, amount: Array) -> Array:
    """Blends colours; `amount` has no channel axis."""
    return floats(under + (over - under) * amount[..., None])


def gradient(values: Array, colours: Sequence[int]) -> Array:
    """Looks 0..1 up in evenly spaced colours."""
    table = np.stack([rgb(code) for code in colours])
    stops = np.linspace(0, 1, len(colours))
    return floats(np.stack([np.interp(values, stops, table[:, channel]) for channel in range(3)], -1))


def blur(values: Array, radius: float) -> Array:
    """Gaussian blur of a 2D array in 0..1."""
    image = Image.fromarray((np.clip(values, 0, 1) * 255).astype(np.uint8))
    return floats(image.filter(ImageFilter.GaussianBlur(radius))) / 255


def noise(x: ArrayLike, y: ArrayLike, z: ArrayLike = 0.0, period: int = _LATTICE_SIZE) -> Array:
    """Smooth value noise in 0..1 with features one unit wide, repeating after `period` units."""
    corners, weights = [], []
    for axis, repeat in ((x, period), (y, period), (z, _LATTICE_SIZE)):
        low = np.floor(floats(axis))
        index = low.astype(np.int32)
        corners.append((index % repeat % _LATTICE_SIZE, (index + 1) % repeat % _LATTICE_SIZE))
        weights.append(smoothstep(0, 1, floats(axis) - low))

    def along_x(row: Array) -> Array:
        first = _LATTICE[row + corners[0][0]]
        return floats(first + (_LATTICE[row + corners[0][1]] - first) * weights[0])

    def along_y(layer: Array) -> Array:
        first, second = (along_x((layer * _LATTICE_SIZE + row) * _LATTICE_SIZE) for row in corners[1])
        return floats(first + (second - first) * weights[1])

    lower = along_y(corners[2][0])
    if not weights[2].any():
        return lower
    return floats(lower + (along_y(corners[2][1]) - lower) * weights[2])


def fractal(x: Array, y: Array, z: ArrayLike = 0.0, octaves: int = 3, period: int = _LATTICE_SIZE) -> Array:
    """Octaves of `noise`, averaging 0.5."""
    layers = [noise(x * 2 ** n + 0.37 * n, y * 2 ** n + 0.61 * n, floats(z) * 2 ** n + 7 * n, period * 2 ** n)
              for n in range(octaves)]
    return floats(np.average(layers, axis=0, weights=floats(0.6 ** np.arange(octaves))))


def path_distance(x: Array, y: Array, points: ArrayLike) -> Array:
    """Distance to a polyline."""
    corners = floats(points)
    nearest = np.full(np.broadcast(x, y).shape, np.inf, np.float32)
    for (ax, ay), (dx, dy) in zip(corners, np.diff(corners, axis=0)):
        t = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0, 1)
        nearest = np.minimum(nearest, (x - ax - t * dx) ** 2 + (y - ay - t * dy) ** 2)
    return floats(np.sqrt(nearest))


def rounded_path(points: ArrayLike) -> Array:
    """A polyline with its corners cut into curves; the ends stay."""
    path = floats(points)
    for _ in range(3):
        cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], 1)
        path = np.concatenate([path[:1], cuts.reshape(-1, 2), path[-1:]])
    return path
