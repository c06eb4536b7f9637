"""Click a walker to shoot it, or the ground to drive there. Usage: example.py ASSETS [FRAMES]"""

import itertools
import sys
from pathlib import Path

import numpy as np
import pygame

import tierline as tl

art = Path(sys.argv[1])
frames = range(int(sys.argv[2])) if len(sys.argv) > 2 else itertools.count()
screen = pygame.display.set_mode((960, 540), depth=32)
pygame.display.set_caption("Click a walker to shoot it, or the ground to drive there")

assets = tl.Assets()
valley = assets.load_map(art / "valley.tmx")
tank_art = assets.load_sheet(art / "tank.json")
walk = assets.load_sheet(art / "walker.json").clip("walk")
missile = assets.load_sheet(art / "sparks.json").clip("missile")
rubble = assets.load_effect(art / "effects/rubble.effect.json")

scene = tl.Scene(assets, isometric=valley.get_info().isometric)
ground = scene.add_layer("ground", "by_creation")
units = scene.add_layer("units", "by_box")
scene.add_map(valley, ground=ground, sorted=units)
scene.add_scar_layer(layer=ground)
start = (1330, 1640)
tank = scene.add_sprite(tank_art.clip("hull"), team=0x2673FF, layer=units, at=start)
turret = scene.add_sprite(tank_art.clip("turret"), team=0x2673FF, parent=tank, sub=1)
fog = tl.Fog(assets, (0, 0, 2304, 2304))
view = tl.View(viewport=screen.get_rect(), fog=fog)

# The game keeps its army in arrays. Each walker goes round the start.
random = np.random.default_rng(1)
radii, angles = random.uniform(90, 260, 40), random.uniform(0, 2 * np.pi, 40)
walkers = [scene.add_sprite(walk, team=0xFF471A, layer=units, needs="visible", age=age) for age in random.random(40)]
drive: tl.Script | None = None


def shoot(target: tl.Task) -> None:
    def hit(shot: tl.Task) -> None:
        scene.add_effect(rubble, layer=units, at=scene.position(shot))
        scene.end(target)

    scene.add_projectile(missile, target, arc=30, rotates=True, on_end=hit, layer=units, at=scene.position(turret))


def click(pixel: tuple[int, int]) -> None:
    global drive
    if (picked := scene.pick(view, pixel)) and picked in walkers:
        return shoot(picked)
    if drive:
        scene.stop_script(drive)
    drive = scene.fly_to(tank, scene.to_world(view, pixel), speed=110)


def tick(dt: float) -> None:
    angles[:] += 40 * dt / radii
    places = np.column_stack((np.cos(angles), np.sin(angles))) * radii[:, np.newaxis] + start
    scene.pose_many(walkers, places=places, headings=np.degrees(angles) + 90)  # it skips the dead
    scene.update(dt)
    here = scene.position(tank) or start
    fog.dim()
    fog.reveal(here, 220)
    view.centre = scene.project(here)


draw_list, renderer, clock = tl.DrawList(), tl.CpuRenderer(), pygame.time.Clock()
for _ in frames:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.MOUSEBUTTONDOWN:
            click(event.pos)
    tick(min(clock.tick(60) / 1000, 0.1))
    draw_list.clear()
    scene.draw(view, draw_list)
    renderer.render(draw_list, screen, clear=0x000000)
    pygame.display.flip()
