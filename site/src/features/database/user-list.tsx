import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { number } from "../../base/wording.ts";
import { changesOf } from "../../model/comparison.ts";
import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import { FilterBox } from "../../ui/filter-box.tsx";
import { Icon } from "../../ui/icons.tsx";
import { ChangeMark, PageLabel } from "../../ui/marks.tsx";
import { MenuButton } from "../../ui/menu.tsx";
import { withProgress } from "../../ui/notices.tsx";
import { flush } from "../../ui/rendering.ts";
import { ListControl, type ListRow, VirtualList } from "../../ui/virtual-list.tsx";
import { userMenu } from "./user-commands.ts";
import { UserFilter } from "./user-filter.ts";

const filters = new WeakMap<Database, UserFilter>();

export function UserList({ session, file }: { session: Session; file: Database }): VNode {
  const filter = filters.get(file) ?? new UserFilter(file);
  filters.set(file, filter);
  const control = useMemo(() => new ListControl(), []);
  const { users, hashMatch } = filter;
  const { definesId, userCount, hashedCount } = file.pages;
  const shown = file.shown?.page;
  // A new user is listed only once the core has seen it, and the filter may hide any.
  const isListed = shown !== undefined && file.pages.matching("").includes(shown);
  useLayoutEffect(() => {
    if (shown === undefined || !isListed) return;
    if (!users.includes(shown)) filter.set("");
    queueMicrotask(() => {
      flush();
      control.moveTo(filter.users.indexOf(shown));
    });
  }, [shown, isListed]);

  function show(page: number | undefined): void {
    if (page !== undefined)
      void withProgress(`Opening ${file.titleOf(page)}`, session.goTo(file, page));
  }

  const againstGame = file.entry?.project.folder?.game.length ? changesOf(file) : undefined;
  const row = (page: number): ListRow => ({
    current: page === shown,
    content: (
      <>
        <PageLabel document={file} page={page} as={page === hashMatch ? filter.name : undefined} />
        <ChangeMark changes={againstGame?.countOn(page) ?? 0} />
        {page === hashMatch && (
          <span class="aside tag" title={`This name has the hash ${file.titleOf(page)}`}>
            matched by hash
          </span>
        )}
      </>
    ),
  });

  return (
    <div class="users">
      {definesId !== undefined && (
        <div class="pinned">
          <button
            type="button"
            class="row"
            aria-current={shown === definesId}
            onClick={() => show(definesId)}
          >
            <Icon name="sliders" />
            <PageLabel document={file} page={definesId} />
            <span class="aside muted">for experts</span>
          </button>
        </div>
      )}
      <div class="caption">
        <h2>Users</h2>
        <span class="tally" role="status">
          {filter.name && `${number(users.length)} of `}
          {number(userCount)}
        </span>
        <MenuButton label="User actions" entries={() => userMenu(session, file, shown)} />
      </div>
      <FilterBox
        label="Filter users"
        value={filter.typed}
        onChange={(typed) => filter.set(typed)}
        list={control}
        onEnter={() => filter.settled.then(() => session.database === file && show(filter.best))}
      />
      <VirtualList
        label="Users"
        items={users}
        row={row}
        choose={show}
        control={control}
        menu={{ label: "User actions", entries: (page) => userMenu(session, file, page) }}
      />
      {users.length === 0 && (
        <p class="hint muted">
          {userCount === 0 ? "This file has no users." : "No user matches."}
          {hashedCount > 0 &&
            " To find one that is shown as a hash, type its whole name, with the right capitals, or open a names list."}
        </p>
      )}
    </div>
  );
}
