import { computed, effect, signal } from "@preact/signals";
import { sentence } from "../../base/wording.ts";
import { editsOf, type ModProblem, StandingMod } from "../../model/amendment.ts";
import { modChangesOf } from "../../model/mod-changes.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { showFailure } from "../../ui/failure.tsx";
import { dismissToast, toast } from "../../ui/notices.tsx";
import { noteStale } from "../../workbench/editing/apply-proposal.ts";
import { asJob, unlessStopped } from "../../workbench/jobs.ts";
import { panes } from "../../workbench/panes.ts";
import { askForCopy } from "./ask-for-copy.tsx";

const PAUSE_MS = 1200;
const OFFER = "row-at-odds";

/** The problems of the whole mod, which are looked for again a while after each edit. */
export class ModCheck {
  readonly isRunning = signal(false);
  readonly #session: Session;
  readonly #last = signal<
    { project: Project; mod?: StandingMod; problems: ModProblem[] } | undefined
  >(undefined);
  readonly #isCurrent = computed(() => !!this.#last.value?.mod?.isCurrent);

  constructor(session: Session) {
    this.#session = session;
    effect(() => {
      const { project } = this;
      if (!project || this.isCurrent || project.errors > 0) return;
      // A check that ends out of date is followed by another.
      void [editsOf(project), this.#last.value];
      // Building a database takes the editor's worker for too long to do between keystrokes.
      if (session.database?.edited) return;
      const timer = setTimeout(() => void this.run(), PAUSE_MS);
      return () => clearTimeout(timer);
    });
  }

  /** The one in view, if it is a mod over a game. */
  get project(): Project | undefined {
    const { project } = this.#session;
    const hasMod = project?.folder?.mod || project?.changes.length;
    return project?.folder?.game.length && hasMod ? project : undefined;
  }

  get problems(): ModProblem[] {
    const last = this.#last.value;
    return last && last.project === this.project ? last.problems : [];
  }

  get isCurrent(): boolean {
    return this.#last.value?.project === this.project && this.#isCurrent.value;
  }

  async run(): Promise<void> {
    const { project } = this;
    if (!project || this.isRunning.value) return;
    this.isRunning.value = true;
    try {
      await unlessStopped(this.#check(project));
    } finally {
      this.isRunning.value = false;
    }
  }

  /** What its button says, if it has one. */
  titleOfFix({ copiedMember, versionsIn, fix }: ModProblem): string | undefined {
    if (!this.isCurrent) return undefined;
    if (versionsIn) return "Make all copies alike…";
    return copiedMember ? "Change all copies" : fix && sentence(fix.title).slice(0, -1);
  }

  async fix(problem: ModProblem): Promise<void> {
    const { mod, project } = this.#last.value ?? {};
    if (!mod || !project) return;
    dismissToast(OFFER);
    const { copiedMember: member, versionsIn, option } = problem;
    const like = member && versionsIn && (await askForCopy(member, versionsIn));
    if (versionsIn && !like) return;
    const fixing = member ? mod.changeAllCopies({ member, like }, option) : mod.fix(problem);
    const made = await asJob(this.#session, "Fixing", fixing);
    if (made?.ok === false) await showFailure("Cannot fix this", made.error, true);
    if (!made?.ok) return;
    if (await mod.take(made.value.files)) await this.run();
    else noteStale(project.title);
  }

  async #check(project: Project): Promise<void> {
    // The changes go first, as they take far less long.
    await modChangesOf(project).refresh();
    const mod = await StandingMod.of(project);
    if (!mod.ok) return;
    const found = await mod.value.check();
    const said = found.ok ? found.value : found.error;
    const problems: ModProblem[] =
      "problems" in said && (found.ok || said.problems.length > 0)
        ? said.problems
        : [{ severity: "error", file: "", message: found.ok ? "" : found.error.message }];
    const known = new Set(this.problems.map(({ message }) => message));
    this.#last.value = { project, mod: mod.value, problems };
    dismissToast(OFFER);
    const row = problems.find((one) => one.rule === OFFER && one.fix && !known.has(one.message));
    if (!row || panes.bottom.value === "problems" || project.changes.length === 0) return;
    toast(`A table repeats this value. ${sentence(row.fix?.title ?? "").slice(0, -1)}?`, {
      id: OFFER,
      actions: [
        { label: "Update the row", look: "primary", run: () => this.fix(row) },
        { label: "Leave it", run: () => dismissToast(OFFER) },
      ],
    });
  }
}
