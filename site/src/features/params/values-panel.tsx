import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import type { ParamProblem } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { FilterBox } from "../../ui/filter-box.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import { openPlace } from "./actions.ts";
import { askForSchema, Note, OpenGameButton } from "./note.tsx";
import { openUser } from "./users.ts";
import { selectRows, ValueTree } from "./value-tree.tsx";

const PAUSE_MS = 200;
const MOST_NOTES = 4;

/** What the parameter file in view really sets, and where each value is from. */
export function ValuesPanel({ session }: { session: Session }): VNode {
  const document = session.textDocument;
  return (
    <div class="param-panel">
      {document && <Values key={document} session={session} document={document} />}
    </div>
  );
}

function Values({ session, document }: { session: Session; document: TextDocument }): VNode {
  const filter = useSignal("");
  const withDefaults = useSignal(true);
  const { value } = useAnswer(
    async () => ({
      revision: document.revision,
      result: await session.params.inspect(document),
      schema: await session.core.call("params.schema"),
    }),
    [session.params.epoch],
    PAUSE_MS,
  );
  if (!value) return <p class="muted">Reading…</p>;
  const { result, schema, revision } = value;
  if (!result.ok) return <Note tone="error" text={result.error.message} />;
  const inspection = result.value;
  const { files, user } = inspection;
  const ancestors = inspection.ancestors.flatMap((index) => files[index] ?? []);
  const problems = inspection.problems.filter(({ severity }) => severity !== "hint");

  const fileLink = ({ path, name }: { path: string; name: string }): VNode => (
    <button
      type="button"
      class="param-link"
      title={path}
      onClick={() => openPlace(session, document, path)}
    >
      {name}
    </button>
  );

  function problemNote({ from, to, fix, file, severity, message }: ParamProblem): VNode {
    const other = file === 0 ? undefined : files[file];
    return (
      <Note tone={severity} text={message}>
        {other && <p>In {fileLink(other)}</p>}
        {fix !== undefined && (
          <Button
            look="small"
            onClick={() =>
              document.revision === revision && document.edit({ from, to, insert: fix }, { from })
            }
          >
            Change to {fix}
          </Button>
        )}
      </Note>
    );
  }

  return (
    <>
      <div class="param-heading">
        {inspection.class && <h2>{inspection.class.replaceAll("__", "::")}</h2>}
        {ancestors.length > 0 && (
          <p>
            Inherits from{" "}
            {ancestors.map((file, index) => (
              <>
                {index > 0 && " › "}
                {fileLink(file)}
              </>
            ))}
          </p>
        )}
        {user && (
          <Button
            look="small"
            onClick={() => openUser(document.entry.project, user.module, user.name)}
          >
            Open the {user.module} user {user.name}
          </Button>
        )}
        {problems.slice(0, MOST_NOTES).map(problemNote)}
        {problems.length > MOST_NOTES && (
          <p class="muted">And {problems.length - MOST_NOTES} more.</p>
        )}
        {inspection.incomplete && <OpenGameButton session={session} />}
        {(schema.classes === 0 || schema.missing.length > 0) && (
          <Note
            tone="hint"
            text={
              schema.classes === 0
                ? "With a schema you also get defaults, completion and checks."
                : `The schema lacks ${schema.missing.join(", ")}.`
            }
          >
            <Button look="small" onClick={() => askForSchema(session)}>
              {schema.classes === 0 ? "Add a schema…" : "Add files…"}
            </Button>
          </Note>
        )}
      </div>
      <div class="param-tools">
        <FilterBox
          label="Filter the values"
          placeholder="Filter"
          value={filter.value}
          onChange={(typed) => {
            filter.value = typed;
          }}
        />
        {inspection.hasClass && (
          <label>
            <input
              type="checkbox"
              checked={withDefaults.value}
              onChange={() => {
                withDefaults.value = !withDefaults.value;
              }}
            />
            Defaults
          </label>
        )}
      </div>
      <ValueTree
        context={{ session, document, files, isFiltered: filter.value.trim() !== "" }}
        rows={selectRows(inspection.rows, filter.value.trim().toLowerCase(), withDefaults.value)}
      />
    </>
  );
}
