"""Tall things on the map, and the order in which they hide one another."""

from dataclasses import dataclass
from typing import Optional

from .picture import Picture
from .render import ground_shadow, render
from .solids import Model

Box = tuple[float, float, float, float, float, float]
"""x0, y0, z0, x1, y1, z1."""


@dataclass(frozen=True, eq=False)
class Prop:
    name: str
    picture: Picture
    box: Box
    shadow: Optional[Picture] = None
    blocked: bool = True


@dataclass(frozen=True, eq=False)
class Placement:
    """A prop with its origin at a world position."""

    prop: Prop
    x: int
    y: int

    @property
    def box(self) -> Box:
        x0, y0, z0, x1, y1, z1 = self.prop.box
        return x0 + self.x, y0 + self.y, z0, x1 + self.x, y1 + self.y, z1


def model_prop(name: str, model: Model, box: Box, crease: float = 7) -> Prop:
    """A prop that stands on the ground and has its own shadow."""
    return Prop(name, render(model, crease=crease).body(), box, ground_shadow(model, softness=1.3, contact=4))


def intersect(a: Box, b: Box) -> bool:
    return all(a[axis] < b[axis + 3] and b[axis] < a[axis + 3] for axis in range(3))


def is_behind(a: Box, b: Box) -> bool:
    """Whether the boxes' outlines overlap on screen with `a` the farther."""
    for p, q in ((0, 1), (0, 2), (1, 2)):
        if a[p + 3] - a[q] <= b[p] - b[q + 3] or b[p + 3] - b[q] <= a[p] - a[q + 3]:
            return False
    return any(a[axis + 3] <= b[axis] for axis in range(3))


def back_to_front(placements: list[Placement]) -> list[Placement]:
    """A painter's order; a cycle is broken wherever it is first met."""
    boxes = {placement: placement.box for placement in placements}
    ordered: list[Placement] = []
    met: set[Placement] = set()

    def visit(placement: Placement) -> None:
        if placement in met:
            return
        met.add(placement)
        for other, box in boxes.items():
            if is_behind(box, boxes[placement]):
                visit(other)
        ordered.append(placement)

    for placement in sorted(placements, key=lambda p: p.x + p.y):
        visit(placement)
    return ordered
