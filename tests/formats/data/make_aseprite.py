"""Writes the .aseprite files of the test data. Run it with the project's root in PYTHONPATH."""

import struct
import zlib
from pathlib import Path
from typing import Sequence

from letters import letter_color
from tools.art.aseprite import (BACKGROUND, GROUP, HIDDEN, REFERENCE, TILEMAP, aseprite_file, cel, cel_start, chunk,
                                layer, link, named_slice, string, tags, user_data)

HERE = Path(__file__).parent / "aseprite"
Rgba = tuple[int, int, int, int]


def letters(index: int, x: int, y: int, rows: Sequence[str], z: int = 0) -> bytes:
    pixels = b"".join(bytes(4) if letter == "." else bytes((*letter_color(letter), 255)) for letter in "".join(rows))
    return cel(index, x, y, len(rows[0]), len(rows), pixels, z=z)


def colors(index: int, x: int, row: Sequence[Rgba], opacity: int = 255) -> bytes:
    return cel(index, x, 0, len(row), 1, b"".join(map(bytes, row)), opacity)


def palette(first: int, entries: str) -> bytes:
    return chunk(0x2019, struct.pack("<III8x", 256, first, first + len(entries) - 1)
                 + b"".join(struct.pack("<H4B", 0, *letter_color(letter), 255) for letter in entries))


def old_palette(entries: str) -> bytes:
    return chunk(0x0004, struct.pack("<HBB", 1, 0, len(entries)) + b"".join(bytes(letter_color(e)) for e in entries))


def write(name: str, size: tuple[int, int], frames: Sequence[Sequence[bytes]], depth: int = 32, flags: int = 1) -> None:
    """Frame n lasts 10 (n + 1) milliseconds."""
    timed = [(10 * (number + 1), chunks) for number, chunks in enumerate(frames)]
    (HERE / name).write_bytes(aseprite_file(size, timed, depth, flags))


def write_knight() -> None:
    layers = [layer("body"), layer("arms", kind=GROUP), layer("left", level=1), layer("spare", HIDDEN, level=1),
              layer("hats", HIDDEN, GROUP), layer("left", level=1), layer("sketch", REFERENCE)]
    notes = [tags(("walk", 0, 1, 0, 0), ("hit", 1, 3, 3, 2), ("lost", 2, 9, 0, 0)), user_data(""), user_data("start"),
             user_data(""), named_slice("pivot", [(0, 0, 0, 4, 3)], (2, 3)),
             named_slice("muzzle", [(1, 2, 0, 2, 2), (2, 0, 0, 2, 2), (3, 0, 0, 0, 0)])]
    write("knight.aseprite", (4, 3), [
        [*layers, *notes, letters(0, 1, 1, ["AA", "AA"]), letters(2, 2, 1, ["B"]), letters(3, 1, 2, ["C"]),
         letters(5, 1, 0, ["DD"]), letters(6, 0, 0, ["ZZZZ"])],
        [link(0, 1, 1, 0), letters(2, 2, 2, ["EEE", "EEE"]), user_data("fire")],
        [letters(0, 0, 0, ["FF"], z=2), letters(2, 1, 0, ["GG"])],
        []])


def write_banner() -> None:
    """A cloth for the team, under a pole and a shade that multiplies, and over a hidden shadow."""
    layers = [layer("shadow", HIDDEN, opacity=128), layer("cloth"), layer("pole"), layer("shade", blend=1)]
    write("banner.aseprite", (4, 1), [[
        *layers, colors(0, 2, [(0, 0, 0, 255)] * 2),
        colors(1, 0, [(255, 0, 0, 255), (200, 0, 0, 255), (255, 0, 0, 255)]),
        letters(2, 2, 0, ["P"]), colors(3, 1, [(128, 128, 128, 255)])]])


def write_parts() -> None:
    """The panel's slice has a transparent row, which the frame's trimming removes."""
    slices = [named_slice("panel", [(0, 0, 0, 3, 4)], centre=(1, 2, 1, 1)),
              named_slice("lamp", [(0, 3, 1, 2, 1)], (0, 1))]
    write("parts.aseprite", (5, 4), [[layer("all"), *slices, letters(0, 0, 1, ["ABCXY", "DEF..", "GHI.."])],
                                     [letters(0, 4, 1, ["Z"])]])


def write_blends() -> None:
    """Frame n blends mode n over the same backdrop."""
    below = [(200, 100, 50, 255), (20, 140, 230, 255), (0, 0, 0, 0)]
    above = [(60, 180, 120, 255), (250, 30, 90, 255), (10, 20, 30, 255)]
    layers = [layer("below"), *(layer(f"mode {mode}", blend=mode) for mode in range(19))]
    write("blends.aseprite", (3, 1), [[*(layers if mode == 0 else []), colors(0, 0, below), colors(mode + 1, 0, above)]
                                      for mode in range(19)])
    tied = [layer("below"), layer("above", blend=13), colors(0, 0, [(200, 80, 80, 255)]),
            colors(1, 0, [(0, 0, 100, 255)])]
    write("saturation.aseprite", (1, 1), [[old_palette("A"), *tied]])
    write("old_saturation.aseprite", (1, 1), [[palette(0, "A"), old_palette("A"), *tied]])


def write_groups() -> None:
    red, blue = (255, 0, 0, 255), (0, 0, 255, 255)
    chunks = [layer("both", kind=GROUP, opacity=128), layer("red", level=1), layer("blue", level=1, opacity=255),
              layer("faint", opacity=128), colors(1, 0, [red, red]), colors(2, 1, [blue]), colors(3, 2, [red], 128)]
    write("groups.aseprite", (3, 1), [chunks], flags=3)
    write("old_groups.aseprite", (3, 1), [chunks], flags=1)


def write_depths() -> None:
    raw = chunk(0x2005, cel_start(0, 0, 0, 0) + struct.pack("<HH", 2, 1) + bytes((90, 255, 200, 128)))
    write("grey.aseprite", (2, 1), [[layer("only"), raw]], depth=16)
    write("indexed.aseprite", (4, 1), [
        [old_palette("ABCB"), layer("back", BACKGROUND), layer("front"), cel(0, 0, 0, 4, 1, bytes((0, 1, 1, 3))),
         cel(1, 1, 0, 2, 1, bytes((0, 2)))],
        [palette(1, "D"), link(0, 0, 0, 0)]], depth=8)

    tiles = zlib.compress(bytes((0, 0, 0, 0, 1, 2, 3, 4)))
    tileset = chunk(0x2023, struct.pack("<IIIHHh14x", 0, 6, 2, 2, 2, 1) + string("")
                    + struct.pack("<I", len(tiles)) + tiles)
    mirror_x, mirror_y, transpose = 1 << 31, 1 << 30, 1 << 29
    cells = struct.pack("<6I", 1, 1 | mirror_x, 0, 1 | mirror_y, 1 | transpose | mirror_x, 7)
    tilemap = chunk(0x2005, cel_start(0, 0, 0, 3)
                    + struct.pack("<HHH4I10x", 3, 2, 32, transpose - 1, mirror_x, mirror_y, transpose)
                    + zlib.compress(cells))
    write("tilemap.aseprite", (6, 4), [[palette(0, "ZABCD"), tileset, layer("map", kind=TILEMAP), tilemap]], depth=8)


if __name__ == "__main__":
    HERE.mkdir(exist_ok=True)
    write_knight()
    write_banner()
    write_parts()
    write_blends()
    write_groups()
    write_depths()
