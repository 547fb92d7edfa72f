import type { SchemaInfo } from "../../../wasm/src/index.ts";
import type { ParamInspection, ParamProblem } from "../../../wasm/src/param-editor-types.ts";
import type { DocumentContext, FeaturePanel } from "../packs/seam.ts";
import { button, type Child, h, renderer } from "../ui/dom.ts";
import { sentence } from "../ui/wording.ts";
import { followLink, goToOrigin, openPlace, overrideHere } from "./actions.ts";
import { note, smallButton } from "./note.ts";
import { isParamFile, type Resolver } from "./resolver.ts";
import { askForSchema } from "./schema.ts";
import { openUser } from "./users.ts";
import { ValueTree } from "./value-tree.ts";

const PAUSE_MS = 200;
const MOST_NOTES = 4;

type Heading =
  (Omit<ParamInspection, "rows"> & { schema: SchemaInfo; revision: number }) | { failure: string };

/** "Effective values": what the parameter file in view really sets, and where each value is from. */
export function createValuesPanel(resolver: Resolver): FeaturePanel {
  const { host } = resolver;
  let asked: { document: DocumentContext; state: string } | undefined;
  let inspection: ParamInspection | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const inView = (act: (document: DocumentContext) => unknown) => asked && act(asked.document);
  const tree = new ValueTree({
    goToOrigin: (keys) => inView((document) => goToOrigin(resolver, document, keys)),
    override: (keys) => inView((document) => overrideHere(resolver, document, keys)),
    follow: (reference) =>
      inView((document) => followLink(resolver, document, { reference, isParent: false })),
  });
  const heading = h("div", { class: "param-heading" });
  const filter = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the values",
  });
  const defaults = h("input", { type: "checkbox", checked: true });
  const defaultsLabel = h("label", {}, defaults, "Defaults");
  const tools = h("div", { class: "param-tools" }, filter, defaultsLabel);
  const element = h("div", { class: "param-panel" }, heading, tools, tree.element);

  function showTree(): void {
    tools.hidden = !inspection;
    defaultsLabel.hidden = !inspection?.hasClass;
    const view = { filter: filter.value.trim(), withDefaults: defaults.checked };
    if (inspection) tree.show(inspection, view);
    else tree.reset();
  }
  tools.addEventListener("input", showTree);

  function fileLink({ path, name }: { path: string; name: string }): HTMLElement {
    const open = () => inView((document) => openPlace(resolver, document, path));
    return button({ class: "param-link", title: path }, open, name);
  }

  function problemNote(
    problem: ParamProblem,
    files: ParamInspection["files"],
    revision: number,
  ): HTMLElement {
    const { from, to, fix } = problem;
    const other = problem.file === 0 ? undefined : files[problem.file];
    const apply = (document: DocumentContext): void => {
      if (document.revision === revision) document.edit({ from, to, insert: fix ?? "" }, { from });
    };
    return note(
      problem.severity,
      sentence(problem.message),
      other && h("p", {}, "In ", fileLink(other)),
      fix !== undefined && smallButton(`Change to ${fix}`, () => inView(apply)),
    );
  }

  function schemaNote({ classes, missing }: SchemaInfo): Child {
    const add = (label: string) => smallButton(label, () => askForSchema(host.session));
    if (classes === 0) {
      return note(
        "hint",
        "With a schema you also get defaults, completion and checks.",
        add("Add a schema…"),
      );
    }
    return (
      missing.length > 0 &&
      note("hint", `The schema lacks ${missing.join(", ")}.`, add("Add files…"))
    );
  }

  const showHeading = renderer<Heading | undefined>(heading, (shown) => {
    if (!shown) return [h("p", { class: "muted" }, "Reading…")];
    if ("failure" in shown) return [note("error", sentence(shown.failure))];
    const { files, user } = shown;
    const ancestors = shown.ancestors.flatMap((index) => files[index] ?? []);
    const problems = shown.problems.filter(({ severity }) => severity !== "hint");
    return [
      shown.class !== "" && h("h2", {}, shown.class.replaceAll("__", "::")),
      ancestors.length > 0 &&
        h(
          "p",
          {},
          "Inherits from ",
          ...ancestors.flatMap((file, i) => [i > 0 && " › ", fileLink(file)]),
        ),
      user !== null &&
        smallButton(`Open the ${user.module} user ${user.name}`, () =>
          openUser(host, user.module, user.name),
        ),
      ...problems
        .slice(0, MOST_NOTES)
        .map((problem) => problemNote(problem, files, shown.revision)),
      problems.length > MOST_NOTES &&
        h("p", { class: "muted" }, `And ${problems.length - MOST_NOTES} more.`),
      shown.incomplete &&
        !host.files.hasFolder &&
        smallButton("Open the romfs folder…", () => host.files.chooseFolder()),
      schemaNote(shown.schema),
    ];
  });

  async function load(request: NonNullable<typeof asked>): Promise<void> {
    const { revision } = request.document;
    const result = await resolver.inspect(request.document);
    const schema = await host.session.core.call("params.schema");
    if (asked !== request) return;
    inspection = result.ok ? result.value : undefined;
    if (result.ok) {
      const { rows: _, ...facts } = result.value;
      showHeading({ ...facts, schema, revision });
    } else {
      showHeading({ failure: result.error.message });
    }
    showTree();
  }

  return {
    title: "Effective values",
    element,
    appliesTo: ({ document }) => isParamFile(document),
    render({ document }) {
      if (!document) return;
      const state = `${document.revision} ${resolver.epoch}`;
      const isOther = asked?.document !== document;
      if (!isOther && asked?.state === state) return;
      if (isOther) {
        inspection = undefined;
        filter.value = "";
        showHeading(undefined);
        showTree();
      }
      asked = { document, state };
      clearTimeout(timer);
      timer = setTimeout(load, isOther ? 0 : PAUSE_MS, asked);
    },
  };
}
