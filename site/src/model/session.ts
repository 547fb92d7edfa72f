import { EditorSelection } from "@codemirror/state";
import { batch, computed, signal } from "@preact/signals";
import { Emitter } from "../base/emitter.ts";
import { CoreClient } from "../platform/core/client.ts";
import { choreDoer } from "../platform/core/crew.ts";
import type { NamedBytes, Result, Source } from "../platform/core/types.ts";
import type { Document } from "./content.ts";
import { Database } from "./database.ts";
import type { Entry } from "./entry.ts";
import type { Place } from "./history.ts";
import { Library } from "./library.ts";
import { type Location, Navigation } from "./navigation.ts";
import type { PageBuffer } from "./page-buffer.ts";
import { ParamResolver } from "./params/resolver.ts";
import { isLive, type Project } from "./project.ts";
import type { Position, TextDocument, TextProblem } from "./text-document.ts";

/** Fields that write to a file's text, but only once the typing in them ends. */
export interface Form {
  /** Whether something has been typed that the text does not have yet. */
  readonly pending: boolean;
  /** Writes that, and gives a sentence for each value that stands refused. */
  commit(): Promise<string[]>;
  /** Takes the refused values back, or puts the focus on the first. */
  resolve(how: "drop" | "correct"): void;
}

/** Everything that is open, and which of it is in view. */
export class Session {
  /** A place has been asked for. The editor should take the focus, if it shows that. */
  readonly revealed = new Emitter<Place>();
  /** A project, or a database in one, has come into view for the first time. */
  readonly opened = new Emitter<Project | Database>();
  readonly core: CoreClient = new CoreClient(async (call) => {
    await this.library.replay(call);
    for (const file of this.#open) if (!file.closed) await file.replay(call);
  });
  /** A second worker, for whole mods. Editing goes on while it works, and `stop` cancels it. */
  readonly jobs: CoreClient = new CoreClient(
    (call) => this.library.replay(call, true),
    choreDoer((call) => this.library.replay(call)),
  );
  readonly library: Library = new Library(this.core.call, () => this.jobs.renew());
  readonly navigation = new Navigation((place) => this.reveal(place));
  readonly params: ParamResolver = new ParamResolver(this);
  /** Asked after a pause in typing, if a text is sound. An error blocks the download. */
  readonly textChecks: ((document: TextDocument, text: string) => Promise<TextProblem[]>)[] = [];
  /** The resource size table that was opened last, for a mod that has no other. */
  readonly sizeTable = signal<NamedBytes | undefined>(undefined);
  /** Patches that were opened before any file that they could apply to. */
  waitingPatches: NamedBytes[] = [];
  /** The inspector, while it shows something. */
  form: Form | undefined;

  readonly #projects = signal<Project[]>([]);
  readonly #project = signal<Project | undefined>(undefined);
  readonly #document = computed(() => this.project?.document);
  readonly #buffer = computed(() => this.document?.shown);
  #open: Database[] = [];
  #nextKey = 1;
  #navigations = 0;

  get projects(): Project[] {
    return this.#projects.value;
  }

  get project(): Project | undefined {
    return this.#project.value;
  }

  /** There is one at most. */
  get folderProject(): Project | undefined {
    return this.projects.find(({ folder }) => folder);
  }

  get document(): Document | undefined {
    return this.#document.value;
  }

  get database(): Database | undefined {
    return this.document?.kind === "database" ? this.document : undefined;
  }

  get textDocument(): TextDocument | undefined {
    return this.document?.kind === "text" ? this.document : undefined;
  }

  /** The text in the editor. */
  get buffer(): PageBuffer | undefined {
    return this.#buffer.value;
  }

  /** Those of every project. */
  get databases(): Database[] {
    return this.projects.flatMap(({ documents }) =>
      documents.filter((one) => one.kind === "database"),
    );
  }

  /** The cursor, while it is in a database. */
  get here(): Location | undefined {
    const cursor = this.navigation.cursor.value;
    if (cursor?.document.kind !== "database" || cursor.buffer !== this.buffer) return undefined;
    return {
      file: cursor.document,
      page: cursor.buffer.page,
      buffer: cursor.buffer,
      range: cursor.range,
    };
  }

  /** Puts a project in the list, and into view. */
  add(project: Project): void {
    batch(() => {
      this.#projects.value = [...this.projects, project];
      this.activate(project);
      project.view(project.inView);
    });
    this.opened.emit(project.document?.kind === "database" ? project.document : project);
  }

  /** Its edits go with it. */
  close(project: Project): Promise<void> {
    batch(() => {
      this.#projects.value = this.projects.filter((one) => one !== project);
      if (this.project === project) this.activate(this.projects.at(-1));
    });
    return project.close();
  }

  activate(project: Project | undefined): void {
    this.#navigations += 1;
    this.#project.value = project;
  }

  /** Without an entry it is a helper, which a command needs for a while and must `release`. */
  async openDatabase(source: Source, entry?: Entry): Promise<Result<Database>> {
    const key = this.#nextKey++;
    const opened = await this.core.call("open", key, source);
    if (!opened.ok) return opened;
    const file = new Database(this.core.call, key, source, opened.value, entry);
    this.#open = [...this.#open.filter(({ closed }) => !closed), file];
    // A binary seldom has problems, and its first user should not wait for the rest to be checked.
    if (entry && file.info.source === "binary") file.checkSoon();
    else if (entry) void file.check();
    return { ok: true, value: file };
  }

  /** Closes a helper, and leaves a project's database alone. */
  async release(file: Database): Promise<void> {
    if (!file.entry && !file.closed) await file.close();
  }

  reveal(place: Place): void {
    const project = place.entry?.project;
    if (!project || !this.projects.includes(project)) return;
    batch(() => {
      project.view(place.entry, place.buffer);
      this.activate(project);
    });
    this.revealed.emit(place);
  }

  /** Shows a page, selects a range of it and focuses the editor. */
  async goTo(document: Document, page: number, range?: Position): Promise<void> {
    const navigation = ++this.#navigations;
    const buffer = document.kind === "text" ? document.buffer : await document.buffer(page);
    if (navigation !== this.#navigations || !isLive(document) || buffer.removed) return;
    const selection = range && EditorSelection.single(range.from, range.to);
    this.reveal({ entry: document.entry, buffer, selection });
  }

  /** Steps through the history of the project in view, and shows what has changed. */
  travel(direction: "undo" | "redo"): void {
    const place = this.project?.history[direction]();
    if (place) this.reveal(place);
  }
}
