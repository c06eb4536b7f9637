import { Battles } from "./battles";
import { element, messageOf, show, stop, tell, write } from "./dom";
import { download } from "./download";
import { listen } from "./input";
import { acceptFiles } from "./opening";
import { connectSwitches, refreshPanel } from "./panel";
import { animate, type Backend, fastestBackend } from "./screen";

/** Often enough to follow, and seldom enough to read. */
const millisecondsToRefresh = 200;

async function main(fastest: Backend): Promise<void> {
  const query = new URLSearchParams(location.search);
  const number = (name: string, usual: number, most: number): number =>
    /^\d+$/.test(query.get(name) ?? "") ? Math.min(Number(query.get(name)), most) : usual;

  const { engine, art } = await download();
  const canvas = element("field", HTMLCanvasElement);
  const backend = ["gl", "cpu"].find((name) => name === query.get("backend")) ?? fastest;
  write("backend", backend === "gl" ? "WebGL 2" : "the CPU");
  const page = new engine.Page(art.read, `#${canvas.id}`, backend === "cpu");
  const battles = new Battles(page, number("units", 0, 20_000), number("seed", 1, 2 ** 31));
  page.skip(number("skip", 0, 1000));

  const newBattle = (): void => {
    battles.next();
  };
  listen(engine, page, canvas, newBattle);
  acceptFiles(battles);
  connectSwitches(page, query);
  element("new", HTMLElement).addEventListener("click", newBattle);
  element("all", HTMLElement).addEventListener("click", () => {
    page.selectAll();
  });
  element("dismiss", HTMLElement).addEventListener("click", () => {
    tell("");
  });
  element("menu", HTMLDetailsElement).open = innerWidth >= 1000 && innerHeight >= 600;

  let refreshed = -Infinity;
  animate(page, canvas, (now) => {
    if (now - refreshed < millisecondsToRefresh) return;
    refreshed = now;
    refreshPanel(page);
    show("cover", false);
    show("hud", true);
  });
}

// index.html looks for this.
document.body.classList.add("started");
const fastest = fastestBackend();
if (fastest) {
  main(fastest).catch((error: unknown) => {
    stop(`The battle cannot start: ${messageOf(error)}`);
  });
} else {
  stop(
    "This page needs WebGL 2, which this browser lacks or has turned off. Turn on its graphics acceleration, or try another browser.",
  );
}
