// A browser compiles each function of the core when it is first called, and optimises it only once it
// has run for a while. Rehearsing on the example halves the time that the first real file takes.

import { must, type Workspace } from "../../../../wasm/src/index.ts";
import example from "../../../examples/sounds.txt?raw";

const ROUNDS = 24;

/** The workspace must be one of its own: it learns the example's names. */
export async function rehearse(workspace: Workspace, isWanted: () => boolean): Promise<void> {
  if (!isWanted()) return;
  const text = new TextEncoder().encode(example);
  // This game's zstd needs no dictionary.
  const source = must(workspace.open("Sounds.txt", text, { game: "wonder", platform: "switch" }));
  const files = [must(source.save("yaz0")), must(source.save("zstd"))];
  for (let round = 0; round < ROUNDS && isWanted(); round += 1) {
    const bytes = files[round % files.length] ?? text;
    workspace.identify(bytes);
    const database = must(workspace.open("Sounds.bslnk", bytes));
    const page = database.pages().at(-1)?.id ?? 0;
    database.setText(page, database.text(page).replace("Volume = 0.", "Volume = 0.1"));
    must(database.save("original"));
    database.close();
    // Lets a request in.
    await new Promise((resume) => setTimeout(resume));
  }
}
