import type { Battles } from "./battles";
import { element } from "./dom";

/** Takes the files that are dropped on the page, or chosen with its buttons. */
export function acceptFiles(battles: Battles): void {
  const highlight = (on: boolean): void => {
    document.body.classList.toggle("dropping", on);
  };
  addEventListener("dragover", (event) => {
    event.preventDefault();
    highlight(event.dataTransfer?.types.includes("Files") ?? false);
  });
  addEventListener("dragleave", () => {
    highlight(false);
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    highlight(false);
    // The items are only there during the event.
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries[0]) return;
    void battles.open(entries[0].name, async (files) => {
      await Promise.all(entries.map((entry) => files.addEntry(entry)));
    });
  });

  for (const id of ["files", "folder"]) {
    const input = element(id, HTMLInputElement);
    input.addEventListener("change", () => {
      const chosen = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      // So that the same file can be chosen again, once it is mended.
      input.value = "";
      if (!chosen[0]) return;
      void battles.open(chosen[0].path.replace(/\/.*/, ""), async (files) => {
        await Promise.all(chosen.map(({ path, file }) => files.addFile(path, file)));
      });
    });
  }
}
