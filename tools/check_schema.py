"""Validates every effect file of the project against assets/effect.schema.json."""

import json
import sys
from pathlib import Path
from typing import Iterator

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parent.parent


def faults() -> Iterator[str]:
    schema = json.loads((ROOT / "assets/effect.schema.json").read_text(encoding="utf-8"))
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    # The sample of typed JSON has comments, which Python's parser refuses.
    for path in [*ROOT.glob("assets/effects/*.json"), *ROOT.glob("tests/formats/data/effects/v1_[!t]*.json")]:
        for error in validator.iter_errors(json.loads(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(ROOT)}: {error.message}"
    if validator.is_valid({"version": 1, "parts": [{"type": "flash", "colour": "#fff"}]}):
        yield "the schema accepts an unknown key"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
