"""Writes the code that is generated from the C header: python3 -m bindings.generate LANGUAGE FOLDER"""

import argparse
from pathlib import Path

from . import fuzzer, python, samples, typescript
from .header import Header

WRITERS = {"python": python.files, "typescript": typescript.files, "fuzzer": fuzzer.files, "samples": samples.files}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", choices=WRITERS)
parser.add_argument("folder", type=Path)
arguments = parser.parse_args()
arguments.folder.mkdir(parents=True, exist_ok=True)
for name, lines in WRITERS[arguments.language](Header()).items():
    (arguments.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
