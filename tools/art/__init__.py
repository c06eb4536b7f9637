"""Generates every picture of the demo, and its map, from code. Run as `python3 -m tools.art [OUTDIR]`."""
