import { type Files, isPastLimit } from "./files";

/** All that the visitor has opened. Later files join earlier ones, and take the place of those with the same path. */
export class Library {
  /** The newest first. */
  #openings: Files[] = [];

  readonly read = (path: string): Uint8Array | undefined => {
    const exact = this.#openings.find((files) => files.read(path));
    return exact ? exact.read(path) : this.#openings.map((files) => files.readByEnding(path)).find(Boolean);
  };

  /** Forgets the oldest files, if all together would pass the limit. */
  add(files: Files): void {
    let bytes = 0;
    let count = 0;
    this.#openings = [files, ...this.#openings].filter(
      (kept) => !isPastLimit((bytes += kept.bytes), (count += kept.count)),
    );
  }

  /** Why a file that the map at this path names may not be found; or nothing. */
  encodingNote(path: string): string {
    return this.#openings.find((files) => files.read(path))?.encodingNote ?? "";
  }

  has(path: string): boolean {
    return this.#openings.some((files) => files.read(path));
  }
}
