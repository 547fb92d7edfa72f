// Every request of core/api/table, with what it takes and what it gives.
// tests/wasm/requests.test.mjs holds these types against real replies.

import type * as Assist from "./assist-types.ts";
import type { BymlFormat, BymlText } from "./byml.ts";
import type { Chores } from "./files.ts";
import type * as Folder from "./folder-types.ts";
import type { PackChange, Survey } from "./packs.ts";
import type * as Editor from "./param-editor-types.ts";
import type { ActorUsers, Resolution, SchemaInfo } from "./param-types.ts";
import type { Plays, Situation } from "./plays.ts";
import type * as Project from "./project-types.ts";
import type { CompletedSnippet, Snippet, TopLevelTable } from "./snippets.ts";
import type * as Core from "./types.ts";

export type RequestName = keyof Requests;
export type Request<Name extends RequestName> = Requests[Name][0];
export type Reply<Name extends RequestName> = Requests[Name][1];

/** What is left of a request for a caller that has given these fields already. */
export type Rest<Name extends RequestName, Given extends string> = Omit<Request<Name>, Given>;

/** The requests that have all of these fields. */
export type NameTaking<Fields> = {
  [Name in RequestName]: Request<Name> extends Fields ? Name : never;
}[RequestName];

type Bytes = Uint8Array<ArrayBuffer>;
/** For `decodeText`. */
type Utf8 = Bytes;
type Nothing = Record<string, never>;

/** A path among the project's files or, with `bytes`, the name to call those by. */
export interface Source {
  path: string;
  bytes?: Uint8Array | string | null;
  member?: string;
}

export type WithFiles<Answer> = { answer: Answer } | { needs: string[] };

type Given = { file: Source };
type OfDocument = { document: number };
type OfPage = OfDocument & { page: number };
type AtOffset = OfPage & { offset: number };
type Named = { name: string };
type Against = OfDocument & { other?: number };
type Edition = { game?: string; platform?: string };
type Target = Edition & { base?: number; basePath?: string; output?: string };
type Open = Given & Target & { use?: "work" | "whole" | "inspect" | "edit" };
type Opened = { documents: [number, ...number[]]; warnings: Core.FileProblem[] };
export type Checking = "strict" | "lenient" | "none";
export type Settlement = { choices?: (number | null)[]; prefer?: Project.Preference };
type Search = OfDocument & Assist.SearchQuery;
type Yaml = { text: string; base?: Uint8Array; path?: string };

export type Requests = ProjectRequests &
  EditRequests &
  FindingRequests &
  PageRequests &
  AssistRequests &
  ParamRequests &
  StoredRequests &
  FolderRequests &
  ByteRequests & { requests: [Nothing, RequestName[]] };

interface ProjectRequests {
  addDictionary: [Given, null];
  addNames: [Given, number];
  mount: [
    {
      game?: string[];
      mod?: string;
      schema?: string;
      dictionariesAbove?: string[];
      avoidsDictionaries?: boolean;
    },
    Core.FileProblem[],
  ];
  placeInMod: [{ mod: string; path: string }, string];
  locate: [{ path: string }, string | null];
  listMod: [Nothing, string[]];

  open: [Open, Opened];
  openVersions: [{ original: Open; versions: Source[]; prefer?: Project.Preference }, Opened];
  close: [OfDocument, null];
  facts: [OfDocument, Project.Facts];
  saveChoices: [OfDocument, [Core.SaveChoice, ...Core.SaveChoice[]]];
  measure: [OfDocument, Core.Measurement];
  save: [OfDocument & { kind?: Core.SaveKind; braces?: boolean }, Bytes];
  write: [{ outputs: (OfDocument & { path: string })[] }, Project.Written];
  convert: [
    Edition & {
      input: string;
      output?: string;
      base?: string;
      users?: string[];
      braces?: boolean;
    },
    Project.Written,
  ];
  check: [{ what: Open; all?: boolean; membersApart?: boolean }, Project.Finding[]];
  applyFixes: [{ mod: string; findings: Project.Finding[] }, number];

