"""Writes the images and the fonts of the test data. Needs Pillow and fontTools."""

import io
import struct
from pathlib import Path
from typing import Optional

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation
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


def gif_picture(x: int, y: int, rows: list[str], disposal: int = 1, hundredths: int = 0, order: str = "ABCD",
                interlaced: bool = False) -> bytes:
    """It has a palette of its own if the order is not the file's. A dot is transparent."""
    stored = [row for first, step in ((0, 8), (4, 8), (2, 4), (1, 2)) for row in rows[first::step]]
    # With 7 bits a pixel, each code is a byte, as long as the table does not grow.
    codes = bytes((128, *((order + ".").index(letter) for letter in "".join(stored if interlaced else rows)), 129))
    palette = b"".join(bytes(letter_color(letter)) for letter in order) if order != "ABCD" else b""
    flags = (0x81 if palette else 0) | (0x40 if interlaced else 0)
    return (struct.pack("<4BHBB", 0x21, 0xF9, 4, disposal << 2 | 1, hundredths, 4, 0)
            + struct.pack("<B4HB", 0x2C, x, y, len(rows[0]), len(rows), flags) + palette
            + bytes((7, len(codes))) + codes + b"\0")


def write_gifs() -> None:
    def write(name: str, size: tuple[int, int], *pictures: bytes) -> None:
        palette = b"".join(bytes(letter_color(letter)) for letter in "ABCD")
        (HERE / "images" / name).write_bytes(
            b"GIF89a" + struct.pack("<HH3B", *size, 0x81, 3, 0) + palette + b"".join(pictures) + b";")

    write("moving.gif", (4, 1), gif_picture(1, 0, ["AB"], hundredths=5), gif_picture(2, 0, [".C"], disposal=3),
          gif_picture(0, 0, ["EF"], disposal=2, hundredths=20, order="HGFE"), gif_picture(3, 0, ["DDD"], hundredths=1))
    write("interlaced.gif", (1, 1), gif_picture(1, 0, ["A", "B", "C", "D", "."], interlaced=True))


Block = Optional[tuple[int, int, int, int]]


def font_of(blocks: dict[str, Block], characters: dict[str, str], descent: int = -200,
            family: str = "Blocks") -> FontBuilder:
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
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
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


def write_variable_font() -> None:
    """Its default is its thinnest weight, 100. The bar is 100 units wider for each 100 of weight."""
    builder = font_of({".notdef": None, "I": (0, 0, 100, 800)}, {"I": "I"})
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    wider = [(0, 0), (0, 0), (800, 0), (800, 0), (0, 0), (800, 0), (0, 0), (0, 0)]
    builder.setupGvar({"I": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    builder.save(HERE / "fonts" / "variable.ttf")


def write_collection() -> None:
    """The bar's width tells the face."""
    collection = TTCollection()
    collection.fonts = [font_of({".notdef": None, "I": (0, 0, width, 800)}, {"I": "I"}, family=family).font
                        for family, width in (("Narrow", 100), ("Wide", 300))]
    collection.save(HERE / "fonts" / "faces.ttc")


def write_pixel_font() -> None:
    """It has 12 pixels to the em, so that its units are rounded; and its line is taller than its em."""
    def units(*pixels: int) -> Block:
        left, bottom, right, top = (round(pixel * 1000 / 12) for pixel in pixels)
        return left, bottom, right, top

    font_of({".notdef": None, "x": units(1, 0, 5, 5), "hyphen": units(0, 2, 4, 3)}, {"x": "x", "-": "hyphen"},
            descent=-530).save(HERE / "fonts" / "pixel.ttf")


def write_color_fonts() -> None:
    """Each has a grinning face and an A, which are red on their left and blue on their right."""
    characters = {"\U0001F600": "face", "A": "face"}
    halves: dict[str, Block] = {".notdef": None, "face": None, "left": (0, 0, 400, 800), "right": (400, 0, 800, 800)}
    paint = {"Format": 10, "Glyph": "left", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
    for name, layers in (("layers.ttf", [("left", 0), ("right", 1)]), ("paints.ttf", paint)):
        builder = font_of(halves, characters)
        builder.font["hmtx"]["face"] = (900, 0)
        builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
        builder.setupCOLR({"face": layers})
        builder.save(HERE / "fonts" / name)

    # One picture of 32 pixels a side, for an em of 40.
    picture = Image.new("RGBA", (32, 32), "blue")
    picture.paste("red", (0, 0, 16, 32))
    png = io.BytesIO()
    picture.save(png, "PNG")
    glyph = struct.pack(">BBbbBI", 32, 32, 0, 32, 36, png.tell()) + png.getvalue()
    index = struct.pack(">HHI", 1, 1, 8) + struct.pack(">HHIII", 1, 17, 4, 0, len(glyph))
    line = struct.pack(">bbB9x", 32, -8, 36)
    size = struct.pack(">4I", 56, len(index), 1, 0) + line + line + struct.pack(">HH4B", 1, 1, 40, 40, 32, 1)
    builder = font_of({".notdef": None, "face": None}, characters)
    builder.font["hmtx"]["face"] = (900, 0)
    for tag, data in (("CBDT", glyph), ("CBLC", struct.pack(">I", 1) + size + index)):
        table = builder.font[tag] = DefaultTable(tag)
        table.data = struct.pack(">HH", 3, 0) + data
    del builder.font["glyf"], builder.font["loca"]
    builder.font.recalcBBoxes = False
    builder.font["maxp"].tableVersion = 0x5000
    builder.save(HERE / "fonts" / "pictures.ttf")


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
    write_gifs()
    write_font()
    write_shaping_font()
    write_variable_font()
    write_collection()
    write_pixel_font()
    write_color_fonts()
    write_binary_bmfont()
