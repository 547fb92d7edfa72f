import type { ComponentChildren, VNode } from "preact";
import { count } from "../base/wording.ts";
import { type Document, isError } from "../model/content.ts";
import { Icon } from "./icons.tsx";
import { classes } from "./rendering.ts";

export function Dot({ meaning }: { meaning: string }): VNode {
  return <span class="dot" role="img" aria-label={meaning} title={meaning} />;
}

/** How much in a file or a directory differs from the game. */
export function ChangeMark({ changes }: { changes: number }): VNode | null {
  const meaning = `${count(changes, "change")} to the game`;
  const shown = changes > 999 ? "999+" : changes;
  if (changes === 0) return null;
  return (
    <span class="change-mark" role="img" aria-label={meaning} title={meaning} data-count={shown} />
  );
}

export function ErrorBadge({ errors }: { errors: number }): VNode | null {
  const meaning = count(errors, "error");
  if (errors === 0) return null;
  return (
    <span class="badge" role="img" aria-label={meaning} title={meaning}>
      {errors > 99 ? "99+" : errors}
    </span>
  );
}

export function Caution({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="caution">
      <Icon name="warning" />
      {children}
    </p>
  );
}

/** As in `ActorInfo.Product.121.rstbl.byml.zs`, or the class of a parameter file. */
const LONG_ENDING = /\.[^/ ]{12,}$/;

/** Names that are alike differ at their ends, so one that does not fit is cut at its start. */
export function Name(props: { children: string; look?: string | false; title?: string }): VNode {
  const { children, look, title = children } = props;
  const ending = LONG_ENDING.exec(children)?.[0];
  if (ending === undefined) {
    return (
      <span class={classes("label tail", look)} title={title}>
        <bdi dir="ltr">{children}</bdi>
      </span>
    );
  }
  // Files of one folder often share their ending, so it gives way first.
  return (
    <span class={classes("label split", look)} title={title}>
      <span class="tail">
        <bdi dir="ltr">{children.slice(0, -ending.length)}</bdi>
      </span>
      <span class={classes(ending.includes("__") && "tail")}>
        <bdi dir="ltr">{ending}</bdi>
      </span>
    </span>
  );
}

/** A page's title and its marks, the same wherever pages are listed. `as` is another title. */
export function PageLabel({
  document,
  page,
  as,
}: {
  document: Document;
  page: number;
  as?: string;
}): VNode {
  const isText = document.kind === "text";
  const facts = isText ? undefined : document.pages.find(page);
  const title = as ?? (isText ? document.titleOf() : document.titleOf(page));
  const isHash = !as && facts?.kind === "user" && !facts.named;
  return (
    <>
      <Name look={isHash && "hash"}>{title}</Name>
      {(isText ? document.edited : facts?.edited) && <Dot meaning="edited" />}
      <ErrorBadge
        errors={isText ? document.errors : document.problemsOf(page).filter(isError).length}
      />
    </>
  );
}

/** A path that wraps between its steps. */
export function Breakable({ path }: { path: string }): VNode {
  return (
    <>
      {path.split(/(?=[/:])/).map((step) => (
        <>
          {step}
          <wbr />
        </>
      ))}
    </>
  );
}
