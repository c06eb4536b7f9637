"""The armies' models. Each faces +x, with the origin on the ground under its centre."""

import math
from dataclasses import replace

import numpy as np

from .materials import (AMBER_LIGHT, ARMOUR, BRASS, CHARRED, CYAN_LIGHT, EMBER, GLASS, GUNMETAL, RUBBER, STEEL, TEAM,
                        TREAD)
from .solids import Model, ball, both_sides, boulder, box, drum, moved, rod, scaled, slab, turned


def _step(phase: float, stride: float, lift: float) -> tuple[float, float]:
    """A foot's (x, z); `phase` runs 0..1 over a whole cycle of steps."""
    angle = 2 * math.pi * phase
    return stride * math.sin(angle), lift * max(0.0, math.cos(angle))


def _walker_leg(y: float, foot: tuple[float, float], hip_height: float) -> Model:
    x, z = foot
    hip, ankle = (-0.5, y, hip_height), (x - 0.5, y, z + 2)
    knee = (x / 2 - 3.4 - z * 0.5, y, (hip_height + z) / 2 + 0.8)
    return (rod(ARMOUR, hip, knee, 2.9, 2.1, 4) + rod(STEEL, knee, ankle, 1.5, 1.9, 4)
            + ball(GUNMETAL, knee, 1.9) + ball(GUNMETAL, hip, 2.3)
            + box(ARMOUR, (x - 2.8, x + 3.6), (y - 1.9, y + 1.9), (z, z + 2.4), (0.8, 2.2, 0.4)))


def walker(phase: float = 0, stride: float = 0, recoil: float = 0) -> Model:
    """`stride` and `recoil` run from 0 (none) to 1."""
    hip_height = 15 + 0.7 * stride * math.cos(4 * math.pi * phase)
    legs = (_walker_leg(3.7, _step(phase, 4.8 * stride, 3.2 * stride), hip_height)
            + _walker_leg(-3.7, _step(phase + 0.5, 4.8 * stride, 3.2 * stride), hip_height))
    gun = (box(GUNMETAL, (-3, 3.2), (5.2, 8), (3, 6.6), chamfer=0.6)
           + rod(STEEL, (3, 6.6, 4.8), (9, 6.6, 4.8), 0.95, sides=8)
           + rod(RUBBER, (7.6, 6.6, 4.8), (9.6, 6.6, 4.8), 1.3, sides=8))
    shoulder = box(TEAM, (-3.8, 3.2), (4.2, 8.4), (6.4, 11), (0.8, 1.4, 0.7), 0.8)
    exhaust = drum(GUNMETAL, -5.2, 2, (4, 13.5), 1.3, sides=8)
    torso = (box(ARMOUR, (-3, 3.4), (-2.8, 2.8), (1.5, 6), (-1.6, -2.6, -1.6), 1.3)
             + box(ARMOUR, (-4.6, 6), (-4.4, 4.4), (6, 11.5), (0.6, 3.6, 0.9), 1.4)
             + box(TEAM, (-3.8, 1.6), (-2.7, 2.7), (11, 13.2), (0.5, 1, 0.5), 0.7)
             + box(TEAM, (-6, -4), (-3.2, 3.2), (3.5, 9.5))
             + ball(GLASS, (3.4, 0, 8.6), (2.6, 2.5, 2.5))
             + box(AMBER_LIGHT, (5.2, 6.1), (-1.5, 1.5), (7.2, 8.3))
             + both_sides(moved(gun, -2.8 * recoil) + shoulder + exhaust))
    torso = turned(turned(torso, "y", 4 * stride - 8 * recoil), "z", -6 * stride * math.sin(2 * math.pi * phase))
    pelvis = box(GUNMETAL, (-2.4, 2), (-3, 3), (hip_height - 1.6, hip_height + 3))
    return legs + pelvis + moved(torso, -0.8 * recoil, 0, hip_height + 1)


