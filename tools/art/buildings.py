"""The armies' buildings, walls and gates. Each model's origin is the low corner of its cells."""

from functools import cache
from typing import Callable

from .layout import CELL, footprint
from .materials import (AMBER_LIGHT, ARMOUR, BRASS, CONCRETE, COPING, CYAN_LIGHT, GUNMETAL, HAZARD, MASONRY, PLATING,
                        RUBBER, STEEL, TIMBER, coursed)
from .props import Prop, model_prop
from .render import ground_shadow, render
from .solids import Material, Model, ball, box, drum, moved, rod, slab, transposed, turned

_LIVERIES = {army: Material(coursed(code, 16, 40, 0.2, 0.1), gloss=0.35, bevel=0.6)
             for army, code in (("west", 0x3880f0), ("east", 0xf0582a))}
_GATE_SPAN = 6
"""Cells from one pillar to the other."""


def _all_round(model: Model) -> Model:
    return [solid for quarter in range(4) for solid in turned(model, "z", 90 * quarter)]


def _keep(livery: Material) -> Model:
    side = (box(livery, (44, 55), (-15, 15), (4, 34), (0, 5, 2)) + box(RUBBER, (50, 55.5), (-9, 9), (4, 22))
            + box(AMBER_LIGHT, (50, 54), (-7, 7), (24, 26)) + box(HAZARD, (55, 61), (-10, 10), (4, 4.6))
            + drum(PLATING, 43, 43, (4, 42), 16, 13, 8) + drum(livery, 43, 43, (42, 48), 15, 11, 8)
            + drum(GUNMETAL, 43, 43, (48, 52), 7, 6) + ball(CYAN_LIGHT, (43, 43, 52), 3.4)
            + box(GUNMETAL, (33, 41), (-12, 12), (36, 39)))
    for y in (-23, 23):
        side += box(AMBER_LIGHT, (44, 47.6), (y - 3.5, y + 3.5), (20, 25))
    for y in (-8, 0, 8):
        side += box(CYAN_LIGHT, (25, 28.5), (y - 2.6, y + 2.6), (47, 53))
    model = (box(CONCRETE, (-63, 63), (-63, 63), (0, 4), (1, 1, 1), 10) + _all_round(side)
             + box(PLATING, (-50, 50), (-50, 50), (4, 36), (5, 5, 5), 6)
             + drum(PLATING, 0, 0, (36, 58), 32, 29, 8) + drum(GUNMETAL, 0, 0, (58, 62), 32, 31, 8)
             + ball(livery, (0, 0, 62), (25, 25, 24)) + drum(BRASS, 0, 0, (62, 65), 26)
             + drum(ARMOUR, 0, 0, (83, 90), 7, 5) + drum(STEEL, 0, 0, (90, 112), 1.4, 0.6, 8)
             + ball(AMBER_LIGHT, (0, 0, 112), 2))
    return moved(model, 64, 64)


def _hangar(livery: Material) -> Model:
    def vault(material: Material, grow: float, y: tuple[float, float]) -> Model:
        profile = [(10 - grow, 3), (86 + grow, 3), (84 + grow, 26), (74 + grow, 41 + grow), (58, 48 + grow),
                   (38, 48 + grow), (22 - grow, 41 + grow), (12 - grow, 26)]
        return slab(material, profile, y)

    model = (box(CONCRETE, (1, 95), (1, 127), (0, 3), chamfer=4) + vault(PLATING, 0, (8, 112))
             + box(RUBBER, (26, 70), (110, 113), (3, 31)) + box(HAZARD, (23, 73), (110, 115), (31, 35))
             + box(HAZARD, (26, 70), (118, 124), (3, 3.5)) + box(AMBER_LIGHT, (30, 66), (112, 113.5), (27, 29))
             + vault(livery, 1.5, (22, 42)) + vault(livery, 1.5, (78, 98)))
    for y in (6, 58, 106):
        model += vault(GUNMETAL, 2.5, (y, y + 4))
    for y in (15, 50, 70):
        model += (drum(STEEL, 48, y, (47, 55), 5.5) + drum(RUBBER, 48, y, (55, 55.4), 4)
                  + box(AMBER_LIGHT, (83, 86), (y - 4, y + 4), (13, 20)))
    return model


def _reactor(livery: Material) -> Model:
    fin = slab(livery, [(14, 3), (29, 3), (27, 16), (19, 42), (14, 42)], (-3.5, 3.5))
    model = (drum(CONCRETE, 0, 0, (0, 3), 33, 32, 8) + drum(PLATING, 0, 0, (3, 18), 23, 20)
             + drum(CYAN_LIGHT, 0, 0, (18, 42), 13) + _all_round(fin)
             + drum(PLATING, 0, 0, (42, 48), 20, 16) + drum(GUNMETAL, 0, 0, (48, 50), 12)
             + ball(CYAN_LIGHT, (0, 0, 50), 7.5))
    for z in (18, 26, 34):
        model += drum(GUNMETAL, 0, 0, (z, z + 2.5), 15.5)
    return moved(model, 32, 32)


def _silos(livery: Material) -> Model:
    model = box(CONCRETE, (1, 63), (1, 63), (0, 3), chamfer=5)
    for x, y, radius, height in ((19, 19, 14, 50), (47, 22, 11, 36), (24, 47, 12, 28)):
        model += (drum(PLATING, x, y, (3, height), radius) + ball(ARMOUR, (x, y, height), (radius, radius, 7))
                  + drum(livery, x, y, (height - 13, height - 3), radius + 0.5)
                  + drum(GUNMETAL, x, y, (3, 7), radius + 1) + drum(BRASS, x, y, (height, height + 9), 3)
                  + rod(BRASS, (x, y, 11), (48, 48, 11), 2))
    return model + box(GUNMETAL, (42, 56), (42, 56), (3, 16), (1, 1, 1), 2) + ball(AMBER_LIGHT, (49, 49, 16), 2.5)


