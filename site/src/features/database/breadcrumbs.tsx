import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../../model/session.ts";
import { IconButton } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { Caution } from "../../ui/marks.tsx";
import { MenuButton } from "../../ui/menu.tsx";
import { commandEntries, commands } from "../../workbench/commands.ts";
import { goToItem, type OutlineFollower } from "./outline.ts";

const ADDITIONS = ["table.new", "trigger.new", "user.new"];
const ACTIONS = [
  "text.complete",
  "text.help",
  "text.fix",
  "go.definition",
  "go.references",
  "table.rename",
  "table.duplicate",
  "table.delete",
  "text.format",
  "go.anything",
  "show.commands",
];

/** The bar above the text: what the cursor is inside, and what can be done there. */
export function Breadcrumbs({
  session,
  follower,
}: {
  session: Session;
  follower: OutlineFollower;
}): VNode | null {
  const { database, buffer } = session;
  const { outline, trail } = follower.shown.value;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.scrollTo(list.current.scrollWidth, 0));
  if (!database || !buffer) return null;
  const mark = outline?.mark;
  const crumbs = mark
    ? [
        {
          title: mark.file.titleOf(mark.page),
          go: () => session.goTo(mark.file, mark.page, { from: 0 }),
        },
        ...trail.map((item) => ({
          title: item.title || '""',
          go: () => goToItem(session, mark, item),
        })),
      ]
    : [];
  return (
    <>
      <div class="crumb-bar">
        <nav aria-label="Breadcrumbs">
          <ol ref={list}>
            {crumbs.map(({ title, go }, index) => (
              <li>
                <button
                  type="button"
                  aria-current={index === crumbs.length - 1 ? "location" : undefined}
                  onClick={go}
                >
                  {title}
                </button>
              </li>
            ))}
          </ol>
        </nav>
        <MenuButton label="Add" entries={() => commandEntries(...ADDITIONS)}>
          <Icon name="plus" />
        </MenuButton>
        <IconButton
          icon="search"
          label="Search all users"
          onClick={() => commands.run("search.all")}
        />
        <MenuButton label="Editor actions" entries={() => commandEntries(...ACTIONS)} />
      </div>
      {buffer.page === database.pages.definesId && (
        <Caution>
          For experts: every user depends on these definitions, and the game expects its own.
        </Caution>
      )}
    </>
  );
}
