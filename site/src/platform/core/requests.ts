import type { Workspace } from "../../../../wasm/src/index.ts";
import { Documents } from "./context.ts";
import { Service } from "./service.ts";
import { AssistService } from "./services/assist.ts";
import { FindingService } from "./services/finding.ts";
import { ModService } from "./services/mods.ts";
import { PackService } from "./services/packs.ts";
import { ParamService } from "./services/params.ts";
import { PlaysService } from "./services/plays.ts";
import { ShareService } from "./services/share.ts";
import { SuppliedFiles } from "./supplied-files.ts";

/** Each public method of a service is a request, named with the service's prefix. */
const SERVICES = {
  "": Service,
  "assist.": AssistService,
  "finding.": FindingService,
  "mods.": ModService,
  "packs.": PackService,
  "params.": ParamService,
  "plays.": PlaysService,
  "share.": ShareService,
};

type Services = { [Prefix in keyof typeof SERVICES]: InstanceType<(typeof SERVICES)[Prefix]> };

type Entry = {
  [Prefix in keyof Services]: {
    [Name in keyof Services[Prefix] & string]: [`${Prefix}${Name}`, Services[Prefix][Name]];
  }[keyof Services[Prefix] & string];
}[keyof Services];

/** What the page can ask of the worker. */
export type Requests = { [One in Entry as One[0]]: One[1] };

export function answerWith(
  workspace: Workspace,
  files = new SuppliedFiles(),
): (method: string, args: unknown[]) => unknown {
  workspace.bridge.expect("advisePage", {});
  const context = { workspace, files, documents: new Documents() };
  const services = new Map<string, object>(
    Object.entries(SERVICES).map(([prefix, Kind]) => [prefix, new Kind(context)]),
  );
  return (method, args) => {
    const nameStart = method.indexOf(".") + 1;
    const service = services.get(method.slice(0, nameStart)) ?? {};
    return Reflect.apply(Reflect.get(service, method.slice(nameStart)), service, args);
  };
}
