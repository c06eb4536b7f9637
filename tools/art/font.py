"""A monospaced font of straight strokes: ASCII from the space on, 16 characters a row, with small capitals."""

from pathlib import Path

import numpy as np

from .fields import Array, rgb, smoothstep
from .picture import save_png, shrink, to_bytes

_CELL_WIDTH, _CELL_HEIGHT = 10, 16
_SAMPLES = 4
_RING = "10 50 61 68 59 19 08 01 10"
_LOOP = "09 00 50 61 64 55 05"
_STROKES = {
    "A": "09 02 20 40 62 69,06 66", "B": "00 40 51 53 44 04,44 54 65 68 59 09 00", "C": "61 50 10 01 08 19 59 68",
    "D": "00 40 62 67 49 09 00", "E": "60 00 09 69,04 44", "F": "60 00 09,04 44",
    "G": "61 50 10 01 08 19 59 68 65 35", "H": "00 09,60 69,04 64", "I": "10 50,30 39,19 59",
    "J": "30 60 68 59 19 08 07", "K": "00 09,60 24 04,24 69", "L": "00 09 69", "M": "09 00 35 60 69",
    "N": "09 00 69 60", "O": _RING, "P": _LOOP, "Q": _RING + ",36 69", "R": _LOOP + ",35 69",
    "S": "61 50 10 01 03 14 54 65 68 59 19 08", "T": "00 60,30 39", "U": "00 08 19 59 68 60", "V": "00 39 60",
    "W": "00 19 34 59 60", "X": "00 69,60 09", "Y": "00 35 60,35 39", "Z": "00 60 09 69",
    "0": "20 40 62 67 49 29 07 02 20", "1": "12 30 39,19 59", "2": "01 10 50 61 63 08 09 69",
    "3": "01 10 50 61 63 54 24,54 65 68 59 19 08", "4": "59 50 40 06 66", "5": "60 00 04 54 65 68 59 19 08",
    "6": "50 20 02 08 19 59 68 65 54 04", "7": "00 60 61 29",
    "8": "14 03 01 10 50 61 63 54 14 05 08 19 59 68 65 54", "9": "19 49 67 61 50 10 01 04 15 65",
    ".": "38 39", ",": "38 39 2b", ":": "33 34,38 39", "-": "15 55", "+": "05 65,32 38", "/": "19 50",
    "!": "30 36,39 39", "?": "01 10 50 61 63 35 36,39 39", "[": "40 20 2a 4a", "]": "20 40 4a 2a",
}
"""Lines parted by commas. A point is two hexadecimal digits: pixels right and down from a capital's corner."""


def _coverage(character: str) -> Array:
    y, x = (np.indices((_CELL_HEIGHT * _SAMPLES, _CELL_WIDTH * _SAMPLES)) + 0.5) / _SAMPLES
    pixels = (x - 1.6) + 1j * (y - 2.6)
    distance = np.full(pixels.shape, np.inf)
    for line in _STROKES.get(character.upper(), "").split(","):
        points = [complex(int(point[0], 16), int(point[1], 16)) for point in line.split()]
        if character.islower():
            points = [complex(point.real, 2 + round(point.imag * 7 / 9)) for point in points]
        for start, end in zip(points, points[1:]):
            along = np.clip(((pixels - start) / (end - start)).real, 0, 1) if end != start else 0
            distance = np.minimum(distance, np.abs(pixels - start - along * (end - start)))
    return shrink(smoothstep(0.85, 0.55, np.minimum(distance, 1)), _SAMPLES)


def write_font(folder: Path) -> None:
    rows = [[_coverage(chr(code)) for code in range(first, first + 16)] for first in range(32, 128, 16)]
    save_png(to_bytes(rgb(0xffffff), np.block(rows)), folder / "font.png")
