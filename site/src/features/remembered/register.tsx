import { signal } from "@preact/signals";
import { fileSize } from "../../base/wording.ts";
import type { Library } from "../../model/library.ts";
import type { Session } from "../../model/session.ts";
import { putGameHandle, readGameHandle } from "../../platform/storage/game-store.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { commands } from "../../workbench/commands.ts";
import { focusIn } from "../../workbench/panes.ts";

const KINDS = {
  dictionary: "Compression dictionary",
  names: "Names list",
  schema: "Parameter schema",
};

interface Item {
  name: string;
  detail: string;
  forget(): Promise<void>;
}

export function registerRemembered({ library }: Session): void {
  commands.add({
    id: "remembered",
    title: "Show what is remembered",
    run: () => showRemembered(library),
  });
}

async function itemsOf(library: Library): Promise<Item[]> {
  const game = await readGameHandle();
  const items = (await library.remembered()).map((record) => ({
    name: record.name,
    detail: `${KINDS[record.kind]} · ${fileSize(record.bytes.length)}`,
    forget: () => library.forget(record),
  }));
  return game
    ? [
        { name: game.name, detail: "The game’s folder", forget: () => putGameHandle(undefined) },
        ...items,
      ]
    : items;
}

async function showRemembered(library: Library): Promise<void> {
  const read = () => itemsOf(library).catch(() => undefined);
  const items = signal(await read());
  const status = signal("");
  async function forget(item: Item): Promise<void> {
    await item.forget();
    status.value = `${item.name} is forgotten. It may stay in use until you reload.`;
    items.value = await read();
    focusIn("#remembered");
  }
  await ask("Remembered in this browser", () => ({
    body: (
      <>
        <p>
          Dictionaries unpack .zs files. Names lists, with one name to a line, give names to users
          that a file knows only by hash. A schema gives the types and defaults of .bgyml files.
          Open or drop any of these to add it.
        </p>
        <div id="remembered" tabIndex={-1}>
          {!items.value && <p class="complaint">This browser’s storage is blocked.</p>}
          {items.value?.length === 0 && <p class="muted">Nothing is remembered.</p>}
          {!!items.value?.length && (
            <ul class="remembered">
              {items.value.map((item) => (
                <li>
                  <div>
                    <strong>{item.name}</strong>
                    <div class="muted">{item.detail}</div>
                  </div>
                  <Button label={`Forget ${item.name}`} onClick={() => forget(item)}>
                    Forget
                  </Button>
                </li>
              ))}
            </ul>
          )}
        </div>
        <p class="muted" role="status">
          {status.value}
        </p>
      </>
    ),
    dismiss: "Close",
    focusDismiss: true,
  }));
}