def _radar(livery: Material) -> Model:
    dish = (drum(STEEL, 0, 0, (-5, 2), 5, 18) + drum(livery, 0, 0, (2, 3), 18.5) + drum(ARMOUR, 0, 0, (3, 3.3), 15.5)
            + drum(GUNMETAL, 0, 0, (3, 4), 4) + ball(AMBER_LIGHT, (0, 0, 17), 2)
            + _all_round(rod(GUNMETAL, (14, 0, 3), (0, 0, 16), 0.6, sides=4)))
    side = box(AMBER_LIGHT, (20, 23.6), (-10, 10), (11, 14)) + box(GUNMETAL, (18, 27), (18, 27), (3, 20), (0, 4, 1))
    model = (box(CONCRETE, (-31, 31), (-31, 31), (0, 3), chamfer=5) + _all_round(side)
             + box(PLATING, (-24, 24), (-24, 24), (3, 19), (2, 2, 2))
             + box(livery, (-23, 23), (-23, 23), (19, 25), (5, 5, 5), 3) + drum(GUNMETAL, 0, 0, (25, 42), 7, 4)
             + moved(turned(turned(dish, "x", -48), "z", 15), 0, 2, 46))
    return moved(model, 32, 32)


def _tower(livery: Material) -> Model:
    return moved(box(MASONRY, (-15, 15), (-15, 15), (0, 44), (3, 3, 3), 3)
                 + box(COPING, (-15, 15), (-15, 15), (44, 49), chamfer=3)
                 + box(AMBER_LIGHT, (-9, 9), (-9, 9), (49, 57))
                 + _all_round(box(GUNMETAL, (7, 12), (7, 12), (49, 58)) + box(GUNMETAL, (8, 10), (-1, 1), (49, 58))
                              + box(livery, (11, 14.2), (-4.5, 4.5), (22, 44)))
                 + box(livery, (-15, 15), (-15, 15), (57, 70), (12, 12, 12), 1.5)
                 + drum(BRASS, 0, 0, (70, 78), 1.6, 0.3, 8), 16, 16)


def _crates(livery: Material) -> Model:
    model = (box(TIMBER, (3, 16), (3, 16), (0, 12)) + box(TIMBER, (3, 15), (18, 29), (0, 10))
             + moved(turned(box(TIMBER, (-5, 5), (-5, 5), (12, 21)), "z", 20), 9, 10))
    for y in (10, 21):
        model += drum(livery, 24, y, (0, 11), 4.4) + drum(STEEL, 24, y, (5, 6.2), 4.7)
    return model


_BUILDINGS: dict[str, tuple[Callable[[Material], Model], int]] = {
    "keep": (_keep, 114), "hangar": (_hangar, 56), "reactor": (_reactor, 58), "silos": (_silos, 59),
    "radar": (_radar, 64), "tower": (_tower, 78), "crates": (_crates, 21)}
"""Model and height."""


@cache
def building(army: str, kind: str) -> Prop:
    build, height = _BUILDINGS[kind]
    width, length = footprint(army, kind)
    model = build(_LIVERIES[army])
    if width > length:
        model = transposed(model)
    return model_prop(f"{army}_{kind}", model, (0, 0, 0, width * CELL, length * CELL, height))


@cache
def wall(name: str) -> Prop:
    """`name` ends with the wall's axis and its length in cells, as in "wall_x5"."""
    length = int(name[-1]) * CELL
    model = (box(MASONRY, (1, length - 1), (9, 23), (0, 22), (0, 0, 1.5))
             + box(COPING, (1, length - 1), (9, 23), (22, 25)))
    for x in range(0, length + 1, CELL):
        x = min(max(x, 6), length - 6)
        model += (box(MASONRY, (x - 6, x + 6), (6, 26), (0, 28), (1, 1, 2))
                  + box(COPING, (x - 6, x + 6), (7, 25), (28, 32), (1.5, 1.5, 1.5)))
    for x in range(CELL // 2, length, CELL):
        model += box(COPING, (x - 4, x + 4), (10, 22), (25, 29))
    if name[-2] == "y":
        return model_prop(name, transposed(model), (6, 0, 0, 26, length, 32))
    return model_prop(name, model, (0, 6, 0, length, 26, 32))


def gate(army: str) -> list[Prop]:
    """Two pillars and a lintel along x, all with the same origin."""
    livery, span = _LIVERIES[army], _GATE_SPAN * CELL
    near = (box(MASONRY, (2, 30), (2, 30), (0, 52), (3, 3, 3), 3) + box(COPING, (3, 29), (3, 29), (52, 56), chamfer=2)
            + box(livery, (11, 21), (25, 29.4), (22, 52)))
    far = moved(near, span)
    lintel = box(PLATING, (5, span + 27), (9, 23), (56, 65)) + box(livery, (4, span + 28), (7, 25), (65, 70), (2, 2, 4))
    for x in range(16, span + 17, CELL):
        lintel += box(GUNMETAL, (x - 4, x + 4), (7, 25), (56, 66)) + ball(AMBER_LIGHT, (x, 24.5, 61), 2.2)
    shadow = ground_shadow(near + far + lintel, softness=1.3, contact=4)
    return [Prop(f"{army}_gate_pillar0", render(near, neighbours=lintel).body(), (2, 2, 0, 30, 30, 56), shadow),
            Prop(f"{army}_gate_pillar1", render(far, neighbours=lintel).body(), (span + 2, 2, 0, span + 30, 30, 56)),
            Prop(f"{army}_gate_lintel", render(lintel).body(), (4, 7, 56, span + 28, 25, 70), blocked=False)]
