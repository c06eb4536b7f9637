"""Packs animation frames into a PNG described by JSON in Aseprite's array format."""

import json
from pathlib import Path
from typing import Optional, Sequence

import numpy as np

from .picture import Picture, save_png

Rectangle = tuple[int, int, int, int]
_GAP = 1


def _rectangle(x: int, y: int, width: int, height: int) -> dict[str, int]:
    return {"x": x, "y": y, "w": width, "h": height}


def _pack(pictures: Sequence[Picture]) -> tuple[list[tuple[int, int]], int, int]:
    """Shelf packing: each picture's corner, and the width and height of the whole."""
    area = sum((picture.width + _GAP) * (picture.height + _GAP) for picture in pictures)
    width = max(int(area ** 0.5 * 1.1), *(picture.width + 2 * _GAP for picture in pictures))
    corners = [(0, 0)] * len(pictures)
    x = y = bottom = _GAP
    for index, picture in sorted(enumerate(pictures), key=lambda entry: -entry[1].height):
        if x + picture.width + _GAP > width:
            x, y = _GAP, bottom
        corners[index] = (x, y)
        x += picture.width + _GAP
        bottom = max(bottom, y + picture.height + _GAP)
    return corners, width, bottom


class Sheet:
    def __init__(self, name: str, source: Optional[Rectangle] = None) -> None:
        """`source` is the untrimmed frame relative to the origin; by default the least that holds every frame."""
        self._name = name
        self._source = source
        self._pictures: list[Picture] = []
        self._durations: list[int] = []
        self._tags: list[dict[str, str | int]] = []

    def add(self, tag: str, pictures: Sequence[Picture], milliseconds: int = 100) -> None:
        first = len(self._pictures)
        self._tags.append({"name": tag, "from": first, "to": first + len(pictures) - 1, "direction": "forward"})
        self._pictures += [picture.trimmed() for picture in pictures]
        self._durations += [milliseconds] * len(pictures)

    def _bounds(self) -> Rectangle:
        left, top = min(p.left for p in self._pictures), min(p.top for p in self._pictures)
        return (left, top, max(p.left + p.width for p in self._pictures) - left,
                max(p.top + p.height for p in self._pictures) - top)

    def save(self, folder: Path) -> None:
        left, top, source_width, source_height = self._source or self._bounds()
        corners, width, height = _pack(self._pictures)
        pixels = np.zeros((height, width, 4), np.uint8)
        frames = []
        for index, (picture, (x, y)) in enumerate(zip(self._pictures, corners)):
            pixels[y:y + picture.height, x:x + picture.width] = picture.pixels
            frames.append({
                "filename": f"{self._name} {index}.aseprite",
                "frame": _rectangle(x, y, picture.width, picture.height),
                "rotated": False,
                "trimmed": (picture.width, picture.height) != (source_width, source_height),
                "spriteSourceSize": _rectangle(picture.left - left, picture.top - top, picture.width, picture.height),
                "sourceSize": {"w": source_width, "h": source_height},
                "duration": self._durations[index]})
        key = {"frame": 0, "bounds": _rectangle(0, 0, source_width, source_height), "pivot": {"x": -left, "y": -top}}
        meta = {
            "app": "https://www.aseprite.org/", "version": "1.3", "image": f"{self._name}.png", "format": "RGBA8888",
            "size": {"w": width, "h": height}, "scale": "1", "frameTags": self._tags,
            "slices": [{"name": "pivot", "color": "#0000ffff", "keys": [key]}]}
        frame_lines = ",\n".join("  " + json.dumps(frame) for frame in frames)
        text = f'{{"frames": [\n{frame_lines}\n ],\n "meta": {json.dumps(meta, indent=1)}\n}}\n'
        (folder / f"{self._name}.json").write_text(text)
        save_png(pixels, folder / f"{self._name}.png")
