import type { Page } from "engine";
import { element, messageOf, show, tell } from "./dom";
import { Files } from "./files";
import { Library } from "./library";

interface Battle {
  /** Among the visitor's files. */
  readonly map: string;
  readonly level: string;
  /** 0: as many as fit the map. */
  readonly units: number;
  readonly seed: number;
}

/** The path of the built-in map. */
const valley = "";
const mostWarnings = 5;

/** Fills a list, which shows only if it leaves a choice. */
function offer(id: string, values: readonly string[], chosen: string, labelOf = (value: string) => value): void {
  const list = element(id, HTMLSelectElement);
  list.replaceChildren(...values.map((value) => new Option(labelOf(value), value, false, value === chosen)));
  list.title = labelOf(chosen);
  show(`${id}-row`, values.length > 1);
}

/** The file's name comes first, since a narrow list cuts off the end. */
function labelOfMap(path: string): string {
  return path === valley ? "The valley" : path.replace(/^(.*)\/([^/]*)$/s, "$2 ($1)");
}

/** Chooses the battle: its size, its map and its level. What cannot be loaded leaves the old battle running. */
export class Battles {
  readonly #page: Page;
  readonly #library = new Library();
  #battle: Battle;
  #maps = new Set([valley]);
  /** The last map that was tried, and the files that it asked for. */
  #tried = { map: valley, paths: new Set<string>() };
  /** Files are taken in the order of their opening, however long each takes to read. */
  #opened = Promise.resolve();

  /** Starts the first battle, or throws. */
  constructor(page: Page, units: number, seed: number) {
    this.#page = page;
    this.#battle = { map: valley, level: "", units, seed };
    const error = this.#start(this.#battle);
    if (error !== "") throw new Error(error);
    this.#showChoices();

    const onChoice = (id: string, change: (value: string) => Partial<Battle>): void => {
      const list = element(id, HTMLSelectElement);
      list.addEventListener("change", () => {
        this.#change(change(list.value));
      });
    };
    onChoice("units", (value) => ({ units: Number(value) }));
    onChoice("map", (map) => ({ map, level: "", units: 0 }));
    onChoice("level", (level) => ({ level, units: 0 }));
  }

  next(): void {
    this.#change({ seed: this.#battle.seed + 1 });
  }

  /** Takes the files that `gather` adds. */
  async open(name: string, gather: (files: Files) => Promise<void>): Promise<void> {
    const files = new Files();
    tell(`Reading ${name}`);
    const gathered = gather(files).then(() => "", messageOf);
    this.#opened = this.#opened.then(async () => {
      const error = await gathered;
      if (error === "") this.#take(name, files);
      else tell(error);
    });
    await this.#opened;
  }

  /** Fights on the first map among the files; or else tries the last map again, if it asked for one of them. */
  #take(name: string, files: Files): void {
    this.#library.add(files);
    const maps = files.maps();
    this.#maps = new Set([...this.#maps, ...maps].filter((map) => map === valley || this.#library.has(map)));
    const isAskedFor = [...this.#tried.paths].some((path) => files.read(path) ?? files.readByEnding(path));
    const map = maps[0] ?? (isAskedFor ? this.#tried.map : undefined);
    const [lone, second] = files.paths();
    if (map !== undefined) {
      this.#change({ map, level: "", units: 0 });
    } else if (lone !== undefined && second === undefined) {
      // The loader can say what the file is. The last map still waits for its own files.
      const tried = this.#tried;
      if (!this.#change({ map: lone, level: "", units: 0 })) this.#tried = tried;
    } else {
      tell(`${name}: there is no Tiled map or LDtk project in it`);
    }
  }

  /** Returns the error, if there is one. */
  #start(battle: Battle): string {
    const paths = new Set<string>();
    this.#tried = { map: battle.map, paths };
    const error = this.#page.start(battle, (path) => {
      paths.add(path);
      return this.#library.read(path);
    });
    if (error !== "") return error;
    const { west, east } = this.#page.report();
    this.#battle = { ...battle, units: west + east };
    return "";
  }

  /** Returns whether the battle started. */
  #change(changes: Partial<Battle>): boolean {
    const error = this.#start({ ...this.#battle, ...changes });
    const isNewMap = changes.level !== undefined;
    const warnings = isNewMap ? this.#page.warnings().slice(0, mostWarnings) : [];
    const note = isNewMap ? this.#library.encodingNote(this.#tried.map) : "";
    tell([note, error || warnings.map((warning) => `Warning: ${warning}`).join("\n")].filter(Boolean).join("\n"));
    this.#showChoices();
    return error === "";
  }

  #showChoices(): void {
    const { map, units } = this.#battle;
    offer("map", [...this.#maps.add(map)], map, labelOfMap);
    offer("level", this.#page.levels(), this.#page.level());
    const sizes = [...new Set([50, 200, 500, 1000, 2000, 5000, 10_000, 20_000, units])].sort((a, b) => a - b);
    offer("units", sizes.map(String), String(units));
  }
}
