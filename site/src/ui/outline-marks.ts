import type { OutlineKind } from "../core/services/assist.ts";
import type { IconName } from "./icons.ts";

export const KIND_ICONS: Record<OutlineKind, IconName | undefined> = {
  user: "user",
  section: undefined,
  slot: "slot",
  action: "action",
  property: "sliders",
  trigger: "trigger",
  asset: "asset",
  container: "container",
  parameter: "sliders",
};
