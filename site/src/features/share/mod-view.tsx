import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { MANIFEST, patchedName } from "../../base/names.ts";
import { count, fileSize } from "../../base/wording.ts";
import { Breakable, Caution } from "../../ui/marks.tsx";
import { bytesOf, type LinkedFile, type LinkedMod } from "./linked-mod.ts";

import "./share.css";

/** Longer texts, and those further down, are laid out only when asked for. */
const OPEN_AT_FIRST = { files: 12, characters: 4000 };

/** What a shared mod changes: all of its source, which needs no game to be read. */
export function ModView({ mod }: { mod: LinkedMod }): VNode {
  const files = mod.files
    .filter(({ path }) => path !== MANIFEST.name)
    .sort((a, b) => Number("text" in b) - Number("text" in a));
  const binaries = files.filter((file) => "base64" in file).length;
  return (
    <div class="linked-mod">
      <p>
        <strong>{mod.name}</strong> <span class="muted">{count(files.length, "file")}</span>
      </p>
      {binaries > 0 && (
        <Caution>
          It brings {count(binaries, "file")} that cannot be shown. Use it only if you trust its
          maker.
        </Caution>
      )}
      {files.map((file, index) => (
        <FileView key={file} file={file} isNearTop={index < OPEN_AT_FIRST.files} />
      ))}
    </div>
  );
}

function FileView({ file, isNearTop }: { file: LinkedFile; isNearTop: boolean }): VNode {
  const text = "text" in file ? file.text : `Not text: ${fileSize(bytesOf(file).length)}`;
  const open = useSignal(isNearTop && "text" in file && text.length <= OPEN_AT_FIRST.characters);
  return (
    <details
      open={open.value}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        <span class="muted">{patchedName(file.path) ? "Changes" : "Brings"}</span>{" "}
        <code>
          <Breakable path={patchedName(file.path) ?? file.path} />
        </code>
      </summary>
      {open.value && <pre>{text.trimEnd()}</pre>}
    </details>
  );
}
