// Playwright keeps all its pages visible, so this test starts Chromium itself, and speaks its DevTools protocol.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { address, eventually, executablePath, flags, scratch } from "./browser.js";

/** Returns a function that sends a command to the browser's only tab, and gives its result. */
async function startChromium(t) {
  const profile = path.join(scratch, "profile");
  rmSync(profile, { recursive: true, force: true });
  const own = ["--headless", "--remote-debugging-port=0", `--user-data-dir=${profile}`, "--window-size=640,480"];
  if (process.getuid?.() === 0) own.push("--no-sandbox");
  const program = spawn(executablePath, [...flags, ...own, "about:blank"], { stdio: "ignore" });
  t.after(() => program.kill() && once(program, "exit"));

  const socket = await eventually(async () => {
    const [port] = readFileSync(path.join(profile, "DevToolsActivePort"), "utf8").split("\n");
    const targets = await (await fetch(`http://127.0.0.1:${port}/json/list`)).json();
    return new WebSocket(targets.find(({ type }) => type === "page").webSocketDebuggerUrl);
  });
  await once(socket, "open");
  let commands = 0;
  return async (method, params) => {
    const id = ++commands;
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [{ data }] of on(socket, "message", { close: ["close"] })) {
      const answer = JSON.parse(data);
      if (answer.id === id) return answer.result ?? assert.fail(answer.error.message);
    }
  };
}

test("the battle waits in a hidden tab, and then goes on", async (t) => {
  const send = await startChromium(t);
  const value = async (expression) => (await send("Runtime.evaluate", { expression })).result.value;
  const seconds = async () => parseInt(await value("document.getElementById('clock').textContent"));
  await send("Page.navigate", { url: `${address}?units=50` });
  await eventually(async () => assert.ok((await seconds()) >= 0));

  await send("Target.createTarget", { url: "about:blank" });
  await eventually(async () => assert.equal(await value("document.hidden"), true));
  const before = await seconds();
  await sleep(2000);
  assert.equal(await seconds(), before);

  await send("Page.bringToFront");
  await eventually(async () => assert.ok((await seconds()) > before));
  assert.equal(await value("document.getElementById('cover').hidden"), true);
});
