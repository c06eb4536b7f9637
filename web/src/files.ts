import { BlobReader, configure, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { messageOf } from "./dom";

// Files are read side by side, since each step of a read waits for a frame of the battle to end.
configure({ useWebWorkers: false, maxWorkers: 256 });

const mostBytes = 2 ** 28;
const mostFiles = 20_000;

export function isPastLimit(bytes: number, count: number): boolean {
  return bytes > mostBytes || count > mostFiles;
}

/** What a system or a tool has put beside the user's own files. */
function isClutter(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX(\/|$))/.test(path);
}

/** macOS spells accents in two ways, and neither it nor Windows minds the case. */
function looseName(path: string): string {
  return path.normalize().toLowerCase();
}

/** Files in memory, by their paths. Whatever adds to it throws an error that names the file. */
export class Files {
  readonly #exact = new Map<string, Uint8Array>();
  readonly #loose = new Map<string, Uint8Array>();
  bytes = 0;
  count = 0;
  /** Set if a zip has names that may be garbled. */
  encodingNote = "";

  readonly read = (path: string): Uint8Array | undefined => this.#exact.get(path) ?? this.#loose.get(looseName(path));

  /**
   * A file that was opened without the folders that a path names, or with more of them. It is the one whose path is
   * the longest ending of that path; or else the only one whose path ends with it.
   */
  readByEnding(path: string): Uint8Array | undefined {
    const parts = looseName(path).split("/");
    for (let first = 1; first < parts.length; ++first) {
      const bytes = this.#loose.get(parts.slice(first).join("/"));
      if (bytes) return bytes;
    }
    const ending = `/${parts.filter((part) => part !== "..").join("/")}`;
    const longer = [...this.#loose].filter(([name]) => name.endsWith(ending));
    return longer.length === 1 ? longer[0]?.[1] : undefined;
  }

  paths(): string[] {
    return [...this.#exact.keys()];
  }

  /** The Tiled maps and LDtk projects, outermost first. */
  maps(): string[] {
    const depth = (path: string): number => path.split("/").length;
    return [...this.#exact]
      .filter(([path, bytes]) => isMap(path, bytes))
      .map(([path]) => path)
      .sort((a, b) => depth(a) - depth(b) || a.localeCompare(b, "en", { numeric: true }));
  }

  /** A zip that was chosen by itself becomes a folder of the same name. */
  async addFile(path: string, file: Blob): Promise<void> {
    if (/^[^/]*\.zip$/i.test(path)) await this.#addZip(path, file);
    else await this.#add(path, file.size, async () => new Uint8Array(await file.arrayBuffer()));
  }

  /** A file or folder that was dropped. */
  async addEntry(entry: FileSystemEntry): Promise<void> {
    const path = entry.fullPath.slice(1);
    if (isClutter(path)) return;
    if (entry.isFile) {
      const file = new Promise<File>((resolve, reject) => {
        (entry as FileSystemFileEntry).file(resolve, reject);
      });
      await this.addFile(path, await naming(path, file));
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      // A folder is listed in batches, and the last one is empty.
      const batch = await naming(path, new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader)));
      if (batch.length === 0) return;
      await Promise.all(batch.map((child) => this.addEntry(child)));
    }
  }

  async #addZip(name: string, zip: Blob): Promise<void> {
    const reader = new ZipReader(new BlobReader(zip), { checkCrc32: true });
    const additions = (await naming(name, reader.getEntries())).map(async (entry) => {
      // Some tools on Windows write backslashes.
      const path = `${name}/${entry.filename.replaceAll("\\", "/").replace(/^\.\//, "")}`;
      if (entry.directory || path.endsWith("/")) return;
      if (entry.filename !== new TextDecoder().decode(entry.rawFilename) && !entry.extraFieldUnicodePath) {
        this.encodingNote =
          `${name} has file names that are not in UTF-8, but in an encoding that it does not state, such as GBK. ` +
          "Unpack it, and open its folder.";
      }
      await this.#add(path, entry.uncompressedSize, () => entry.getData(new Uint8ArrayWriter()));
    });
    await Promise.all(additions);
  }

  async #add(path: string, size: number, load: () => Promise<Uint8Array>): Promise<void> {
    if (isClutter(path)) return;
    this.bytes += size;
    if (isPastLimit(this.bytes, ++this.count)) {
      throw new Error(`${path}: past the limit of 256 MiB or 20,000 files. Open only the map and what it needs.`);
    }
    const bytes = await naming(path, load());
    this.#exact.set(path, bytes);
    this.#loose.set(looseName(path), bytes);
  }
}

/** Tilesets, sheets and much else share two endings with maps, so those go by their content. */
function isMap(path: string, bytes: Uint8Array): boolean {
  if (/\.(tmx|tmj|ldtk)$/i.test(path)) return true;
  if (!/\.(json|xml)$/i.test(path)) return false;
  const text = new TextDecoder().decode(bytes);
  return /<map\s|"jsonVersion"/.test(text) || (text.includes('"layers"') && text.includes('"tilesets"'));
}

async function naming<T>(path: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}
