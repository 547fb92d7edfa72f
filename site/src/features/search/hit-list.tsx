import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Database } from "../../model/database.ts";
import type { Hit } from "../../platform/core/types.ts";
import { type ListControl, type ListRow, VirtualList } from "../../ui/virtual-list.tsx";

const BY_NAME = new Intl.Collator("en");

interface Props {
  label: string;
  file: Database;
  hits: Hit[];
  control?: ListControl;
  choose?(hit: Hit): unknown;
  /** Each line is then shown as it would become. */
  replacement?: string;
}

export function HitList({ label, file, hits, control, choose, replacement }: Props): VNode {
  const chosen = useSignal<number | undefined>(undefined);
  const sorted = useMemo(() => {
    const byPage = [...Map.groupBy(hits, ({ page }) => page)];
    return byPage
      .sort(([a], [b]) => BY_NAME.compare(file.titleOf(a), file.titleOf(b)))
      .flatMap(([, some]) => some);
  }, [hits, file]);

  function row({ preview, previewFrom: start, from, to, page, line }: Hit, index: number): ListRow {
    const end = start + to - from;
    const found = preview.slice(start, end);
    const place = `${file.titleOf(page)}, line ${line}`;
    const content = (
      <>
        <span class="label place muted" title={place}>
          {place}
        </span>
        <code class="label">
          {preview.slice(0, start)}
          {replacement === undefined ? <mark>{found}</mark> : <del>{found}</del>}
          {replacement && <ins>{replacement}</ins>}
          {preview.slice(end)}
        </code>
      </>
    );
    return { current: index === chosen.value, content };
  }

  return (
    <VirtualList
      label={label}
      look="hit-list"
      items={sorted}
      row={row}
      control={control}
      choose={(hit, index) => {
        chosen.value = index;
        choose?.(hit);
      }}
    />
  );
}
