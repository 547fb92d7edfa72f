import { CoreClient } from "../../platform/core/client.ts";
import type { CheckedSnippet } from "../../platform/core/services/share.ts";
import type { Plays, Result, Situation, Snippet } from "../../platform/core/types.ts";

const open = new Map<number, Snippet>();
let nextKey = 1;

/** The one worker of all the snippets on a page. */
const core = new CoreClient(async (call) => {
  for (const [key, snippet] of open) await call("share.check", key, snippet);
});

/** A snippet as the worker holds it. */
export class SnippetDocument {
  readonly key = nextKey++;

  async check(snippet: Snippet): Promise<Result<CheckedSnippet>> {
    const checked = await core.call("share.check", this.key, snippet);
    if (checked.ok && checked.value.users.length > 0) open.set(this.key, snippet);
    return checked;
  }

  plays(page: number, situation: Situation): Promise<Result<Plays>> {
    return core.call("plays.ask", this.key, page, situation);
  }

  async close(): Promise<void> {
    await core.call("close", this.key);
    open.delete(this.key);
  }
}
