"""The two plateaus and their ramps: lit as one scene, then cut into sprites along cell borders."""

from dataclasses import replace

import numpy as np

from . import textures
from .fields import Array, floats, fractal, gradient, mix, path_distance, rgb, rounded_path, smoothstep
from .layout import BRIDGE, CELL, HIGH_ROAD, PLATEAU_HEIGHT, PLATEAU_RIMS, PLATEAU_TOPS, PLATEAU_TREES, RAMPS, Deck
from .nature import nature_models, nature_props, undergrowth
from .picture import Picture, resolve
from .props import Box, Placement, Prop
from .render import Rendering, ground_shadow, render
from .solids import Material, Model, boulder, box, moved, slab, transposed

_CLIFF_CELLS = sorted({cell for area in PLATEAU_RIMS + [top.area for top in PLATEAU_TOPS] for cell in area.cells()})
_APPROACH_CELLS = {cell for deck in (*RAMPS, BRIDGE) for cell in deck.area.cells()}
_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_SAMPLES = 2


def _bare_rock(positions: Array, normals: Array) -> Array:
    x, y, z = positions.T
    strata = fractal(x / 70, y / 70, (z + 7 * fractal(x / 25, y / 25, octaves=2)) / 4.5)
    return gradient(strata * 0.9 + z / 260 - 0.04, [0x7e6c5c, 0xab9272, 0xd2b78c, 0xf0dfb8])


def _rock(positions: Array, normals: Array) -> Array:
    x, y, z = positions.T
    moss = smoothstep(0.6, 0.9, normals[:, 2]) * smoothstep(0.42, 0.58, fractal(x / 9, y / 9, z / 9))
    return mix(_bare_rock(positions, normals), rgb(0x6c9236), 0.9 * moss)


def _turf(positions: Array) -> Array:
    x, y, _ = positions.T
    grass = mix(textures.grass().at(x, y), rgb(0xb8bc50), 0.14 + 0.28 * smoothstep(0.3, 0.7, fractal(x / 70, y / 70)))
    from_road = path_distance(x, y, rounded_path(HIGH_ROAD) * CELL) + 30 * (fractal(x / 14, y / 14, octaves=4) - 0.5)
    return mix(grass, textures.dirt().at(x, y), smoothstep(29, 19, from_road))


def _capped_rock(positions: Array, normals: Array) -> Array:
    x, y, z = positions.T
    overhang = 9 * smoothstep(0.35, 0.8, fractal(x / 6, y / 6))
    return mix(_rock(positions, normals), _turf(positions), smoothstep(-1.6, -0.6, z + overhang - PLATEAU_HEIGHT))


def _ramp_paint(positions: Array, normals: Array) -> Array:
    return mix(_rock(positions, normals), _turf(positions), smoothstep(0.6, 0.85, normals[:, 2]))


_ROCK = Material(_rock, bevel=0.5, bump=0.55)
_LIP = Material(_bare_rock, bevel=0.5, bump=0.4)
_CAPPED_ROCK = Material(_capped_rock, bevel=0.7, bump=0.15)
# Sharp edges: a bevel would show as a line wherever two level tops meet.
_CORE = Material(_capped_rock, bevel=0.005, bump=0.15)
_RAMP = Material(_ramp_paint, bevel=0.005, bump=0.15)


def _cliff_cell(random: np.random.RandomState, x: int, y: int) -> Model:
    """A core, set back on its open sides, and layers of boulders along those."""
    inner = [(dx, dy) for dx, dy in _SIDES if (x + dx, y + dy) in _CLIFF_CELLS]
    sides = [(dx, dy) for dx, dy in _SIDES if (dx, dy) not in inner and (x + dx, y + dy) not in _APPROACH_CELLS]
    x0, x1, y0, y1 = (7 if side in sides else 17 if side in inner else 16 for side in _SIDES)
    model = box(_CORE, (-x0, x1), (-y0, y1), (0, PLATEAU_HEIGHT))
    if random.rand() < 0.55 and path_distance(floats(x + 0.5), floats(y + 0.5), HIGH_ROAD) > 1.2 and not sides:
        petal = int(random.choice((0xf6f2e0, 0xf8d844)))
        model += moved(undergrowth(random, petal, random.randint(7), 1, random.randint(2)), z=PLATEAU_HEIGHT)
    for dx, dy in sides:
        for along in (-11, 0, 11):
            def spot(outward: float, z: float) -> tuple[float, float, float]:
                shift = along + random.uniform(-3, 3)
                return dx * outward + dy * shift, dy * outward + dx * shift, z

            cap, foot = random.uniform(5, 10), random.uniform(8, 16)
            model += boulder(_CAPPED_ROCK, random, spot(random.uniform(3, 8), PLATEAU_HEIGHT - cap - 0.1),
                             (random.uniform(9, 12), 9, cap), flat_top=True)
            model += boulder(_ROCK, random, spot(random.uniform(3, 7), random.uniform(22, 29)), (10, 8.5, 13), True)
            model += boulder(_ROCK, random, spot(random.uniform(6, 10), foot * 0.7), (10, 8.5, foot), True)
            if dx + dy < 0:
                # The far faces are hidden, so a lip of bare rock has to show where the plateau ends.
                size = random.uniform(4.5, 8)
                model += boulder(_LIP, random, spot(random.uniform(11, 14), PLATEAU_HEIGHT - 2), (size, size * 0.8, 5))
            elif random.rand() < 0.5:
                size = random.uniform(2.5, 5)
                model += boulder(_ROCK, random, spot(17, size * 0.5), (size, size, size))
    return moved(model, (x + 0.5) * CELL, (y + 0.5) * CELL)


