"""Command line: writes all the art into a folder."""

import argparse
from pathlib import Path

from .explosions import explosion_sheets
from .font import write_font
from .sparks import sparks_sheet
from .storm import bolt_sheet, storm_sheet
from .unit_sheets import unit_sheets
from .valley import write_valley
from .walls import write_panel, write_walls
from .wizard import write_wizard


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.art", description="Generate the demo's sprites and map.")
    parser.add_argument("outdir", nargs="?", type=Path, default=Path("assets"), help="default: %(default)s")
    folder = parser.parse_args().outdir
    folder.mkdir(parents=True, exist_ok=True)
    for sheet in (*unit_sheets(), *explosion_sheets(), storm_sheet(), bolt_sheet(), sparks_sheet()):
        sheet.save(folder)
    write_font(folder)
    write_valley(folder)
    write_walls(folder)
    write_panel(folder)
    write_wizard(folder)


if __name__ == "__main__":
    main()