  compareMod: [{ mod: string; output?: string }, Project.ModComparison];
  /** The comments of `earlier`, the source that the mod was built from, are kept. */
  writeSource: [
    { mod: string; output: string; earlier?: string; typed?: Folder.TypedText[] },
    Project.ModComparison,
  ];
  assemble: [
    {
      mods: string[];
      output: string;
      settlement?: Settlement;
      onto?: string;
      changesAllCopies?: boolean;
      onlyCopies?: Folder.OnlyCopies;
      options?: string[];
      checking?: Checking;
    },
    Project.Assembly,
  ];
  clone: [{ donor: string; name: string; output: string } & Project.CloneOptions, Project.Cloned];
  raiseSizes: [{ table: string; mod: string; output: string }, Project.RaisedSizes];
}

interface EditRequests {
  find: [OfDocument & { text: string }, Project.Found[]];
  get: [OfDocument & { path: string }, Project.Found[]];
  edit: [
    {
      steps: (OfDocument & ({ path: string; value: string } | { patch: Source }))[];
      prefer?: Project.Preference;
    },
    Project.EditsMade,
  ];
  changes: [Against, Core.Change[]];
  patch: [Against, Utf8];
  revert: [Against & { change: number }, Core.Proposal];
  apply: [OfDocument & { patch: Source; commit?: boolean }, Core.PatchProposal];
  copy: [
    OfDocument & {
      source: number;
      path: string;
      to?: string;
      as?: string;
      replace?: boolean;
      commit?: boolean;
    },
    Core.Proposal,
  ];
  combine: [OfDocument & Settlement & { mods: number[]; commit?: boolean }, Core.Combination];
  port: [OfDocument & Target, Opened];
}

type Sought = { text: string; references?: boolean };

interface FindingRequests {
  /** A folder, a zip or a file. */
  searchWithin: [Given & Sought, Project.Searched];
  /** Which of a folder's files are found by their names, and which are for `searchContent`. */
  searchNames: [{ paths: string[] } & Sought, { named: string[]; toRead: string[] }];
  searchContent: [Given & Sought, Project.Searched];
  renameInMod: [{ mod: string; from: string; to: string }, Project.Renamed];
  placeInYaml: [Named & { text: string; path: string }, Editor.Range];
  tableRows: [Named & { text: string }, Folder.TableRows];
  /** As the title of its row in GameDataList has it. */
  flagHash: [Named, string];
}

interface PageRequests {
  games: [Nothing, Core.Game[]];
  platforms: [Nothing, Core.Platform[]];
  info: [OfDocument, Core.DocumentInfo];
  /** `unchecked` is quicker for a binary that has just been opened, and counts no errors in it. */
  pages: [OfDocument & { unchecked?: boolean }, Core.Page[]];
  page: [OfPage, Core.Page];
  findUser: [OfDocument & Named, number | null];
  text: [OfPage, Utf8];
  setText: [OfPage & { text: string | null }, Core.Problem[]];
  problems: [OfDocument, Core.Problem[]];
  plays: [{ at: OfPage } & Situation, Plays];
  snippetTables: [OfPage, TopLevelTable[]];
  makeSnippet: [{ at: OfPage; table?: number }, Omit<Snippet, "language">];
  completeSnippet: [Omit<Snippet, "language">, CompletedSnippet];
}

interface AssistRequests {
  complete: [AtOffset, Assist.Completions | null];
  hover: [AtOffset, Assist.Hover | null];
  inspect: [AtOffset, Assist.Inspection | null];
  outline: [OfPage, Assist.OutlineItem[]];
  definition: [AtOffset, Assist.Location | null];
  references: [AtOffset, Assist.Hit[]];
  format: [OfPage, Assist.Edited];
  fixes: [OfPage, Assist.Fix[]];
  /** `name` is the title of the fix. */
  applyFix: [AtOffset & Named, Assist.Edited];
  newUser: [OfDocument & Named, Assist.Edited];
  cloneUser: [OfPage & Named, Assist.Edited];
  renameUser: [OfPage & Named, Assist.Edited];
  deleteUser: [OfPage, Assist.Edited];
  renameTable: [AtOffset & Named, Assist.Edited];
  duplicateTables: [OfPage & { offsets: number[] }, Assist.Edited];
  deleteTables: [OfPage & { offsets: number[] }, Assist.Edited];
  setValues: [{ at: AtOffset; values: Assist.FieldValue[] }, Assist.Edited];
  search: [Search & { limit: number }, Assist.SearchResult];
  prepareSearch: [OfDocument, boolean];
  replaceAll: [Search & { replacement: string }, Assist.Edited];
  showOriginalProblems: [OfDocument & { show: boolean }, null];
}

type InText = Editor.ParamText;
type Keys = { keys: string[] };

