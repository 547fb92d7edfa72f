// What must be asked before a file can be opened.

import type { VNode } from "preact";
import { kindOfName } from "../../base/names.ts";
import { fileNameOf } from "../../base/paths.ts";
import { sentence } from "../../base/wording.ts";
import { asOpened, type Database } from "../../model/database.ts";
import type { Layer } from "../../model/layer.ts";
import type { BymlFormat, Game, NamedBytes, Platform, Source } from "../../platform/core/types.ts";
import { Card, DropZone } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { describeDatabase, MODULE_TITLES } from "../../ui/labels.ts";

export function askForDictionary(
  wantedBy: string,
  { path, message }: { path: string; message: string },
  complaint: string | undefined,
): Promise<File | undefined> {
  return ask<File>(`${wantedBy} needs a dictionary`, (answer) => ({
    body: (
      <>
        <p>
          The game compresses such files with the help of <code>romfs/{path}</code>, which is in
          your dump. Give it once, and this browser remembers it.
        </p>
        {complaint && (
          <p class="complaint" role="alert">
            {complaint}
          </p>
        )}
        <DropZone label={`Choose ${fileNameOf(path)}…`} onFiles={answer} />
        <p class="muted">
          <small>{sentence(message)}</small>
        </p>
      </>
    ),
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

/** A browsable archive is open behind the dialog, so the others are a click away. */
export function askForMember(
  archive: string,
  members: string[],
  { browsable = false } = {},
): Promise<string | undefined> {
  function hint(member: string): string {
    const kind = kindOfName(member);
    return kind === "ELink" || kind === "SLink" ? MODULE_TITLES[kind] : "";
  }
  return ask<string>(`Which database in ${archive}?`, (answer) => ({
    body: (
      <>
        <p>This archive holds several.</p>
        {members.map((member) => (
          <Card key={member} label={member} detail={hint(member)} onClick={() => answer(member)} />
        ))}
        {browsable && (
          <p class="muted">
            You can open the others from the pack later. One download holds all your edits.
          </p>
        )}
      </>
    ),
    dismiss: browsable ? "Browse the pack" : "Cancel",
  }));
}

type Options = [value: string, title: string][];

/** Neither choice has a default, as a wrong one would crash the game. */
function TwoChoices({
  choices,
  answer,
}: {
  choices: Record<string, Options>;
  answer(first: string, second: string): void;
}): VNode {
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const [first, second] = event.currentTarget.querySelectorAll("select");
    answer(first?.value ?? "", second?.value ?? "");
  }
  return (
    <>
      <h3>Or build it without the original</h3>
      <form class="game-form" onSubmit={submit}>
        {Object.entries(choices).map(([label, options]) => (
          <label key={label}>
            {label}
            <select required>
              <option value="">Choose…</option>
              {options.map(([value, title]) => (
                <option key={value} value={value}>
                  {title}
                </option>
              ))}
            </select>
          </label>
        ))}
        <button type="submit" class="button">
          Open
        </button>
      </form>
    </>
  );
}

function OriginalPicker({
  hasOthers,
  answer,
}: {
  hasOthers: boolean;
  answer(file: File): void;
}): VNode {
  return (
    <DropZone
      label={hasOthers ? "Choose another original…" : "Choose the original file…"}
      onFiles={answer}
    />
  );
}

/** An open file as the base, a game and a platform, or an original that is yet to be read. */
type DatabaseTarget = { base: Source } | { game: string; platform: string } | File;

/** Without `targets` the text is a fragment, for which only a base will do. */
export function askForTarget(
  name: string,
  bases: Database[],
  targets: { games: Game[]; platforms: Platform[] } | undefined,
): Promise<DatabaseTarget | undefined> {
  const optionsOf = (all: Game[]): Options => all.map(({ id, title }) => [id, title]);
  return ask<DatabaseTarget>(
    targets ? `Which game is ${name} for?` : `Which database does ${name} add to?`,
    (answer) => ({
      body: (
        <>
          <p>
            {targets
              ? "XLink text does not say. The best answer is the game’s file that the text was made from: then only what you changed will differ from it."
              : "This text has no ParamDefines, so it only adds or replaces users in a game’s file."}
          </p>
          {bases.map((file) => (
            <Card
              key={file.key}
              label={`Use ${file.name}`}
              detail={
                describeDatabase(file.info) +
                (file.edited ? " · as opened, without your edits" : "")
              }
              onClick={() => answer({ base: asOpened(file) })}
            />
          ))}
          <OriginalPicker hasOthers={bases.length > 0} answer={answer} />
          {targets && (
            <TwoChoices
              choices={{ Game: optionsOf(targets.games), Platform: optionsOf(targets.platforms) }}
              answer={(game, platform) => answer({ game, platform })}
            />
          )}
        </>
      ),
      dismiss: "Cancel",
      onDrop: answer,
    }),
  );
}

const BYML_CHOICES: Record<string, Options> = {
  Version: Object.entries({
    1: "1 (Splatoon)",
    2: "2 (Breath of the Wild)",
    3: "3 (Super Mario Odyssey)",
    4: "4",
    5: "5",
    6: "6",
    7: "7 (Tears of the Kingdom)",
  }),
  "Byte order": Object.entries({ little: "Little (Switch)", big: "Big (Wii U)" }),
};

/** Gives an open binary, an original that is yet to be read, or for YAML no original. */
export function askForTextTarget(
  name: string,
  bases: (NamedBytes & { detail: string })[],
  isYaml: boolean,
): Promise<NamedBytes | File | BymlFormat | undefined> {
  return ask<NamedBytes | File | BymlFormat>(`Which file was ${name} made from?`, (answer) => ({
    body: (
      <>
        <p>
          {isYaml
            ? "YAML does not say which version and byte order the game wants. The best answer is the"
            : "Give the"}{" "}
          game’s own file: then only what you changed will differ from it.
        </p>
        {bases.map(({ detail, ...base }) => (
          <Card label={`Use ${base.name}`} detail={detail} onClick={() => answer(base)} />
        ))}
        <OriginalPicker hasOthers={bases.length > 0} answer={answer} />
        {isYaml && (
          <TwoChoices
            choices={BYML_CHOICES}
            answer={(version, order) =>
              answer({ version: Number(version), byteOrder: order === "big" ? "big" : "little" })
            }
          />
        )}
      </>
    ),
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

/** Gives one of the open files, or a file that is yet to be read. */
export function askForOtherFile(
  title: string,
  purpose: string,
  open: Database[],
): Promise<Database | File | undefined> {
  return ask<Database | File>(title, (answer) => ({
    body: (
      <>
        <p>{purpose}</p>
        {open.map((file) => (
          <Card
            key={file.key}
            label={file.name}
            detail={describeDatabase(file.info) + (file.edited ? " · with your edits" : "")}
            onClick={() => answer(file)}
          />
        ))}
        <DropZone
          label={open.length > 0 ? "Choose another file…" : "Choose a file…"}
          onFiles={answer}
        />
      </>
    ),
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

type Layering = "of" | "over" | "under" | "instead";

/** With `mayBeGame`, the open folder is taken for a mod, but may be a part of a dump. */
export function askHowToLayer(
  added: Layer,
  open: string,
  mayBeGame: boolean,
): Promise<Layering | undefined> {
  return ask<Layering>(`What is ${added.name}?`, (answer) => ({
    body: (
      <>
        <p>A folder is open already: {open}.</p>
        {mayBeGame && added.role === "mod" && (
          <Card
            label={`A mod of the game ${open}`}
            detail={`${open} is then the game, or the part of it that you have`}
            onClick={() => answer("of")}
          />
        )}
        <Card
          label={mayBeGame ? "A mod over it, which is a mod too" : "A mod over it"}
          detail={`${mayBeGame ? "No game is open then. " : ""}Where both have a file, the new folder’s is used`}
          onClick={() => answer("over")}
        />
        <Card
          label="The game under it"
          detail="The new folder gives the files that the open one lacks"
          onClick={() => answer("under")}
        />
        <Card
          label="Something else"
          detail="Close the open folder, and open this one instead"
          onClick={() => answer("instead")}
        />
      </>
    ),
    dismiss: "Cancel",
  }));
}
