import type { Page } from "engine";
import { element, messageOf, show, tell } from "./dom";
import { Files } from "./files";

/** A map among the visitor's files. With no path, it is the valley. */
interface Place {
  readonly files: Files;
  readonly path: string;
}

interface Battle {
  readonly place: Place;
  readonly level: string;
  /** 0: as many as fit the map. */
  readonly units: number;
  readonly seed: number;
}

const valley: Place = { files: new Files(), path: "" };
const mostWarnings = 5;

/** Fills a list, which shows only if it leaves a choice. */
function offer(id: string, names: readonly string[], chosen: number): void {
  element(id, HTMLSelectElement).replaceChildren(
    ...names.map((name, at) => new Option(name, name, false, at === chosen)),
  );
  show(`${id}-row`, names.length > 1);
}

/** Chooses the battle: its size, its map and its level. What cannot be loaded leaves the old battle running. */
export class Battles {
  readonly #page: Page;
  #battle: Battle;
  #places = [valley];
  /** Counts the times that files were opened, so that a slow one cannot replace a later one. */
  #openings = 0;

  /** Starts the first battle, or throws. */
  constructor(page: Page, units: number, seed: number) {
    this.#page = page;
    this.#battle = { place: valley, level: "", units, seed };
    const error = this.#start(this.#battle);
    if (error !== "") throw new Error(error);
    this.#showChoices();

    const onChoice = (id: string, change: (list: HTMLSelectElement) => Partial<Battle>): void => {
      const list = element(id, HTMLSelectElement);
      list.addEventListener("change", () => {
        this.#change(change(list));
      });
    };
    onChoice("units", (list) => ({ units: Number(list.value) }));
    onChoice("map", (list) => ({ place: this.#places[list.selectedIndex] ?? valley, level: "", units: 0 }));
    onChoice("level", (list) => ({ level: list.value, units: 0 }));
  }

  next(): void {
    this.#change({ seed: this.#battle.seed + 1 });
  }

  /** Fights on the first map among the files that `gather` adds, and offers the others. */
  async open(name: string, gather: (files: Files) => Promise<void>): Promise<void> {
    const opening = ++this.#openings;
    const files = new Files();
    tell(`Reading ${name}`);
    const error = await gather(files).then(() => "", messageOf);
    if (opening !== this.#openings) return;
    const places = files.maps().map((path) => ({ files, path }));
    if (error !== "" || !places[0]) {
      tell(error || `${name}: there is no Tiled map or LDtk project in it`);
      return;
    }
    this.#places = [valley, ...places];
    this.#change({ place: places[0], level: "", units: 0 });
  }

  /** Returns the error, if there is one. */
  #start(battle: Battle): string {
    const { place, level, units, seed } = battle;
    const error = this.#page.start({ map: place.path, level, units, seed }, place.files.read);
    if (error !== "") return error;
    const { west, east } = this.#page.report();
    this.#battle = { ...battle, units: west + east };
    return "";
  }

  #change(changes: Partial<Battle>): void {
    const error = this.#start({ ...this.#battle, ...changes });
    const warnings = changes.level === undefined ? [] : this.#page.warnings().slice(0, mostWarnings);
    tell(error || warnings.map((warning) => `Warning: ${warning}`).join("\n"));
    this.#showChoices();
  }

  #showChoices(): void {
    const { place, units } = this.#battle;
    if (!this.#places.includes(place)) this.#places.push(place);
    offer(
      "map",
      this.#places.map(({ path }) => path || "The valley"),
      this.#places.indexOf(place),
    );
    const levels = this.#page.levels();
    offer("level", levels, levels.indexOf(this.#page.level()));
    const sizes = [...new Set([50, 200, 500, 1000, 2000, 5000, 10_000, 20_000, units])].sort((a, b) => a - b);
    offer("units", sizes.map(String), sizes.indexOf(units));
  }
}
