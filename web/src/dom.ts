/** An element of index.html. */
export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** All text goes on the page through this or as an option's label, and so never as HTML. */
export function write(id: string, text: string | number): void {
  const target = element(id, HTMLElement);
  // A screen reader would read a status again, even if it has not changed.
  if (target.textContent !== String(text)) target.textContent = String(text);
}

export function show(id: string, shown: boolean): void {
  element(id, HTMLElement).hidden = !shown;
}

/** Shows a message over the battle, in place of the last one. An empty one shows nothing. */
export function tell(message: string): void {
  show("notice", message !== "");
  write("notice-text", message);
}

/** Covers the page with the reason why it cannot go on. */
export function stop(reason: string): void {
  write("cover-text", reason);
  show("loading", false);
  show("hud", false);
  show("cover", true);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