def tank_hull() -> Model:
    track = slab(TREAD, [(-9.5, 0), (9, 0), (12, 3), (11.2, 5.4), (-11.2, 5.4), (-12, 3)], (4.8, 8.6))
    for x in (-8.0, -4.0, 0.0, 4.0, 8.0):
        track += rod(STEEL, (x, 8, 2.2), (x, 8.9, 2.2), 1.6, sides=8)
    guards = (box(TEAM, (2.6, 11.6), (5, 9.1), (4.6, 7.4), (0, 2.4, 0.5))
              + box(ARMOUR, (-3, 2.4), (5, 9.2), (4.2, 7.6), (0, 0, 0.5))
              + box(TEAM, (-11.4, -3.2), (5, 9.1), (4.6, 7.4), (1.2, 0, 0.5)))
    fittings = ball(AMBER_LIGHT, (11.3, 3.4, 5.4), 0.9) + rod(GUNMETAL, (-12.6, 2.8, 6), (-10, 2.8, 6), 1.3, sides=8)
    model = (slab(ARMOUR, [(-11, 2), (10, 2), (12.4, 4.4), (6, 8.6), (-10, 8.6), (-11.4, 6)], (-5.2, 5.2))
             + drum(RUBBER, 0, 0, (8, 9.2), 5.2, sides=16) + both_sides(track + guards + fittings))
    for x in (-9.6, -8.2, -6.8):
        model += box(GUNMETAL, (x, x + 0.9), (-3.6, 3.6), (8, 9))
    return model


def tank_turret() -> Model:
    return (box(ARMOUR, (-6, 6), (-5.2, 5.2), (9.2, 12), (0.2, 0.7, 0.3), 2.2)
            + box(TEAM, (-5.7, 5), (-4.8, 4.8), (12, 14.6), (0.8, 2, 1), 2)
            + box(GUNMETAL, (4, 7.4), (-2, 2), (10.4, 13.6), (0, 0.8, 0.2))
            + rod(ARMOUR, (7, 0, 12), (11, 0, 12), 1.5) + rod(STEEL, (7, 0, 12), (16, 0, 12), 1.05)
            + rod(GUNMETAL, (14.6, 0, 12), (17.4, 0, 12), 1.55)
            + drum(ARMOUR, -1.8, 1.2, (14, 15.6), 1.9, 1.5, 12)
            + box(GUNMETAL, (-7.6, -5.5), (-3, 3), (10.2, 13))
            + drum(RUBBER, -4.4, -2.8, (14, 20), 0.28, sides=4))


def tank_wreck() -> Model:
    random = np.random.RandomState(4)
    turret = moved(turned(turned(moved(tank_turret()[:-1], z=-10), "y", 17), "z", 50), -3, 3, 9)
    hull = [solid for index, solid in enumerate(tank_hull()) if index % 7 != 1]
    model = [replace(solid, material=CHARRED) for solid in moved(turned(hull, "x", 7), z=-0.6) + turret]
    for angle in random.uniform(0, 2 * math.pi, 7):
        model += boulder(CHARRED, random, (13 * math.cos(angle), 12 * math.sin(angle), 0.6), (2, 1.3, 1.2))
    for x, y, z in ((3.5, -2.5, 7.8), (5.5, -0.5, 7.7), (-8, -2, 7.9)):
        model += ball(EMBER, (x, y, z), (1.2, 0.9, 0.6))
    return model


def trooper(phase: float = 0, stride: float = 0) -> Model:
    model: Model = []
    for y, offset in ((1.4, 0.0), (-1.4, 0.5)):
        x, z = _step(phase + offset, 2.8 * stride, 1.8 * stride)
        knee = (x / 2 + 0.6 + z / 2, y, 4 + z / 2)
        model += (rod(GUNMETAL, (0, y, 7.4), knee, 1.25, sides=6) + rod(ARMOUR, knee, (x, y, z + 1), 1.15, sides=6)
                  + box(RUBBER, (x - 1, x + 1.8), (y - 1, y + 1), (z, z + 1.4)))
    upper = (box(TEAM, (-1.4, 1.5), (-1.9, 1.9), (7, 12.4), (-0.4, -0.4, -0.5), 0.6)
             + box(STEEL, (-3.2, -1.5), (-1.6, 1.6), (8.4, 12.6))
             + both_sides(ball(TEAM, (0, 2.8, 11.8), (1.8, 1.6, 1.7))
                          + rod(ARMOUR, (0, 3, 11), (2.8, 1.2, 9.2), 0.9, sides=6))
             + ball(ARMOUR, (0.3, 0, 14.4), (1.9, 1.9, 2.2)) + ball(GLASS, (1.3, 0, 14.2), (1.2, 1.4, 0.9))
             + rod(RUBBER, (1, 0.9, 9.8), (7, 0.6, 10.2), 1.1, 0.6, 4))
    return model + moved(upper, 0.4 * stride, 0, 0.4 * stride * math.cos(4 * math.pi * phase))


