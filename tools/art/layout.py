"""Where everything in the valley is. Coordinates are in cells; the west army is at low x and high y."""

from typing import NamedTuple

CELL = 32
MAP_CELLS = 72
PLATEAU_HEIGHT = 48


class Area(NamedTuple):
    x0: int
    y0: int
    x1: int
    y1: int

    def cells(self) -> list[tuple[int, int]]:
        return [(x, y) for y in range(self.y0, self.y1) for x in range(self.x0, self.x1)]


class Deck(NamedTuple):
    name: str
    area: Area
    along: str = "x"
    z_from: float = PLATEAU_HEIGHT
    z_to: float = PLATEAU_HEIGHT


SPAWNS = {"west": Area(9, 46, 26, 63), "east": Area(46, 9, 63, 26)}
POSTS = {"bridge": (36, 36, PLATEAU_HEIGHT), "canyon": (31, 36, 0), "plaza": (43, 47, 0), "road": (50, 50, 0)}
"""What the armies march on: x and y in cells, and a height."""

BRIDGE = Deck("bridge", Area(35, 32, 37, 40), "y")
RAMPS = [Deck("west ramp", Area(33, 45, 36, 49), "y", z_to=0), Deck("east ramp", Area(41, 27, 45, 30), "x", z_to=0)]
PLATEAU_TOPS = [Deck("south plateau", Area(33, 40, 39, 45)), Deck("north plateau", Area(33, 27, 41, 32))]
DECKS = [*PLATEAU_TOPS, BRIDGE, *RAMPS]
PLATEAU_RIMS = [Area(32, 40, 33, 46), Area(31, 41, 32, 44), Area(39, 41, 40, 44), Area(36, 45, 38, 46),
                Area(32, 26, 33, 32), Area(31, 27, 32, 31), Area(33, 26, 42, 27), Area(34, 25, 39, 26),
                Area(41, 30, 42, 31)]
"""Cliff cells round the decks, on which nobody walks."""
PLATEAU_TREES = [(31, 42, "pine0"), (32, 44, "rock1"), (32, 41, "bush0"), (39, 42, "bush1"), (37, 45, "bush0"),
                 (31, 28, "pine1"), (32, 26, "pine0"), (32, 30, "rock0"), (35, 25, "pine2"), (37, 25, "maple0"),
                 (36, 26, "bush1"), (40, 26, "pine1"), (38, 26, "rock1")]
HIGH_ROAD = [(34.5, 51), (34.5, 44), (36, 42), (36, 39), (36, 33), (36, 30), (38.5, 28.5), (47, 28.5)]

ROADS: list[tuple[float, list[tuple[float, float]]]] = [
    (1.45, [(7, 65), (16, 55), (19, 46), (23, 39), (28, 36), (44, 36), (49, 33), (53, 26), (56, 16), (65, 7)]),
    (0.85, [(16, 55), (24, 55.5), (31, 54.5), (34.5, 52), (34.5, 48)]),
    (0.85, [(44, 28.5), (48, 28.5), (52, 27), (53.5, 24)]),
    (1.05, [(29, 55), (38, 56), (46, 51), (52, 45), (58, 40), (59, 30), (56, 17)]),
    (1.05, [(17, 52), (13, 42), (14, 29), (21, 19), (33, 16), (45, 18), (56, 16)])]
"""Half width and course."""

LAKES = [[(23.5, 29, 3.3), (26.3, 26, 2.7), (21.6, 31.6, 2.1)], [(55, 57, 4.0), (59, 53.5, 3.0), (51.5, 60, 2.4)]]
"""Each a union of circles (x, y, radius)."""
FORESTS = [(19, 26, 2.4), (28.5, 22, 2.5), (18, 35, 2.4), (5, 6, 9), (22, 6, 5), (5, 26, 5), (66, 67, 7),
           (41, 66, 4.5), (67, 43, 4), (52.5, 40.5, 1.6), (42, 49.5, 1.6), (40, 22, 1.8), (36, 5, 3.5), (48, 57, 2)]
SCULPTURE = (45, 43)

WALLS = [("wall_x5", 23, 43), ("wall_y4", 28, 47), ("wall_x5", 47, 38), ("wall_y4", 44, 20),
         ("wall_y6", 2, 52), ("wall_x6", 14, 69), ("wall_x6", 52, 2), ("wall_y6", 69, 14)]
"""Name and lowest cell."""
GATES = [("west", 16, 44), ("east", 49, 26)]
"""Army and the cell of the first pillar."""
WEST_BASE = [("keep", 3, 65), ("hangar", 4, 58), ("reactor", 4, 54), ("silos", 10, 65), ("radar", 14, 64),
             ("reactor", 18, 65), ("hangar", 4, 48), ("tower", 2, 51), ("tower", 20, 69), ("crates", 9, 68),
             ("crates", 7, 56), ("silos", 22, 65)]
"""Building and lowest cell; the east base mirrors it."""
OUTPOSTS = [("west", "tower", 28, 43), ("west", "radar", 24, 44), ("west", "crates", 26, 44),
            ("east", "tower", 46, 38), ("east", "reactor", 48, 39), ("east", "crates", 50, 39),
            ("east", "tower", 44, 24)]
SITES = ([("west", kind, x, y) for kind, x, y in WEST_BASE] + [("east", kind, y, x) for kind, x, y in WEST_BASE]
         + OUTPOSTS)
"""Every building: army, kind and lowest cell."""


def footprint(army: str, kind: str) -> tuple[int, int]:
    """A building's cells along x and y. Hangars open towards the field, so the armies' lie crosswise."""
    if kind == "hangar":
        return (4, 3) if army == "west" else (3, 4)
    side = {"keep": 4, "tower": 1, "crates": 1}.get(kind, 2)
    return side, side
