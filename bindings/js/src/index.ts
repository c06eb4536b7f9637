// Tierline draws 2D strategy games through one layered task queue. docs/typescript.md is the guide to this package.

import load from "engine";
import { fetchedFile } from "./files.js";
import * as api from "./generated/api.js";
import * as rt from "./runtime.js";

export * from "./generated/api.js";
export { TierlineError } from "./runtime.js";

let started: Promise<void> | undefined;

/** Loads the WebAssembly module. Wait for it before any other call. By default, that lies beside this script. */
export function init(options: { wasm?: string | URL } = {}): Promise<void> {
  const { wasm } = options;
  started ??= load(wasm === undefined ? {} : { locateFile: () => String(wasm) }).then(
    (engine) => {
      rt.start(engine as rt.Engine);
    },
    (error: unknown) => {
      started = undefined;
      throw error;
    },
  );
  return started;
}

function readFetched(path: string, file: api.RequestedFile): void {
  const bytes = fetchedFile(path);
  if (bytes) file.write(bytes);
}

/** A store of images. Its loaders take URLs, and fetch the files that those name. */
export class Assets extends api.Assets {
  constructor(options?: api.AssetsOptionsFields) {
    super({ ...options, read: options?.read ?? readFetched });
  }
}

/** Draws lists into memory, with the same bytes on every machine. */
export class CpuRenderer extends api.CpuRenderer {
  /** Gives RGBA bytes, row after row. They are premultiplied, so give an opaque `clear` for an `ImageData`. */
  render(
    drawList: api.DrawList,
    size: api.SizeLike,
    clear: api.ColorLike = [0, 0, 0, 0],
  ): Uint8ClampedArray<ArrayBuffer> {
    const [width, height] = size;
    if (!size.every((side) => Number.isInteger(side) && side >= 0))
      throw new RangeError("the size is not in whole pixels");
    const mark = rt.enter();
    try {
      const pixels = rt.alloc(width * height * 4);
      this.renderRaw(drawList, pixels, size, width * 4, "rgba", { clear });
      return new Uint8ClampedArray(rt.bytesAt(pixels, width * height * 4));
    } finally {
      rt.leave(mark);
    }
  }
}

class ContextRenderer extends api.GlRenderer {
  constructor() {
    // Nothing else draws in the context, and in WebGL some queries wait for the graphics processor.
    super((name) => rt.c._emscripten_webgl_get_proc_address(rt.text(name)), { restoreGlState: false });
    this.keepUntilDestroyed();
  }
}

/** Draws lists on a canvas with WebGL 2. It needs the canvas for itself, and goes on after a lost context. */
export class GlRenderer {
  readonly #canvas: HTMLCanvasElement;
  readonly #context: WebGL2RenderingContext;
  readonly #handle: number;
  readonly #renderer: ContextRenderer;

  constructor(canvas: HTMLCanvasElement, attributes: WebGLContextAttributes = {}) {
    rt.enter();
    const context = canvas.getContext("webgl2", { alpha: false, depth: false, ...attributes, antialias: false });
    if (!context) throw new rt.TierlineError("the canvas gives no WebGL 2 context", "unsupported");
    this.#canvas = canvas;
    this.#context = context;
    this.#handle = rt.c.GL.registerContext(context, { majorVersion: 2 });
    rt.c.GL.makeContextCurrent(this.#handle);
    this.#renderer = new ContextRenderer();
    canvas.addEventListener("webglcontextlost", this.#onLoss);
  }

  /** Draws on the whole canvas. It does nothing while the context is lost. */
  render(drawList: api.DrawList, options?: api.RenderOptionsFields): void {
    if (this.#context.isContextLost()) return;
    rt.c.GL.makeContextCurrent(this.#handle);
    this.#renderer.render(drawList, [this.#context.drawingBufferWidth, this.#context.drawingBufferHeight], options);
  }

  /** Compiles a shader now. An error has the browser's message, with the line. */
  compile(shader: api.Shader): void {
    rt.c.GL.makeContextCurrent(this.#handle);
    this.#renderer.compile(shader);
  }

  /** Frees its textures. */
  destroy(): void {
    this.#canvas.removeEventListener("webglcontextlost", this.#onLoss);
    rt.c.GL.makeContextCurrent(this.#handle);
    this.#renderer.destroy();
    rt.c.GL.deleteContext(this.#handle);
  }

  readonly #onLoss = (event: Event): void => {
    // Otherwise the browser does not restore the context.
    event.preventDefault();
    this.#renderer.deviceReset();
  };
}
