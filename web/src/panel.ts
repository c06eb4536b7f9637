import type { Page } from "engine";
import { element, write } from "./dom";

const switchNames = ["night", "fog", "overdraw", "paused", "follow", "plain"] as const;

/** Connects the switches, and sets those that the address names, as in `?night=1&fog=0`. */
export function connectSwitches(page: Page, query: URLSearchParams): void {
  for (const name of switchNames) {
    const set = (on: boolean): void => {
      page.setSwitches({ ...page.switches(), [name]: on });
    };
    const box = element(name, HTMLInputElement);
    box.addEventListener("change", () => {
      set(box.checked);
    });
    if (query.has(name)) set(!/^(0|false|off|no)$/i.test(query.get(name) ?? ""));
  }
}

/** Writes the score and the times, and shows what the keys have switched. */
export function refreshPanel(page: Page): void {
  const report = page.report();
  write("west", report.west);
  write("east", report.east);
  element("share", HTMLElement).style.width =
    `${String((100 * report.west) / Math.max(report.west + report.east, 1))}%`;
  write("clock", `${report.seconds.toFixed(0)} s${report.speed === 1 ? "" : ` ×${String(report.speed)}`}`);
  for (const stage of ["update", "list", "render", "frame"] as const) write(stage, `${report[stage].toFixed(1)} ms`);
  write("counts", `${String(report.tasks)} tasks, ${String(report.drawn)} drawn`);
  write("selected", report.selected > 0 ? `${String(report.selected)} selected.` : "");
  write("heat", page.heatCaption());
  write("outcome", page.outcome());

  const switches = page.switches();
  const following = report.selected > 0 ? "The camera follows." : "The camera will follow a selected unit.";
  write("following", switches.follow ? following : "");
  for (const name of switchNames) element(name, HTMLInputElement).checked = switches[name];
}