interface ParamRequests {
  addSchema: [Given, SchemaInfo];
  describeSchema: [Nothing, SchemaInfo];
  isSchema: [Given, boolean];
  supplyParamFile: [Given, null];
  forgetParamFiles: [Nothing, null];
  resolveParams: [{ path: string }, WithFiles<Resolution>];
  actorUsers: [{ path: string }, WithFiles<ActorUsers>];
  actorRows: [Given, Editor.ActorRow[]];

  inspectParams: [InText, WithFiles<Editor.ParamInspection>];
  paramLinks: [InText, (Editor.ParamLink & Editor.Range)[]];
  followParamLink: [InText & Editor.ParamLink, WithFiles<string | null>];
  paramOrigin: [InText & Keys, WithFiles<({ path: string } & Keys) | null>];
  paramRange: [{ text: string } & Keys, Editor.Range | null];
  overrideParam: [InText & Keys, WithFiles<{ edit: Editor.Insertion; value: Editor.Range }>];
  hoverParam: [InText & { offset: number }, WithFiles<Editor.ParamHover | null>];
  completeParam: [InText & { offset: number }, WithFiles<Editor.ParamCompletions>];
  editActorRow: [
    { text: string; actor: string; module: Core.Module; user: string },
    Editor.Insertion,
  ];
}

interface ByteRequests {
  doChores: [Chores, (Bytes | null)[]];
  identify: [Given, Core.FileKind];
  survey: [Given, Survey];
  unwrap: [Given, Named & { bytes: Bytes }];
  decodeYaml: [Given, { text: Utf8; binaryName: string; layers: string[] }];
  bymlToYaml: [Given, Omit<BymlText, "text"> & { text: Utf8 }];
  checkYaml: [Yaml, Omit<Core.Problem, "page">[]];
  yamlToByml: [Yaml & Named & Partial<BymlFormat> & { bare?: boolean }, Bytes];
  readPack: [
    Given,
    { layers: string[]; members: [name: string, offset: number, size: number][]; bytes: Bytes },
  ];
  /** Without a file, it makes a new archive. */
  rewritePack: [Partial<Given> & { changes: PackChange[]; bare?: boolean }, Bytes];
  databasesInPack: [Given, string[]];
  safePaths: [{ names: string[] }, string[]];
  outgrows: [{ before: Uint8Array; after: Uint8Array }, boolean];
  updateSizes: [
    { table: Source; files: { path: string; bytes: Uint8Array; covered?: Uint8Array }[] },
    Core.SizeTableUpdate,
  ];
}

type TwoVersions = Named & { before?: Uint8Array; after: Uint8Array };

interface StoredRequests {
  changesBetween: [TwoVersions, Core.Change[]];
  withoutChange: [Required<TwoVersions> & { change: number }, Bytes];
  textMeaning: [Named & { text: string; wanted: Uint8Array }, Utf8];
  differingLines: [{ before: string; after: string }, Folder.DifferingLines[]];
  makePatch: [TwoVersions, Named & { text: Utf8 }];
  patchFile: [
    Given & { patch: Source },
    { bytes: Bytes; changes: Core.Change[]; warnings: Core.FileProblem[] },
  ];
  mergeFiles: [
    { original: Source; mods: Source[]; kind?: string; settlement?: Settlement },
    Folder.MergedFiles,
  ];
  /** An option's file, with the changes that lead from `original` to `main`. */
  followMain: [Folder.OptionFile, Bytes];
  /** What an option's file would be without its own changes. `original` is the game's. */
  beneathOption: [Folder.OptionFile, Bytes];
  patchKind: [Given, Folder.PatchKind];
  /** Why the game could not read `after` in the place of `before`. */
  findMisfit: [TwoVersions, string | null];
  printText: [Given, Omit<Folder.PrintedFile, "text"> & { text: Utf8 }];
  /** Of a database, whether or not it has errors. */
  unfinishedText: [OfDocument, Utf8];
}

type InFolder = { folder: string; isGame?: boolean };

interface FolderRequests {
  conventions: [Nothing, Folder.Conventions];
  /** From then on, messages name what the page has in place of the command's flags. */
  advisePage: [Nothing, null];
  layOut: [InFolder, Folder.FolderLayout];
  editionOf: [InFolder, Folder.FolderEdition];
  placeFile: [{ path: string }, Folder.FilePlace];
  walk: [{ path: string }, string[]];
  readFile: [{ path: string }, Bytes];
}
