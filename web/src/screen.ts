import type { Page } from "engine";
import { messageOf, stop, tell } from "./dom";

export type Backend = "gl" | "cpu";

/** The back end that draws fastest here, or nothing if there is no WebGL 2. */
export function fastestBackend(): Backend | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return undefined;
  const driver: unknown = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  return /SwiftShader|llvmpipe|Software|Basic Render/.test(String(driver)) ? "cpu" : "gl";
}

/** Runs the game's frames on a canvas that fills the window, until one fails. */
export function animate(page: Page, canvas: HTMLCanvasElement, afterFrame: (now: number) => void): void {
  let last: number | undefined;
  // The one that the game has made.
  const gl = canvas.getContext("webgl2");
  let lost = false;

  function draw(now: number): void {
    const box = canvas.getBoundingClientRect();
    const width = Math.max(Math.round(box.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(box.height * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const error = page.frame(now - (last ?? now), width, height, devicePixelRatio, !lost && !gl?.isContextLost());
    last = now;
    // A context can be lost in the middle of a frame.
    if (error !== "" && !gl?.isContextLost()) throw new Error(error);
    afterFrame(now);
  }

  function frame(now: number): void {
    try {
      draw(now);
      requestAnimationFrame(frame);
    } catch (error) {
      stop(`The battle has stopped: ${messageOf(error)}. Reload the page to start again.`);
    }
  }

  // A hidden tab gets no frames, and the battle waits for it.
  document.addEventListener("visibilitychange", () => {
    last = undefined;
  });
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this, the browser would never give the context back.
    event.preventDefault();
    lost = true;
    page.loseContext();
    tell("The browser has reset its graphics. The picture will come back by itself.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    lost = false;
    tell("");
  });
  requestAnimationFrame(frame);
}
