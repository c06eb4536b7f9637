// Runs army.js in Chromium, on the archive in the folder INSTALLED: see .ci/typescript.sh.

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { openBrowser, serve } from "../../../web/tests/browser.js";

const { check, json } = parseArgs({ options: { check: { type: "boolean" }, json: { type: "string" } } }).values;
// These headers give the page a finer clock.
const headers = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const browser = await openBrowser();
try {
  const page = await browser.newPage();
  await page.goto((await serve(process.env.INSTALLED, headers)) + "plain.html");
  const rows = await page.evaluate(
    async (frames) => (await import("./army.js")).race(await window.ready, frames),
    check ? 2 : 90,
  );
  for (const row of check ? [] : rows) {
    const figures = [row.ours_ms, row.peer_ms].map((time) => time.toFixed(3).padStart(10)).join(" ");
    console.log(
      `${row.case.padEnd(32)} ${row.peer.padEnd(17)} ${figures} ${(row.peer_ms / row.ours_ms).toFixed(2).padStart(7)}x`,
    );
  }
  if (json) writeFileSync(json, JSON.stringify([...JSON.parse(readFileSync(json, "utf8")), ...rows], null, 1));
} finally {
  await browser.close();
}
