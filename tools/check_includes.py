"""Holds every include of the libraries and the program to the tables of parts and folders in docs/architecture.md."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

ROOT = Path(__file__).resolve().parent.parent

# The public headers of each part, outside formats/.
HEADERS = {
    "core": "color geometry handle layer random result status time version detail/api detail/hide_macros "
            "detail/prefetch detail/restore_macros",
    "order": "box_order sorter",
    "queue": "queue script task_owner tasks detail/describe_task detail/script_promise detail/task_runs "
             "detail/task_type",
    "kgd": "kgd",
    "draw": "clip draw_list font image lowering material nine_patch prepared_frame surface triangles",
    "scene": "actions canvas effect effects retouches flight fog frame_report ghosts lights scars scene shapes "
             "sprite terrain tierline tile_layer trails view detail/describe_scene_task",
    "cpu": "cpu_renderer",
    "gl": "gl_renderer",
    "sdl": "sdl_renderer",
    "sdl_gpu": "sdl_gpu_renderer",
    "inspector": "inspector detail/imgui_widgets detail/inspector_panel",
}
OWNERS = {f"tierline/{name}.hpp": part for part, names in HEADERS.items() for name in names.split()}
OWNERS["tierline/tierline.h"] = "c"

# What a part may include besides C++'s own library.
# Core and queue do without theirs where they are missing.
LIBRARIES = {
    "core": r"sys/mman\.h|intrin\.h",
    "queue": r"sanitizer/asan_interface\.h",
    "cpu": r"hwy/.*",
    "sdl": r"SDL.*",
    "sdl_gpu": r"SDL3/.*|glslang/.*|spirv_cross/.*",
    "inspector": r"imgui\.h",
    "formats": r".*",
    "apps": r".*",
}


def reachable_parts() -> dict[str, set[str]]:
    """For each part, itself and all that it stands on, directly or through others."""
    reach: dict[str, set[str]] = {}
    table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## Folders")[0]
    for names, below in re.findall(r"^\| (`.*?`) \|.*\|(.*)\|$", table, re.MULTILINE):
        for part in re.findall(r"`(\w+)`", names):
            reach[part] = {part}.union(*(reach[other] for other in re.findall(r"\w+", below)))
    reach["apps"] = {"apps", *reach}
    return reach


def scene_folders() -> list[str]:
    """From the top down: each may include only those after it."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    section = page.partition("### The scene")[2].partition("## Glossary")[0]
    return [name for row in re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE) for name in re.findall(r"\w+", row)]


def keeps_scene_order(path: Path, name: str, folders: list[str]) -> bool:
    if path.parent.parent != ROOT / "src/scene" or not name.startswith("scene/"):
        return True
    own = path.parent.name
    return own in folders and name.split("/")[1] in folders[folders.index(own):]


def part_of_header(name: str) -> Optional[str]:
    return "formats" if name.startswith("tierline/formats/") else OWNERS.get(name)


def part_of_file(path: Path) -> Optional[str]:
    top, *rest = path.relative_to(ROOT).parts
    if top == "include":
        return part_of_header("/".join(rest))
    return rest[0] if top == "src" else top


def is_allowed(path: Path, part: str, quoted: bool, name: str, reach: set[str]) -> bool:
    if name.startswith("tierline/"):
        return part_of_header(name) in reach and not (part == "apps" and "/detail/" in name)
    if not quoted:
        return re.fullmatch(r"\w+|" + LIBRARIES.get(part, r"\w+"), name) is not None
    if part == "apps":
        return (ROOT / "apps" / name).exists()
    return path.is_relative_to(ROOT / "src") and name.split("/")[0] in reach


def faults() -> Iterator[str]:
    reach, folders = reachable_parts(), scene_folders()
    for path in sorted(path for top in ("include", "src", "apps") for path in (ROOT / top).rglob("*.[ch]pp")):
        part = part_of_file(path)
        if part is None or part not in reach:
            yield f"{path.relative_to(ROOT)} belongs to no part"
            continue
        for mark, name in re.findall(r'^#\s*include ([<"])(.*?)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE):
            if not is_allowed(path, part, mark == '"', name, reach[part]):
                yield f"{path.relative_to(ROOT)} is in {part}, which may not include {name}"
            elif not keeps_scene_order(path, name, folders):
                yield f"{path.relative_to(ROOT)} may not include {name}, which is not below it in src/scene"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
