import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { address, difference, eventually, launch, watchConsole } from "./browser.js";

test("the example draws walkers that move on grass, also after a lost context", async (t) => {
  const page = await (await launch()).newPage();
  watchConsole(t, page);
  await page.goto(new URL("../page/example/game.html", address).href);
  const canvas = page.locator("#canvas");
  const grassy = () =>
    eventually(async () => {
      const shown = PNG.sync.read(await canvas.screenshot());
      assert.equal(shown.data.readUIntBE(4 * (shown.width + 1), 3), 0x4a7040);
      return shown;
    });
  await grassy();

  await canvas.evaluate(async (element) => {
    const loser = element.getContext("webgl2").getExtension("WEBGL_lose_context");
    loser.loseContext();
    await new Promise((resolve) => element.addEventListener("webglcontextlost", () => setTimeout(resolve, 100)));
    loser.restoreContext();
  });
  const restored = await grassy();
  await eventually(async () => assert.ok(difference(await grassy(), restored) > 0.01));
});
