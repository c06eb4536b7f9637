// What the generated api.ts calls: the module's memory, errors, conversions, and the life of objects and callbacks.

import type { Calls } from "./generated/calls.js";

export interface Engine extends Calls {
  HEAPU8: Uint8Array;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
  addFunction(call: (...values: never[]) => unknown, signature: string): number;
  _malloc(bytes: number): number;
  _free(at: number): void;
  _emscripten_webgl_get_proc_address(name: number): number;
}

export let c: Engine;

// Memory. Arguments lie on a stack of their own, and those that are too large for it in blocks that are freed with it.

const stackBytes = 1 << 20;
let top = 0;
let stackEnd = 0;
const blocks: { at: number; top: number }[] = [];
let bytes: Uint8Array = new Uint8Array();
let data: DataView = new DataView(bytes.buffer);

export function start(engine: Engine): void {
  c = engine;
  top = c._malloc(stackBytes);
  stackEnd = top + stackBytes;
}

/** When the memory grows, the old views become empty. */
function memory(): DataView {
  if (bytes.length === 0) {
    bytes = c.HEAPU8;
    data = new DataView(bytes.buffer);
  }
  return data;
}

export function enter(): number {
  if (top === 0) throw new TierlineError("call `await init()` first", "invalid");
  return top;
}

export function leave(mark: number): void {
  top = mark;
  while (blocks.length !== 0 && (blocks.at(-1)?.top ?? 0) >= mark) c._free(blocks.pop()?.at ?? 0);
}

export function alloc(size: number): number {
  const at = top;
  const rounded = Math.ceil(size / 8) * 8;
  // Half of the stack is kept for the small arguments of nested calls.
  if (top + rounded <= stackEnd - (size > 1024 ? stackBytes / 2 : 0)) {
    top += rounded;
    return at;
  }
  const block = size < 2 ** 31 ? c._malloc(size) : 0;
  if (block === 0) throw new TierlineError("out of memory", "out_of_memory");
  blocks.push({ at: block, top });
  top += 8;
  return block;
}

export const getU8 = (at: number): number => memory().getUint8(at);
export const getI32 = (at: number): number => memory().getInt32(at, true);
export const getU32 = (at: number): number => memory().getUint32(at, true);
export const getU64 = (at: number): bigint => memory().getBigUint64(at, true);
export const getF32 = (at: number): number => memory().getFloat32(at, true);
export const getF64 = (at: number): number => memory().getFloat64(at, true);

export function setU8(at: number, value: number): void {
  memory().setUint8(at, value);
}
export function setI32(at: number, value: number): void {
  memory().setInt32(at, value, true);
}
export function setU32(at: number, value: number): void {
  memory().setUint32(at, value, true);
}
export function setU64(at: number, value: bigint): void {
  memory().setBigUint64(at, value, true);
}
export function setF32(at: number, value: number): void {
  memory().setFloat32(at, value, true);
}
export function setF64(at: number, value: number): void {
  memory().setFloat64(at, value, true);
}

/** Valid until the next call of the library. */
export function bytesAt(at: number, count: number): Uint8Array {
  memory();
  return bytes.subarray(at, at + count);
}

// Errors

/** A call was refused. `code` is its kind, such as "not_found" or "invalid". */
export class TierlineError extends Error {
  override readonly name = "TierlineError";
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

export const codes: string[] = [];
/** The first exception of a callback. The call that ran the callback throws it. */
let pending: { error: unknown } | undefined;

export function check(code: number): void {
  if (pending) {
    const { error } = pending;
    pending = undefined;
    throw error;
  }
  if (code !== 0) throw new TierlineError(string(c._tl_error_message()), codes[code] ?? "");
}

export function isStale(code: number): boolean {
  const stale = code !== 0 && codes[code] === "stale";
  check(stale ? 0 : code);
  return stale;
}

export function checkKeys(options: object, known: ReadonlySet<string>): void {
  for (const key in options) {
    if (!known.has(key)) throw new TypeError(`"${key}" is not one of the options: ${[...known].join(", ")}`);
  }
}

// Objects and callbacks

const collected = new FinalizationRegistry<() => void>((free) => {
  free();
});

/** It is destroyed by `destroy`, or else some time after it has become unreachable. */
export abstract class Native {
  static readonly free: (id: number) => number = () => 0;
  protected id = 0;

  protected own(id: number): void {
    this.id = id;
    const { free } = this.constructor as typeof Native;
    if (free !== Native.free) collected.register(this, free.bind(null, id), this);
  }

  /** For an object that must not be destroyed at a time that the game does not choose. */
  protected keepUntilDestroyed(): void {
    collected.unregister(this);
  }

