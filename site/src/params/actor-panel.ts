import type { ActorUsers } from "../../../wasm/src/index.ts";
import type { Module, Result } from "../core/types.ts";
import type { FeaturePanel, PackContext } from "../packs/seam.ts";
import { button, type Child, h, renderer } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { count, MODULE_TITLES, sentence } from "../ui/wording.ts";
import { valueOrToast } from "./actions.ts";
import { actorTables, COLUMNS } from "./actor-table.ts";
import { note, smallButton } from "./note.ts";
import type { Resolver } from "./resolver.ts";
import { missingUserWarning, openUser } from "./users.ts";

interface UserFacts {
  module: Module;
  name: string;
  warning: string | undefined;
  /** What ActorInfo says, if it is open and has a row for the actor. */
  listed: string | undefined;
  otherActors: number;
}

type Shown = { actor: Result<ActorUsers>; users: UserFacts[] } | undefined;

export function isActorPack(pack: PackContext | undefined): pack is PackContext {
  return pack?.path.startsWith("Pack/Actor/") ?? false;
}

/** The effect user and the sound user of the actor whose pack is in view. */
export function createActorPanel(
  resolver: Resolver,
  readActorTable: () => Promise<void>,
): FeaturePanel {
  const { host } = resolver;
  const { session } = host;
  const element = h("div", { class: "param-panel" });
  let asked: { pack: PackContext; state: string } | undefined;

  async function factsOf(actor: ActorUsers, module: Module): Promise<UserFacts> {
    const name = actor[COLUMNS[module]];
    const table = actorTables.get(session);
    const sharing = name === "" ? [] : (table?.actorsOf(module, name) ?? []);
    return {
      module,
      name,
      warning: name === "" ? undefined : await missingUserWarning(session, module, name),
      listed: table?.rowOf(actor.actor)?.[COLUMNS[module]],
      otherActors: sharing.filter((other) => other !== actor.actor).length,
    };
  }

  async function load(request: NonNullable<typeof asked>): Promise<void> {
    const { pack } = request;
    const actor = await resolver.ask(pack, (call) => call("params.actor", pack.path));
    await readActorTable();
    const users = actor.ok
      ? [await factsOf(actor.value, "ELink"), await factsOf(actor.value, "SLink")]
      : [];
    if (asked === request) show({ actor, users });
  }

  async function updateRow(actor: string, { module, name }: UserFacts): Promise<void> {
    const table = actorTables.get(session);
    const opened = table && (await host.files.openPath(table.path));
    if (opened?.kind !== "yaml") return;
    const { document } = opened;
    const { revision } = document;
    const edit = valueOrToast(
      await session.core.call("params.editActorRow", document.text(), actor, module, name),
    );
    if (edit && document.revision === revision) {
      document.edit(edit, { from: edit.from, to: edit.from + edit.insert.trimEnd().length });
    }
  }

  function userSection(actor: ActorUsers, user: UserFacts): Child[] {
    const { module, name, warning, listed, otherActors } = user;
    const label = `Open the ${module} user ${name}`;
    const open = () => openUser(host, module, name);
    return [
      h("h3", { class: "caption" }, MODULE_TITLES[module]),
      name === ""
        ? h("p", { class: "muted" }, actor.incomplete ? "Not known" : "None")
        : button(
            { class: "card param-user", "aria-label": label, "data-key": module },
            open,
            icon(module),
            h("strong", {}, name),
          ),
      otherActors > 0 &&
        h("p", { class: "muted" }, `Shared with ${count(otherActors, "other actor")}.`),
      warning !== undefined && note("warning", sentence(warning)),
      listed !== undefined &&
        listed !== name &&
        !actor.incomplete &&
        note(
          "warning",
          `ActorInfo says ${listed === "" ? "it has none" : listed}. The game may read either.`,
          smallButton("Update ActorInfo", () => updateRow(actor.actor, user)),
        ),
    ];
  }

  const show = renderer<Shown>(element, (shown) => {
    if (!shown) return [h("p", { class: "muted" }, "Reading…")];
    if (!shown.actor.ok) return [note("warning", sentence(shown.actor.error.message))];
    const actor = shown.actor.value;
    return [
      h("h2", {}, actor.actor),
      ...shown.users.flatMap((user) => userSection(actor, user)),
      ...(actor.incomplete
        ? actor.problems
        : actor.problems.filter(({ offset }) => offset === undefined)
      ).map(({ message }) => note("warning", sentence(message))),
      actor.incomplete &&
        !host.files.hasFolder &&
        smallButton("Open the romfs folder…", () => host.files.chooseFolder()),
    ];
  });

  return {
    title: "Actor",
    element,
    appliesTo: ({ pack }) => isActorPack(pack),
    render({ pack }) {
      if (!pack) return;
      const databases = session.files.map((file) => [file.key, file.pages.userCount]);
      const state = JSON.stringify([resolver.epoch, databases]);
      if (asked?.pack === pack && asked.state === state) return;
      if (asked?.pack !== pack) show(undefined);
      asked = { pack, state };
      void load(asked);
    },
  };
}
