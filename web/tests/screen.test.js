// The page's picture, held to the desktop program's, whatever happens to the window.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  address,
  desktopPicture,
  difference,
  eventually,
  expectInReach,
  expectPicture,
  scratch,
  expectText,
  launch,
  picture,
  play,
  site,
  watchConsole,
} from "./browser.js";

const browser = await launch();
const still = "paused=1&units=200&skip=100";
const stillOnDesktop = (size, ...more) => desktopPicture("--units", 200, "--skip", 100, "--size", size, ...more);

for (const backend of ["gl", "cpu"]) {
  test(`${backend} draws the battle, through a resize and a lost context`, async (t) => {
    const page = await play(t, browser, `${still}&backend=${backend}`, { viewport: { width: 480, height: 320 } });
    await expectText(page, "backend", backend === "gl" ? /WebGL 2/ : /CPU/);
    await expectPicture(page, stillOnDesktop("480x320"));

    await page.setViewportSize({ width: 300, height: 400 });
    const resized = stillOnDesktop("300x400");
    await expectPicture(page, resized);

    const loser = await page.evaluateHandle(() =>
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    await loser.evaluate((extension) => extension.loseContext());
    await expectText(page, "notice", /reset its graphics/);
    assert.ok(difference(await picture(page), resized) > 0.5);
    await loser.evaluate((extension) => extension.restoreContext());
    await page.locator("#notice").waitFor({ state: "hidden" });
    await expectPicture(page, resized);
  });
}

test("WebGL draws the night", async (t) => {
  const page = await play(t, browser, `${still}&backend=gl&night=1`, { viewport: { width: 480, height: 320 } });
  await expectPicture(page, stillOnDesktop("480x320", "--light", "night"));
});

test("WebGL runs the demo's shaders, and a pause is grey", async (t) => {
  const page = await play(t, browser, `${still}&backend=gl&plain=0`, { viewport: { width: 480, height: 320 } });
  const grey = stillOnDesktop("480x320", "--paused", "--backend", "gl");
  await expectPicture(page, grey);
  // A shader that does not compile would stop the page before this time.
  await page.keyboard.press("Space");
  await expectText(page, "clock", /^5 s/);
  assert.ok(difference(await picture(page), grey) > 0.5);
});

test("the canvas has the screen's own pixels, also when their density changes", async (t) => {
  const page = await play(t, browser, "paused=1&units=200", {
    viewport: { width: 320, height: 240 },
    deviceScaleFactor: 2,
  });
  await expectPicture(page, desktopPicture("--units", 200, "--size", "640x480", "--zoom", 2));

  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 320,
    height: 240,
    deviceScaleFactor: 1.25,
    mobile: false,
  });
  await page.waitForFunction(() => document.querySelector("canvas").width === 400);
});

test("the menu sets the units, night, fog and overdraw, and the frame's times show", async (t) => {
  const page = await play(t, browser, "paused=1");
  await expectText(page, "west", /^250$/);
  for (const stage of ["update", "list", "render", "frame"]) await expectText(page, stage, /^\d+\.\d ms$/);

  await page.getByText("Menu").click();
  await page.getByLabel("Units").selectOption("2000");
  await expectText(page, "west", /^1000$/);
  await page.getByLabel("Night").check();
  await page.getByLabel("Fog").uncheck();
  const flags = ["--units", 2000, "--size", "640x480", "--light", "night", "--no-fog"];
  await expectPicture(page, desktopPicture(...flags));
  await page.getByLabel("Overdraw").check();
  await expectText(page, "heat", /Blends a pixel: \d/);
  await page.keyboard.press("o");
  await eventually(async () => assert.equal(await page.getByLabel("Overdraw").isChecked(), false));
});

test("it shows how much has come, and then what is missing", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  const art = new Promise((resolve) => page.route("**/art.zip", resolve));
  await page.goto(address);
  const [code, zip] = ["page.wasm", "art.zip"].map((name) => readFileSync(path.join(site, name)).length);
  await page.waitForFunction(
    (share) => Math.abs(document.querySelector("progress").value - share) < 1e-6,
    code / (code + zip),
  );
  assert.ok(await page.locator("#progress").isVisible());
  await (await art).fulfill({ status: 404 });
  await expectText(page, "cover", /cannot start: art\.zip: the server answered 404/);
});

test("a script that does not load, or cannot run, is named", async (t) => {
  for (const answer of [{ status: 404 }, { contentType: "text/javascript", body: "this is no script" }]) {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.route("**/main.js", (route) => route.fulfill(answer));
    await page.goto(address);
    await expectText(page, "cover", /cannot start: main\.js/);
    assert.equal(await page.locator("#progress").isVisible(), false);
  }
});

test("the address turns a switch off with 0 or false", async (t) => {
  const page = await play(t, browser, "units=1&night=false&fog=0&overdraw=Off&paused=true");
  const switches = ["night", "fog", "overdraw", "paused"].map((id) => page.locator(`#${id}`).isChecked());
  assert.deepEqual(await Promise.all(switches), [false, false, false, true]);
});

test("at 320 pixels wide the buttons fit, and the times stand apart", async (t) => {
  const page = await play(t, browser, "paused=1", {
    viewport: { width: 320, height: 568 },
    hasTouch: true,
    isMobile: true,
  });
  for (const id of ["all", "paused", "new"]) await expectInReach(page, id);
  const boxes = await page.locator("#score dd").evaluateAll((times) =>
    times.map((time) => {
      time.textContent = "100.0 ms";
      const text = new Range();
      text.selectNodeContents(time);
      return text.getBoundingClientRect().toJSON();
    }),
  );
  boxes.slice(1).forEach((box, at) => assert.ok(box.top >= boxes[at].bottom || box.left >= boxes[at].right + 4));
  await page.screenshot({ path: path.join(scratch, "narrow.png") });
});

test("with no WebGL 2 it says so", async (t) => {
  const page = await (await launch("--disable-webgl2")).newPage();
  watchConsole(t, page);
  await page.goto(address);
  await expectText(page, "cover", /needs WebGL 2/);
});
