import type { VNode } from "preact";
import { fileSize } from "../../base/wording.ts";
import type { Database } from "../../model/database.ts";
import type { Failure, Platform, PortedFile } from "../../platform/core/types.ts";
import { Button, Card, DropZone } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { Complaint, ProblemBox } from "../../ui/failure.tsx";
import { describeDatabase } from "../../ui/labels.ts";

/** A platform, or the target's own binary: open, or yet to be read. */
export type Conversion = Platform | Database | File;

function Bases({
  bases,
  label,
  answer,
}: {
  bases: Database[];
  label: string;
  answer(base: Conversion): void;
}): VNode {
  return (
    <>
      {bases.map((base) => (
        <Card
          key={base.key}
          label={`Like ${base.name}`}
          detail={describeDatabase(base.info)}
          onClick={() => answer(base)}
        />
      ))}
      <DropZone label={label} onFiles={answer} />
    </>
  );
}

/** A member is converted with its pack. */
function wholeName(file: Database): string {
  return file.entry?.outermost.fileName ?? file.name;
}

export function askForConversion(
  file: Database,
  bases: Database[],
  platforms: Platform[],
): Promise<Conversion | undefined> {
  return ask<Conversion>(`Convert ${wholeName(file)}`, (answer) => ({
    body: (
      <>
        <p class="muted">
          Now: {describeDatabase(file.info)}. You get a new file, and this one stays as it is.
        </p>
        <h3>To another platform of the same game</h3>
        <div class="choice-row">
          {platforms
            .filter(({ title }) => title !== file.info.platform)
            .map((platform) => (
              <Card key={platform.id} label={platform.title} onClick={() => answer(platform)} />
            ))}
        </div>
        <h3>Into the file of another game or platform</h3>
        <p>
          Give its own database, or the pack that holds it. The result has its version, packing and
          ParamDefines.
        </p>
        <Bases bases={bases} label="Choose that file…" answer={answer} />
      </>
    ),
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

/** After a pack could not be converted whole. */
export function askForOtherPack(
  file: Database,
  { title }: Platform,
  failure: Failure,
  bases: Database[],
): Promise<Conversion | undefined> {
  return ask<Conversion>(`Cannot convert all of ${wholeName(file)}`, (answer) => ({
    body: (
      <>
        <Complaint reason={failure} />
        <h3>Convert into the {title} game’s own pack</h3>
        <p>
          Give {wholeName(file)} from the game on {title}. You get that pack, with this database
          converted and put into it. Its other members stay as they are: to bring another database
          along, convert that into the result.
        </p>
        <Bases
          bases={bases.filter(({ info }) => info.platform !== file.info.platform)}
          label={`Choose the ${title} pack…`}
          answer={answer}
        />
      </>
    ),
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

export async function confirmConversion({ name, bytes, warnings }: PortedFile): Promise<boolean> {
  const accepted = await ask<true>(`${name} is ready`, (answer) => ({
    body: (
      <>
        <p>
          {warnings.length > 0
            ? "Not everything had a place in the target:"
            : "Everything had a place in the target."}
        </p>
        {warnings.length > 0 && <ProblemBox label="What had no place" problems={warnings} />}
        <p class="muted">
          The file is {fileSize(bytes.length)}. To raise the target game’s size table for it, open
          the download and choose Mod (.zip).
        </p>
      </>
    ),
    dismiss: "Cancel",
    actions: (
      <Button look="primary" autofocus onClick={() => answer(true)}>
        Download
      </Button>
    ),
  }));
  return accepted === true;
}
