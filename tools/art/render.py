"""Lights models and turns them into pictures in the game's projection."""

from dataclasses import dataclass
from typing import Optional

import numpy as np

from .fields import Array, blur, floats, noise, rgb, smoothstep, unit
from .picture import Picture, resolve, to_bytes
from .raycast import Hits, cast, surface_normals
from .solids import Model, rotation

_SCREEN = floats([[1.0, -1.0, 0.0], [0.5, 0.5, -1.0], [1 / 3, 1 / 3, 1 / 3]])
"""World position to (screen x, screen y, nearness)."""

_SUN = unit([-0.56, 0.47, 0.80])
_EYE = unit([1, 1, 1])
# On level ground in the sun these two add up to about white, so paint there matches the map's flat tiles.
_SUNLIGHT = floats([0.72, 0.61, 0.41])
_SKYLIGHT = floats([0.49, 0.54, 0.66])
_BOUNCE = floats([0.36, 0.29, 0.17])
_SHADOW_COLOUR = rgb(0x0c1830)
_SHADOW_SAMPLES = 2


@dataclass(frozen=True)
class Rendering:
    """A lit model, still supersampled."""

    hits: Hits
    samples: int
    positions: Array
    colour: Array
    team_shade: Array
    """Zero outside the team's panels."""

    def body(self) -> Picture:
        return self._picture(self.colour, self.hits.solid >= 0)

    def team_mask(self) -> Picture:
        return self._picture(self.team_shade[..., None], self.team_shade > 0)

    def _picture(self, colour: Array, covered: Array) -> Picture:
        return Picture(resolve(colour, floats(covered), self.samples), self.hits.left, self.hits.top).trimmed()


def _ground_view(direction: Array) -> Array:
    """Slides points along `direction` onto the ground, then to the screen; depth is height."""
    flatten = np.eye(3) - np.outer(direction / direction[2], (0, 0, 1))
    return floats(np.vstack([(_SCREEN @ flatten)[:2], (0, 0, 1)]))


def _sunlit(casters: Model, view: Array, points: Array) -> Array:
    shadow_map = cast(casters, view, _SHADOW_SAMPLES)
    u, v, height = ((points @ view.T - (shadow_map.left, shadow_map.top, 0)) * (_SHADOW_SAMPLES, _SHADOW_SAMPLES, 1)).T
    rows, columns = shadow_map.depth.shape
    taps = [shadow_map.depth[np.clip(v + dv, 0, rows - 1).astype(int), np.clip(u + du, 0, columns - 1).astype(int)]
            < height + 0.5 for du, dv in ((-1, -0.3), (1, 0.3), (0.5, -0.7), (-0.5, 0.7))]
    return floats(np.mean(taps, axis=0))


def _openness(positions: Array, covered: Array, normals: Array, reach: float, samples: int) -> Array:
    """Screen-space ambient occlusion of the covered samples: 1 in the open, less in creases."""
    rows, columns = np.nonzero(covered)
    points = positions[covered]
    spin = floats(rows % samples * samples + columns % samples) * (2 * np.pi / samples ** 2)
    taps = 7
    hidden = np.zeros(len(rows), np.float32)
    for tap in range(taps):
        angle, radius = spin + 2.4 * tap, reach * samples * (tap + 0.8) / taps
        row = np.clip(rows + (np.sin(angle) * radius).astype(int), 0, covered.shape[0] - 1)
        column = np.clip(columns + (np.cos(angle) * radius).astype(int), 0, covered.shape[1] - 1)
        towards = positions[row, column] - points
        distance = np.sqrt(np.einsum("ij,ij->i", towards, towards)) + 1e-3
        rise = np.einsum("ij,ij->i", towards, normals) / distance
        hidden += np.maximum(rise - 0.12, 0) / (1 + (distance / (2 * reach)) ** 2)
    return floats(np.clip(1 - 2.3 * hidden / taps, 0.2, 1))


def _surfaces(model: Model, solids: Array, points: Array) -> tuple[Array, Array]:
    """Normals and paint of the points, each on the solid with that index."""
    normals, paint = np.empty_like(points), np.empty_like(points)
    order = np.argsort(solids, kind="stable")
    indices, starts = np.unique(solids[order], return_index=True)
    for index, chosen in zip(indices, np.split(order, starts[1:])):
        normals[chosen] = surface_normals(model[index], points[chosen])
    for material in dict.fromkeys(solid.material for solid in model):
        painted = np.array([solid.material is material for solid in model])[solids]
        if not painted.any():
            continue
        paint[painted] = material.paint(points[painted], normals[painted])
        if material.bump:
            x, y, z = points[painted].T / 2.6
            dents = np.stack([noise(x + shift, y, z * 1.6) - 0.5 for shift in (0, 17, 41)], -1)
            normals[painted] = unit(normals[painted] + material.bump * dents)
    return normals, paint


