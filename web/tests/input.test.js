// Orders by mouse and by touch. One unit is on the field, and its outline tells where it is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { desktopPicture, eventually, expectPicture, expectText, launch, play, selection } from "./browser.js";

const browser = await launch();
const phone = { viewport: { width: 400, height: 600 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

function expectUnitAt(page, { x, y }, slack) {
  return eventually(async () => {
    const unit = await selection(page);
    assert.ok(Math.hypot(unit.x - x, unit.y - y) < slack, `it is at ${unit.x}, ${unit.y}, and not at ${x}, ${y}`);
  });
}

/** Finds the unit, which stands still, and leaves nothing selected. */
async function findUnit(page) {
  await page.getByRole("button", { name: "Select all" }).click();
  await expectText(page, "selected", /1 selected/);
  const unit = await selection(page);
  await page.mouse.click(unit.x + 60, unit.y + 60);
  await expectText(page, "selected", /^$/);
  return unit;
}

/** Lets the battle run, and expects the unit's feet at a point. */
async function expectArrival(page, goal) {
  await page.getByLabel("Pause").uncheck();
  await expectUnitAt(page, { x: goal.x, y: goal.y - 18 }, 24);
}

/** Puts fingers down at the first points, slides them to the second, and lifts them. */
async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000;
  for (const [type, points] of [
    ["touchStart", from],
    ["touchMove", to],
    ["touchEnd", []],
  ]) {
    await session.send("Input.dispatchTouchEvent", {
      type,
      timestamp,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  }
}

test("a click selects a unit, and a right click sends it", async (t) => {
  const page = await play(t, browser, "units=1&paused=1");
  const unit = await findUnit(page);
  await page.mouse.click(unit.x, unit.y);
  await expectText(page, "selected", /1 selected/);
  const goal = { x: unit.x - 90, y: unit.y + 10 };
  await page.mouse.click(goal.x, goal.y, { button: "right" });
  await expectArrival(page, goal);
});

test("a drag selects, and the wheel zooms", async (t) => {
  const page = await play(t, browser, "units=200&paused=1");
  await page.mouse.move(320, 240);
  await page.mouse.wheel(0, -400);
  await expectPicture(page, desktopPicture("--units", 200, "--size", "640x480", "--zoom", 2));
  await page.mouse.move(5, 130);
  await page.mouse.down();
  await page.mouse.move(630, 380);
  await page.mouse.up();
  await expectText(page, "selected", /^\d\d? selected/);
});

test("a tap selects a unit, a finger pans, and another tap sends it", async (t) => {
  const page = await play(t, browser, "units=1&paused=1", phone);
  assert.ok(await page.getByText("Tap blue units").isVisible());
  const unit = await findUnit(page);
  await page.touchscreen.tap(unit.x, unit.y);
  await expectText(page, "selected", /1 selected/);

  await swipe(page, [{ x: 200, y: 300 }], [{ x: 290, y: 270 }]);
  await expectUnitAt(page, { x: unit.x + 90, y: unit.y - 30 }, 2);
  const goal = { x: unit.x, y: unit.y - 20 };
  await page.touchscreen.tap(goal.x, goal.y);
  await expectArrival(page, goal);
});

test("two fingers zoom", async (t) => {
  const page = await play(t, browser, "units=200&paused=1", { ...phone, deviceScaleFactor: 1 });
  const apart = (half) => [
    { x: 200 - half, y: 300 },
    { x: 200 + half, y: 300 },
  ];
  await swipe(page, apart(32), apart(64));
  await expectPicture(page, desktopPicture("--units", 200, "--size", "400x600", "--zoom", 2));
});

test("the game's keys work after a click on a button, and after a choice in a list", async (t) => {
  const page = await play(t, browser, "units=200");
  await page.getByRole("button", { name: "New" }).click();
  await page.keyboard.press("Space");
  await eventually(async () => assert.ok(await page.getByLabel("Pause").isChecked()));

  await page.getByText("Menu").click();
  await page.getByLabel("Units").focus();
  await page.getByLabel("Units").selectOption("50");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("a");
  await expectText(page, "selected", /^25 selected/);
  assert.equal(await page.getByLabel("Units").inputValue(), "50");
});

test("Space presses a button that Tab has reached", async (t) => {
  const page = await play(t, browser, "units=50&paused=1");
  await page.getByRole("button", { name: "Select all" }).focus();
  await page.keyboard.press("Space");
  await expectText(page, "selected", /^25 selected/);
  assert.ok(await page.getByLabel("Pause").isChecked());
});

test("the page shows that the camera follows", async (t) => {
  const page = await play(t, browser, "units=1&paused=1");
  await page.keyboard.press("c");
  await expectText(page, "following", /will follow/);
  await page.keyboard.press("a");
  await expectText(page, "following", /camera follows/);
  assert.ok(await page.locator("#follow").isChecked());
  await page.keyboard.press("c");
  await expectText(page, "following", /^$/);
});
