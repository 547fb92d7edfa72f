import type { VNode } from "preact";
import { actorOfPack, packOfActor } from "../../base/names.ts";
import { count } from "../../base/wording.ts";
import { findGameFile } from "../../model/game-files.ts";
import type { Pack } from "../../model/pack.ts";
import type { Session } from "../../model/session.ts";
import type { Module } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { MODULE_TITLES } from "../../ui/labels.ts";
import { toast } from "../../ui/notices.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import { showEntry, showPath } from "../../workbench/opening/load-entry.ts";
import { valueOrToast } from "./actions.ts";
import { actorTable, COLUMNS } from "./actor-table.ts";
import { Note, OpenGameButton } from "./note.tsx";
import { missingUserWarning, openUser } from "./users.ts";

const PAUSE_MS = 200;
const MODULES = ["ELink", "SLink"] as const;

export function isActorPack(pack: Pack | undefined): pack is Pack {
  return !!pack && !!actorOfPack(pack.entry.gamePath);
}

/** The effect user and the sound user of the actor whose pack is in view. */
export function ActorPanel({ session }: { session: Session }): VNode {
  const pack = session.project?.packInView;
  return (
    <div class="param-panel">
      {pack && <ActorUsersOf key={pack} session={session} pack={pack} />}
    </div>
  );
}

function ActorUsersOf({ session, pack }: { session: Session; pack: Pack }): VNode {
  const { project } = pack.entry;
  const { value } = useAnswer(
    async () => {
      const actor = await session.params.ask(pack, (call) => call("params.actor", pack.path));
      const warn = (module: Module) =>
        actor.ok && actor.value[COLUMNS[module]]
          ? missingUserWarning(project, module, actor.value[COLUMNS[module]])
          : undefined;
      return { actor, warnings: { ELink: await warn("ELink"), SLink: await warn("SLink") } };
    },
    [session.params.epoch],
    PAUSE_MS,
  );
  if (!value) return <p class="muted">Reading…</p>;
  if (!value.actor.ok) return <Note tone="warning" text={value.actor.error.message} />;
  const { warnings } = value;
  const actor = value.actor.value;
  const table = actorTable.value;

  async function updateRow(module: Module, user: string): Promise<void> {
    const document = table && (await showPath(session, table.path));
    if (document?.kind !== "text") return;
    const { revision } = document;
    const edit = valueOrToast(
      await session.core.call("params.editActorRow", document.text(), actor.actor, module, user),
    );
    if (edit && document.revision === revision)
      document.edit(edit, { from: edit.from, to: edit.from + edit.insert.trimEnd().length });
  }

  function userSection(module: Module): VNode {
    const name = actor[COLUMNS[module]];
    const listed = table?.rowOf(actor.actor)?.[COLUMNS[module]];
    const others = name
      ? (table?.actorsOf(module, name).filter((other) => other !== actor.actor).length ?? 0)
      : 0;
    return (
      <>
        <h3 class="caption">{MODULE_TITLES[module]}</h3>
        {name === "" ? (
          <p class="muted">{actor.incomplete ? "Not known" : "None"}</p>
        ) : (
          <button
            type="button"
            class="card param-user"
            aria-label={`Open the ${module} user ${name}`}
            onClick={() => openUser(project, module, name)}
          >
            <Icon name={module} />
            <strong>{name}</strong>
          </button>
        )}
        {others > 0 && <p class="muted">Shared with {count(others, "other actor")}.</p>}
        {warnings[module] && <Note tone="warning" text={warnings[module]} />}
        {listed !== undefined && listed !== name && !actor.incomplete && (
          <Note
            tone="warning"
            text={`ActorInfo says ${listed || "it has none"}. The game may read either.`}
          >
            <Button look="small" onClick={() => updateRow(module, name)}>
              Update ActorInfo
            </Button>
          </Note>
        )}
      </>
    );
  }

  return (
    <>
      <h2>{actor.actor}</h2>
      {MODULES.map(userSection)}
      {actor.problems
        .filter(({ offset }) => actor.incomplete || offset === undefined)
        .map(({ message }) => (
          <Note tone="warning" text={message} />
        ))}
      {actor.incomplete && <OpenGameButton session={session} />}
    </>
  );
}

/** Lists, beside a database, the actors which share the user in view. */
export function ActorsOfUser({ session }: { session: Session }): VNode {
  const { database, buffer } = session;
  const page = buffer && database?.pages.find(buffer.page);
  if (!database || page?.kind !== "user")
    return (
      <div class="param-panel">
        <p>Open a user to see which actors it serves.</p>
      </div>
    );
  const user = page.title;
  const actors = actorTable.value?.actorsOf(database.info.module, user) ?? [];
  async function openActor(actor: string): Promise<void> {
    const path = packOfActor(actor);
    const entry = await findGameFile(session, path);
    if (entry) await showEntry(entry);
    else toast(`${path} is in no open folder.`);
  }
  return (
    <div class="param-panel">
      <p>
        {actors.length === 0
          ? `ActorInfo gives ${user} to no actor.`
          : actors.length === 1
            ? `One actor uses ${user}.`
            : `${count(actors.length, "actor")} share ${user}, so a change to it changes them all.`}
      </p>
      {actors.length > 0 && (
        <ul class="param-actors" aria-label="Actors">
          {actors.map((actor) => (
            <li key={actor}>
              <button type="button" class="param-link" onClick={() => openActor(actor)}>
                {actor}
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
