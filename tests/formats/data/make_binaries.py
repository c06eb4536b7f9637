"""Writes the images and the fonts of the test data. Needs Pillow and fontTools."""

import struct
from pathlib import Path
from typing import Optional

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image

from letters import letter_color

HERE = Path(__file__).parent
LETTERS = ["ABEFIJMN", "CDGHKLOP"]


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


def write_more_images() -> None:
    folder = HERE / "images"
    keyed = Image.open(folder / "keyed.png").convert("RGBA")
    keyed.save(folder / "keyed.webp", lossless=True)
    keyed.save(folder / "moving.webp", lossless=True, save_all=True, append_images=[keyed.rotate(180)])
    keyed.save(folder / "keyed.tga", orientation=1, compression="tga_rle")
    Image.open(folder / "tiles.png").save(folder / "tiles.tga")
    Image.open(folder / "indexed.bmp").save(folder / "indexed.tga")
    Image.new("CMYK", (8, 8), (255, 102, 0, 51)).save(folder / "inks.jpg", quality=95)
    # The palette has B twice, so only an index tells the last two pixels apart.
    twins = Image.new("P", (3, 1))
    twins.putpalette([*letter_color("A"), 200, 0, 0, 200, 0, 0])
    twins.putdata([0, 1, 2])
    for extension in ("png", "bmp", "gif", "tga"):
        twins.save(folder / f"twins.{extension}", optimize=False)
    # From the bottom: a run and loose pixels; then a jump over two pixels, and a run past the row's end.
    for bits, runs in ((8, b"\2\1\0\3\2\3\1\0\0\0\0\2\2\0\4\3\0\1"),
                       (4, b"\2\x11\0\3\x23\x10\0\0\0\2\2\0\4\x33\0\1")):
        entries = b"".join(bytes((*reversed(letter_color(letter)), 0)) for letter in "ABCD")
        header = struct.pack("<IiiHHIIiiII", 40, 5, 2, 1, bits, 1 if bits == 8 else 2, len(runs), 0, 0, 4, 0) + entries
        start = struct.pack("<2sI4xI", b"BM", 14 + len(header) + len(runs), 14 + len(header))
        (folder / f"runs{bits}.bmp").write_bytes(start + header + runs)


Block = Optional[tuple[int, int, int, int]]


def font_of(blocks: dict[str, Block], characters: dict[str, str], descent: int = -200) -> FontBuilder:
    """Each letter is a block, on a grid of 100 units that is one pixel at a height of 10."""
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
    builder.setupCharacterMap({ord(character): name for character, name in characters.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (block[2] + 100, block[0]) if block else (300, 0)
                                    for name, block in blocks.items()})
    builder.setupHorizontalHeader(ascent=800, descent=descent, lineGap=100)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupPost()
    return builder


def write_font() -> None:
    builder = font_of({".notdef": None, "space": None, "A": (100, 0, 500, 600), "V": (0, -200, 300, 400),
                       "han": (0, 0, 800, 800)}, {" ": "space", "A": "A", "V": "V", "汉": "han"})
    pairs = KernTable_format_0()
    pairs.coverage, pairs.kernTable = 1, {("A", "V"): -100}
    kern = builder.font["kern"] = newTable("kern")
    kern.version, kern.kernTables = 0, [pairs]
    builder.save(HERE / "fonts" / "blocks.ttf")


def write_shaping_font() -> None:
    """A glyph's width tells which it is. The font is twice as tall as blocks.ttf for the same letters."""
    widths = {"T": 5, "o": 4, "f": 2, "i": 1, "f_i": 6, "acute": 1, "beh": 7, "beh.init": 8, "beh.medi": 9,
              "beh.fina": 10, "one": 3, "i.TRK": 11, "hyphen": 2}
    blocks: dict[str, Block] = {name: (0, 0, 100 * width, 400) for name, width in widths.items()}
    builder = font_of({".notdef": None, "space": None, **blocks},
                      {" ": "space", "T": "T", "o": "o", "f": "f", "i": "i", "\u0301": "acute", "\u0628": "beh",
                       "1": "one", "-": "hyphen"}, descent=-1200)
    builder.addOpenTypeFeatures("""
        languagesystem DFLT dflt; languagesystem latn dflt; languagesystem latn TRK; languagesystem arab dflt;
        markClass acute <anchor 0 0> @above;
        feature locl { script latn; language TRK; sub i by i.TRK; } locl;
        feature liga { sub f i by f_i; } liga;
        feature init { sub beh by beh.init; } init;
        feature medi { sub beh by beh.medi; } medi;
        feature fina { sub beh by beh.fina; } fina;
        feature kern { pos T o -200; } kern;
        feature mark { pos base o <anchor 200 500> mark @above; } mark;
    """)
    builder.save(HERE / "fonts" / "shaping.ttf")


def write_binary_bmfont() -> None:
    """The same font as bitmap.fnt."""
    blocks = [struct.pack("<hBBHB7x", 2, 0x40, 0, 100, 1) + b"Tiles\0",
              struct.pack("<5H5B", 3, 2, 8, 2, 1, 0, 0, 4, 4, 4),
              b"../images/keyed.png\0",
              struct.pack("<i4H3h2B", 65, 0, 0, 2, 2, 1, -1, 4, 0, 15)
              + struct.pack("<i4H3h2B", 0x6C49, 2, 0, 3, 1, 0, 1, 3, 0, 15)
              + struct.pack("<i4H3h2B", -1, 7, 1, 1, 1, 0, 0, 1, 0, 15), struct.pack("<IIh", 65, 0x6C49, -2)]
    (HERE / "fonts" / "bitmap.bin").write_bytes(
        b"BMF\3" + b"".join(struct.pack("<BI", number + 1, len(block)) + block for number, block in enumerate(blocks)))


if __name__ == "__main__":
    write_images()
    write_more_images()
    write_font()
    write_shaping_font()
    write_binary_bmfont()
