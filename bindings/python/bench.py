"""army-python: 10,000 animated units all move, and are sorted by y and drawn to pixels. The peer is pygame."""

import argparse
import json
import time
from pathlib import Path
from typing import Callable

import numpy as np
import pygame

import tierline as tl

COUNT, SIDE, FRAMES, SCREEN, GRASS = 10_000, 48, 8, (1920, 1080), (74, 112, 64)
TICK_MS, FRAME_MS = 16, 80

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--check", action="store_true", help="only compare the pictures")
parser.add_argument("--json", type=Path, help="add the rows to this file's")
arguments = parser.parse_args()

# Discs with a soft edge: about 45% of the pixels are opaque, and 15% translucent.
random = np.random.default_rng(1)
offsets = np.arange(SIDE) + 0.5 - SIDE / 2
distance = np.hypot(offsets, offsets[:, np.newaxis])
art = random.integers(0, 256, (FRAMES, SIDE, SIDE, 4), np.uint8)
art[..., 3] = np.clip((21 - distance) / 2.8, 0, 1) * 255
places = random.integers(0, SCREEN, (COUNT, 2))
steps = random.choice([-2, -1, 1, 2], (COUNT, 2))
phases = random.integers(0, FRAMES * FRAME_MS, COUNT)
now = 0

theirs = pygame.display.set_mode(SCREEN, depth=32)
surfaces = np.empty(FRAMES, object)
surfaces[:] = [pygame.image.frombuffer(frame.tobytes(), (SIDE, SIDE), "RGBA").convert_alpha() for frame in art]
# Run-length coding makes SDL's blits of such art faster.
for surface in surfaces:
    surface.set_alpha(255, pygame.RLEACCEL)


def with_pygame() -> None:
    order = np.argsort(places[:, 1], kind="stable")
    shown = surfaces[(phases[order] + now) // FRAME_MS % FRAMES]
    theirs.fill(GRASS)
    theirs.blits(list(zip(shown.tolist(), (places[order] - SIDE // 2).tolist())), False)


ours = pygame.Surface(SCREEN, depth=32)
assets = tl.Assets()
sheet = assets.pack_sheet((SIDE, SIDE * FRAMES), art, frame_size=(SIDE, SIDE), frame_duration=FRAME_MS / 1000)
walk = sheet.sequence(0, FRAMES)
scene = tl.Scene(assets)
scene.add_layer("units", "by_y")
units = np.array([scene.add_sprite(walk, age=phase / 1000) for phase in phases], np.uint64)
view = tl.View(viewport=ours.get_rect(), centre=ours.get_rect().center)
draw_list, renderer = tl.DrawList(), tl.CpuRenderer(threads=1)


def show() -> None:
    scene.update(TICK_MS / 1000)
    draw_list.clear()
    scene.draw(view, draw_list)
    renderer.render(draw_list, ours, clear=GRASS)


def with_arrays() -> None:
    scene.pose_many(units, places=places)
    show()


def with_calls() -> None:
    for unit, place in zip(units.tolist(), places.tolist()):
        scene.move(unit, place)
    show()


def milliseconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


rows = []
for name, frame in (("army-python", with_arrays), ("army-python-calls", with_calls)):
    times = []
    for _ in range(2 if arguments.check else 120):
        places = (places + steps) % SCREEN
        now += TICK_MS
        times.append((milliseconds(frame), milliseconds(with_pygame)))
    # SDL rounds its blends in another way.
    difference = np.abs(pygame.surfarray.array3d(ours).astype(int) - pygame.surfarray.array3d(theirs)).max()
    if difference > 8:
        raise SystemExit(f"the pictures of {name} differ by {difference}")
    ours_ms, peer_ms = np.median(times, axis=0).tolist()
    rows.append({"case": name, "peer": "pygame", "ours_ms": ours_ms, "peer_ms": peer_ms})
    if not arguments.check:
        print(f"{name:32} {'pygame':20} {ours_ms:7.3f} {peer_ms:10.3f} {peer_ms / ours_ms:7.2f}x")
if arguments.json:
    arguments.json.write_text(json.dumps(json.loads(arguments.json.read_text()) + rows, indent=1))
