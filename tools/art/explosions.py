"""Explosions, large and small. Their origins are on the ground."""

from typing import Iterator

import numpy as np

from .canvas import Canvas
from .fields import floats, fractal, gradient, mix, rgb, smoothstep, unit
from .picture import Picture
from .sheet import Rectangle, Sheet

_BLAST_FRAME = (-48, -72, 96, 96)
_BURST_FRAME = (-20, -28, 40, 40)
_FIRE = (0x4a1c14, 0xb4280e, 0xf4660f, 0xffa826, 0xffe070, 0xfffce8)
_SMOKE = (0x1c181a, 0x3c3636, 0x6c625c, 0xaca094)


def _explosion(frame: Rectangle, age: float, puff_count: int) -> Picture:
    """`age` runs from just above 0 to just below 1; the size follows the frame's."""
    random = np.random.RandomState(9)
    canvas, size = Canvas(frame), frame[2] / 96
    growth = 1 - np.exp(-5.5 * age - 0.16)
    dying = float(smoothstep(1.17, 0.55, age))

    canvas.glow(0xff8c24, 0, 0, 48 * size, 0.85 * max(0, 1 - 1.5 * age), squash=2)
    dust = smoothstep(8 * size, 0, np.abs(canvas.distance(squash=2) - 41 * size * growth))
    canvas.paint(gradient(floats([2 * age]), (0xfff0b0, 0xd8b480, 0x9c8668))[0],
                 dust * fractal(canvas.x / 5, canvas.y / 3) * 1.2 * (1 - age) ** 1.5)
    halo = smoothstep(48 * size, 14 * size * growth, canvas.distance(0, -22 * size))
    canvas.paint(rgb(0xff9c2c), 0.85 * halo * max(0, 1 - 1.35 * age))

    directions = unit(random.normal(0, 1, (puff_count, 3)))
    centres = directions * random.uniform(12, 29, (puff_count, 1)) * (1.08, 0.72, 1) * growth
    centres[:, 1] -= 7 + 11 * growth + age ** 1.5 * (15 - 7 * directions[:, 1])
    radii = random.uniform(9, 15, puff_count) * (0.3 + 0.7 * growth)
    stem = [(random.normal(0, 2), -3 - 7 * n * growth - 14 * age ** 2, 0, 11 * (1.05 - age)) for n in range(3)]
    puffs = floats(np.vstack([stem, np.column_stack([centres, radii])]) * size)
    thickness, light = canvas.billows(puffs, 3.0 * size, 10 * size ** 0.6, 2 * age)

    turbulence = fractal(canvas.x / (9 * size), canvas.y / (9 * size) + 2.5 * age, 3 + age)
    core = smoothstep(44 * size * growth, 0, canvas.distance(0, -(12 + 22 * age) * size))
    heat = 0.66 - 1.45 * age + 0.66 * core + 0.9 * (turbulence - 0.5) + (0.85 - 1.7 * age) * (light - 0.5)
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


def explosion_sheets() -> Iterator[Sheet]:
    blast = Sheet("blast", _BLAST_FRAME)
    blast.add("blast", [_explosion(_BLAST_FRAME, (n + 0.4) / 10, 30) for n in range(10)], 60)
    yield blast
    burst = Sheet("burst", _BURST_FRAME)
    burst.add("burst", [_explosion(_BURST_FRAME, (n + 0.4) / 6.4, 14) for n in range(6)], 50)
    yield burst