def _ducted_fan(spin: float) -> Model:
    segment = box(TEAM, (7.2, 9), (-1.9, 1.9), (-2, 2.4), (0.2, 0.4, 0))
    model = drum(RUBBER, 0, 0, (-1.6, -0.8), 7.6, sides=16) + ball(BRASS, (0, 0, 0.8), (2, 2, 2.2))
    for n in range(16):
        model += turned(segment, "z", n * 22.5)
    for n in range(4):
        model += turned(box(STEEL, (0, 7), (-0.9, 0.9), (0, 0.6)), "z", spin + n * 90)
    return model


def carrier(spin: float = 0) -> Model:
    """Its origin is the middle of the hull; `spin` turns the fans, in degrees."""
    def hoop(x: float, half_width: float) -> Model:
        ends = [(at, 0.35 + math.sqrt(1 - (at / 44) ** 2) * 12.5) for at in (x - half_width, x + half_width)]
        return rod(TEAM if half_width > 1 else GUNMETAL, (ends[0][0], 0, 0), (ends[1][0], 0, 0), ends[0][1] + 0.1,
                   ends[1][1] + 0.1, 24)

    hull = ball(ARMOUR, (0, 0, 0), (44, 12.5, 12.5))
    for x, half_width in ((29, 4), (22, 0.4), (8, 0.4), (-6, 0.4), (-19, 0.4), (-26, 4.5)):
        hull += hoop(x, half_width)
    side = (box(STEEL, (12, 20), (8, 16), (-1.4, 0.8)) + moved(scaled(_ducted_fan(spin), 0.85, 0.85, 1), 16, 20.5)
            + box(STEEL, (-19, -9), (8, 16), (-1.4, 0.8)) + moved(_ducted_fan(spin + 20), -14, 22)
            + turned(slab(TEAM, [(-44, 3), (-30, 5), (-39, 17), (-46, 17)], (-0.7, 0.7)), "x", -82)
            + rod(GUNMETAL, (-43, 4.4, -2), (-30, 5.5, -2), 2.8, 3.4) + ball(CYAN_LIGHT, (-43, 4.4, -2), (3, 2.1, 2.1))
            + rod(GUNMETAL, (-3, 12.5, -4), (7, 12.5, -4), 2.6) + rod(STEEL, (7, 12.5, -4), (13, 12.5, -4), 0.9))
    for x in (-3, 1, 5):
        side += ball(AMBER_LIGHT, (x, 11.5, 4.2), (1.1, 0.7, 0.9))
    deck = (box(GUNMETAL, (-20, 23), (-5.4, 5.4), (8, 12.8), (1.5, 2, 0.4), 2.4)
            + box(ARMOUR, (-15, 2), (-4.2, 4.2), (12.8, 16), (1, 1, 0.3), 1.4)
            + box(CYAN_LIGHT, (-6, 0.8), (-3.5, 3.5), (16, 17.5), chamfer=1.2)
            + box(TEAM, (-13.5, -4), (-3.8, 3.8), (16, 17.6))
            + box(TEAM, (-14, 1.6), (-4.2, 4.2), (17.5, 19.2), (1, 1.5, 0.8), 1.4)
            + drum(STEEL, -10, 0, (19, 26), 0.5, sides=6) + ball(AMBER_LIGHT, (-10, 0, 26), 0.9)
            + drum(ARMOUR, 13, 0, (12.8, 16), 4, 3, 10)
            + both_sides(rod(STEEL, (14, 1.2, 14.6), (24, 1.2, 15.2), 0.75, sides=8)))
    return (scaled(hull, 1, 1, 0.96) + both_sides(side) + deck
            + slab(TEAM, [(-44, 2), (-29, 7), (-39, 19), (-46, 19)], (-0.8, 0.8))
            + ball(GLASS, (37, 0, 1.6), (6.4, 4.8, 4.8)) + rod(BRASS, (42, 0, 0), (48, 0, 0), 1.6, 0.3)
            + box(GUNMETAL, (-14, 22), (-5, 5), (-15, -9), chamfer=3))
