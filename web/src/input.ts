import type { MainModule, Page } from "engine";

/** A key's name as SDL gives it, or nothing for a key that the browser or one of the page's controls needs. */
function keyName(event: KeyboardEvent): string | undefined {
  const { key, target } = event;
  // Some keyboards type brackets with AltGr, which Windows reports as Ctrl and Alt.
  if (event.metaKey || (event.ctrlKey && !event.altKey) || target instanceof HTMLSelectElement) return undefined;
  if (key === " ") return target === document.body ? "Space" : undefined;
  if (key.startsWith("Arrow")) return event.altKey ? undefined : key.slice("Arrow".length);
  return key.length === 1 ? key.toUpperCase() : undefined;
}

/** Gives the game what the mouse, fingers and keys do, in the canvas's pixels. */
export function listen({ Input }: MainModule, page: Page, canvas: HTMLCanvasElement, onNewBattle: () => void): void {
  const pixel = (event: MouseEvent): [number, number] => [
    event.clientX * devicePixelRatio,
    event.clientY * devicePixelRatio,
  ];

  // Pointer events would not tell of a second button, so the mouse has its own.
  canvas.addEventListener("mousedown", (event) => {
    // Ctrl and a click is the right button on a Mac.
    const button = event.button === 0 && event.ctrlKey ? 2 : event.button;
    if (button === 1) event.preventDefault();
    if (button <= 2) page.mouse(Input.press, ...pixel(event), button, event.shiftKey);
  });
  addEventListener("mousemove", (event) => {
    page.mouse(Input.move, ...pixel(event), 0, false);
  });
  addEventListener("mouseup", (event) => {
    if (event.button <= 2) page.mouse(Input.release, ...pixel(event), event.button, event.shiftKey);
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a small turn with Ctrl.
      const notch = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey ? 20 : 100;
      page.wheel(-event.deltaY / notch);
    },
    { passive: false },
  );

  for (const [type, kind] of [
    ["pointerdown", Input.fingerDown],
    ["pointermove", Input.fingerMove],
    ["pointerup", Input.fingerUp],
  ] as const) {
    canvas.addEventListener(type, (event) => {
      if (event.pointerType === "mouse") return;
      // Or the browser would follow a tap with a click of the mouse.
      event.preventDefault();
      page.finger(kind, ...pixel(event), event.pointerId, event.timeStamp);
    });
  }
  canvas.addEventListener("pointercancel", () => {
    page.cancel();
  });
  addEventListener("blur", () => {
    page.cancel();
  });

  // A control that kept the focus would take the game's keys. One that was pressed by a key keeps it, for Tab.
  addEventListener("click", ({ detail }) => {
    const control = document.activeElement;
    if (detail > 0 && control instanceof HTMLElement && !(control instanceof HTMLSelectElement)) control.blur();
  });
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) target.blur();
  });

  addEventListener("keydown", (event) => {
    const name = keyName(event);
    if (name === undefined) return;
    if (name === "N" && !event.repeat) onNewBattle();
    page.key(Input.keyDown, name, event.repeat);
  });
  addEventListener("keyup", (event) => {
    page.key(Input.keyUp, event.key.replace("Arrow", ""), false);
  });
}
