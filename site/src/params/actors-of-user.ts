import "./params.css";
import type { Session } from "../model/session.ts";
import { button, h, renderer, type View } from "../ui/dom.ts";
import { toast } from "../ui/toasts.ts";
import { count } from "../ui/wording.ts";
import { actorTables } from "./actor-table.ts";

/** The panel beside a database that lists the actors which share the user in view. */
export function createActorsOfUser(session: Session): View {
  const element = h("div", { class: "param-panel" });

  async function openActor(actor: string): Promise<void> {
    const files = actorTables.get(session)?.files;
    const path = `Pack/Actor/${actor}.pack.zs`;
    if (await files?.readFile(path)) await files?.openPath(path);
    else toast(`${path} is in no open folder.`);
  }

  function summary(user: string, actors: string[]): string {
    if (actors.length === 0) return `ActorInfo gives ${user} to no actor.`;
    if (actors.length === 1) return `One actor uses ${user}.`;
    return `${count(actors.length, "actor")} share ${user}, so a change to it changes them all.`;
  }

  const renderAll = renderer<{ user: string | undefined; actors: string[] }>(
    element,
    ({ user, actors }) => [
      h("p", {}, user ? summary(user, actors) : "Open a user to see which actors it serves."),
      actors.length > 0 &&
        h(
          "ul",
          { class: "param-actors", "aria-label": "Actors" },
          ...actors.map((actor) =>
            h(
              "li",
              {},
              button({ class: "param-link" }, () => openActor(actor), actor),
            ),
          ),
        ),
    ],
  );

  return {
    element,
    render() {
      const here = session.navigation.here;
      const page = here?.file.pages.get(here.page);
      const user = page?.kind === "user" ? page.title : undefined;
      const table = actorTables.get(session);
      const actors = here && user && table ? table.actorsOf(here.file.info.module, user) : [];
      renderAll({ user, actors });
    },
  };
}
