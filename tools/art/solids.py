"""Convex solids, of which every model is a list."""

import math
from dataclasses import dataclass, replace
from itertools import product
from typing import Callable, Optional, Sequence

import numpy as np

from .fields import Array, floats, unit

Point = Sequence[float]
Paint = Callable[[Array, Array], Array]
"""Colours for rows of model-space positions and normals."""


@dataclass(frozen=True, eq=False)
class Material:
    paint: Paint
    gloss: float = 0.0
    bevel: float = 0.3
    """How far from an edge the shading starts to round it off."""
    bump: float = 0.0
    glows: bool = False
    team: bool = False


@dataclass(frozen=True, eq=False)
class Solid:
    """A shape in its own space, placed by `matrix` and `offset`: the unit ball, or the space inside `planes`."""

    material: Material
    matrix: Array
    offset: Array
    corners: Array
    """Points whose hull holds the shape."""
    planes: Optional[Array] = None
    """Rows (nx, ny, nz, d); inside is n . p <= d."""


Model = list[Solid]

_CUBE_CORNERS = floats(list(product((-1, 1), repeat=3)))
_IDENTITY = floats(np.eye(3))


def rotation(axis: str, degrees: float) -> Array:
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    matrix = _IDENTITY.copy()
    matrix[first, first] = matrix[second, second] = math.cos(math.radians(degrees))
    matrix[second, first] = math.sin(math.radians(degrees))
    matrix[first, second] = -matrix[second, first]
    return matrix


def transformed(model: Model, matrix: Array) -> Model:
    return [replace(solid, matrix=matrix @ solid.matrix, offset=matrix @ solid.offset) for solid in model]


def moved(model: Model, x: float = 0, y: float = 0, z: float = 0) -> Model:
    return [replace(solid, offset=solid.offset + floats([x, y, z])) for solid in model]


def turned(model: Model, axis: str, degrees: float) -> Model:
    return transformed(model, rotation(axis, degrees))


def scaled(model: Model, x: float, y: float, z: float) -> Model:
    return transformed(model, floats(np.diag([x, y, z])))


def both_sides(model: Model) -> Model:
    """The model and its mirror image in y = 0."""
    return model + scaled(model, 1, -1, 1)


def transposed(model: Model) -> Model:
    """With x and y exchanged."""
    return transformed(model, _IDENTITY[[1, 0, 2]])


def ball(material: Material, centre: Point, radii: float | Point) -> Model:
    return [Solid(material, floats(_IDENTITY * floats(radii)), floats(centre), _CUBE_CORNERS)]


def loft(material: Material, bottom: Array, top: Array) -> Model:
    """The solid between two convex rings of points whose matching edges are parallel."""
    corners = floats(np.concatenate([bottom, top]))
    edges = np.roll(bottom, -1, 0) - bottom
    cap = np.cross(edges[0], edges[1])
    normals = unit(np.concatenate([np.cross(edges, top - bottom), [cap, cap]]))
    anchors = np.concatenate([bottom, bottom[:1], top[:1]])
    normals *= np.sign(((anchors - corners.mean(0)) * normals).sum(1))[:, None]
    planes = floats(np.column_stack([normals, (normals * anchors).sum(1)]))
    return [Solid(material, _IDENTITY, floats([0, 0, 0]), corners, planes)]


def box(material: Material, x: Point, y: Point, z: Point, inset: Point = (0, 0, 0), chamfer: float = 0) -> Model:
    """A box over three ranges. Its top is drawn in by `inset` at (low x, high x, both y); upright edges may be cut."""
    def ring(x0: float, x1: float, y0: float, y1: float, height: float) -> Array:
        c = chamfer
        outline = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)] if not c else [
            (x0 + c, y0), (x1 - c, y0), (x1, y0 + c), (x1, y1 - c),
            (x1 - c, y1), (x0 + c, y1), (x0, y1 - c), (x0, y0 + c)]
        return floats([(px, py, height) for px, py in outline])

    return loft(material, ring(x[0], x[1], y[0], y[1], z[0]),
                ring(x[0] + inset[0], x[1] - inset[1], y[0] + inset[2], y[1] - inset[2], z[1]))


def slab(material: Material, profile: Sequence[Point], y: Point) -> Model:
    """A convex (x, z) profile drawn out along y."""
    near, far = (floats([(x, side, z) for x, z in profile]) for side in y)
    return loft(material, near, far)


def rod(material: Material, start: Point, end: Point, radius: float, end_radius: Optional[float] = None,
        sides: int = 12) -> Model:
    """A cylinder or cone; with four sides, a square bar whose `radius` reaches its edges."""
    axis = unit(floats(end) - floats(start))
    across = unit(np.cross(axis, (0, 1, 0) if abs(axis[1]) < 0.9 else (1, 0, 0)))
    angles = (np.arange(sides)[:, None] + 0.5) * 2 * np.pi / sides
    ring = np.cos(angles) * across + np.sin(angles) * np.cross(axis, across)
    tip = radius if end_radius is None else end_radius
    return loft(material, floats(start) + ring * radius, floats(end) + ring * tip)


def drum(material: Material, x: float, y: float, z: Point, radius: float, top_radius: Optional[float] = None,
         sides: int = 28) -> Model:
    """An upright `rod`."""
    return rod(material, (x, y, z[0]), (x, y, z[1]), radius, top_radius, sides)


def boulder(material: Material, random: np.random.RandomState, centre: Point, radii: Point,
            flat_top: bool = False) -> Model:
    """A box with its corners and edges knocked off at random."""
    directions = floats([d for d in product((-1, 0, 1), repeat=3) if any(d)])
    normals = unit(unit(directions) + random.normal(0, 0.17, directions.shape))
    reach = random.uniform(0.82, 1.05, len(normals)) + (0.36 * np.abs(directions[:, 2]) if flat_top else 0)
    limits = np.column_stack([np.concatenate([_IDENTITY, -_IDENTITY]), np.ones(6)])
    planes = floats(np.concatenate([np.column_stack([normals, reach]), limits]))
    matrix = rotation("z", random.uniform(0, 360)) @ floats(np.diag(radii))
    return [Solid(material, matrix, floats(centre), _CUBE_CORNERS, planes)]
