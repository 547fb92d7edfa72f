import { CoreClient } from "../core/client.ts";
import type { CheckedSnippet } from "../core/services/share.ts";
import type { Result } from "../core/types.ts";
import type { Snippet } from "../share/snippet.ts";

const open = new Map<number, Snippet>();
let nextKey = 1;

/** The one worker of all the snippets on a page. */
export const core = new CoreClient(async (call) => {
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

  async close(): Promise<void> {
    await core.call("close", this.key);
    open.delete(this.key);
  }
}
