// What the tests share: the built site on localhost, Chromium, and pictures.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFile, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = path.resolve(import.meta.dirname, "../..");
export const site = path.join(root, "build/web/site");
/** The tests leave their files and pictures here. */
export const scratch = path.join(root, "build/web/tests");
mkdirSync(scratch, { recursive: true });

/** How long to wait for what should happen. No test depends on speed. */
const patience = 120_000;

const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

/** Serves a folder on localhost, and gives its address. */
export async function serve(folder, headers = {}) {
  const server = createServer((request, response) => {
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    // The browser asks for this by itself on a page that names no icon.
    if (name === "/favicon.ico") return response.writeHead(204).end();
    readFile(path.join(folder, path.normalize(name)), (error, bytes) => {
      const type = types[path.extname(name)] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "content-type": type, ...headers });
      response.end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

// The site is not at the server's root.
export const address = (await serve(path.join(site, ".."))) + "site/";

export const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
export const flags = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const openBrowser = (...moreFlags) => chromium.launch({ executablePath, args: [...flags, ...moreFlags] });

export async function launch(...moreFlags) {
  const browser = await openBrowser(...moreFlags);
  after(() => browser.close());
  return browser;
}

/** Has a test fail if its page logs an error, or WebGL warns of one. */
export function watchConsole(test, page) {
  const errors = [];
  page.setDefaultTimeout(patience);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" || /INVALID_/.test(message.text())) errors.push(message.text());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
}

/**
 * A page on which the battle shows. Unless the query says otherwise it is plain, so that a paused picture keeps its
 * colours. The options are those of Playwright's `newPage`.
 */
export async function play(test, browser, query, options = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 }, ...options });
  watchConsole(test, page);
  await page.goto(`${address}?${query}&plain=1`);
  await page.locator("#hud").waitFor();
  return page;
}

/** Tries a check until it holds. */
export async function eventually(check) {
  for (const deadline = Date.now() + patience; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export function expectText(page, id, pattern) {
  return eventually(async () => assert.match(await page.locator(`#${id}`).innerText(), pattern));
}

/** All of a control must lie in the window, with nothing over its top, middle or bottom. */
export async function expectInReach(page, id) {
  const isFree = await page.locator(`#${id}`).evaluate((control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const places = [top + 4, (top + bottom) / 2, bottom - 4].map((y) =>
      document.elementFromPoint((left + right) / 2, y),
    );
    return left >= 0 && right <= innerWidth && places.every((found) => control.contains(found));
  });
  assert.ok(isFree, `${id} is covered or cut off`);
}

/** What the canvas shows, in the screen's own pixels. */
export async function picture(page) {
  const file = path.join(scratch, "page.png");
  return PNG.sync.read(await page.screenshot({ path: file, style: "#hud { visibility: hidden }" }));
}

/** What the desktop program's cpu back end draws with these flags. */
export function desktopPicture(...options) {
  const program = process.env.TIERLINE ?? path.join(root, "build/release/bin/tierline");
  const file = path.join(scratch, "desktop.png");
  execFileSync(program, ["demo", "--frames", "0", "--no-hud", "-o", file, ...options.map(String)], { stdio: "pipe" });
  return PNG.sync.read(readFileSync(file));
}

/** The share of the pixels that clearly differ, leaving out the minimap's corner. */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let differing = 0;
  for (let y = 0; y < a.height; ++y) {
    for (let x = y > 0.7 * a.height ? Math.floor(0.4 * a.width) : 0; x < a.width; ++x) {
      const at = 4 * (y * a.width + x);
      if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 12)) ++differing;
    }
  }
  return differing / (a.width * a.height);
}

export function expectPicture(page, wanted) {
  return eventually(async () => {
    const share = difference(await picture(page), wanted);
    assert.ok(share < 0.002, `${(100 * share).toFixed(2)}% differs: compare page.png and desktop.png in ${scratch}`);
  });
}

/** The middle of the outline around the selected units, in the page's own coordinates. */
export async function selection(page) {
  const { width, data } = await picture(page);
  const points = [];
  for (let at = 0; at < data.length; at += 4) {
    if (data.readUIntBE(at, 3) === 0xe6ffb4) points.push([(at / 4) % width, Math.floor(at / 4 / width)]);
  }
  assert.ok(points.length > 20, "no unit has an outline");
  const density = width / page.viewportSize().width;
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length / density;
  return { x: mean(0), y: mean(1) };
}
