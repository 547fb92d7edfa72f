import type { Text } from "@codemirror/state";
import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Change } from "../../platform/core/types.ts";

export async function goToChange(session: Session, file: Database, change: Change): Promise<void> {
  if (change.page === null) return;
  const { text } = await file.buffer(change.page);
  await session.goTo(file, change.page, { from: guessPlace(text, change.path) });
}

// Only the cursor depends on this, so searching for each name of the path in turn will do.
function guessPlace(text: Text, path: string): number {
  const [, ...steps] = path.match(/(?:"(?:[^"\\]|\\.)*"|::|[^/:"])+/g) ?? [];
  let line = text.line(1);
  for (const step of steps) {
    const name = step.replace(/^@|^\[|\]$/g, "").replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const heading = new RegExp(`(^\\s*|=> |\\[)${name}((\\[\\w+)?\\]? \\{| = )`);
    for (let number = line.number + 1; number <= text.lines; number += 1) {
      if (!heading.test(text.line(number).text)) continue;
      line = text.line(number);
      break;
    }
  }
  return line.to - line.text.trimStart().length;
}
