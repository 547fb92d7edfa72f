import "./params.css";
import { Text } from "@codemirror/state";
import type { ParamProblem } from "../../../wasm/src/param-editor-types.ts";
import type { DocumentContext, Feature, FeatureHost, TextProblem } from "../packs/seam.ts";
import { createActorPanel, isActorPack } from "./actor-panel.ts";
import { assistance } from "./assistance.ts";
import { paramBuilder } from "./builder.ts";
import { isParamFile, Resolver } from "./resolver.ts";
import { isParamPath } from "./supplying.ts";
import { missingUserWarning } from "./users.ts";
import { createValuesPanel } from "./values-panel.ts";
import { watchActorTable } from "./watch-actor-table.ts";

const openedTexts = new WeakMap<DocumentContext, string>();

async function check(
  resolver: Resolver,
  document: DocumentContext,
  text: string,
): Promise<TextProblem[]> {
  const inspected = isParamFile(document) ? await resolver.inspect(document, text) : undefined;
  if (!inspected?.ok) return [];
  const { user } = inspected.value;
  const asOpened = openedTexts.get(document) ?? text;
  openedTexts.set(document, asOpened);
  // The game's own files have paths that lead nowhere, so only new ones get the hint.
  const problems: Omit<ParamProblem, "file">[] = inspected.value.problems.filter(
    ({ file, severity, from, to }) =>
      file === 0 && (severity !== "hint" || !asOpened.includes(text.slice(from, to))),
  );
  const message = user && (await missingUserWarning(resolver.host.session, user.module, user.name));
  if (user && message) {
    problems.push({ from: user.from, to: user.to, severity: "warning", message });
  }

  const lines = Text.of(text.split("\n"));
  return problems.map(({ from, to, severity, message, fix }) => {
    const line = lines.lineAt(from);
    const fixes =
      fix === undefined ? [] : [{ label: `Change to ${fix}`, changes: { from, to, insert: fix } }];
    return { from, to, severity, message, fixes, line: line.number, column: from - line.from + 1 };
  });
}

/** Effective values, help with the text of parameter files, and the way from actors to XLink. */
export function paramFeature(host: FeatureHost): Feature {
  const { session } = host;
  const resolver = new Resolver(host);
  const actorPanel = createActorPanel(resolver, watchActorTable(host));

  session.library.schemaChanged.listen(() => host.refresh());
  // A parent or a user that was missing may have arrived.
  const openFiles = (): string =>
    [session.others.length, ...session.files.map((file) => file.pages.userCount)].join();
  let known = openFiles();
  session.changed.listen(() => {
    if (known === openFiles()) return;
    known = openFiles();
    host.refresh();
  });

  return {
    panels: [createValuesPanel(resolver), actorPanel],
    builderFor: (place) => (isParamPath(place.path) ? paramBuilder(resolver, place) : undefined),
    extensions: (document) => (isParamFile(document) ? assistance(resolver, document) : []),
    check: (document, text) => check(resolver, document, text),
    packActions: (pack) =>
      isActorPack(pack)
        ? [
            {
              label: "Effects and sounds",
              detail: "Go to this actor’s XLink users",
              run: () => host.showPanel(actorPanel),
            },
          ]
        : [],
  };
}
