import { ChangeSet } from "@codemirror/state";
import { Database } from "../../site/src/model/database.ts";
import { textEdit } from "../../site/src/model/history.ts";
import type { Call } from "../../site/src/platform/core/protocol.ts";
import { answerWith } from "../../site/src/platform/core/requests.ts";
import { createWorkspace } from "../../wasm/src/index.ts";
import { MIXED_PATCH, soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

// A preview is modal, so only a slow worker lets typing in between. Here the core runs in the test.
test("a proposal is dropped if the file has been edited since", async () => {
  const answer = answerWith(await createWorkspace());
  const call = (async (method: string, ...args: unknown[]) => answer(method, args)) as Call;
  const source = {
    name: "a.txt",
    bytes: Buffer.from(soundText()),
    game: "UKing",
    platform: "Cafe",
  };
  const opened = await call("open", 1, source);
  if (!opened.ok) throw new Error(opened.error.message);
  const file = new Database(call, 1, source, opened.value);
  const patch = { name: "patch.txt", bytes: Buffer.from(MIXED_PATCH) };
  const { result, revision } = await file.ask((call, key) => call("proposePatch", key, patch));
  if (!result.ok) throw new Error(result.error.message);

  const buffer = await file.buffer(1);
  textEdit(buffer, ChangeSet.of({ from: 0, insert: "# mine\n" }, buffer.text.length))();
  expect(await file.apply(result.value.edits, revision)).toBe("stale");
  expect([file.history.can("undo"), file.pages.userTitles]).toEqual([
    false,
    ["Bell", "Drum", "Flute"],
  ]);
  await file.close();
});
