"""Parallel rays against convex solids."""

from dataclasses import dataclass

import numpy as np

from .fields import Array, floats, unit
from .solids import Model, Solid


@dataclass(frozen=True)
class Hits:
    """What each sample of a view sees. `left` and `top` are in whole pixels, the arrays in samples."""

    left: int
    top: int
    depth: Array
    """Larger is nearer; -inf where nothing is hit."""
    solid: Array
    """Index into the model, or -1."""


def _planes_in_view(solid: Solid, planes: Array, view: Array) -> tuple[Array, Array]:
    normals = planes[:, :3] @ np.linalg.inv(view @ solid.matrix)
    return normals, planes[:, 3] + normals @ (view @ solid.offset)


def _depths(solid: Solid, view: Array, u: Array, v: Array) -> Array:
    if solid.planes is None:
        inverse = np.linalg.inv(view @ solid.matrix)
        form = inverse.T @ inverse
        centre = view @ solid.offset
        u, v = u - centre[0], v - centre[1]
        half_b = form[0, 2] * u + form[1, 2] * v
        square = half_b ** 2 - form[2, 2] * (form[0, 0] * u * u + 2 * form[0, 1] * u * v + form[1, 1] * v * v - 1)
        return floats(np.where(square > 0, centre[2] + (np.sqrt(np.abs(square)) - half_b) / form[2, 2], -np.inf))
    normals, reach = _planes_in_view(solid, solid.planes, view)
    # A plane seen edge-on is tilted a hair, so that it needs no case of its own.
    slope = floats(np.where(np.abs(normals[:, 2]) < 1e-5, 1e-5, normals[:, 2]))
    a, b, c = floats(np.stack([normals[:, 0], normals[:, 1], reach]) / slope)[..., None, None]
    entry, leaving = (floats(c[side] - a[side] * u - b[side] * v) for side in (slope > 0, slope < 0))
    entry, leaving = entry.min(0), leaving.max(0)
    return floats(np.where(entry > leaving, entry, -np.inf))


def cast(model: Model, view: Array, samples: int, margin: int = 2) -> Hits:
    """`view` maps model space to (pixel x, pixel y, depth); each pixel gets `samples` squared rays."""
    outlines = [((solid.corners @ solid.matrix.T + solid.offset) @ view.T)[:, :2] for solid in model]
    lows = np.floor([outline.min(0) for outline in outlines]).astype(int)
    highs = np.ceil([outline.max(0) for outline in outlines]).astype(int)
    first = lows.min(0) - margin
    width, height = (highs.max(0) + margin - first) * samples
    u = floats(first[0] + (np.arange(width) + 0.5) / samples)[None, :]
    v = floats(first[1] + (np.arange(height) + 0.5) / samples)[:, None]
    depth = np.full((height, width), -np.inf, np.float32)
    nearest = np.full((height, width), -1, np.int16)
    for index, (solid, low, high) in enumerate(zip(model, (lows - first) * samples, (highs - first) * samples)):
        rows, columns = slice(low[1], high[1]), slice(low[0], high[0])
        found = _depths(solid, view, u[:, columns], v[rows])
        nearer = found > depth[rows, columns]
        depth[rows, columns][nearer] = found[nearer]
        nearest[rows, columns][nearer] = index
    return Hits(int(first[0]), int(first[1]), depth, nearest)


def surface_normals(solid: Solid, positions: Array) -> Array:
    """Normals at points on the surface, rounded towards the neighbouring faces within the material's bevel."""
    if solid.planes is None:
        inverse = np.linalg.inv(solid.matrix)
        return unit((positions - solid.offset) @ inverse.T @ inverse)
    normals, reach = _planes_in_view(solid, solid.planes, floats(np.eye(3)))
    lengths = np.linalg.norm(normals, axis=1)
    heights = (positions @ normals.T - reach) / lengths
    weights = np.exp(np.maximum((heights - heights.max(1, keepdims=True)) / solid.material.bevel, -20))
    return unit(weights @ (normals / lengths[:, None]))
