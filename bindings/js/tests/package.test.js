// They run on the installed archive, in the folder INSTALLED: see .ci/typescript.sh.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { eventually, launch, scratch, serve, watchConsole } from "../../../web/tests/browser.js";

const root = process.env.INSTALLED;
const address = await serve(root);
const browser = await launch();

/** A page with the package from a script tag, and a small scene in `window.stage`. */
async function plainPage(t, { allowsErrors = false } = {}) {
  const page = await browser.newPage();
  if (!allowsErrors) watchConsole(t, page);
  await page.goto(address + "plain.html");
  await page.evaluate(async () => {
    const tl = await window.ready;
    const assets = new tl.Assets();
    const scene = new tl.Scene(assets);
    scene.addLayer("units", "by_y");
    const square = assets.packSheet([4, 4], Array(16).fill(0xff8000)).frame("0");
    const view = new tl.View({ viewport: [0, 0, 16, 16] });
    window.stage = { tl, assets, scene, square, view, sprite: scene.addSprite(square), drawList: new tl.DrawList() };
  });
  return page;
}

test("every call takes all its options", async (t) => {
  const steps = JSON.parse(readFileSync(path.join(root, "every_call.json"), "utf8"));
  const page = await plainPage(t);
  const failures = await page.evaluate(async (steps) => {
    const { tl } = window.stage;
    const made = { "": tl, callback: () => undefined };
    const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    const valueOf = (given) => {
      if (Array.isArray(given)) return given.map(valueOf);
      if (typeof given === "object") return made[given.made];
      return typeof given === "string" ? given.replace("ART", "public/art") : given;
    };
    const call = (step, owner) => {
      const options = Object.entries(step.options).map(([key, each]) => [camel(key), valueOf(each)]);
      const values = [...valueOf(step.arguments), ...(options.length ? [Object.fromEntries(options)] : [])];
      return step.method === "create" ? new owner(...values) : owner[camel(step.method)](...values);
    };
    const failures = [];
    for (const step of steps) {
      try {
        if (step.owner === "canvas") {
          made.scene.drawOverlay([0, 0, 8, 8], made.draw_list, (canvas) => call(step, canvas));
        } else {
          const answer = await call(step, made[step.owner] ?? tl[step.owner]);
          if (step.name) made[step.name] = answer;
        }
      } catch (error) {
        failures.push(`${step.owner}.${step.method}: ${error}`);
      }
    }
    return failures;
  }, steps);
  assert.deepEqual(failures, []);
});

test("the same scene has the bytes of C++", async (t) => {
  const pixels = await (
    await plainPage(t)
  ).evaluate(async () => {
    const { tl, assets, drawList } = window.stage;
    const valley = await assets.loadMap("public/art/valley.tmx");
    const [tank, walker, sparks] = await Promise.all(
      ["tank", "walker", "sparks"].map((name) => assets.loadSheet(`public/art/${name}.json`)),
    );
    const rubble = await assets.loadEffect("public/art/effects/rubble.effect.json");
    const font = await assets.loadFont("public/art/font.png", { frameSize: [10, 16] });
    const fog = new tl.Fog(assets, [0, 0, 2304, 2304]);
    fog.reveal([1330, 1640], 110);
    const scene = new tl.Scene(assets, { isometric: valley.getInfo().isometric });
    const ground = scene.addLayer("ground", "by_creation");
    const layer = scene.addLayer("units", "by_box");
    scene.addMap(valley, { ground, sorted: layer });
    const parent = scene.addSprite(tank.clip("hull"), { team: 0x2673ff, layer, at: [1290, 1680] });
    scene.addSprite(tank.clip("turret"), { team: 0x2673ff, heading: -60, parent, sub: 1 });
    const health = Float32Array.of(1);
    const update = (task, dt) => void (health[0] -= Math.fround(dt));
    scene.addTask({
      update,
      draw: (canvas) => canvas.fill([-16, -40, 32 * health[0], 4], [0, 255, 0, 200]),
      parent,
      sub: 2,
    });
    scene.addLabel(font, "Tank", { anchor: [0.5, 0], at: [16, 16], parent });
    scene.addLight({ radius: 120, parent });
    scene.moveTo(parent, [1300, 1650], 1, { ease: "in_out" });
    const clips = [walker.clip("idle"), walker.clip("walk")];
    const walkers = [undefined, new tl.Material({ saturation: 0.25 })].map((material) =>
      scene.addSprite(clips[0], { team: 0xff471a, layer, material }),
    );
    scene.poseMany(BigUint64Array.from(walkers), {
      places: Float32Array.of(1370, 1610, 0, 1380, 1680, 0),
      headings: [135, 200],
      clips,
      clipIndices: [1, 0],
      tints: [0xffffff, [255, 255, 255, 160]],
    });
    const onEnd = (shell) => scene.addEffect(rubble, { seed: 5, layer, at: scene.position(shell) });
    scene.addProjectile(sparks.clip("shell"), walkers[0], { arc: 20, onEnd, layer, at: [1290, 1680] });
    for (let tick = 0; tick < 30; ++tick) scene.update(0.02);
    const centre = scene.project([1330, 1640]);
    scene.draw(
      new tl.View({ viewport: [0, 0, 320, 240], centre, betweenTicks: 0.5, fog, ambient: 0xb0b0c0 }),
      drawList,
    );
    return new tl.CpuRenderer().render(drawList, [320, 240], 0x000000);
  });
  assert.ok(readFileSync(path.join(root, "same_scene.rgba")).equals(Buffer.from(pixels.buffer)));
});

