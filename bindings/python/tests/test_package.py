"""They run on the installed wheel, in a folder that has assets and what the script writes: see .ci/python.sh."""

import copy
import ctypes
import gc
import json
import os
import random
import subprocess
import sys
import weakref
from importlib import metadata
from pathlib import Path

import numpy as np
import pygame
import pytest

import tierline as tl

ART = Path("assets")


class Stage:
    def __init__(self):
        self.assets = tl.Assets()
        self.scene = tl.Scene(self.assets)
        self.layer = self.scene.add_layer("units", "by_y")
        self.square = self.assets.pack_sheet((4, 4), [0xFF8000] * 16).frame("0")
        self.sprite = self.scene.add_sprite(self.square)
        self.view = tl.View(viewport=(0, 0, 16, 16))

    def draw_list(self):
        made = tl.DrawList()
        self.scene.draw(self.view, made)
        return made


@pytest.fixture
def stage():
    return Stage()


def test_the_same_scene_has_the_bytes_of_cpp():
    assets = tl.Assets()
    valley = assets.load_map(ART / "valley.tmx")
    tank, walker, sparks = (assets.load_sheet(ART / f"{name}.json") for name in ("tank", "walker", "sparks"))
    rubble = assets.load_effect(ART / "effects/rubble.effect.json")
    fog = tl.Fog(assets, (0, 0, 2304, 2304))
    fog.reveal((1330, 1640), 110)
    scene = tl.Scene(assets, isometric=valley.get_info().isometric)
    ground, units = scene.add_layer("ground", "by_creation"), scene.add_layer("units", "by_box")
    scene.add_map(valley, ground=ground, sorted=units)
    hull = scene.add_sprite(tank.clip("hull"), team=0x2673FF, layer=units, at=(1290, 1680))
    scene.add_sprite(tank.clip("turret"), team=0x2673FF, heading=-60, parent=hull, sub=1)
    health = np.ones(1, np.float32)
    scene.add_task(update=lambda task, dt: health.fill(health[0] - np.float32(dt)), parent=hull, sub=2,
                   draw=lambda canvas: canvas.fill((-16, -40, 32 * health[0], 4), (0, 255, 0, 200)))
    scene.add_label(assets.load_font(ART / "font.png", frame_size=(10, 16)), "Tank", anchor=(0.5, 0), at=(16, 16),
                    parent=hull)
    scene.add_light(radius=120, parent=hull)
    scene.move_to(hull, (1300, 1650), 1, ease="in_out")
    clips = [walker.clip("idle"), walker.clip("walk")]
    walkers = [scene.add_sprite(clips[0], team=0xFF471A, layer=units, material=material)
               for material in (None, tl.Material(saturation=0.25))]
    scene.pose_many(walkers, places=np.array([[1370, 1610], [1380, 1680]]), headings=[135, 200], clips=clips,
                    clip_indices=[1, 0], tints=[0xFFFFFF, (255, 255, 255, 160)])
    scene.add_projectile(sparks.clip("shell"), walkers[0], arc=20, layer=units, at=(1290, 1680),
                         on_end=lambda shell: scene.add_effect(rubble, seed=5, layer=units, at=scene.position(shell)))
    for _ in range(30):
        scene.update(0.02)

    draw_list, pixels = tl.DrawList(), np.zeros((240, 320, 4), np.uint8)
    scene.draw(tl.View(viewport=(0, 0, 320, 240), centre=scene.project((1330, 1640)), between_ticks=0.5, fog=fog,
                       ambient=0xB0B0C0), draw_list)
    tl.CpuRenderer().render(draw_list, pixels, clear=0)
    assert pixels.tobytes() == Path("same_scene.rgba").read_bytes()


def test_every_call_takes_all_its_options():
    made = {"": tl, "callback": lambda *arguments: None}

    def value_of(given):
        if isinstance(given, list):
            return [value_of(each) for each in given]
        if isinstance(given, dict):
            return made[given["made"]]
        return given.replace("ART", str(ART)) if isinstance(given, str) else given

    def call(step, owner):
        function = owner if step["method"] == "create" else getattr(owner, step["method"])
        options = {key: value_of(each) for key, each in step["options"].items()}
        answer = function(*value_of(step["arguments"]), **options)
        if step["name"]:
            made[step["name"]] = answer

    failures = []
    for step in json.loads(Path("every_call.json").read_text()):
        try:
            if step["owner"] == "canvas":
                made["scene"].draw_overlay((0, 0, 8, 8), made["draw_list"], lambda canvas: call(step, canvas))
            else:
                call(step, made.get(step["owner"]) or getattr(tl, step["owner"]))
        except Exception as error:
            failures.append(f"{step['owner']}.{step['method']}: {error!r}")
    assert not failures, "\n".join(failures)


