import type { VNode } from "preact";
import { kindOfName } from "../../base/names.ts";
import { number, sentence } from "../../base/wording.ts";
import type { Shipped } from "../../model/shipment.ts";
import type { Assembly } from "../../platform/core/types.ts";
import { pickFiles } from "../../platform/files/picking.ts";
import { Button, DropZone } from "../../ui/buttons.tsx";
import { ScrollBox } from "../../ui/failure.tsx";
import { Caution } from "../../ui/marks.tsx";

/** What was done to the size table. With `choose`, the user may give one. */
export function SizeTable({
  mod,
  choose,
}: {
  mod: Shipped | undefined;
  choose?(...files: File[]): unknown;
}): VNode | null {
  if (!mod?.sizes && !choose) return null;
  const pick = async (): Promise<unknown> => choose?.(...(await pickFiles({ multiple: false })));
  return (
    <>
      <h3>Resource size table</h3>
      {mod?.sizes && <Report sizes={mod.sizes} />}
      {choose && mod && !mod.sizes ? (
        <>
          <Caution>Without a raised table, a file that has grown may crash the game.</Caution>
          <p>Give the game’s table, from your dump or from a mod that has already changed it.</p>
          <dl class="table-places">
            <dt>Breath of the Wild</dt>
            <dd>
              <code>System/Resource/ResourceSizeTable.product.srsizetable</code>
            </dd>
            <dt>Tears of the Kingdom</dt>
            <dd>
              <code>System/Resource/ResourceSizeTable.Product.NNN.rsizetable.zs</code>
            </dd>
          </dl>
          <p class="muted">The tables of other games are not known to Linkwright.</p>
          <DropZone label="Choose the size table…" onFiles={choose} />
        </>
      ) : (
        choose && (
          <div class="offers">
            <Button look="small" onClick={pick}>
              Use another table…
            </Button>
          </div>
        )
      )}
    </>
  );
}

/** A pack has many entries that suffice, which are only counted. */
function Report({
  sizes: { game, entries, removed, skipped },
}: {
  sizes: NonNullable<Assembly["sizes"]>;
}): VNode {
  const raised = entries.filter((entry) => entry.raised);
  const enough = entries.length - raised.length;
  const lines = [
    ...raised.map(({ name, before, needed }) => [
      name,
      before === null
        ? `Added, as ${number(needed)}.`
        : `Raised from ${number(before)} to ${number(needed)}.`,
    ]),
    ...removed.map(({ name }) => [name, "Removed, so that the game sizes the file itself."]),
    ...skipped.map(({ path, reason }) => [path, `Skipped. ${sentence(reason)}`]),
  ];
  return (
    <>
      <p class="muted">
        This is the table of {game}.
        {enough > 0 &&
          ` ${enough === 1 ? "1 entry is" : `${number(enough)} entries are`} large enough already.`}
      </p>
      {lines.length > 0 && (
        <ScrollBox label="Size table entries">
          <ul class="size-entries">
            {lines.map(([name, outcome]) => (
              <li>
                <code>{name}</code>
                <span class="muted">{outcome}</span>
              </li>
            ))}
          </ul>
        </ScrollBox>
      )}
      {raised.some(({ name, before }) => before === null && kindOfName(name)?.endsWith("Link")) && (
        <Caution>
          The table had no entry for this database. Check its path, and that the table is of the
          same game and version.
        </Caution>
      )}
    </>
  );
}