def _ramp_frame(ramp: Deck) -> tuple[int, int, int, int]:
    """World start and end down the slope, then across it."""
    x0, y0, x1, y1 = (edge * CELL for edge in ramp.area)
    return (x0, x1, y0, y1) if ramp.along == "x" else (y0, y1, x0, x1)


def _ramp(random: np.random.RandomState, ramp: Deck) -> Model:
    start, end, left, right = _ramp_frame(ramp)
    model = slab(_RAMP, [(start - 2, -3), (end, -3), (end, 0), (start, PLATEAU_HEIGHT), (start - 2, PLATEAU_HEIGHT)],
                 (left + 4, right - 4))
    for along in range(start + 4, end - 12, 11):
        height = PLATEAU_HEIGHT * (end - along) / (end - start)
        for across in (left + 5, right - 5):
            for z in np.arange(height - 5, -6, -13):
                size = random.uniform(6, 10) * min(1, 0.45 + height / 36)
                centre = (along + random.uniform(-3, 3), across + random.uniform(-1.5, 1.5), max(z, 1))
                model += boulder(_ROCK, random, centre, (size * 1.1, size * 0.85, size), flat_top=True)
    return model if ramp.along == "x" else transposed(model)


def _boxes() -> list[Box]:
    """In world units: one for each cliff cell and one for each cell-long step of a ramp."""
    boxes: list[Box] = [(x * CELL, y * CELL, 0, (x + 1) * CELL, (y + 1) * CELL, PLATEAU_HEIGHT)
                        for x, y in _CLIFF_CELLS]
    for ramp in RAMPS:
        start, end, left, right = _ramp_frame(ramp)
        for near in range(start, end, CELL):
            top = PLATEAU_HEIGHT * (end - near - CELL) // (end - start)
            # The lowest step's box sinks into the ground rather than have no height.
            bottom = min(0, top - 1)
            boxes.append((near, left, bottom, near + CELL, right, top) if ramp.along == "x"
                         else (left, near, bottom, right, near + CELL, top))
    return boxes


def _cut(scene: Rendering, model: Model, boxes: list[Box]) -> list[Placement]:
    """Gives each pixel to the box nearest to the point it shows."""
    covered = (scene.hits.solid >= 0) & (scene.positions[..., 2] > -0.5)
    on_ramp = np.array([solid.material is _RAMP for solid in model])[scene.hits.solid]
    melted_into_ground = on_ramp * smoothstep(7, 0, scene.positions[..., 2])
    pixels = resolve(scene.colour, covered * (1 - melted_into_ground), _SAMPLES)
    rows, columns = np.nonzero(pixels[..., 3])
    points = np.zeros((len(rows), 3), np.float32)
    for row, column in np.ndindex(_SAMPLES, _SAMPLES):
        sample = (rows * _SAMPLES + row, columns * _SAMPLES + column)
        points = np.where(covered[sample][:, None], scene.positions[sample], points)
    x, y, _ = points.T
    owners = np.argmin([np.hypot(x - np.clip(x, b[0], b[3]), y - np.clip(y, b[1], b[4])) for b in boxes], axis=0)
    placements = []
    for index, (x0, y0, z0, x1, y1, z1) in enumerate(boxes):
        owned = np.zeros(pixels.shape[:2], bool)
        owned[rows[owners == index], columns[owners == index]] = True
        # Pieces share a pixel along their cuts, so that no crack opens when the view is scaled.
        shared = np.any([np.roll(owned, shift, axis) for shift in (-1, 1) for axis in (0, 1)], axis=0)
        owned |= shared & (pixels[..., 3] == 255)
        ox, oy = int(x0) + CELL // 2, int(y0) + CELL // 2
        picture = Picture(pixels * owned[..., None], scene.hits.left - (ox - oy), scene.hits.top - (ox + oy) // 2)
        name = f"{'cliff' if z1 == PLATEAU_HEIGHT else 'ramp'}_{ox // CELL}_{oy // CELL}"
        prop = Prop(name, picture.trimmed(), (x0 - ox, y0 - oy, z0, x1 - ox, y1 - oy, z1))
        placements.append(Placement(prop, ox, oy))
    return placements


def _raised(prop: Prop) -> Prop:
    x0, y0, z0, x1, y1, z1 = prop.box
    return Prop(f"high_{prop.name}", replace(prop.picture, top=prop.picture.top - PLATEAU_HEIGHT),
                (x0, y0, z0 + PLATEAU_HEIGHT, x1, y1, z1 + PLATEAU_HEIGHT), blocked=False)


def highlands(bridge: Model) -> tuple[list[Placement], Picture]:
    """The sprites, and the shadow of all, bridge included, relative to the world's origin."""
    random = np.random.RandomState(5)
    model = [solid for x, y in _CLIFF_CELLS for solid in _cliff_cell(random, x, y)]
    model += [solid for ramp in RAMPS for solid in _ramp(random, ramp)]
    raised = {name: _raised(nature_props()[name]) for _, _, name in PLATEAU_TREES}
    trees = [Placement(raised[name], x * CELL + CELL // 2, y * CELL + CELL // 2) for x, y, name in PLATEAU_TREES]
    casters = bridge + [solid for tree, (_, _, name) in zip(trees, PLATEAU_TREES)
                        for solid in moved(nature_models()[name][0], tree.x, tree.y, PLATEAU_HEIGHT)]
    # The ramps shade the ground only from beside: their feet are see-through.
    shadow_casters = [solid for solid in model + casters if solid.material is not _RAMP]
    scene = render(model, samples=_SAMPLES, crease=8, outline=0.12, neighbours=casters)
    return _cut(scene, model, _boxes()) + trees, ground_shadow(shadow_casters, softness=1.5, contact=6)