def test_the_wheel_has_a_licence_for_each_library_inside_it():
    files = metadata.files("tierline")
    libraries = [each.name.split("-")[0] for each in files if each.parent.name == "tierline.libs"]
    licences = [each.name for each in files if each.parent.name == "licenses"]
    assert "libfreetype" in libraries
    assert [name for name in libraries if not any(each.startswith(name[:6]) for each in licences)] == []


def test_the_package_has_the_version_of_its_library():
    assert tl.__version__ == metadata.version("tierline")


@pytest.mark.parametrize("masks", [(0xFF, 0xFF00, 0xFF0000, 0xFF000000), (0xFF0000, 0xFF00, 0xFF, 0)])
def test_it_draws_into_a_part_of_a_surface_in_either_order(stage, masks):
    surface = pygame.Surface((30, 20), 0, 32, masks)
    tl.CpuRenderer().render(stage.draw_list(), surface.subsurface((10, 2, 16, 16)), clear=pygame.Color("blue"))
    colors = [surface.get_at(at)[:3] for at in ((18, 10), (10, 2), (9, 2))]
    assert colors == [(255, 128, 0), (0, 0, 255), (0, 0, 0)]
    assert not surface.get_locked()


def test_it_refuses_a_target_of_another_layout(stage):
    frozen = np.zeros((4, 4, 4), np.uint8)
    frozen.flags.writeable = False
    for target in (pygame.Surface((4, 4), depth=24), np.zeros((4, 4, 3), np.uint8), np.zeros((4, 4, 4)), frozen,
                   np.zeros((4, 8, 4), np.uint8)[:, ::2]):
        with pytest.raises(ValueError):
            tl.CpuRenderer().render(stage.draw_list(), target)


def test_a_task_takes_another_parent_or_target(stage):
    scene = stage.scene
    tank, gun = (scene.add_sprite(stage.square, at=(x, 0)) for x in (10, 3))
    scene.set_parent(gun, tank, keep="keep_offset")
    scene.set_follow(stage.sprite, tank)
    scene.move(tank, (20, 0))
    assert [scene.position(task).x for task in (gun, stage.sprite)] == [23, 10]


def test_an_array_of_rows_must_not_be_transposed(stage):
    layer = stage.scene.add_tile_layer(tl.TileSet([stage.square]))
    stage.scene.set_tiles(layer, (0, 0, 3, 2), [[0, 0, 0], [0, 0, 1]])
    assert stage.scene.tile_at(layer, (2, 1)) == 1
    with pytest.raises(ValueError, match="2 rows of 3"):
        stage.scene.set_tiles(layer, (0, 0, 3, 2), np.ones((3, 2), np.uint32))
    stage.assets.pack_sheet((3, 2), np.ones((2, 3, 4), np.uint8))
    with pytest.raises(ValueError, match="2 rows of 3"):
        stage.assets.pack_sheet((3, 2), np.ones((3, 2, 4), np.uint8))
    fog = tl.Fog(stage.assets, (0, 0, 30, 20), cell_size=10)
    fog.set_sights(np.ones((2, 3), np.uint8))
    with pytest.raises(ValueError, match="2 rows of 3"):
        fog.set_sights(np.ones((3, 2), np.uint8))


def test_a_descriptor_has_a_cookie_unless_its_defaults_are_zero():
    def is_zero(value):
        fields = getattr(value, "_fields_", None)
        return all(is_zero(getattr(value, name)) for name, _ in fields) if fields else not value

    api = tl._api
    defaults = [getattr(api.lib, "tl_default_" + name[3:])() for name in vars(api)
                if name.startswith("tl_") and hasattr(api.lib, "tl_default_" + name[3:])]
    assert len(defaults) > 30
    assert [type(each) for each in defaults if is_zero(each) == hasattr(each, "cookie")] == []


def test_mistakes_raise_and_an_ended_task_does_not(stage):
    scene, sprite = stage.scene, stage.sprite
    with pytest.raises(tl.Error, match="no.tmx") as raised:
        stage.assets.load_map("no.tmx")
    assert raised.value.code == "not_found"
    for kind, mistake in ((ValueError, lambda: scene.add_layer("a", "by_z")),
                          (ValueError, lambda: scene.add_group(id=2 ** 32)),
                          (ValueError, lambda: scene.set_tint(sprite, (300, 0, 0))),
                          (ValueError, lambda: scene.pose_many([sprite], places=[1, 2, 3, 4])),
                          (ValueError, lambda: scene.pose_many([sprite], clips=[stage.square], clip_indices=[65536])),
                          (TypeError, lambda: scene.add_sprite(stage.assets)),
                          (TypeError, lambda: scene.after(sprite, 1, "later")),
                          (TypeError, lambda: copy.copy(scene)),
                          (TypeError, tl.Clip),
                          (TypeError, lambda: scene.add_group(layer="units")),
                          (ValueError, lambda: scene.set_tint(sprite, 0xFF0000FF)),
                          (AttributeError, lambda: setattr(stage.view, "center", (1, 1))),
                          (tl.Error, lambda: scene.move(sprite, (np.nan, 0)))):
        with pytest.raises(kind):
            mistake()
    assert scene.pick(stage.view, (8, 8)) == sprite
    assert scene.end(sprite) is True
    assert (scene.move(sprite, (1, 1)), scene.position(sprite), scene.pick(stage.view, (8, 8))) == (False, None, None)
    with pytest.raises(tl.Error):
        scene.add_group(parent=sprite)
    with scene:
        pass
    with pytest.raises(tl.Error, match="destroyed"):
        scene.update(1)


