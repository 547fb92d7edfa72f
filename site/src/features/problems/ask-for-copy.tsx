import { shortName } from "../../base/names.ts";
import { fileNameOf } from "../../base/paths.ts";
import { Card } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";

/** Gives the pack whose copy of a member the others are to get. */
export function askForCopy(member: string, packs: string[]): Promise<string | undefined> {
  return ask<string>("Which copy is the right one?", (answer) => ({
    body: (
      <>
        <p>Every pack that holds {shortName(fileNameOf(member))} gets the one that you choose.</p>
        {packs.map((pack) => (
          <Card
            label={`The one in ${fileNameOf(pack)}`}
            detail={pack}
            onClick={() => answer(pack)}
          />
        ))}
      </>
    ),
    dismiss: "Cancel",
  }));
}
