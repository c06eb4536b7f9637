// A visitor's own files, good and bad.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js";
import {
  desktopPicture,
  eventually,
  expectInReach,
  expectPicture,
  expectText,
  launch,
  play,
  root,
  scratch,
} from "./browser.js";

const browser = await launch();
const data = path.join(root, "tests/formats/data");
const folder = path.join(scratch, "dropped");
rmSync(folder, { recursive: true, force: true });

function save(name, bytes) {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, bytes);
  return file;
}

async function saveZip(name, files, options) {
  const zip = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const [inside, bytes] of Object.entries(files))
    await zip.add(inside, new Uint8ArrayReader(new Uint8Array(Buffer.from(bytes))));
  return save(name, await zip.close());
}

/** As from the system's file manager. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

function expectMap(page, name) {
  return eventually(async () => assert.equal(await page.locator("#map").inputValue(), name));
}

function offeredMaps(page) {
  return page.locator("#map option").allTextContents();
}

const ground = readFileSync(path.join(root, "assets/tiles/meadow.png"));

/** A map with no spawn points or special layers. */
function plainMap(orientation, image) {
  const cells = Array.from({ length: 400 }, (_, at) => 1 + ((at * 7) % 4));
  return `<map orientation="${orientation}" width="20" height="20" tilewidth="64" tileheight="32">
    <tileset firstgid="1" name="land" tilewidth="64" tileheight="32"><image source="${image}"/></tileset>
    <layer name="land" width="20" height="20"><data encoding="csv">${cells}</data></layer></map>`;
}

test("the armies fight on a dropped folder's map", async (t) => {
  save("地图 #1/art/land.png", ground);
  const map = save("地图 #1/maps/field.tmx", plainMap("isometric", "../art/land.png"));
  const page = await play(t, browser, "paused=1");
  await drop(page, path.join(folder, "地图 #1"));
  await expectMap(page, "地图 #1/maps/field.tmx");
  await expectPicture(page, desktopPicture("--map", map, "--size", "640x480"));

  const before = Number(await page.locator("#east").innerText());
  await page.getByLabel("Pause").uncheck();
  await eventually(async () => assert.ok(Number(await page.locator("#east").innerText()) < before));
});

test("a zip from macOS or Windows gives the same battle", async (t) => {
  save("clean/café.png", ground);
  const map = plainMap("orthogonal", "café.png");
  const wanted = desktopPicture("--map", save("clean/field.tmx", map), "--size", "640x480");
  const page = await play(t, browser, "paused=1");

  const mac = { "__MACOSX/._field.tmx": "junk", "a/field.tmx": map, ["a/café.png".normalize("NFD")]: ground };
  await drop(page, await saveZip("mac.zip", mac, { useUnicodeFileNames: false }));
  await expectMap(page, "mac.zip/a/field.tmx");
  await expectPicture(page, wanted);

  const windows = await saveZip("windows.ZIP", { "a\\field.tmx": map, "a\\Café.PNG": ground });
  await page.locator("#files").setInputFiles(windows);
  await expectMap(page, "windows.ZIP/a/field.tmx");
  await expectPicture(page, wanted);
});

test("a folder's maps and a project's levels are offered", async (t) => {
  const project = path.join(folder, "project");
  for (const part of ["images", "ldtk", "sheets", "tiled"])
    cpSync(path.join(data, part), path.join(project, part), { recursive: true });
  const page = await play(t, browser, "paused=1");
  await page.getByText("Menu").click();
  await page.locator("#folder").setInputFiles(project);
  await expectMap(page, "project/ldtk/worlds.ldtk");
  const level = await page.locator("#level option").last().innerText();
  await page.locator("#level").selectOption(level);
  await expectPicture(
    page,
    desktopPicture("--map", path.join(data, "ldtk/worlds.ldtk"), "--level", level, "--size", "640x480"),
  );

  assert.deepEqual(
    (await offeredMaps(page)).filter((name) => name.includes(".json")),
    ["old_isometric.json (project/tiled)"],
  );
  // It has layers in zlib, gzip and zstd.
  await page.locator("#map").selectOption("project/tiled/encodings.tmx");
  await expectPicture(page, desktopPicture("--map", path.join(data, "tiled/encodings.tmx"), "--size", "640x480"));
});

test("images in JPEG, WebP, BMP and GIF are read", async (t) => {
  const page = await play(t, browser, "paused=1");
  for (const image of [
    "tests/formats/data/images/progressive.jpg",
    "docs/images/effects/lights.webp",
    "tests/formats/data/images/tiles.bmp",
    "tests/formats/data/images/tiles.gif",
  ]) {
    const name = path.basename(image);
    const map = save(
      `${name}.tmx`,
      `<map orientation="orthogonal" width="20" height="15" tilewidth="32" tileheight="32">
      <imagelayer name="all" repeatx="1" repeaty="1"><image source="${name}"/></imagelayer></map>`,
    );
    await drop(page, map, save(name, readFileSync(path.join(root, image))));
    await expectMap(page, `${name}.tmx`);
    await expectPicture(page, desktopPicture("--map", map, "--size", "640x480"));
  }
});

