"""Writes the images and the font of the test data. Needs Pillow and fontTools."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image

HERE = Path(__file__).parent
LETTERS = ["ABEFIJMN", "CDGHKLOP"]


def letter_color(letter: str) -> tuple[int, int, int]:
    """As `color_of` in support.cpp."""
    return ord(letter), 255 - ord(letter), ord(letter) * 37 % 256


def write_images() -> None:
    folder = HERE / "images"
    tiles = Image.new("RGB", (8, 2))
    tiles.putdata([letter_color(letter) for letter in "".join(LETTERS)])
    for name in ("tiles.png", "tiles.bmp"):
        tiles.save(folder / name)
    indexed = tiles.quantize(16)
    for name in ("indexed.bmp", "tiles.gif"):
        indexed.save(folder / name)
    for name in ("keyed.png", "keyed.gif"):
        indexed.save(folder / name, transparency=indexed.getpixel((0, 0)))
    Image.new("LA", (3, 2), (200, 128)).save(folder / "grey.png")
    orange = Image.new("RGB", (24, 16), (240, 120, 20))
    orange.save(folder / "orange.jpg", quality=95)
    orange.save(folder / "progressive.jpg", quality=95, progressive=True)


def write_font() -> None:
    """Each letter is a block, on a grid of 100 units that is one pixel at a height of 10."""
    blocks = {".notdef": None, "space": None, "A": (100, 0, 500, 600), "V": (0, -200, 300, 400),
              "han": (0, 0, 800, 800)}
    glyphs = {}
    for name, block in blocks.items():
        pen = TTGlyphPen(None)
        if block:
            left, bottom, right, top = block
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(blocks))
    builder.setupCharacterMap({ord(" "): "space", ord("A"): "A", ord("V"): "V", ord("汉"): "han"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (block[2] + 100, block[0]) if block else (300, 0)
                                    for name, block in blocks.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=100)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupPost()
    pairs = KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {("A", "V"): -100}
    kern = builder.font["kern"] = newTable("kern")
    kern.version, kern.kernTables = 0, [pairs]
    builder.save(HERE / "fonts" / "blocks.ttf")


if __name__ == "__main__":
    write_images()
    write_font()
