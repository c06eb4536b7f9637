"""Finished pixels that know where their origin is."""

from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import numpy as np
from PIL import Image

from .fields import Array, floats


@dataclass(frozen=True, eq=False)
class Picture:
    """Straight-alpha RGBA bytes; `left` and `top` place the first pixel relative to the origin."""

    pixels: Array
    left: int
    top: int

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    def trimmed(self) -> "Picture":
        """Without transparent margins; an empty picture keeps one pixel."""
        rows, columns = np.nonzero(self.pixels[..., 3])
        if not len(rows):
            return Picture(np.zeros((1, 1, 4), np.uint8), 0, 0)
        x, y = int(columns.min()), int(rows.min())
        return Picture(self.pixels[y:rows.max() + 1, x:columns.max() + 1], self.left + x, self.top + y)

    def framed(self, left: int, top: int, width: int, height: int) -> "Picture":
        """Padded to a frame, which must hold all of it."""
        x, y = self.left - left, self.top - top
        margins = ((y, height - y - self.height), (x, width - x - self.width), (0, 0))
        return Picture(np.pad(self.pixels, margins), left, top)


def to_bytes(colour: Array, alpha: Array) -> Array:
    """RGBA bytes from values in 0..1. Colours snap to multiples of five, unseen, so that files compress."""
    pixels = np.empty(alpha.shape + (4,), np.uint8)
    pixels[..., :3] = np.clip(np.rint(colour * 51) * 5, 0, 255)
    pixels[..., 3] = np.rint(np.clip(alpha, 0, 1) * 255)
    pixels[pixels[..., 3] < 3] = 0
    return pixels


def shrink(samples: Array, factor: int) -> Array:
    """Averages square blocks of samples."""
    rows = sum(samples[n::factor] for n in range(factor))
    return floats(sum(floats(rows)[:, n::factor] for n in range(factor))) / factor ** 2


def resolve(colour: Array, alpha: Array, factor: int) -> Array:
    """RGBA bytes from supersampled straight colour and alpha."""
    coverage = shrink(alpha, factor)
    return to_bytes(shrink(colour * alpha[..., None], factor) / np.maximum(coverage, 1e-6)[..., None], coverage)


def save_png(pixels: Array, path: Path, palette: Optional[Array] = None) -> None:
    """With a palette of RGBA bytes, `pixels` has one channel of entries."""
    image = Image.fromarray(pixels if palette is None else pixels[..., 0])
    if palette is not None:
        image.putpalette(palette.tobytes(), "RGBA")
    image.save(path, compress_level=9)
