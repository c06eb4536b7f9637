"""Each call of the packages with all its options, as plain data. Their tests make these calls, and none may fail."""

import json
from typing import Any, Iterator

from .header import Field, Function, Header

Step = dict[str, Any]


def made(name: str) -> dict[str, str]:
    """What the last step of that name gave. The tests themselves provide "callback" and "canvas"."""
    return {"made": name}


def step(name: str, owner: str, method: str, *arguments: object, **options: object) -> Step:
    """An owner with a capital letter is a class, and an empty one is the package."""
    return {"name": name, "owner": owner, "method": method, "arguments": arguments, "options": options}


FIRST = [
    step("assets", "Assets", "create"),
    step("sheet", "assets", "load_sheet", "ART/tank.json"),
    step("clip", "sheet", "sequence", 0, 1),
    step("font", "assets", "load_font", "ART/font.png", frame_size=[10, 16]),
    step("effect", "assets", "load_effect", "ART/effects/rubble.effect.json"),
    step("map", "assets", "load_map", "ART/valley.tmx"),
    step("walls", "assets", "load_map", "ART/walls.tmx"),
    step("tile_set", "walls", "tile_set"),
    step("terrain_set", "walls", "terrain_set", "Walls"),
    step("shader", "Shader", "create", "vec4 shade(vec4 color) { return color; }", "plain"),
    step("material", "Material", "create"),
    step("fog", "Fog", "create", made("assets"), [0, 0, 2, 1], cell_size=1),
    step("view", "View", "create", viewport=[0, 0, 8, 8]),
    step("draw_list", "DrawList", "create"),
    step("fixed_step", "FixedStep", "create", 0.1),
    step("scene", "Scene", "create", made("assets")),
    step("layer", "scene", "add_layer", "ground", "by_y"),
    step("placed_map", "scene", "add_map", made("map")),
    step("tiles", "scene", "add_tile_layer", made("tile_set")),
    step("group", "scene", "add_group"),
    step("label", "scene", "add_label", made("font"), "a"),
    step("scars", "scene", "add_scar_layer"),
    step("ghosts", "scene", "add_ghost_group", made("fog")),
    step("playing", "scene", "add_effect", made("effect")),
    step("script", "scene", "after", made("group"), 9, made("callback")),
]
# A call may end these.
BEFORE_EACH = [step(name, "scene", "add_sprite", made("clip")) for name in ("sprite", "other")]

BY_TYPE: dict[str, object] = {
    "bool": True, "char": "ground", "size": [2, 1], "cell": [1, 2], "vec2": [1, 2], "vec3": [1, 2, 3],
    "spread": [1, 2], "color": [1, 2, 3, 255], "rect": [0, 0, 2, 1], "int_rect": [0, 0, 2, 1], "insets": [1, 1, 1, 1],
    "box": [[0, 0, 0], [1, 2, 3]], "target": made("other"), "task": made("sprite")}
# By "method.argument", or by the argument's name alone. None leaves an option out.
BY_NAME: dict[str, object] = {
    **{name: made(name) for name in ("group", "label", "scars", "ghosts")},
    "parent": made("other"), "follow": made("group"), "b": made("other"), "stays_in": made("scars"),
    "set_follow.target": made("other"), "stop_effect.task": made("playing"),
    "load_sheet.path": "ART/wizard.aseprite", "load_font.path": "ART/font.png", "load_map.path": "ART/walls.tmx",
    "load_effect.path": "ART/effects/rubble.effect.json", "load_font.frame_size": [10, 16], "frame_size": None,
    "team_layer": None, "shadow_layer": None, "level": None, "clip.name": "hull", "frame.name": "tank 0.aseprite",
    "terrain_set.name": "Walls", "terrain": "Wall", "add_layer.name": "units", "object_properties.layer": "props",
    "position_of_point.name": "pivot", "matrix": [0] * 12, "points": [[0, 0], [2, 0], [1, 2]],
    "set_heights.points": [2, 2], "z": [0] * 4, "pixels": [[1, 2, 3, 255]] * 2, "sights": [1, 2], "tiles": [1, 2],
    "clip_indices": [0], "facings": "full", "margin": 0}
# These need a callback's argument, an address or a context, and have tests of their own.
LEFT_OUT = ("tl_file_", "tl_gl_renderer_", "tl_cpu_renderer_render")


def sample(function: Function, each: Field) -> object:
    for key in (f"{function.method}.{each.name}", each.name):
        if key in BY_NAME:
            return BY_NAME[key]
    of = each.type
    if of.short == "task" and each.name == "layer":
        return made("tiles")
    by_kind = {"number": 1, "enum": of.choices[-1] if of.choices else None, "callback": made("callback")}
    value = BY_TYPE.get(of.short, by_kind.get(of.kind, made(of.short)))
    return [value] if each.form == "array" else value


def steps(header: Header) -> Iterator[Step]:
    yield from FIRST
    functions = [each for each in header.functions
                 if not (each.c_only or each.method == "destroy" or each.name.startswith(LEFT_OUT))]
    for number, function in enumerate(sorted(functions, key=lambda each: each.name == "tl_scene_clear")):
        owner = "" if not function.owner else function.owner.title if function.is_static else function.owner.short
        options = {each.name: sample(function, each) for each in function.options}
        if "id" in options:
            options["id"] = 1000 + number
        yield from BEFORE_EACH
        yield step("", "walls" if function.method == "terrain_set" else owner, function.method,
                   *(sample(function, each) for each in function.positional),
                   **{name: value for name, value in options.items() if value is not None})


def files(header: Header) -> dict[str, Iterator[str]]:
    return {"every_call.json": iter([json.dumps(list(steps(header)))])}
