import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { actorOfPack } from "../../base/names.ts";
import { count, sentence } from "../../base/wording.ts";
import { type NewFiles, StandingMod } from "../../model/amendment.ts";
import type { Entry } from "../../model/entry.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { Cloned, Result } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { Complaint, FileProblems, PathBox } from "../../ui/failure.tsx";
import { describeProgress, toast, withProgress } from "../../ui/notices.tsx";
import { VERBATIM } from "../../ui/rendering.ts";
import { addCommandsOn } from "../../workbench/commands.ts";
import { noteStale } from "../../workbench/editing/apply-proposal.ts";
import { unlessStopped } from "../../workbench/jobs.ts";
import { showEntry, showPath } from "../../workbench/opening/load-entry.ts";
import { registry } from "../../workbench/registry.ts";

import "./clone.css";

const MOST_SUGGESTED = 30;

type Plan = Cloned & { files: NewFiles; mod: StandingMod };

/** Making a new actor from one of the game or the mod. */
export function registerClone(session: Session): void {
  addCommandsOn(
    () => session.project,
    [
      {
        id: "actor.clone",
        title: "Clone an actor…",
        inMore: "A new one, with its rows, tags and words",
        when: ({ folder }) => !!folder?.game.length && !!folder.landmark("actors"),
        run: (project) => clone(project, actorOfPack(project.inView?.outermost.gamePath ?? "")),
      },
    ],
  );
  registry.entryActions.push(({ name, project, removed }: Entry) =>
    actorOfPack(name) && !removed && project.folder?.game.length
      ? [{ label: "Clone this actor…", run: () => clone(project, actorOfPack(name)) }]
      : [],
  );
}

async function actorsOf({ tree }: Project): Promise<string[]> {
  let listing = await tree?.load();
  for (const step of ["Pack", "Actor"])
    listing = await listing?.directories.find(({ name }) => name === step)?.load();
  return listing?.entries.flatMap((entry) => actorOfPack(entry.peek().name) ?? []) ?? [];
}

async function clone(project: Project, donor = ""): Promise<void> {
  const { session } = project;
  const order = signal({ donor, name: "", ownEffects: false, ownSounds: false });
  const tried = signal<{ order: object; plan?: Result<Plan> } | undefined>(undefined);
  const actors = signal<string[]>([]);
  void actorsOf(project).then((all) => {
    actors.value = all;
  });
  const isBusy = (): boolean => !!tried.value && !tried.value.plan;

  async function makePlan({ donor, name, ...rest } = order.value): Promise<Result<Plan>> {
    const mod = await StandingMod.of(project);
    if (!mod.ok) return mod;
    const made = await mod.value.clone({ ...rest, donor: donor.trim(), name: name.trim() });
    return made.ok ? { ok: true, value: { ...made.value, mod: mod.value } } : made;
  }

  async function preview(): Promise<void> {
    const asked = { order: order.value };
    tried.value = asked;
    const plan = await unlessStopped(makePlan());
    tried.value = plan && { ...asked, plan };
  }

  const chosen = await ask<Plan>("Clone an actor", (answer) => {
    const now = order.value;
    const plan = tried.value?.order === now ? tried.value.plan : undefined;
    const isReady = !isBusy() && now.donor.trim() !== "" && now.name.trim() !== "";
    const next = () => isReady && (plan?.ok ? answer(plan.value) : preview());
    const set = (change: Partial<typeof now>): void => {
      order.value = { ...order.value, ...change };
    };
    const field = (key: "donor" | "name", label: string): VNode => (
      <div class="field">
        <label for={`clone-${key}`}>{label}</label>
        <input
          id={`clone-${key}`}
          list={key === "donor" ? "clone-actors" : undefined}
          value={now[key]}
          autofocus={key === (donor ? "name" : "donor")}
          {...VERBATIM}
          onInput={(event) => set({ [key]: event.currentTarget.value })}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.isComposing) return;
            event.preventDefault();
            void next();
          }}
        />
      </div>
    );
    const option = (key: "ownEffects" | "ownSounds", label: string): VNode => (
      <label class="mod-rule">
        <input type="checkbox" checked={now[key]} onChange={() => set({ [key]: !now[key] })} />
        {label}
      </label>
    );
    const typed = now.donor.toLowerCase();
    return {
      body: (
        <div class="fields clone">
          <div class="clone-form">
            {field("donor", "Actor to copy")}
            {field("name", "New name")}
            {option("ownEffects", "Its own effects")}
            {option("ownSounds", "Its own sounds")}
          </div>
          <datalist id="clone-actors">
            {actors.value
              .filter((one) => one.toLowerCase().includes(typed))
              .slice(0, MOST_SUGGESTED)
              .map((one) => (
                <option key={one} value={one} />
              ))}
          </datalist>
          {!plan && (
            <p class="muted">
              Without effects or sounds of its own, the clone shares those of the actor that it
              copies. Nothing changes until you have seen the preview.
            </p>
          )}
          {plan?.ok === false && <Complaint reason={plan.error} />}
          {plan?.ok && <Preview plan={plan.value} />}
        </div>
      ),
      status: (
        <p class="dialog-status" role="status">
          {isBusy() && (describeProgress(session.jobs) ?? "Cloning…")}
        </p>
      ),
      dismiss: "Cancel",
      actions: (
        <Button look="primary" disabled={!isReady} onClick={next}>
          {plan?.ok ? "Clone" : "Preview"}
        </Button>
      ),
    };
  });
  if (isBusy()) session.jobs.stop();
  if (chosen) await take(project, chosen, order.value.name.trim());
}

async function take(project: Project, { mod, files }: Plan, name: string): Promise<void> {
  if (!(await withProgress(`Adding ${name}`, mod.take(files)))) return noteStale(project.title);
  toast(`Added ${name}. Changes lists all that it took.`);
  const path = [...files.keys()].find((one) => actorOfPack(one) === name);
  const pack = path === undefined ? undefined : await showPath(project.session, path);
  const members = pack?.kind === "pack" ? pack.members : [];
  const main = members.find((member) => member.name.startsWith(`Actor/${name}.`));
  if (main) await showEntry(main);
}

function Preview({ plan: { files, copied, left, warnings } }: { plan: Plan }): VNode {
  const list = (title: string, items: string[]): VNode => (
    <>
      <h3>{title}</h3>
      <ul class="clone-notes">
        {items.map((item) => (
          <li key={item}>{sentence(item)}</li>
        ))}
      </ul>
    </>
  );
  return (
    <>
      {list("It gets", copied)}
      {list("Left to you", left)}
      {warnings.length > 0 && <FileProblems problems={warnings} />}
      <h3>It writes {count(files.size, "file")}</h3>
      <PathBox label="Files that the clone writes" paths={[...files.keys()].sort()} />
    </>
  );
}
