import type { ModFile, Result, SizeTableUpdate } from "../core/types.ts";
import { SerialQueue } from "../model/serial-queue.ts";
import { button, type Child, h } from "../ui/dom.ts";
import { pickFiles } from "../ui/file-input.ts";
import { caution } from "../ui/marks.ts";
import { ask } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";
import { explanation } from "./failure.ts";
import { PathField } from "./path-field.ts";
import { sizeReport, whereTablesAre } from "./size-report.ts";

const TYPING_PAUSE_MS = 400;
const ROOT = /(?:^|\/)(romfs|content)\//;
const AT_THE_TOP = /^[^/]+\/[^/]+$/;

export interface ModPart extends ModFile {
  name: string;
  outgrown: boolean;
  isPathGuessed?: boolean;
}

interface Tables {
  tableName(): string | undefined;
  openTable(files: File[]): Promise<void>;
  /** Gives nothing while no table is open. */
  update(files: ModFile[]): Promise<Result<SizeTableUpdate> | undefined>;
}

interface Layout<Part> {
  /** All that goes into the zip, the table included. */
  files: ModFile[];
  parts: Part[];
}

export async function askForModLayout<Part extends ModPart>(
  parts: Part[],
  tables: Tables,
): Promise<Layout<Part> | undefined> {
  const optional = parts.length > 1;
  const rows = parts.map((part) => ({
    part,
    field: new PathField(part.name, part.path, { optional }),
  }));
  const tableSlot = h("div", { class: "fields" });
  const report = h(
    "div",
    { class: "fields", "aria-live": "polite" },
    h("p", { class: "muted" }, "It is raised once every path is right."),
  );
  const confirm = button({ class: "button primary", disabled: true }, finish, "Download");
  const updates = new SerialQueue();
  let tableField: PathField | undefined;
  let rootOfTable: string | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let answerWith: (layout: Layout<Part>) => void;

  const included = (): typeof rows => rows.filter(({ field }) => field.included);

  /** Why the game would not read the file there. */
  function faultOf(field: PathField): string | undefined {
    const root = ROOT.exec(field.path)?.[1];
    if (root && rootOfTable && root !== rootOfTable) {
      return `The size table is of a game that keeps its files under ${rootOfTable}/. Use the table of this file’s platform, or correct the path.`;
    }
    const isGuessed = rows.find((row) => row.field === field)?.part.isPathGuessed;
    return isGuessed && AT_THE_TOP.test(field.path)
      ? "Type the folder that this file has in the game. If it came out of a pack, open that pack and replace the member instead."
      : undefined;
  }

  function validate(): boolean {
    const fields = [...rows.map(({ field }) => field), ...(tableField ? [tableField] : [])];
    const valid = fields.filter((field) => !field.validate(fields, faultOf(field))).length === 0;
    confirm.disabled = !valid || included().length === 0;
    return !confirm.disabled;
  }

  /** Raises the table for the paths as they stand, and gives the zip that they make. */
  async function refresh(): Promise<Layout<Part> | undefined> {
    rootOfTable = undefined;
    if (!validate()) return undefined;
    const chosen = included();
    const files: ModFile[] = chosen.map(({ part, field }) => ({
      path: field.path,
      bytes: part.bytes,
      covered: part.covered,
    }));
    const update = await tables.update(files);
    if (update?.ok) rootOfTable = ROOT.exec(update.value.modPath)?.[1];
    showUpdate(update);
    if (!validate() || update?.ok === false) return undefined;
    if (update && tableField) files.push({ path: tableField.path, bytes: update.value.bytes });
    return { files, parts: chosen.map(({ part }) => part) };
  }

  function showUpdate(update: Result<SizeTableUpdate> | undefined): void {
    confirm.textContent = update ? "Download" : "Download without a table";
    confirm.classList.toggle("primary", update !== undefined);
    if (update?.ok && !tableField) {
      tableField = new PathField(tables.tableName() ?? "the table", update.value.modPath);
      tableSlot.replaceChildren(tableField.element);
    }
    const content = update ? describeUpdate(update) : askForTable();
    report.replaceChildren(h("div", { class: "fields" }, ...content));
  }

  function askForTable(): Child[] {
    return [
      included().some(({ part }) => part.outgrown) &&
        caution("A file has grown. Without a raised table, the game may crash."),
      ...whereTablesAre(),
      dropZone("Choose the size table…", openTable),
    ];
  }

  function describeUpdate(update: Result<SizeTableUpdate>): Child[] {
    const pick = async (): Promise<void> => openTable(...(await pickFiles({ multiple: false })));
    const another = button({ class: "button small" }, pick, "Use another table…");
    if (!update.ok)
      return [h("div", { class: "complaint" }, ...explanation(update.error)), another];
    return [...sizeReport(update.value), another];
  }

  function openTable(...files: File[]): void {
    if (files.length === 0) return;
    void updates.run(async () => {
      await tables.openTable(files);
      tableField = undefined;
      tableSlot.replaceChildren();
      await refresh();
      confirm.focus();
    });
  }

  async function finish(): Promise<void> {
    clearTimeout(timer);
    const layout = await updates.run(refresh);
    if (layout) answerWith(layout);
  }

  const body = h(
    "div",
    { class: "fields" },
    h("p", {}, "Check each path, and correct it if your game or your mod loader wants another."),
    ...rows.map(({ field }) => field.element),
    h("h3", {}, "Resource size table"),
    tableSlot,
    report,
  );
  body.addEventListener("input", () => {
    validate();
    clearTimeout(timer);
    timer = setTimeout(() => void updates.run(refresh), TYPING_PAUSE_MS);
  });

  const asking = ask<Layout<Part>>("Download as mod (.zip)", (answer) => {
    answerWith = answer;
    return { body: [body], dismiss: "Cancel", actions: [confirm], onDrop: openTable };
  });
  void updates.run(refresh);
  return asking.finally(() => clearTimeout(timer));
}
