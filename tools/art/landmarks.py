"""The bridge and the sculpture: things made of several sprites that share one origin."""

import math
from typing import NamedTuple

from .layout import BRIDGE, CELL, PLATEAU_HEIGHT
from .materials import AMBER_LIGHT, BRASS, COPING, CYAN_LIGHT, GUNMETAL, MASONRY, VERDIGRIS, plain
from .props import Box, Prop, is_behind
from .render import ground_shadow, render
from .solids import Material, Model, Point, ball, box, drum, moved, rod, slab, transposed

_COPPER = Material(plain(0xe07a48, 0.2), gloss=0.7, bevel=0.5)


class Part(NamedTuple):
    name: str
    model: Model
    box: Box
    blocked: bool = False


def whole(parts: list[Part]) -> Model:
    return [solid for part in parts for solid in part.model]


def part_props(parts: list[Part], with_shadow: bool) -> list[Prop]:
    """Each part drawn whole and shaded by the others; the first carries the shadow of all."""
    shadow = ground_shadow(whole(parts), softness=1.2, contact=3) if with_shadow else None
    return [Prop(part.name, render(part.model, neighbours=whole(parts)).body(), part.box,
                 shadow if part is parts[0] else None, part.blocked) for part in parts]


def _bowstring(x: float, length: float, rise: float) -> Model:
    bays, foot = 10, PLATEAU_HEIGHT + 3
    nodes = [(x, 7 + (length - 14) * n / bays, foot + rise * math.sin(math.pi * n / bays) ** 0.8 * (n % bays > 0))
             for n in range(bays + 1)]
    model = box(VERDIGRIS, (x - 2.2, x + 2.2), (0, length), (PLATEAU_HEIGHT, foot + 1))
    for n, (start, end) in enumerate(zip(nodes, nodes[1:])):
        high, low = (end, start) if n < bays / 2 else (start, end)
        model += (rod(VERDIGRIS, start, end, 3.2, sides=4) + ball(BRASS, end, 2.9)
                  + rod(VERDIGRIS, end, (x, end[1], foot - 1), 1.3, sides=4)
                  + rod(GUNMETAL, low, (x, high[1], foot), 0.6, sides=4))
    for y in (4, length - 4):
        model += (box(COPING, (x - 3, x + 3), (y - 4, y + 4), (PLATEAU_HEIGHT, foot + 11))
                  + ball(AMBER_LIGHT, (x, y, foot + 13), 2.6))
    return model


def bridge_parts() -> list[Part]:
    """The origin is the low corner of the bridge's cells."""
    width, length = (BRIDGE.area.x1 - BRIDGE.area.x0) * CELL, (BRIDGE.area.y1 - BRIDGE.area.y0) * CELL
    top, underside, rise = PLATEAU_HEIGHT, PLATEAU_HEIGHT - 6, 34
    planks = [Material(plain(code, 0.25, 7), bevel=0.35) for code in (0xc49a62, 0xb88c56, 0xcfa870, 0xae844f)]
    deck = box(GUNMETAL, (-4, width + 4), (0, length), (underside, top - 0.8))
    for n, y in enumerate(range(0, length, 8)):
        deck += box(planks[(n * n + n // 3) % 4], (0, width), (y + 0.25, y + 7.75), (top - 2, top))
    for x in (-6, width):
        deck += box(VERDIGRIS, (x, x + 5.6), (0, length), (underside, top))
    for y in range(8, length, 16):
        deck += ball(BRASS, (width + 5.4, y, top - 3), 1.1)
    parts = [Part("bridge_deck", deck, (-6, 0, underside, width + 6, length, top))]
    for n, x in enumerate((-3, width + 3)):
        bounds = (x - 3, 0, top, x + 3, length, top + rise + 6)
        parts.append(Part(f"bridge_rail{n}", _bowstring(x, length, rise), bounds))
    for n, y in enumerate((2, length - 30)):
        pier = (transposed(slab(MASONRY, [(y + 1, 0), (y + 27, 0), (y + 24, 37), (y + 4, 37)], (2, width - 2)))
                + box(COPING, (0, width), (y + 1, y + 27), (37, underside))
                + box(MASONRY, (0, width), (y, y + 28), (0, 7), (1, 1, 1)))
        parts.append(Part(f"bridge_pier{n}", pier, (0, y, 0, width, y + 28, underside), blocked=True))
    return parts


def _pipe(material: Material, start: Point, axis: int, length: float) -> Model:
    def at(distance: float) -> Point:
        return [value + distance * (n == axis) for n, value in enumerate(start)]

    model = rod(material, at(0), at(length), 5.6, sides=18)
    for near, far in ((0, 4), (10, 13), (length - 13, length - 10), (length - 4, length)):
        model += rod(GUNMETAL, at(near), at(far), 7, sides=18)
    return (model + rod(CYAN_LIGHT, at(6), at(8), 5.9) + rod(CYAN_LIGHT, at(length - 8), at(length - 6), 5.9)
            + rod(CYAN_LIGHT, at(-0.1), at(length + 0.1), 3.8))


def sculpture_parts() -> list[Part]:
    """Three pipes that hide one another in a cycle, x behind y behind z behind x, and their supports."""
    pipes = [Part("sculpture_x", _pipe(VERDIGRIS, (-102, 22, 38), 0, 158), (-102, 15, 31, 56, 29, 45), True),
             Part("sculpture_y", _pipe(_COPPER, (-22, -58, 54), 1, 142), (-29, -58, 47, -15, 84, 61)),
             Part("sculpture_z", _pipe(BRASS, (0, 0, 0), 2, 112), (-7, -7, 0, 7, 7, 112), True)]
    assert all(is_behind(pipes[n].box, pipes[(n + 1) % 3].box) for n in range(3))
    supports = []
    for n, (x, y, height) in enumerate(((-94, 22, 31), (48, 22, 31), (-22, -50, 47), (-22, 72, 47))):
        column = (box(COPING, (-7, 7), (-7, 7), (0, 5), (1, 1, 1)) + drum(COPING, 0, 0, (5, height - 3), 4.6, 3.8, 10)
                  + box(COPING, (-6, 6), (-6, 6), (height - 3, height + 1)))
        bounds = (x - 7, y - 7, 0, x + 7, y + 7, height)
        supports.append(Part(f"sculpture_support{n}", moved(column, x, y), bounds, True))
    return pipes + supports
