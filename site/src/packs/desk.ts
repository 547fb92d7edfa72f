import type { Call } from "../core/protocol.ts";
import type { Kept } from "../keeping/keeper.ts";
import type { ModSource } from "../model/listed.ts";
import type { Session } from "../model/session.ts";
import { reportError } from "../ui/toasts.ts";
import { FEATURES } from "./features.ts";
import { closeProject } from "./flows/close-project.ts";
import { buildForMod } from "./flows/download-entry.ts";
import { openEntry } from "./flows/open-entry.ts";
import { OpenGameFiles } from "./game-files.ts";
import { keepProject } from "./keeping/snapshot.ts";
import type { Entry } from "./model/entry.ts";
import { plainBuilder } from "./model/plain-builder.ts";
import { type Owner, Project } from "./model/project.ts";
import type { YamlDocument } from "./model/yaml-document.ts";
import type { Feature, Opened, Place, Position, TextProblem, YamlBuilder } from "./seam.ts";
import { mountProjectBench, type ProjectBench } from "./ui/project-bench.ts";

/** The open BYML files, packs and folder, with the frame that shows them. */
export class Desk implements Owner {
  readonly session: Session;
  readonly call: Call;
  readonly files = new OpenGameFiles(this);
  readonly features: Feature[] = [];
  readonly #bench: ProjectBench;
  readonly #kept = new WeakMap<Project, Kept>();
  readonly #modSources = new WeakMap<Entry, ModSource>();

  constructor(session: Session) {
    this.session = session;
    this.call = session.core.call;
    this.#bench = mountProjectBench(this);
    const refresh = (): void => {
      for (const document of this.projects.flatMap((one) => one.documents)) document.checkSoon();
      session.changed.emit();
    };
    for (const makeFeature of FEATURES) {
      const feature = makeFeature({
        session,
        files: this.files,
        refresh,
        showPanel: this.#bench.showPanel,
      });
      this.features.push(feature);
      for (const panel of feature.panels ?? []) this.#bench.addPanel(panel);
    }
  }

  get projects(): Project[] {
    return this.session.others.filter((other) => other instanceof Project);
  }

  get active(): Project | undefined {
    const { activeOther } = this.session;
    return activeOther instanceof Project ? activeOther : undefined;
  }

  /** Puts a project in the file list, and into view. */
  list(project: Project): void {
    project.changed.listen(() => this.session.changed.emit());
    project.edited.listen(() => this.files.changed.emit());
    project.revealed.listen(({ entry, selection }) => {
      this.session.activateOther(project);
      this.#bench.reveal(entry, selection);
    });
    project.located.listen(this.#bench.locate);
    this.#kept.set(project, keepProject(project));
    this.session.addOther(project);
    this.#bench.welcome();
    this.files.changed.emit();
  }

  /** Its edits go with it, and its databases close. */
  unlist(project: Project): void {
    this.#kept.get(project)?.discard();
    for (const entry of project.touched) project.drop(entry);
    this.session.removeOther(project);
    this.files.changed.emit();
  }

  open(entry: Entry, position?: Position): Promise<Opened | undefined> {
    return openEntry(this, entry, position);
  }

  builderFor(place: Place): YamlBuilder {
    const special = this.features.map((one) => one.builderFor?.(place)).find(Boolean);
    return special ?? plainBuilder(this.call);
  }

  /** A feature that fails, as when a file has left its folder, must not hold back a download. */
  async check(document: YamlDocument, text: string): Promise<TextProblem[]> {
    const checks = this.features.map((one) => one.check?.(document, text).catch(reportError));
    return (await Promise.all(checks)).flatMap((found) => found ?? []);
  }

  /** Always the same one for an entry, so that a mod holds each file once. */
  modSourceOf(entry: Entry): ModSource {
    const source = this.#modSources.get(entry) ?? { build: () => buildForMod(this, entry) };
    this.#modSources.set(entry, source);
    return source;
  }

  async close(project: Project): Promise<void> {
    await closeProject(this, project);
  }
}

const desks = new WeakMap<Session, Desk>();

export function deskOf(session: Session): Desk {
  const desk = desks.get(session) ?? new Desk(session);
  desks.set(session, desk);
  return desk;
}
