"""A wizard as an artist would save it: one Aseprite file with layers, tags, slices and user data."""

from pathlib import Path

from PIL import Image, ImageDraw

from .aseprite import aseprite_file, cel, layer, link, named_slice, tags, user_data

SIZE = (36, 36)
FEET = (14, 32)
LAYERS = ("shadow", "robe", "body", "staff")
# For each frame: its milliseconds, how far the body sinks, and the tip of the staff.
POSES = ((400, 0, (22, 8)), (400, 1, (22, 9)), (150, 1, (19, 4)), (100, 0, (26, 8)), (250, 0, (31, 15)))
FIRING_FRAME = 4


def paint(name: str, sink: int, tip: tuple[int, int]) -> bytes:
    picture = Image.new("RGBA", SIZE)
    pen = ImageDraw.Draw(picture)
    hand = (20, 20 + sink)
    if name == "shadow":
        pen.ellipse((6, 29, 22, 34), (0, 0, 0, 90))
    elif name == "robe":
        pen.polygon(((11, 16 + sink), (17, 16 + sink), (20, 31), (8, 31)), (255, 255, 255))
        pen.polygon(((11, 16 + sink), (12, 16 + sink), (11, 31), (8, 31)), (170, 170, 170))
        pen.polygon(((12, 1 + sink), (18, 10 + sink), (10, 10 + sink)), (255, 255, 255))
        pen.line((8, 10 + sink, 20, 10 + sink), (170, 170, 170))
    elif name == "body":
        pen.rectangle((11, 11 + sink, 17, 15 + sink), (238, 196, 154))
        pen.polygon(((12, 15 + sink), (17, 15 + sink), (15, 20 + sink)), (235, 235, 240))
        pen.point((16, 12 + sink), (40, 30, 40))
        pen.line((10, 23, 18, 23), (200, 160, 60))
    else:
        pen.line((*tip, 2 * hand[0] - tip[0], min(2 * hand[1] - tip[1], 31)), (120, 78, 44))
        pen.ellipse((tip[0] - 2, tip[1] - 2, tip[0] + 1, tip[1] + 1), (255, 220, 110))
        pen.rectangle((hand[0] - 1, hand[1] - 1, *hand), (238, 196, 154))
    return bytes(picture.tobytes())


def write_wizard(folder: Path) -> None:
    frames = []
    for number, (duration, sink, tip) in enumerate(POSES):
        chunks = [cel(index, 0, 0, *SIZE, paint(name, sink, tip)) for index, name in enumerate(LAYERS)]
        if number > 0:
            chunks[0] = link(0, 0, 0, 0)
        frames.append((duration, chunks + [user_data("fire")] * (number == FIRING_FRAME)))
    tips = [(number, x - 2, y - 2, 4, 4) for number, (_, _, (x, y)) in enumerate(POSES)]
    frames[0][1][:0] = [*map(layer, LAYERS), tags(("idle", 0, 1, 0, 0), ("cast", 2, 4, 0, 1)),
                        named_slice("pivot", [(0, 0, 0, *SIZE)], FEET), named_slice("tip", tips)]
    (folder / "wizard.aseprite").write_bytes(aseprite_file(SIZE, frames))
