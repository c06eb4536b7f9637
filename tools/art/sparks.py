"""Projectiles, particles and decals, each centred in a 32x32 frame."""

import numpy as np

from .canvas import Canvas
from .fields import floats, fractal, gradient, noise, rgb, smoothstep
from .materials import ARMOUR, GUNMETAL, plain
from .picture import Picture, to_bytes
from .render import render
from .sheet import Sheet
from .solids import Material, ball, both_sides, rod, slab, turned
from .walls import chip

_FRAME = (-16, -16, 32, 32)
_FLAME = (0xff5a10, 0xffa428, 0xffe680, 0xffffff)
_WHITE = rgb(0xffffff)


def _glowing_dot(radius: float) -> Picture:
    canvas = Canvas(_FRAME)
    canvas.glow(0xff9628, 0, 0, radius, 1)
    canvas.glow(0xffe27a, 0, 0, radius * 0.6, 1.6)
    canvas.glow(0xffffff, 0, 0, radius * 0.38, 2)
    return canvas.picture()


def _missile() -> Picture:
    fin = slab(GUNMETAL, [(-4.5, 0), (-1, 0), (-3.6, 3), (-5, 3)], (-0.3, 0.3))
    flame = Material(lambda positions, normals: gradient(1 + (positions[:, 0] + 5) / 6, _FLAME), glows=True)
    model = (rod(ARMOUR, (-4.5, 0, 0), (4, 0, 0), 1.4) + ball(Material(plain(0xf04a28)), (4, 0, 0), (3, 1.4, 1.4))
             + both_sides(turned(fin, "x", 20) + turned(fin, "x", 160)) + ball(flame, (-7, 0, 0), (3.6, 1.3, 1.3)))
    return render(model, -45, samples=4, outline=0.1).body()


def _flash(size: float, turn: float) -> Picture:
    """A star, so that it suits a muzzle pointing any way."""
    canvas = Canvas(_FRAME)
    angle = np.arctan2(canvas.y, canvas.x) + turn
    reach = size * (0.45 + 0.55 * (1 - np.abs(np.sin(3 * angle))) ** 1.5 * (0.8 + 0.2 * np.cos(2 * angle)))
    heat = 1 - canvas.distance() / reach
    canvas.glow(0xff9628, 0, 0, size * 1.1, 0.7)
    canvas.paint(gradient(heat * 1.5, _FLAME), smoothstep(0, 0.3, heat))
    return canvas.picture()


def _puff() -> Picture:
    canvas = Canvas(_FRAME)
    puffs = floats([(0, 0, 2, 9), (-6, 2, 0, 7), (6, 3, 1, 7), (2, -6, 0, 7), (-4, -5, -1, 6), (0, 7, 1, 6)])
    thickness, light = canvas.billows(puffs, 1.4, 6, 0)
    canvas.paint(gradient(light, (0xb0b0b8, 0xe8e6e4, 0xffffff)),
                 smoothstep(0, 7, thickness) * smoothstep(17, 3, canvas.distance()))
    return canvas.picture()


def _glow() -> Picture:
    canvas = Canvas(_FRAME)
    canvas.glow(0xffffff, 0, 0, 16, 1)
    return canvas.picture()


def _beam() -> Picture:
    across = np.abs(np.indices((8, 16))[0] - 3.5)
    return Picture(to_bytes(_WHITE, smoothstep(4.2, 0.5, across)), -8, -4)


def _ring() -> Picture:
    x, y = np.meshgrid(np.arange(-15.5, 16), np.arange(-15.5, 16))
    radius = np.hypot(x, 2 * y)
    pixels_off = np.abs(radius - 14.4) * radius / np.hypot(x, 4 * y)
    return Picture(to_bytes(_WHITE, smoothstep(1.1, 0.2, pixels_off)), -16, -16)


def _scorch() -> Picture:
    canvas = Canvas(_FRAME)
    angle = np.arctan2(2 * canvas.y, canvas.x)
    radius = canvas.distance(squash=2)
    rays = noise(8 + 4 * np.cos(angle), 8 + 4 * np.sin(angle))
    canvas.paint(gradient(fractal(canvas.x / 3, canvas.y / 1.5), (0x0e0c0a, 0x382a1e)),
                 0.88 * smoothstep(16, 6, radius + 6 * (rays - 0.4)))
    canvas.paint(rgb(0x7c6244), 0.6 * smoothstep(2, 0, np.abs(radius - 6.5)) * smoothstep(-0.2, 1, np.cos(angle - 0.6)))
    return canvas.picture()


def sparks_sheet() -> Sheet:
    sheet = Sheet("sparks", _FRAME)
    sheet.add("flash", [_flash(size, turn) for size, turn in ((14, 0), (11, 0.5), (6.5, 0.2))], 40)
    for tag, picture in (("shell", _glowing_dot(7)), ("missile", _missile()), ("spark", _glowing_dot(3.6)),
                         ("puff", _puff()), ("glow", _glow()), ("beam", _beam()), ("ring", _ring()),
                         ("scorch", _scorch()), ("chip", chip())):
        sheet.add(tag, [picture])
    return sheet
