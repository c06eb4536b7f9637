"""The storm spell: a spiral cloud that gathers, strikes the ground at its origin, and fades."""

import numpy as np

from .canvas import Canvas
from .fields import Array, floats, fractal, gradient, rgb, smoothstep
from .picture import Picture
from .sheet import Sheet

_FRAME = (-100, -128, 200, 170)
_FRAME_COUNT = 20
_CLOUD_HEIGHT = 72
_SLICES = 19


def _bolt(random: np.random.RandomState, start: Array, end: Array) -> Array:
    points = np.linspace(start, end, 11)
    points[1:-1] += random.normal(0, 1, (9, 2)) * floats([0.05 * float(np.linalg.norm(end - start)), 1.8])
    return floats(points)


def _strike(canvas: Canvas, random: np.random.RandomState) -> None:
    foot = floats(random.uniform((-58, -14), (58, 22)))
    bolt = _bolt(random, floats([foot[0] * 0.45, 6 - _CLOUD_HEIGHT]), foot)
    canvas.glow(0x8c9cff, foot[0], foot[1], 34, 0.85, squash=2)
    canvas.stroke(0xd8e4ff, 0x7c5cff, _bolt(random, bolt[5], foot + random.uniform((-28, -22), (28, -4))), 0.6)
    canvas.stroke(0xffffff, 0x6c8cff, bolt, 1.3)
    canvas.glow(0xffffff, foot[0], foot[1], 11, 1.2, squash=1.6)


def _density(x: Array, y: Array, level: float, time: float) -> Array:
    """Cloud in a level slice of the vortex, whose radius is 1; positive inside. `level` runs 0..1 upwards."""
    radius = np.hypot(x, y)
    angle = np.arctan2(y, x) - 4.6 * time
    wound = angle + 2.0 * radius
    lumps = fractal(20 + 6.5 * radius * np.cos(wound), 20 + 6.5 * radius * np.sin(wound), 1.3 * level + 2 * time)
    arms = np.cos(3 * (angle + 3.6 * radius)) * smoothstep(0.1, 0.45, radius)
    eye = smoothstep(0.14 + 0.2 * level, 0.02, radius)
    body = 0.62 * smoothstep(1.12, 0.45, radius) - 0.34 - 0.75 * (level - 0.35) ** 2 - 0.7 * eye
    return floats(body + 0.17 * arms + 0.8 * (lumps - 0.5) - smoothstep(0.92, 1.15, radius))


def _cloud(canvas: Canvas, age: float, presence: float, spread: float, charge: Array) -> None:
    """Paints slices from the bottom up; `charge` lights them from within."""
    for level in np.linspace(0, 1, _SLICES):
        x, y = canvas.x / (92 * spread), (canvas.y + _CLOUD_HEIGHT + 18 * (level - 0.45)) / (42 * spread)
        density = _density(x, y, level, age)
        relief = density - _density(x - 0.035, y - 0.04, level + 0.08, age)
        light = np.clip(0.1 + 0.55 * level + 1.9 * relief, 0, 1)
        colour = gradient(light, (0x140e34, 0x30226c, 0x6046ac, 0xac94e4))
        colour += gradient(charge * (1.2 - 0.85 * level), (0x000000, 0x3018a0, 0x4c80f0, 0xb0f0ff))
        canvas.paint(colour, 0.55 * presence ** 1.5 * smoothstep(-0.06, 0.16, density - 0.22 * (1 - presence)))


def _frame(index: int) -> Picture:
    random = np.random.RandomState(100 + index)
    canvas, age = Canvas(_FRAME, samples=1), (index + 0.5) / _FRAME_COUNT
    presence = float(smoothstep(-0.08, 0.2, age) * smoothstep(1.08, 0.76, age))
    spread = 0.4 + 0.55 * float(smoothstep(-0.1, 0.3, age)) + 0.07 * age
    raging = 0.2 < age < 0.8

    canvas.paint(rgb(0x140c38), 0.4 * presence * smoothstep(86 * spread, 30 * spread, canvas.distance(squash=2)))
    for _ in range(1 + index % 3 if raging else 0):
        _strike(canvas, random)
    canvas.glow(0x5c34d0, 0, -_CLOUD_HEIGHT, 100 * spread, 1.4 * presence, squash=1.9)
    canvas.glow(0xc8f0ff, 0, -_CLOUD_HEIGHT, 34 * spread, 1.8 * presence, squash=1.8)
    flash_x, flash_y = random.uniform((-52, -84), (52, -56))
    charge = smoothstep(50 * spread, 4, canvas.distance(0, -_CLOUD_HEIGHT, 1.8)) * random.uniform(0.75, 1)
    charge += 0.8 * raging * smoothstep(34, 0, canvas.distance(flash_x, flash_y, 1.4))
    _cloud(canvas, age, presence, spread, charge)
    eye = floats([0, -_CLOUD_HEIGHT - 3])
    for angle in random.uniform(0, 2 * np.pi, 2 if presence > 0.6 else 0):
        tip = eye + spread * floats([60 * np.cos(angle), 26 * np.sin(angle)])
        canvas.stroke(0xf0f8ff, 0x70a0ff, _bolt(random, eye, tip), 0.6)
    return canvas.picture()


def _lightning(seed: int) -> Picture:
    """A forked bolt from the cloud's height to the origin."""
    random, canvas = np.random.RandomState(seed), Canvas((-48, -88, 96, 104))
    bolt = _bolt(random, floats([random.uniform(-18, 18), -_CLOUD_HEIGHT]), floats([0, 0]))
    for fork, side in ((3, -1), (6, 1)):
        tip = bolt[fork] + random.uniform((12, 14), (26, 26)) * floats([side, 1])
        canvas.stroke(0xe8e0ff, 0x8f7bff, _bolt(random, bolt[fork], tip), 0.7)
    canvas.stroke(0xffffff, 0x8f7bff, bolt, 1.6)
    return canvas.picture()


def bolt_sheet() -> Sheet:
    sheet = Sheet("bolts")
    for index, tag in enumerate("abc"):
        sheet.add(tag, [_lightning(200 + index)])
    return sheet


def storm_sheet() -> Sheet:
    sheet = Sheet("storm", _FRAME)
    sheet.add("storm", [_frame(index) for index in range(_FRAME_COUNT)], 90)
    return sheet