  /** Frees it now. What was made from it goes on working. A second call does nothing. */
  destroy(): void {
    collected.unregister(this);
    (this.constructor as typeof Native).free(this.id);
    check(0);
  }
}

type Kind<T> = abstract new (...parameters: never[]) => T;

export function adopt<T extends Native>(kind: Kind<T>, id: number): T {
  // The class's own constructor would create another.
  const made = Reflect.construct(Native, [], kind) as T;
  made["own"](id);
  return made;
}

export function handle(value: Native, kind: Kind<Native>): number {
  if (!(value instanceof kind)) throw new TypeError(`expected a ${kind.name}, not ${String(value)}`);
  return value["id"];
}

type Callback = (...parameters: never[]) => unknown;
const held = new Map<number, Callback>();
let lastKey = 0;

/** Gives a function that gives the address of `call`. That is made when it is first needed. */
function addressed(call: Callback, signature: string): () => number {
  let address = 0;
  return () => (address ||= c.addFunction(call, signature));
}

const release = addressed((key: number) => held.delete(key), "vi");

/** `convert` makes the game's arguments. */
export function trampoline(signature: string, convert: (...raw: never[]) => unknown[]): () => number {
  return addressed((key: number, ...raw: never[]) => {
    const earlier = pending;
    pending = undefined;
    try {
      const answer = held.get(key)?.(...(convert(...raw) as never[]));
      return typeof answer === "number" ? answer : 0;
    } catch (error) {
      pending = { error };
      return 0;
    } finally {
      pending = earlier ?? pending;
    }
  }, signature);
}

export function setCallback(at: number, address: () => number, callback: Callback): void {
  if (typeof callback !== "function") throw new TypeError(`expected a function, not ${String(callback)}`);
  held.set((lastKey = (lastKey + 1) | 0), callback);
  setU32(at, address());
  setI32(at + 4, lastKey);
  setU32(at + 8, release());
}

// Conversions

export function flag(value: unknown): number {
  if (typeof value !== "boolean") throw new TypeError(`expected true or false, not ${String(value)}`);
  return Number(value);
}

export function whole(value: number, most = 0xffffffff): number {
  if (!Number.isInteger(value) || value < 0 || value > most)
    throw new RangeError(`expected a whole number from 0 to ${String(most)}, not ${String(value)}`);
  return value;
}

export function choice(value: string, choices: readonly string[]): number {
  const index = choices.indexOf(value);
  if (index < 0) throw new RangeError(`"${value}" is not one of: ${choices.join(", ")}`);
  return index;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function text(value: string): number {
  if (typeof value !== "string" || value.includes("\0"))
    throw new TypeError("expected a string with no null character");
  return array(encoder.encode(value + "\0"), "U8", 1)[0];
}

export function string(at: number): string {
  memory();
  return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

type Point = readonly [number, number, number?];

export const vec3 = (value: Point): [number, number, number] => [value[0], value[1], value[2] ?? 0];
export const spread = (value: number | readonly [number, number]): readonly [number, number] =>
  typeof value === "number" ? [value, value] : value;

export function color(value: number | readonly [number, number, number, number?]): [number, number, number, number] {
  if (typeof value === "number") return [whole(value, 0xffffff) >> 16, (value >> 8) & 255, value & 255, 255];
  if (!Array.isArray(value)) throw new TypeError("expected a colour as 0xRRGGBB, [r, g, b] or [r, g, b, a]");
  return [whole(value[0], 255), whole(value[1], 255), whole(value[2], 255), whole(value[3] ?? 255, 255)];
}

export function target(value: bigint | Point | { task: bigint; at: Point }): [bigint, Point] {
  return typeof value === "bigint" ? [value, [0, 0]] : "task" in value ? [value.task, value.at] : [0n, value];
}

export function flatten<T>(values: ArrayLike<number> | readonly T[], parts: (item: T) => readonly number[]) {
  return typeof values[0] === "object" ? (values as readonly T[]).flatMap(parts) : (values as ArrayLike<number>);
}

export function colors(values: Uint8Array | Uint8ClampedArray | readonly Parameters<typeof color>[0][]) {
  return ArrayBuffer.isView(values) ? values : values.flatMap(color);
}

const arrays = { U8: Uint8Array, U16: Uint16Array, U32: Uint32Array, U64: BigUint64Array, F32: Float32Array };

/** Copies numbers into the module. It gives their address, and the count of items of `width` numbers. */
export function array(values: ArrayLike<number | bigint>, kind: keyof typeof arrays, width: number): [number, number] {
  if (values.length % width !== 0) throw new RangeError(`an array must have ${String(width)} numbers for each item`);
  const at = alloc(values.length * arrays[kind].BYTES_PER_ELEMENT);
  new arrays[kind](memory().buffer as ArrayBuffer, at, values.length).set(values as never);
  return [at, values.length / width];
}

export function setArray(at: number, [address, count]: [number, number]): void {
  setU32(at, address);
  setU32(at + 4, count);
}

export function items<T>(out: number, size: number, read: (at: number) => T): T[] {
  return Array.from({ length: getU32(out + 4) }, (_, index) => read(getU32(out) + index * size));
}

export const copiedBytes = (out: number): Uint8Array => bytesAt(getU32(out), getU32(out + 4)).slice();
