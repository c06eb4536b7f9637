"""Puts every tall thing in its place in the valley."""

import math
from itertools import combinations

import numpy as np

from . import buildings, layout
from .fields import noise
from .ground import forest_density, plaza_distance, road_distance, shore_distance
from .highlands import highlands
from .landmarks import bridge_parts, part_props, sculpture_parts, whole
from .layout import CELL, MAP_CELLS
from .nature import nature_props
from .picture import Picture
from .props import Placement, intersect
from .solids import moved


def _built() -> list[Placement]:
    props = [(buildings.building(army, kind), x, y) for army, kind, x, y in layout.SITES]
    props += [(buildings.wall(name), x, y) for name, x, y in layout.WALLS]
    props += [(part, x, y) for army, x, y in layout.GATES for part in buildings.gate(army)]
    props += [(part, *layout.SCULPTURE) for part in part_props(sculpture_parts(), with_shadow=True)]
    return [Placement(prop, x * CELL, y * CELL) for prop, x, y in props]


def _wilderness(others: list[Placement]) -> list[Placement]:
    """Woods, and a sprinkling of lone trees and rocks, clear of the roads, the armies and all `others`."""
    random = np.random.RandomState(8)
    y, x = (np.indices((MAP_CELLS, MAP_CELLS)) + 0.5) * CELL
    shore = shore_distance(x, y)
    free = (road_distance(x, y) > 34) & (shore > 20) & (plaza_distance(x, y) > 24)
    for x0, y0, _, x1, y1, _ in (other.box for other in others):
        rows, columns = (slice(max(int(low / CELL) - 1, 0), math.ceil(high / CELL) + 2)
                         for low, high in ((y0, y1), (x0, x1)))
        free[rows, columns] = False
    for area in layout.SPAWNS.values():
        free[area.y0:area.y1, area.x0:area.x1] = False
    density, conifers = forest_density(x, y), noise(x / 200, y / 200, 30)
    chance = 0.016 + 0.56 * density + 0.14 * (shore < 50)
    placements = []
    for row, column in np.argwhere(free & (random.rand(*free.shape) < chance)).tolist():
        if random.rand() > 0.25 + 0.7 * density[row, column]:
            kinds = ["rock", "bush"]
        elif conifers[row, column] + random.normal(0, 0.12) > 0.52:
            kinds = ["pine"]
        else:
            kinds = ["oak" if random.rand() < 0.78 else "maple"]
        choices = [prop for name, prop in nature_props().items() if name[:-1] in kinds]
        placements.append(Placement(choices[random.randint(len(choices))], int(x[row, column]), int(y[row, column])))
    return placements


def scenery() -> tuple[list[Placement], Picture]:
    """Every tall thing, and the highlands' shadow, which belongs to no single one of them."""
    bridge = bridge_parts()
    x, y = layout.BRIDGE.area.x0 * CELL, layout.BRIDGE.area.y0 * CELL
    placements, shadow = highlands(moved(whole(bridge), x, y))
    placements += [Placement(prop, x, y) for prop in part_props(bridge, with_shadow=False)] + _built()
    placements += _wilderness(placements)
    for (first, first_box), (second, second_box) in combinations([(p, p.box) for p in placements], 2):
        assert not intersect(first_box, second_box), f"{first.prop.name} intersects {second.prop.name}"
    return placements, shadow
