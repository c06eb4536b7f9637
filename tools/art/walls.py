"""What the tower defence example builds with: walls that join, a footprint, rubble and a panel."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from .canvas import Canvas
from .fields import Array, gradient, rgb, smoothstep
from .materials import COPING, MASONRY, TEAM
from .picture import Picture, save_png, to_bytes
from .render import render
from .solids import Model, box, turned
from .tiled import MapWriter, Properties, child

_TILE = (-32, -48, 64, 64)
_PIECES = 16
"""One for each mix of the four edges. Bit 0 is Tiled's top edge, and the rest follow clockwise."""


def _wall(edges: int) -> Model:
    arm = (box(MASONRY, (-5, 5), (-16, 0), (0, 16)) + box(TEAM, (-5.4, 5.4), (-16, 0), (12, 15))
           + box(COPING, (-5, 5), (-16, 0), (16, 18)))
    model = (box(MASONRY, (-8, 8), (-8, 8), (0, 22), (0.5, 0.5, 0.5))
             + box(TEAM, (-8, 8), (-8, 8), (22, 27), (3, 3, 3)))
    for edge in range(4):
        model += turned(arm, "z", 90 * edge) if edges >> edge & 1 else []
    return model


def _footprint() -> Array:
    x, y = np.meshgrid(np.arange(-31.5, 32), np.arange(-47.5, 16))
    inside = 16 - np.abs(x) / 2 - np.abs(y)
    return to_bytes(rgb(0xffffff), smoothstep(0.4, 1.2, inside) * (1 - 0.5 * smoothstep(2, 3, inside)))


def _terrain_sets() -> Element:
    sets = Element("wangsets")
    walls = child(sets, "wangset", name="Walls", type="edge", tile=-1)
    child(walls, "wangcolor", name="Wall", color="#ff0000", tile=-1, probability=1)
    for edges in range(1, _PIECES):
        child(walls, "wangtile", tileid=edges, wangid=",".join(f"{edges >> edge & 1},0" for edge in range(4)))
    return sets


def write_walls(folder: Path) -> None:
    """A map with no layers. Its tiles are the walls, then their team masks, then the footprint."""
    renderings = [render(_wall(edges), crease=3, outline=0.15) for edges in range(_PIECES)]
    pictures = [*(one.body() for one in renderings), *(one.team_mask() for one in renderings)]
    properties: dict[int, Properties] = {edges: {"tierline.team_mask": _PIECES + edges} for edges in range(_PIECES)}
    properties[0] = {**properties[0], "tierline.terrain": "Wall"}
    writer = MapWriter(folder)
    writer.add_sheet("walls", [*(picture.trimmed().framed(*_TILE).pixels for picture in pictures), _footprint()],
                     properties, terrain_sets=_terrain_sets())
    writer.save("walls")


def chip() -> Picture:
    canvas = Canvas((-4, -4, 8, 8), samples=4)
    inside = np.minimum(3.2 - np.abs(canvas.x + 0.4 * canvas.y), 2.2 - np.abs(canvas.y - 0.2 * canvas.x))
    canvas.paint(gradient(0.5 - (canvas.x + canvas.y) / 7, (0x6e6250, 0xd6c8ab, 0xf4ecd8)), smoothstep(0, 0.4, inside))
    return canvas.picture()


def write_panel(folder: Path) -> None:
    """A nine-patch with a border of 8 pixels."""
    x, y = np.meshgrid(np.arange(-11.5, 12), np.arange(-11.5, 12))
    inside = 6 - np.hypot(np.maximum(np.abs(x) - 6, 0), np.maximum(np.abs(y) - 6, 0))
    rim = gradient(0.5 - (np.sign(x) * (np.abs(x) > 4) + np.sign(y) * (np.abs(y) > 4)) / 4,
                   (0x6c5a38, 0xb89858, 0xf0dca0))
    plate = smoothstep(2, 3, inside)[..., None]
    save_png(to_bytes(rim * (1 - plate) + rgb(0x141c28) * plate, smoothstep(0, 1, inside)), folder / "panel.png")
