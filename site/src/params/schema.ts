import type { SchemaInfo } from "../../../wasm/src/index.ts";
import type { NamedBytes } from "../core/types.ts";
import { ask } from "../dialogs/dialog.ts";
import { dropZone } from "../dialogs/drop-zone.ts";
import { showFailure } from "../dialogs/failure.ts";
import { readFile } from "../flows/read-file.ts";
import type { Session } from "../model/session.ts";
import { h } from "../ui/dom.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";
import { number } from "../ui/wording.ts";

/** Uses and remembers a schema and its side files, which may come in any order. */
export async function addSchemaFiles(session: Session, files: NamedBytes[]): Promise<void> {
  const { library } = session;
  let info: SchemaInfo | undefined;
  let kept = true;
  for (const file of files) {
    const added = await withProgress(`Reading ${file.name}`, library.addSchema(file));
    if (!added.ok) {
      await showFailure(`Cannot use ${file.name}`, added.error);
      continue;
    }
    info = added.value;
    kept = (await library.remember("schema", file)) && kept;
  }
  if (!info) return;
  if (info.missing.length > 0) {
    toast(`The schema is not complete: also open ${info.missing.join(", ")}.`, { tone: "warning" });
  } else {
    const classes = `${number(info.classes)} ${info.classes === 1 ? "class" : "classes"}`;
    toast(`The schema, with ${classes}, is in use${kept ? " and remembered" : ""}.`);
  }
}

function repository(name: string): HTMLElement {
  return h("a", { href: `https://github.com/${name}`, target: "_blank", rel: "noreferrer" }, name);
}

export async function askForSchema(session: Session): Promise<void> {
  const picked = await ask<File[]>("Add a parameter schema", (answer) => ({
    body: [
      h(
        "p",
        {},
        "A schema lists the game’s classes. It gives you default values, completion, and checks " +
          "of names and types. Give it once, and this browser remembers it.",
      ),
      h(
        "p",
        {},
        "Download ",
        h("code", {}, "data/pp__TypedParams.121.json"),
        " from ",
        repository("dt-12345/totk_params"),
        ". The four ",
        h("code", {}, "res/pp__*.json"),
        " files of ",
        repository("WalkQuackBack/ActorTool-ui"),
        " also work, but do not say how lists and maps are inherited.",
      ),
      dropZone("Choose the schema’s files…", (...files) => answer(files), { multiple: true }),
    ],
    dismiss: "Cancel",
    onDrop: (...files) => answer(files),
  }));
  const files = await Promise.all((picked ?? []).map(readFile));
  await addSchemaFiles(
    session,
    files.filter((file) => file !== undefined),
  );
}
