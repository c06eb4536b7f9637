// army-js: 10,000 animated units all move, and are sorted by y and drawn with WebGL 2. The peer is PixiJS.
// It times the main thread. The graphics processor's work is waited for between the timings.

import * as pixi from "./pixi.js";

const [count, side, frames, width, height, grass] = [10_000, 16, 8, 1920, 1080, 0x4a7040];
const [tickMs, frameMs] = [16, 80];

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const art = Uint8Array.from({ length: frames * side * side * 4 }, (_, at) => (at % 4 === 3 ? 255 : below(256)));
const places = Float32Array.from({ length: 3 * count }, (_, at) => below([width, height, 1][at % 3]));
const steps = places.map((_, at) => (at % 3 === 2 ? 0 : [-2, -1, 1, 2][below(4)]));
const phases = Array.from({ length: count }, () => below(frames * frameMs));
let now = 0;

const newCanvas = () => Object.assign(document.createElement("canvas"), { width, height });

async function withPixi() {
  const canvas = newCanvas();
  const renderer = await pixi.autoDetectRenderer({ canvas, width, height, preference: "webgl", background: grass });
  pixi.Ticker.system.stop();
  const source = new pixi.BufferImageSource({
    resource: art,
    width: side,
    height: side * frames,
    format: "rgba8unorm",
    scaleMode: "nearest",
  });
  const textures = Array.from(
    { length: frames },
    (_, at) => new pixi.Texture({ source, frame: new pixi.Rectangle(0, at * side, side, side) }),
  );
  const stage = new pixi.Container({ sortableChildren: true, eventMode: "none" });
  const sprites = phases.map(() => stage.addChild(new pixi.Sprite({ texture: textures[0], anchor: 0.5 })));
  const frame = () => {
    for (let index = 0; index < count; ++index) {
      const sprite = sprites[index];
      sprite.position.set(places[3 * index], places[3 * index + 1]);
      // Units at the same y go by age, as ours do.
      sprite.zIndex = places[3 * index + 1] * count + index;
      sprite.texture = textures[Math.floor((phases[index] + now) / frameMs) % frames];
    }
    renderer.render(stage);
  };
  return { gl: canvas.getContext("webgl2"), frame };
}

function withTierline(tl) {
  const canvas = newCanvas();
  const renderer = new tl.GlRenderer(canvas);
  const assets = new tl.Assets();
  const sheet = assets.packSheet([side, side * frames], art, {
    frameSize: [side, side],
    frameDuration: frameMs / 1000,
  });
  const walk = sheet.sequence(0, frames);
  const scene = new tl.Scene(assets);
  scene.addLayer("units", "by_y");
  const units = phases.map((phase) => scene.addSprite(walk, { age: phase / 1000 }));
  const unitArray = BigUint64Array.from(units);
  const view = new tl.View({ viewport: [0, 0, width, height], centre: [width / 2, height / 2] });
  const drawList = new tl.DrawList();
  const show = () => {
    scene.update(tickMs / 1000);
    drawList.clear();
    scene.draw(view, drawList);
    renderer.render(drawList, { clear: grass });
  };
  const withArrays = () => {
    scene.poseMany(unitArray, { places });
    show();
  };
  const withCalls = () => {
    for (let index = 0; index < count; ++index) scene.move(units[index], [places[3 * index], places[3 * index + 1]]);
    show();
  };
  return { gl: canvas.getContext("webgl2"), cases: { "army-js": withArrays, "army-js-calls": withCalls } };
}

function timed(frame, gl, pixels) {
  const start = performance.now();
  frame();
  const time = performance.now() - start;
  gl.readPixels(0, 0, width, pixels.length / width, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
  return time;
}

export async function race(tl, ticks) {
  const [ours, peer] = [withTierline(tl), await withPixi()];
  const rows = [];
  for (const [name, frame] of Object.entries(ours.cases)) {
    const times = [[], []];
    let pictures;
    for (let tick = 1; tick <= ticks; ++tick) {
      places.forEach(
        (value, at) =>
          (places[at] = at % 3 === 2 ? 0 : (value + steps[at] + [width, height][at % 3]) % [width, height][at % 3]),
      );
      now += tickMs;
      pictures = [0, 1].map(() => new Uint32Array(width * (tick === ticks ? height : 1)));
      times[0].push(timed(frame, ours.gl, pictures[0]));
      times[1].push(timed(peer.frame, peer.gl, pictures[1]));
      await new Promise((resolve) => setTimeout(resolve));
    }
    const wrong = pictures[0].filter((pixel, at) => pixel !== pictures[1][at]).length;
    if (wrong !== 0) throw new Error(`${wrong} pixels of ${name} differ`);
    // The first third is left out, since the compilers are still warming up.
    const [ours_ms, peer_ms] = times.map((all) => all.slice(ticks / 3).sort((a, b) => a - b)[Math.floor(ticks / 3)]);
    rows.push({ case: name, peer: "pixi", ours_ms, peer_ms });
  }
  return rows;
}
