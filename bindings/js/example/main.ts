// Click a walker to shoot it, or the ground to drive there. The art is in public/art.

import * as tl from "tierline";

const canvas = document.querySelector("canvas");
const score = document.querySelector("output");
if (!canvas || !score) throw new Error("the page needs a canvas and an output");

await tl.init();
const assets = new tl.Assets();
const [valley, tankArt, walkerArt, sparks, rubble] = await Promise.all([
  assets.loadMap("art/valley.tmx"),
  assets.loadSheet("art/tank.json"),
  assets.loadSheet("art/walker.json"),
  assets.loadSheet("art/sparks.json"),
  assets.loadEffect("art/effects/rubble.effect.json"),
]);
const walk = walkerArt.clip("walk");
const missile = sparks.clip("missile");

const scene = new tl.Scene(assets, { isometric: valley.getInfo().isometric });
const ground = scene.addLayer("ground", "by_creation");
const units = scene.addLayer("units", "by_box");
scene.addMap(valley, { ground, sorted: units });
scene.addScarLayer({ layer: ground });
const start = [1330, 1640] as const;
const tank = scene.addSprite(tankArt.clip("hull"), { team: 0x2673ff, layer: units, at: start });
const turret = scene.addSprite(tankArt.clip("turret"), { team: 0x2673ff, parent: tank, sub: 1 });
const fog = new tl.Fog(assets, [0, 0, 2304, 2304]);
const view = new tl.View({ viewport: [0, 0, canvas.width, canvas.height], fog });

// The game keeps its army in arrays. Each walker goes round the start.
const walkers = Array.from({ length: 40 }, () =>
  scene.addSprite(walk, { team: 0xff471a, layer: units, needs: "visible", age: Math.random() }),
);
const places = new Float32Array(3 * walkers.length);
const headings = new Float32Array(walkers.length);
let drive: tl.Script | undefined;

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const target = scene.pick(view, [offsetX, offsetY]);
  if (!target || !walkers.includes(target)) {
    if (drive) scene.stopScript(drive);
    drive = scene.flyTo(tank, scene.toWorld(view, [offsetX, offsetY]), { speed: 110 });
    return;
  }
  const onEnd = (shot: tl.Task) => {
    scene.addEffect(rubble, { layer: units, at: scene.position(shot) });
    scene.end(target);
  };
  scene.addProjectile(missile, target, { arc: 30, rotates: true, onEnd, layer: units, at: scene.position(turret) });
});

function tick(dt: number): void {
  for (let index = 0; index < walkers.length; ++index) {
    const radius = 90 + 4 * index;
    const angle = 2.4 * index + (40 * scene.now()) / radius;
    places.set([start[0] + radius * Math.cos(angle), start[1] + radius * Math.sin(angle)], 3 * index);
    headings[index] = (angle * 180) / Math.PI + 90;
  }
  scene.poseMany(walkers, { places, headings }); // it skips the dead
  scene.update(dt);
  const here = scene.position(tank) ?? start;
  fog.dim();
  fog.reveal(here, 220);
  view.centre = scene.project(here);
}

const drawList = new tl.DrawList();
const renderer = new tl.GlRenderer(canvas);
for (let last = performance.now(); ;) {
  const now = await new Promise(requestAnimationFrame);
  tick(Math.min(Math.max(now - last, 0) / 1000, 0.1));
  last = now;
  drawList.clear();
  scene.draw(view, drawList);
  renderer.render(drawList, { clear: 0x000000 });
  score.value = `${String(walkers.filter((walker) => scene.alive(walker)).length)} are left.`;
}