def render(model: Model, yaw: float = 0, samples: int = 3, crease: float = 4, outline: float = 0.25,
           neighbours: Optional[Model] = None) -> Rendering:
    """Lights a model turned by `yaw` degrees about z.

    `crease` is the reach of ambient occlusion in pixels, `outline` how much silhouettes are darkened, and
    `neighbours` are unseen solids that only cast shadows on the model.
    """
    turn = rotation("z", yaw)
    hits = cast(model, _SCREEN @ turn, samples)
    covered = hits.solid >= 0
    rows, columns = np.indices(covered.shape, np.float32)
    depth = np.maximum(hits.depth, -5000)
    seen = np.stack([hits.left + (columns + 0.5) / samples, hits.top + (rows + 0.5) / samples, depth], -1)
    positions = floats(seen @ np.linalg.inv(_SCREEN @ turn).T)
    points, solids = positions[covered], hits.solid[covered]
    normals, paint = _surfaces(model, solids, points)
    gloss, glows, team = floats([(s.material.gloss, s.material.glows, s.material.team) for s in model])[solids].T

    sunlit = _sunlit(model + (neighbours or []), _ground_view(_SUN) @ turn, points + 0.7 * normals)
    openness = _openness(positions, covered, normals, crease, samples)
    normals = normals @ turn.T
    direct = np.clip(normals @ _SUN * 0.9 + 0.12, 0, 1) * sunlit * (0.55 + 0.45 * openness)
    sky = (0.80 + 0.20 * normals[:, 2]) * openness
    bounce = np.clip(normals @ floats([0.34, 0.90, -0.05]), 0, 1) * (1 - np.abs(normals[:, 2])) * openness
    light = direct[:, None] * _SUNLIGHT + sky[:, None] * _SKYLIGHT + bounce[:, None] * _BOUNCE
    glint = gloss * sunlit * np.clip(normals @ unit(_SUN + _EYE), 0, 1) ** 22

    behind = np.minimum.reduce([np.roll(depth, shift, axis) for shift in (-2, 2) for axis in (0, 1)])
    light *= (1 - outline * smoothstep(2.5, 6, (depth - behind)[covered]))[:, None]
    lit = paint * light * (1 - 0.94 * team[:, None]) + glint[:, None] * floats([1.0, 0.93, 0.78])
    colour, team_shade = np.zeros_like(positions), np.zeros_like(depth)
    colour[covered] = np.clip(np.where(glows[:, None] > 0, paint, lit), 0, 1)
    team_shade[covered] = team * np.clip((paint * light).mean(1) * 1.02 + 0.04, 0.05, 1)
    return Rendering(hits, samples, positions, colour, team_shade)


def ground_shadow(model: Model, yaw: float = 0, softness: float = 1.0, contact: float = 2.5,
                  slant: float = 1.0) -> Picture:
    """The shadow on level ground, darker within `contact` pixels, if any, of the base. `slant` scales its length."""
    turn = rotation("z", yaw)
    margin = int(3 * max(softness, contact)) + 1
    sun = cast(model, _ground_view(_SUN * floats([slant, slant, 1])) @ turn, 1, margin)
    below = cast(model, floats([[1], [1], [-1]]) * _ground_view(floats([0, 0, 1])) @ turn, 1, margin)
    left, top = min(sun.left, below.left), min(sun.top, below.top)
    width = max(hits.left + hits.depth.shape[1] for hits in (sun, below)) - left
    height = max(hits.top + hits.depth.shape[0] for hits in (sun, below)) - top

    def spread(hits: Hits, values: Array, radius: float) -> Array:
        x, y = hits.left - left, hits.top - top
        return blur(np.pad(values, ((y, height - y - values.shape[0]), (x, width - x - values.shape[1]))), radius)

    shade = 0.47 * spread(sun, floats(sun.solid >= 0), softness)
    near = (0.42 if contact else 0) * spread(below, smoothstep(-26, -2, below.depth), contact)
    alpha = np.rint((1 - (1 - shade) * (1 - near)) * 85) / 85
    return Picture(to_bytes(_SHADOW_COLOUR, alpha), left, top).trimmed()
