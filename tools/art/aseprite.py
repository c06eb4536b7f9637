"""The parts of an .aseprite file, by the format's specification."""

import struct
import zlib
from typing import Optional, Sequence

HIDDEN, VISIBLE, BACKGROUND, REFERENCE = 0, 1, 9, 65
GROUP, TILEMAP = 1, 2


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(name: str, flags: int = VISIBLE, kind: int = 0, level: int = 0, blend: int = 0, opacity: int = 255) -> bytes:
    tileset = struct.pack("<I", 0) if kind == TILEMAP else b""
    return chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, level, blend, opacity) + string(name) + tileset)


def cel_start(index: int, x: int, y: int, kind: int, opacity: int = 255, z: int = 0) -> bytes:
    return struct.pack("<HhhBHh5x", index, x, y, opacity, kind, z)


def cel(index: int, x: int, y: int, width: int, height: int, pixels: bytes, opacity: int = 255, z: int = 0) -> bytes:
    return chunk(0x2005, cel_start(index, x, y, 2, opacity, z) + struct.pack("<HH", width, height)
                 + zlib.compress(pixels))


def link(index: int, x: int, y: int, frame: int) -> bytes:
    return chunk(0x2005, cel_start(index, x, y, 1) + struct.pack("<H", frame))


def user_data(text: str) -> bytes:
    return chunk(0x2020, struct.pack("<I", 1) + string(text) if text else bytes(4))


def tags(*entries: tuple[str, int, int, int, int]) -> bytes:
    """Each is a name, its first and last frames, a direction and a count of repeats."""
    return chunk(0x2018, struct.pack("<H8x", len(entries))
                 + b"".join(struct.pack("<HHBH10x", *rest) + string(name) for name, *rest in entries))


def named_slice(name: str, keys: Sequence[Sequence[int]], pivot: Optional[tuple[int, int]] = None,
                centre: Optional[tuple[int, int, int, int]] = None) -> bytes:
    """A key is a frame, x, y, width and height."""
    ending = (struct.pack("<iiII", *centre) if centre else b"") + (struct.pack("<ii", *pivot) if pivot else b"")
    return chunk(0x2022, struct.pack("<II4x", len(keys), (1 if centre else 0) | (2 if pivot else 0)) + string(name)
                 + b"".join(struct.pack("<IiiII", *key) + ending for key in keys))


def aseprite_file(size: tuple[int, int], frames: Sequence[tuple[int, Sequence[bytes]]], depth: int = 32,
                  flags: int = 1) -> bytes:
    """A frame is its milliseconds and its chunks."""
    body = b"".join(struct.pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), duration, len(chunks))
                    + b"".join(chunks) for duration, chunks in frames)
    header = struct.pack("<IHHHHHIH8xB3xHBB", 128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, 0, 256,
                         1, 1)
    return header.ljust(128, b"\0") + body
