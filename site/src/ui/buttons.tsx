import type { ComponentChildren, VNode } from "preact";
import { pickFiles } from "../platform/files/picking.ts";
import { Icon, type IconName } from "./icons.tsx";
import { classes } from "./rendering.ts";

interface ButtonProps {
  /** Classes beside `button`, such as "small primary". */
  look?: string;
  onClick(): unknown;
  children: ComponentChildren;
  label?: string;
  title?: string;
  disabled?: boolean;
  autofocus?: boolean;
}

export function Button({ look, label, onClick, ...rest }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={classes("button", look)}
      aria-label={label}
      onClick={() => onClick()}
      {...rest}
    />
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): unknown;
  disabled?: boolean;
  expanded?: boolean;
  look?: string;
}

export function IconButton({
  icon,
  label,
  onClick,
  disabled,
  expanded,
  look,
}: IconButtonProps): VNode {
  return (
    <button
      type="button"
      class={classes("icon-button", look)}
      aria-label={label}
      title={label}
      aria-expanded={expanded}
      disabled={disabled}
      onClick={() => onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

export function Toggle(props: {
  sign: string;
  label: string;
  pressed: boolean;
  onChange(pressed: boolean): void;
}): VNode {
  const { sign, label, pressed, onChange } = props;
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={() => onChange(!pressed)}
    >
      {sign}
    </button>
  );
}

/** A large button that is one of a dialog's answers. */
export function Card(props: { label: string; detail?: string; onClick(): unknown }): VNode {
  return (
    <button type="button" class="card" onClick={() => props.onClick()}>
      <strong>{props.label}</strong>
      {props.detail && <span class="muted">{props.detail}</span>}
    </button>
  );
}

/** The picker of a dialog that wants files. The dialog as a whole takes the drop. */
export function DropZone(props: {
  label: string;
  multiple?: boolean;
  onFiles(file: File, ...more: File[]): unknown;
}): VNode {
  const { label, multiple = false, onFiles } = props;
  const pick = async (): Promise<void> => {
    const [file, ...more] = await pickFiles({ multiple });
    if (file) onFiles(file, ...more);
  };
  return (
    <div class="drop-zone">
      <Button onClick={pick}>{label}</Button>
      <span class="muted">or drop {multiple ? "them" : "it"} here</span>
    </div>
  );
}