/** A map, its tileset and its image, each of which names the next through a folder. */
function saveSpreadMap(top) {
  const tileset = '<tileset name="land" tilewidth="64" tileheight="32"><image source="../art/land.png"/></tileset>';
  const map = plainMap("isometric", "").replace(
    /<tileset.*<\/tileset>/,
    '<tileset firstgid="1" source="../sets/land.tsx"/>',
  );
  return [
    save(`${top}/maps/town.tmx`, map),
    save(`${top}/sets/land.tsx`, tileset),
    save(`${top}/art/land.png`, ground),
  ];
}

test("loose files are found, though a map names them through folders", async (t) => {
  const files = saveSpreadMap("loose");
  const page = await play(t, browser, "paused=1");
  await page.getByText("Menu").click();
  await page.getByLabel("Open files or a zip").setInputFiles(files);
  await expectMap(page, "town.tmx");
  await expectPicture(page, desktopPicture("--map", files[0], "--size", "640x480"));

  const project = path.join(data, "ldtk/worlds.ldtk");
  await drop(page, project, path.join(data, "images/tiles.png"), path.join(data, "images/keyed.png"));
  await expectMap(page, "worlds.ldtk");
  await expectPicture(page, desktopPicture("--map", project, "--size", "640x480"));
});

test("files that are dropped later join the earlier ones", async (t) => {
  const [map, tileset, image] = saveSpreadMap("later");
  const page = await play(t, browser, "paused=1");
  await drop(page, map);
  await expectText(page, "notice-text", /land\.tsx.*not among the files/);
  await drop(page, image);
  await expectText(page, "notice-text", /^land\.png: this is not a map, but an image$/);
  await drop(page, path.dirname(tileset));
  await expectMap(page, "town.tmx");
  await expectPicture(page, desktopPicture("--map", map, "--size", "640x480"));
});

test("a file that is no map leaves the list of maps as it is", async (t) => {
  saveSpreadMap("kept");
  save("kept/maps/second.tmx", plainMap("orthogonal", "../art/land.png"));
  const page = await play(t, browser, "paused=1");
  await drop(page, path.join(folder, "kept"));
  await expectMap(page, "kept/maps/second.tmx");
  await drop(page, save("notes.txt", "Remember the bridge."));
  await expectText(page, "notice-text", /^notes\.txt: this is not a map/);
  assert.deepEqual(await offeredMaps(page), ["The valley", "second.tmx (kept/maps)", "town.tmx (kept/maps)"]);
  await expectMap(page, "kept/maps/second.tmx");
});

test("a zip whose names are in GBK gets that cause", async (t) => {
  const files = { "a.tmx": plainMap("orthogonal", "地图.png"), "????.png": ground };
  const zip = readFileSync(await saveZip("gbk.zip", files, { useUnicodeFileNames: false })).toString("latin1");
  const page = await play(t, browser, "paused=1");
  await drop(page, save("gbk.zip", Buffer.from(zip.replaceAll("????.png", "\xB5\xD8\xCD\xBC.png"), "latin1")));
  await expectText(page, "notice-text", /^gbk\.zip has file names that are not in UTF-8.*GBK.*Unpack it/);
});

test("an error leaves the buttons free on a phone that lies on its side", async (t) => {
  const viewport = { width: 568, height: 320 };
  const page = await play(t, browser, "paused=1", { viewport, hasTouch: true, isMobile: true });
  await page
    .locator("#files")
    .setInputFiles(save(`${"long ".repeat(40)}.tmx`, plainMap("isometric", "a/".repeat(200) + ".png")));
  await expectText(page, "notice-text", /not among the files/);
  for (const id of ["all", "paused", "new", "menu", "dismiss"]) await expectInReach(page, id);
  await page.screenshot({ path: path.join(scratch, "landscape.png") });
});

test("a bad file gets its name and error as text, and the battle goes on", async (t) => {
  const page = await play(t, browser, "units=1");
  const map = plainMap("orthogonal", "land.png");
  const vast = save("vast.tmx", "");
  truncateSync(vast, 2 ** 28 + 1);
  // Two starts of an image, at which libjpeg leaves by longjmp.
  const jpeg = Buffer.from("ffd8ffd8ffe000100000000000000000", "hex");
  for (const [file, error] of [
    [save("<img src=x onerror=alert(1)>.tmx", map.slice(0, 200)), /^<img src=x onerror=alert\(1\)>\.tmx:\d+/],
    [save("alone.tmx", map), /land\.png.*not among the files/],
    [await saveZip("cut.zip", { "a.tmx": map, "land.png": ground.subarray(0, 900) }), /cut\.zip\/land\.png.*PNG/],
    [await saveZip("photo.zip", { "a.tmx": map, "land.png": jpeg }), /photo\.zip\/land\.png.*JPEG/],
    [await saveZip("empty.zip", { "a.txt": "a", "b.txt": "b" }), /^empty\.zip: there is no Tiled map/],
    [await saveZip("locked.zip", { "a.tmx": map }, { password: "x" }), /^locked\.zip\/a\.tmx: .*encrypted/],
    [save("false.zip", "This is no zip."), /^false\.zip: /],
    [vast, /^vast\.tmx: past the limit/],
  ]) {
    await drop(page, file);
    await expectText(page, "notice-text", error);
  }
  rmSync(vast);
  await expectMap(page, "");
  assert.equal(await page.locator("#west").innerText(), "1");
  const time = await page.locator("#clock").innerText();
  await eventually(async () => assert.ok(parseInt(await page.locator("#clock").innerText()) > parseInt(time)));
});
