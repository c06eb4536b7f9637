// The loaders read files as they go, and cannot wait. So a load is tried, the file that it lacked is fetched, and it
// is tried again.

import { TierlineError } from "./runtime.js";

interface Attempt {
  files: Map<string, Uint8Array | undefined>;
  lacked?: string;
}
let attempt: Attempt | undefined;

/** Undefined for a file that does not exist, or has not been fetched yet. */
export function fetchedFile(path: string): Uint8Array | undefined {
  if (attempt && !attempt.files.has(path)) attempt.lacked ??= path;
  return attempt?.files.get(path);
}

// The loaders resolve paths, and not URLs. Another origin is written as a first folder.

function pathOf(url: URL): string {
  const origin = url.origin === location.origin ? "" : "/@@" + encodeURIComponent(url.origin);
  return origin + decodeURIComponent(url.pathname);
}

function urlOf(path: string): URL {
  const [, origin, rest = ""] = /^(?:\/@@([^/]*))?(.*)/s.exec(path) ?? [];
  const url = new URL(origin ? decodeURIComponent(origin) : location.origin);
  url.pathname = rest.split("/").map(encodeURIComponent).join("/");
  return url;
}

/** Where maps, sheets and effects name other files. It only lets those be fetched together, and early. */
const reference = /\b(?:source|template|image|relPath|sheet|file)"?\s*[=:]\s*"([\w ./-]+\.\w+)"/g;

async function download(files: Attempt["files"], path: string, url: URL, cache: RequestCache): Promise<void> {
  files.set(path, undefined);
  const response = await fetch(url, { cache });
  // Development servers answer with the start page for a missing file.
  if (response.status === 404 || response.headers.get("content-type")?.startsWith("text/html")) return;
  if (!response.ok) throw new TierlineError(`${url.href}: the server answers ${String(response.status)}`, "io");
  const bytes = new Uint8Array(await response.arrayBuffer());
  files.set(path, bytes);
  if (bytes.subarray(0, 64).includes(0)) return;
  const named = [...new TextDecoder().decode(bytes).matchAll(reference)].map(
    ([, name = ""]) => new URL(name, urlOf(path)),
  );
  await Promise.all(
    named.map(async (other) => {
      const otherPath = pathOf(other);
      // If the loader does ask for it, it is fetched again, and the error is reported then.
      if (!files.has(otherPath)) await download(files, otherPath, other, cache).catch(() => files.delete(otherPath));
    }),
  );
}

/** Runs a loader until it has all its files. With no address, it is a reload, which asks the server again. */
export async function withFiles<T>(address: string | URL | undefined, load: (path: string) => T): Promise<T> {
  const first = address === undefined ? undefined : new URL(address, document.baseURI);
  const firstPath = first ? pathOf(first) : "";
  for (const files: Attempt["files"] = new Map(); ;) {
    const own: Attempt = (attempt = { files });
    try {
      const loaded = load(firstPath);
      if (own.lacked === undefined) return loaded;
    } catch (error) {
      if (own.lacked === undefined) throw error;
    } finally {
      attempt = undefined;
    }
    const url = first && own.lacked === firstPath ? first : urlOf(own.lacked);
    await download(files, own.lacked, url, first ? "default" : "no-cache");
  }
}
