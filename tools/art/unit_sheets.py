"""Renders the armies' models from every side into sprite sheets."""

from typing import Callable, Iterator, Optional, Sequence

import numpy as np
from PIL import Image

from . import unit_models
from .picture import Picture
from .render import ground_shadow, render
from .sheet import Sheet
from .solids import Model


def _standing_shadow(model: Model, yaw: float) -> Picture:
    """Shorter than the scenery's, which keeps a crowd readable."""
    return ground_shadow(model, yaw, softness=0.8, contact=1.8, slant=0.6)


def _flying_shadow(model: Model, yaw: float) -> Picture:
    return ground_shadow(model, yaw, softness=2.2, contact=0, slant=0)


def _yaw(facing: int, facings: int) -> float:
    """Facing 0 is screen right; the rest follow clockwise."""
    return 360 * facing / facings - 45


def _add_action(sheet: Sheet, action: str, poses: Sequence[Model], facings: int, milliseconds: int = 100,
                shadow: Optional[Callable[[Model, float], Picture]] = _standing_shadow) -> None:
    for facing in range(facings):
        yaw = _yaw(facing, facings)
        renderings = [render(pose, yaw, crease=3, outline=0.45) for pose in poses]
        sheet.add(f"{action}/{facing}", [rendering.body() for rendering in renderings], milliseconds)
        sheet.add(f"{action}.team/{facing}", [rendering.team_mask() for rendering in renderings], milliseconds)
        if shadow:
            sheet.add(f"{action}.shadow/{facing}", [shadow(pose, yaw) for pose in poses], milliseconds)


def _over_its_shadow(model: Model, yaw: float) -> Picture:
    layers = [_standing_shadow(model, yaw), render(model, yaw).body()]
    under, over = (Image.fromarray(layer.framed(-64, -64, 128, 128).pixels) for layer in layers)
    return Picture(np.array(Image.alpha_composite(under, over)), -64, -64)


def unit_sheets() -> Iterator[Sheet]:
    walker = Sheet("walker")
    _add_action(walker, "idle", [unit_models.walker()], 16)
    _add_action(walker, "walk", [unit_models.walker(n / 8, stride=1) for n in range(8)], 16, 90)
    _add_action(walker, "fire", [unit_models.walker(recoil=recoil) for recoil in (1, 0.6, 0.2)], 16, 80)
    yield walker

    tank = Sheet("tank")
    _add_action(tank, "hull", [unit_models.tank_hull()], 32)
    _add_action(tank, "turret", [unit_models.tank_turret()], 32, shadow=None)
    for facing in range(8):
        tank.add(f"wreck/{facing}", [_over_its_shadow(unit_models.tank_wreck(), _yaw(facing, 8))])
    yield tank

    trooper = Sheet("trooper")
    _add_action(trooper, "idle", [unit_models.trooper()], 8)
    _add_action(trooper, "walk", [unit_models.trooper(n / 6, stride=1) for n in range(6)], 8, 90)
    yield trooper

    carrier = Sheet("carrier")
    _add_action(carrier, "fly", [unit_models.carrier(spin) for spin in (0, 45)], 32, 60, _flying_shadow)
    yield carrier
