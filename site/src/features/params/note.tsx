import type { ComponentChildren, VNode } from "preact";
import { sentence } from "../../base/wording.ts";
import type { Session } from "../../model/session.ts";
import type { Severity } from "../../platform/core/types.ts";
import { type FolderSource, sourceOf } from "../../platform/files/folder-source.ts";
import { Button, DropZone } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { openGame } from "../../workbench/opening/open-folder.ts";
import { readFile } from "../../workbench/opening/read-file.ts";
import { addSchemaFiles, takeSchemaFolder } from "../../workbench/opening/schema.ts";

/** A remark in a panel, with what can be done about it. */
export function Note({
  tone,
  text,
  children,
}: {
  tone: Severity;
  text: string;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class={`param-note ${tone}`}>
      <p>{sentence(text)}</p>
      {children}
    </div>
  );
}

/** For when something could not be found. */
export function OpenGameButton({ session }: { session: Session }): VNode | null {
  return session.folderProject?.folder?.game.length ? null : (
    <Button look="small" onClick={() => openGame(session)}>
      Open the game…
    </Button>
  );
}

function Repository({ name }: { name: string }): VNode {
  return (
    <a href={`https://github.com/${name}`} target="_blank" rel="noreferrer">
      {name}
    </a>
  );
}

export async function askForSchema(session: Session): Promise<void> {
  const picked = await ask<File[] | FolderSource>("Add a parameter schema", (answer) => ({
    body: (
      <>
        <p>
          A schema lists the game’s classes. It gives you default values, completion, and checks of
          names and types. Give it once, and this browser remembers it.
        </p>
        <p>
          Download <code>data/pp__TypedParams.121.json</code> from{" "}
          <Repository name="dt-12345/totk_params" />. The four <code>res/pp__*.json</code> files of{" "}
          <Repository name="WalkQuackBack/ActorTool-ui" /> also work, but do not say how lists and
          maps are inherited.
        </p>
        <DropZone
          label="Choose the schema’s files…"
          multiple
          onFiles={(...files) => answer(files)}
        />
      </>
    ),
    dismiss: "Cancel",
    onDrop: (...files) => answer(files),
    onFolder: (folder) => answer(sourceOf(folder)),
  }));
  if (Array.isArray(picked))
    await addSchemaFiles(
      session,
      (await Promise.all(picked.map(readFile))).filter((file) => !!file),
    );
  else if (picked && !(await takeSchemaFolder(session, picked)))
    await showFailure(`Cannot use ${picked.name}`, { message: "It has no schema in it." });
}