test("mistakes throw, an ended task does not, and a callback's exception reaches the caller", async (t) => {
  const answers = await (
    await plainPage(t)
  ).evaluate(() => {
    const { tl, assets, scene, sprite, view } = window.stage;
    const outcome = (call) => {
      try {
        return call();
      } catch (error) {
        return error.code ?? error.name;
      }
    };
    const failing = scene.addTask({ update: () => JSON.parse("") });
    scene.addTask({ update: () => scene.move(sprite, [1, 0]) && scene.move(sprite, [2, 0]) });
    return [
      tl.version,
      () => scene.addLayer("a", "by_z"),
      () => scene.setTint(sprite, [255, 0, 0, 0.5]),
      () => scene.addGroup({ layer: "units" }),
      () => scene.addGroup({ position: [0, 0] }),
      () => scene.addSprite(assets),
      () => scene.setTint(sprite, "red"),
      () => scene.move(sprite, [NaN, 0]),
      () => scene.poseMany([sprite], { places: [1, 2] }),
      () => scene.update(1),
      () => [scene.end(failing), scene.position(sprite), scene.pick(view, [9, 8]) === sprite],
      () => [scene.end(sprite), scene.end(sprite), scene.position(sprite), scene.pick(view, [9, 8])],
      () => [view.zoomAbout([0, 0], 2), view.zoom, view.centre],
      () => [scene.destroy(), scene.destroy(), scene.size()],
    ].map(outcome);
  });
  const { version } = JSON.parse(readFileSync(path.join(root, "node_modules/tierline/package.json")));
  assert.deepEqual(answers, [
    version,
    "RangeError",
    "RangeError",
    "RangeError",
    "TypeError",
    "TypeError",
    "TypeError",
    "invalid",
    "RangeError",
    "SyntaxError",
    [true, [2, 0, 0], true],
    [true, false, undefined, undefined],
    [undefined, 2, [-4, -4]],
    "invalid",
  ]);
});

test("arrays larger than the memory so far make it grow, also inside a callback", async (t) => {
  const pixel = await (
    await plainPage(t)
  ).evaluate(() => {
    const { tl, assets, scene, sprite, view, drawList } = window.stage;
    scene.after(sprite, 0, () =>
      scene.setClip(sprite, assets.packSheet([3000, 3000], new Uint8Array(36e6).fill(255)).frame("0")),
    );
    scene.update(1);
    scene.draw(view, drawList);
    return [...new tl.CpuRenderer().render(drawList, [16, 16]).subarray(0, 4)];
  });
  assert.deepEqual(pixel, [255, 255, 255, 255]);
});

test("it loads from another origin, reloads, and names a missing file", async (t) => {
  const page = await plainPage(t, { allowsErrors: true });
  const file = path.join(root, "public/art/éclair #1.json");
  const save = (clip) =>
    writeFileSync(file, JSON.stringify({ version: 1, sheet: "sparks.json", parts: [{ type: "sprite", clip }] }));
  save("glow");
  const url =
    (await serve(root, { "access-control-allow-origin": "*" })) + "public/art/" + encodeURIComponent("éclair #1.json");
  const effect = await page.evaluateHandle((from) => window.stage.assets.loadEffect(from), url);
  assert.equal(await effect.evaluate((own) => own.reload()), false);
  save("puff");
  assert.equal(await effect.evaluate((own) => own.reload()), true);
  await assert.rejects(
    page.evaluate(() => window.stage.assets.loadMap("no.tmx")),
    /no\.tmx: there is no such file/,
  );
});

test("WebGL draws on two canvases, and again after a lost context", async (t) => {
  const pixels = await (
    await plainPage(t)
  ).evaluate(async () => {
    const { tl, scene, view, drawList } = window.stage;
    scene.draw(view, drawList);
    const canvases = [0, 1].map(() => Object.assign(document.createElement("canvas"), { width: 16, height: 16 }));
    const renderers = canvases.map((canvas) => new tl.GlRenderer(canvas));
    const middle = (index) => {
      renderers[index].render(drawList, { clear: 0 });
      const gl = canvases[index].getContext("webgl2");
      const pixel = new Uint8Array(4);
      gl.readPixels(8, 8, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    };
    const before = [middle(0), middle(1)];
    const event = (name) =>
      new Promise((resolve) => canvases[0].addEventListener(name, () => setTimeout(resolve, 100)));
    const loser = canvases[0].getContext("webgl2").getExtension("WEBGL_lose_context");
    loser.loseContext();
    await event("webglcontextlost");
    renderers[0].render(drawList);
    loser.restoreContext();
    await event("webglcontextrestored");
    renderers[1].destroy();
    return [...before, middle(0)];
  });
  assert.deepEqual(pixels, Array(3).fill([255, 128, 0, 255]));
});

async function playExample(t, url) {
  const page = await browser.newPage();
  watchConsole(t, page);
  await page.goto(url);
  await page.getByText("40 are left.").waitFor();
  // The walkers pass above the tank, or the tank drives towards them.
  let clicks = 0;
  await eventually(async () => {
    await page.mouse.click(480 + 40 * ((clicks++ % 7) - 3), 270 + (clicks % 2 === 0 ? 70 : -90));
    assert.match(await page.locator("output").innerText(), /^3\d are left/);
  });
  await page.screenshot({ path: path.join(scratch, "typescript.png") });
}

test("the example can be played from Vite's development server", async (t) => {
  const server = await createServer({ root, logLevel: "warn", server: { host: "127.0.0.1" } });
  await server.listen();
  try {
    await playExample(t, server.resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});

test("the example can be played from Vite's build, in a folder", async (t) => {
  await build({ root, base: "./", logLevel: "warn" });
  await playExample(t, address + "dist/");
});
