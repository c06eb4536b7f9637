"""A small painting surface for effects: smoke, light and strokes over transparency."""

import numpy as np

from .fields import Array, floats, fractal, path_distance, rgb, smoothstep, unit
from .picture import Picture, resolve
from .sheet import Rectangle

_LIGHT = unit([-0.55, -0.65, 0.52])


class Canvas:
    """`x` and `y` hold every sample's position in pixels from the origin."""

    def __init__(self, frame: Rectangle, samples: int = 2) -> None:
        self._frame, self._samples = frame, samples
        left, top, width, height = frame
        rows, columns = (np.indices((height * samples, width * samples), np.float32) + 0.5) / samples
        self.x, self.y = floats(columns + left), floats(rows + top)
        self._premultiplied = np.zeros(rows.shape + (4,), np.float32)

    def paint(self, colour: Array, alpha: Array) -> None:
        cover = np.clip(alpha, 0, 1)[..., None]
        self._premultiplied *= 1 - cover
        self._premultiplied[..., :3] += np.clip(colour, 0, 1) * cover
        self._premultiplied[..., 3:] += cover

    def distance(self, x: float = 0, y: float = 0, squash: float = 1) -> Array:
        """From a point; with a `squash` of 2, circles lie on the ground."""
        return floats(np.hypot(self.x - x, (self.y - y) * squash))

    def glow(self, colour: int, x: float, y: float, radius: float, strength: float, squash: float = 1) -> None:
        self.paint(rgb(colour), strength * smoothstep(radius, 0, self.distance(x, y, squash)) ** 1.5)

    def stroke(self, core: int, halo: int, points: Array, width: float, strength: float = 1) -> None:
        """A glowing polyline."""
        distance = path_distance(self.x, self.y, points)
        self.paint(rgb(halo), 0.7 * strength * np.exp(-distance / (2.4 * width)))
        self.paint(rgb(core), strength * smoothstep(width + 0.4, width * 0.3, distance))

    def billows(self, puffs: Array, roughness: float, grain: float, time: float) -> tuple[Array, Array]:
        """Thickness and sunlight of a cloud of spheres, given as rows (x, y, nearness, radius)."""
        lumps = np.abs(2 * fractal(self.x / grain, self.y / grain + time, time * 0.7) - 1)
        thickness, surface = np.zeros_like(self.x), np.full_like(self.x, -99)
        light = np.zeros_like(self.x)
        for x, y, nearness, radius in puffs:
            reach = radius + roughness * (2 * lumps - 0.6)
            height = np.sqrt(np.maximum(np.maximum(reach, 0) ** 2 - (self.x - x) ** 2 - (self.y - y) ** 2, 0))
            facing = ((self.x - x) * _LIGHT[0] + (self.y - y) * _LIGHT[1] + height * _LIGHT[2]) / (radius + roughness)
            in_front = smoothstep(-1.5, 1.5, nearness + height - surface) * smoothstep(0, 0.45 * radius, height)
            light += (facing - light) * np.where(thickness > 0, in_front, height > 0)
            surface = np.where(height > 0, np.maximum(surface, nearness + height), surface)
            thickness = np.maximum(thickness, height)
        return thickness, floats(np.clip(0.36 + 0.55 * light + 0.4 * (lumps - 0.25), 0, 1))

    def picture(self) -> Picture:
        """Fades to nothing at the frame's border, so that no effect is cut off hard."""
        left, top, width, height = self._frame
        margin = np.minimum(np.minimum(self.x - left, left + width - self.x),
                            np.minimum(self.y - top, top + height - self.y))
        alpha = self._premultiplied[..., 3]
        colour = self._premultiplied[..., :3] / np.maximum(alpha, 1e-6)[..., None]
        return Picture(resolve(colour, alpha * smoothstep(0, width / 24, margin), self._samples), left, top)
