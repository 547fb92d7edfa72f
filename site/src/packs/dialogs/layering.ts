import { ask, choice } from "../../dialogs/dialog.ts";
import { h } from "../../ui/dom.ts";

type Layering = "over" | "under" | "instead";

export function askHowToLayer(added: string, open: string): Promise<Layering | undefined> {
  return ask<Layering>(`What is ${added}?`, (answer) => ({
    body: [
      h("p", {}, `A folder is open already: ${open}.`),
      choice("A mod over it", "Where both have a file, the new folder’s is used", () =>
        answer("over"),
      ),
      choice("The game under it", "The new folder gives the files that the open one lacks", () =>
        answer("under"),
      ),
      choice("Something else", "Close the open folder, and open this one instead", () =>
        answer("instead"),
      ),
    ],
    dismiss: "Cancel",
  }));
}