def test_an_exception_in_a_callback_reaches_the_caller_after_the_other_callbacks(stage):
    scene = stage.scene
    failing = scene.add_task(update=lambda task, dt: 1 / 0)
    scene.add_task(update=lambda task, dt: scene.move(stage.sprite, (dt, 0)) and scene.move(stage.sprite, (5, 0)))
    with pytest.raises(ZeroDivisionError):
        scene.update(1)
    assert scene.position(stage.sprite) == (5, 0, 0)
    scene.end(failing)
    scene.update(1)
    assert scene.size() == 2, "what an update returns has no effect"


def test_views_maps_and_fog_give_values(stage):
    stage.view.zoom_about((0, 0), 2)
    assert (stage.view.zoom, stage.view.centre) == (2, (-4, -4))
    spawns = stage.assets.load_map(ART / "valley.tmx").objects("spawns")
    assert sorted(each.name for each in spawns) == ["east", "west"]
    fog = tl.Fog(stage.assets, (0, 0, 64, 32))
    fog.reveal_many([(16, 16)], 5)
    assert (fog.sights().tolist(), fog.at((16, 16))) == ([2, 0], "visible")
    assert stage.scene.pick_all(stage.view, (0, 0, 16, 16)) == [stage.sprite]


def test_a_sheet_reloads_through_the_read_function_of_a_store_that_is_gone():
    asked = []
    sheet = tl.Assets(read=lambda path, file: (asked.append(path), file.write((ART / path).read_bytes()))).load_sheet(
        "tank.json")
    gc.collect()
    assert sheet.reload() is False
    assert asked.count("tank.png") == 2


def test_callbacks_are_let_go_and_keep_nothing_alive():
    own = Stage()

    def action(task, own=own):
        own.scene.end(task)

    watched = weakref.ref(action), weakref.ref(own.scene)
    own.scene.after(own.sprite, 1, action)
    own.scene.add_task(on_retire=lambda task, reason, own=own: own.scene.clear())
    del action
    own.scene.update(1)
    assert watched[0]() is None
    del own
    gc.collect()
    assert watched[1]() is None


def test_objects_may_be_collected_in_any_order_also_during_a_draw():
    for seed in range(40):
        own, order = Stage(), random.Random(seed)
        own.view.fog = tl.Fog(own.assets, (-9, -9, 18, 18))
        own.view.material = tl.Material(saturation=0)
        own.scene.add_ghost_group(own.view.fog)
        scene, view, draw_list, pixels = own.scene, own.view, tl.DrawList(), np.zeros((16, 16, 4), np.uint8)
        view.fog.reveal((0, 0), 99)
        things = [*vars(own).values(), view.fog, view.material]
        order.shuffle(things)

        def drop(canvas):
            view.fog = view.material = None
            while things:
                getattr(things.pop(), "destroy", gc.collect)()

        scene.add_task(draw=drop)
        del own
        scene.draw(view, draw_list)
        del scene
        tl.CpuRenderer().render(draw_list, pixels)
        assert pixels[8, 8, 3] == 255


def test_the_interpreter_exits_quietly_with_objects_alive():
    code = ("import tierline as tl; s = tl.Scene(tl.Assets()); s.add_layer('a', 'by_y'); r = tl.CpuRenderer();"
            "s.add_task(on_retire=lambda *why: s.clear())")
    result = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_opengl_draws_and_its_renderer_may_outlive_the_context(stage, monkeypatch):
    monkeypatch.setitem(os.environ, "SDL_VIDEODRIVER", "x11")
    pygame.display.set_mode((16, 16), pygame.OPENGL)
    gl = ctypes.CDLL("libGL.so.1")
    gl.glXGetProcAddress.restype = ctypes.c_size_t
    renderer = tl.GlRenderer(lambda name: gl.glXGetProcAddress(name.encode()))
    renderer.render(stage.draw_list(), (16, 16), clear=0)
    pixel = ctypes.create_string_buffer(4)
    gl.glReadPixels(8, 8, 1, 1, 0x1908, 0x1401, pixel)
    assert pixel.raw[:3] == bytes([255, 128, 0])
    with pytest.raises(tl.Error, match="wrong.glsl"):
        renderer.compile(tl.Shader("nonsense", "wrong.glsl"))
    pygame.display.quit()
    del renderer
