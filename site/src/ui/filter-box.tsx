import type { VNode } from "preact";
import { VERBATIM } from "./rendering.ts";
import type { ListControl } from "./virtual-list.tsx";

interface Props {
  label: string;
  /** By default the label. */
  placeholder?: string;
  value: string;
  onChange(typed: string): void;
  /** The list that it filters, which the down arrow goes to. */
  list?: ListControl;
  onEnter?(): unknown;
}

export function FilterBox({
  label,
  placeholder = label,
  value,
  onChange,
  list,
  onEnter,
}: Props): VNode {
  function onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" && list) list.focus();
    else if (event.key === "Enter" && onEnter) onEnter();
    else return;
    event.preventDefault();
  }
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      {...VERBATIM}
      onKeyDown={onKey}
      onInput={(event) => {
        onChange(event.currentTarget.value);
        list?.moveTo(0);
      }}
    />
  );
}
