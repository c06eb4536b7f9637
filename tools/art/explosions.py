"""The large effects: explosions and the storm. Their origins are on the ground."""

from typing import Iterator

import numpy as np

from .canvas import Canvas
from .fields import Array, floats, fractal, gradient, mix, rgb, smoothstep, unit
from .picture import Picture
from .sheet import Rectangle, Sheet

_BLAST_FRAME = (-48, -72, 96, 96)
_BURST_FRAME = (-20, -28, 40, 40)
_STORM_FRAME = (-100, -128, 200, 170)
_FIRE = (0x4a1c14, 0xb4280e, 0xf4660f, 0xffa826, 0xffe070, 0xfffce8)
_SMOKE = (0x1c181a, 0x3c3636, 0x6c625c, 0xaca094)


def _explosion(frame: Rectangle, age: float, puff_count: int) -> Picture:
    """`age` runs from just above 0 to just below 1; the size follows the frame's."""
    random = np.random.RandomState(9)
    canvas, size = Canvas(frame), frame[2] / 96
    growth = 1 - np.exp(-5.5 * age - 0.16)
    dying = float(smoothstep(1.1, 0.5, age))

    canvas.glow(0xff8c24, 0, 0, 48 * size, 0.85 * max(0, 1 - 1.5 * age), squash=2)
    dust = smoothstep(8 * size, 0, np.abs(canvas.distance(squash=2) - 41 * size * growth))
    canvas.paint(gradient(floats([2 * age]), (0xfff0b0, 0xd8b480, 0x9c8668))[0],
                 dust * fractal(canvas.x / 5, canvas.y / 3) * 1.2 * (1 - age) ** 1.5)
    canvas.glow(0xffa030, 0, -20 * size, 46 * size, 0.8 * max(0, 1 - 1.7 * age))

    directions = unit(random.normal(0, 1, (puff_count, 3)))
    centres = directions * random.uniform(9, 23, (puff_count, 1)) * (1, 0.8, 1) * growth
    centres[:, 1] -= 7 + 12 * growth + age ** 1.5 * (17 - 7 * directions[:, 1])
    radii = random.uniform(8.5, 14, puff_count) * (0.3 + 0.7 * growth)
    stem = [(random.normal(0, 2), -3 - 7 * n * growth - 14 * age ** 2, 0, 11 * (1.05 - age)) for n in range(3)]
    puffs = floats(np.vstack([stem, np.column_stack([centres, radii])]) * size)
    thickness, light = canvas.billows(puffs, 3.0 * size, 10 * size ** 0.6, 2 * age)

    turbulence = fractal(canvas.x / (9 * size), canvas.y / (9 * size) + 2.5 * age, 3 + age)
    core = smoothstep(40 * size * growth, 0, canvas.distance(0, -(12 + 22 * age) * size))
    heat = 0.78 - 1.6 * age + 0.62 * core + 0.9 * (turbulence - 0.5) + (0.6 - 1.5 * age) * (light - 0.5)
    colour = mix(gradient(light * (0.62 + 0.45 * age), _SMOKE), gradient(heat, _FIRE), smoothstep(-0.08, 0.2, heat))
    wisps = smoothstep(0, 0.45, turbulence + 1.1 * dying - 0.55)
    canvas.paint(colour, smoothstep(0, (3.5 + 7 * age ** 2) * size, thickness) * wisps * (0.3 + 0.7 * dying))

    for angle, speed in random.uniform((-3.3, 30), (0.15, 56), (puff_count * 2 // 3, 2)):
        times = np.array([max(age - 0.09, 0), age]) ** 0.6
        trail = np.column_stack([np.cos(angle) * speed * times,
                                 -8 + np.sin(angle) * speed * 1.4 * times + 26 * times ** 3])
        canvas.stroke(0xfff0b0, 0xff7a18, trail * size, 0.55, float(smoothstep(0.85, 0.4, age)))
    canvas.glow(0xffffff, 0, -10 * size, 32 * size, 1.3 * max(0, 1 - 6 * age))
    return canvas.picture()


def _bolt(random: np.random.RandomState, start: Array, end: Array) -> Array:
    points = np.linspace(start, end, 10)
    points[1:-1] += random.normal(0, 1, (8, 2)) * (0.055 * np.linalg.norm(end - start), 1.8)
    return floats(points)


def _vortex(spin: float, spread: float) -> Array:
    """Puffs along three spiral arms."""
    random = np.random.RandomState(10)
    outward = np.tile(np.linspace(0, 1, 18), 3)
    angle = np.repeat(np.arange(3) * 2 * np.pi / 3, 18) + spin - 4.2 * outward + random.normal(0, 0.07, 54)
    reach = (17 + 66 * outward) * spread
    radius = (15 - 8.5 * outward ** 2) * random.uniform(0.75, 1.15, 54) * (0.4 + 0.6 * spread)
    y = np.sin(angle) * reach * 0.46
    return floats(np.column_stack([np.cos(angle) * reach, y - 76 + 7 * outward, y * 1.2, radius]))


def _storm(index: int, count: int) -> Picture:
    random = np.random.RandomState(100 + index)
    canvas, age = Canvas(_STORM_FRAME), (index + 0.5) / count
    presence = float(smoothstep(-0.08, 0.2, age) * smoothstep(1.06, 0.76, age))
    spread = 0.4 + 0.55 * float(smoothstep(-0.1, 0.3, age)) + 0.07 * age
    raging = 0.2 < age < 0.8

    canvas.paint(rgb(0x140c38), 0.42 * presence * smoothstep(84 * spread, 36 * spread, canvas.distance(squash=2)))
    for _ in range(1 + index % 3 if raging else 0):
        foot = floats(random.uniform((-58, -14), (58, 22)))
        bolt = _bolt(random, floats([foot[0] * 0.45, -66]), foot)
        canvas.glow(0x8c9cff, foot[0], foot[1], 34, 0.85, squash=2)
        canvas.stroke(0xd8e4ff, 0x7c5cff, _bolt(random, bolt[4], foot + random.uniform((-28, -22), (28, -4))), 0.6)
        canvas.stroke(0xffffff, 0x6c8cff, bolt, 1.3)
        canvas.glow(0xffffff, foot[0], foot[1], 11, 1.2, squash=1.6)

    canvas.glow(0x6438d8, 0, -70, 100 * spread, 1.3 * presence, squash=1.9)
    thickness, light = canvas.billows(_vortex(0.24 * index, spread), 3.2, 11, 0.16 * index)
    flash_x, flash_y = random.uniform((-48, -82), (48, -56))
    charge = smoothstep(52 * spread, 4, canvas.distance(0, -74, 1.8)) * random.uniform(0.75, 1)
    charge += 0.75 * raging * smoothstep(34, 0, canvas.distance(flash_x, flash_y, 1.4))
    colour = gradient(light, (0x120e30, 0x2a2060, 0x503c98, 0x9480d4))
    colour += gradient(charge * (1.25 - light), (0x000000, 0x3018a0, 0x4c70f0, 0xb0e8ff))
    wisps = smoothstep(0, 0.4, fractal(canvas.x / 16, canvas.y / 9, 2 * age) + presence - 0.62)
    canvas.paint(colour, smoothstep(0, 8, thickness) * wisps * presence ** 0.5 * 0.97)
    canvas.glow(0xdcf4ff, 0, -75, 20, presence * random.uniform(0.7, 1.1), squash=1.7)
    for angle in random.uniform(0, 2 * np.pi, 2 if presence > 0.6 else 0):
        tip = floats([np.cos(angle) * 60 * spread, -72 + np.sin(angle) * 26 * spread])
        canvas.stroke(0xf0f8ff, 0x70a0ff, _bolt(random, floats([0, -75]), tip), 0.6)
    return canvas.picture()


def explosion_sheets() -> Iterator[Sheet]:
    blast = Sheet("blast", _BLAST_FRAME)
    blast.add("blast", [_explosion(_BLAST_FRAME, (n + 0.4) / 10, 22) for n in range(10)], 60)
    yield blast
    burst = Sheet("burst", _BURST_FRAME)
    burst.add("burst", [_explosion(_BURST_FRAME, (n + 0.4) / 6.4, 10) for n in range(6)], 50)
    yield burst
    storm = Sheet("storm", _STORM_FRAME)
    storm.add("storm", [_storm(n, 20) for n in range(20)], 90)
    yield storm
