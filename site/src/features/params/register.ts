import { Text } from "@codemirror/state";
import { computed } from "@preact/signals";
import { isParamPath } from "../../base/names.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument, TextProblem } from "../../model/text-document.ts";
import type { ParamProblem } from "../../platform/core/types.ts";
import { panes } from "../../workbench/panes.ts";
import { addSidePanel, registry } from "../../workbench/registry.ts";
import { ActorPanel, ActorsOfUser, isActorPack } from "./actor-panels.tsx";
import { actorTable, watchActorTable } from "./actor-table.ts";
import { paramAssistance } from "./assistance.tsx";
import { missingUserWarning } from "./users.ts";
import { ValuesPanel } from "./values-panel.tsx";

import "./params.css";

const openedTexts = new WeakMap<TextDocument, string>();

/** Effective values, help with the text of parameter files, and the way from actors to XLink. */
export function registerParams(session: Session): void {
  const inActor = (): boolean => !session.database && isActorPack(session.project?.packInView);
  addSidePanel({
    id: "values",
    title: "Effective values",
    applies: () => isParamPath(session.textDocument?.path ?? ""),
    Body: ValuesPanel,
  });
  addSidePanel({ id: "actor", title: "Actor", applies: inActor, Body: ActorPanel });
  addSidePanel({
    id: "actors",
    title: "Actors",
    applies: () => !!session.database && !!actorTable.value,
    Body: ActorsOfUser,
  });
  registry.editorExtensions.push((document) =>
    document.kind === "text" && isParamPath(document.path)
      ? paramAssistance(session, document)
      : [],
  );
  registry.packActions.push((pack) =>
    isActorPack(pack)
      ? [
          {
            label: "Effects and sounds",
            detail: "Go to this actor’s XLink users",
            run: () => panes.showSide("actor"),
          },
        ]
      : [],
  );
  session.textChecks.push((document, text) => check(session, document, text));
  watchActorTable(session, inActor);

  // A parent, a class or a user that was missing may have arrived.
  const surroundings = computed(() =>
    JSON.stringify([
      session.library.schemas.read(),
      session.projects.map(({ folder }) => folder?.layers.length),
      session.databases.map(({ pages }) => pages.userCount),
    ]),
  );
  surroundings.subscribe(() => {
    for (const one of session.projects.flatMap(({ documents }) => documents))
      if (one.kind === "text" && isParamPath(one.path)) one.checkSoon();
  });
}

async function check(
  session: Session,
  document: TextDocument,
  text: string,
): Promise<TextProblem[]> {
  const inspected = isParamPath(document.path)
    ? await session.params.inspect(document, text)
    : undefined;
  if (!inspected?.ok) return [];
  const { user } = inspected.value;
  const asOpened = openedTexts.get(document) ?? text;
  openedTexts.set(document, asOpened);
  // The game's own files have paths that lead nowhere, so only new ones get the hint.
  const problems: Omit<ParamProblem, "file">[] = inspected.value.problems.filter(
    ({ file, severity, from, to }) =>
      file === 0 && (severity !== "hint" || !asOpened.includes(text.slice(from, to))),
  );
  const message =
    user && (await missingUserWarning(document.entry.project, user.module, user.name));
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
