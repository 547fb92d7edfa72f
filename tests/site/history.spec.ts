import { ChangeSet, EditorSelection } from "@codemirror/state";
import { expect, test } from "@playwright/test";
import { type Edit, History, textEdit } from "../../site/src/model/history.ts";
import { PageBuffer } from "../../site/src/model/page-buffer.ts";

function append(buffer: PageBuffer, insert: string): Edit {
  const { length } = buffer.text;
  return textEdit(buffer, ChangeSet.of({ from: length, insert }, length));
}

test("a transaction over several pages is one step of undo", () => {
  const [bell, drum] = [new PageBuffer(1, "ding"), new PageBuffer(2, "boom")];
  const texts = (): string[] => [bell.text.toString(), drum.text.toString()];
  const selection = EditorSelection.single(0);
  const history = new History();
  history.commit({
    edits: [append(bell, " dong"), append(drum, " tish")],
    before: { buffer: bell, selection },
    after: { buffer: drum, selection },
  });

  expect(history.undo()?.buffer?.page).toBe(1);
  expect([...texts(), history.can("undo")]).toEqual(["ding", "boom", false]);
  expect(history.redo()?.buffer?.page).toBe(2);
  expect(texts()).toEqual(["ding dong", "boom tish"]);
});

test("problems found in an older revision are dropped", () => {
  const buffer = new PageBuffer(1, "ding");
  append(buffer, " d")();
  const { revision, text } = buffer;
  append(buffer, "ong")();

  buffer.markChecked(revision, text);
  const place = { page: 1, from: 5, to: 6, line: 1, column: 6 };
  buffer.diagnose([{ ...place, severity: "error", message: "unfinished" }]);
  expect([buffer.problems, buffer.needsCheck]).toEqual([[], true]);
});
