// embed.html. The embedding page can read the snippet and nothing else: a visitor's files are
// opened by visitor-files.ts, in a worker of their own.

import { render } from "preact";
import { offerReload } from "../features/offline/reloading.ts";
import { decodeLink, LINK_PREFIX } from "../features/share/link.ts";
import type { LinkedMod } from "../features/share/linked-mod.ts";
import { toHeight, toTheme } from "../features/share/options.ts";
import { Refusal, toSnippet } from "../features/share/snippet.ts";
import type { SnippetView } from "../features/share/snippet-view.tsx";
import { forceTheme } from "../features/share/theme.ts";
import type { Snippet } from "../platform/core/types.ts";
import { acceptDrops, pickFiles } from "../platform/files/picking.ts";
import { Button } from "../ui/buttons.tsx";
import { Notices, reportFailure, toast } from "../ui/notices.tsx";
import { byId } from "../ui/rendering.ts";
import { answerParent, type FrameRequest, tell } from "./messages.ts";

const query = new URLSearchParams(location.search);
const mode = query.get("mode");
const theme = toTheme(query.get("theme"));
const height = toHeight(query.get("height"));
const visitorFiles = () => import("./visitor-files.ts");
let view: Promise<SnippetView> | undefined;

async function createView(): Promise<SnippetView> {
  const [{ SnippetView }, { offerToUse }] = await Promise.all([
    import("../features/share/snippet-view.tsx"),
    import("../features/share/use-button.tsx"),
  ]);
  const created = new SnippetView({
    editable: mode === "edit",
    theme,
    height: height ?? "fill",
    showPlays: query.has("plays"),
    action: (snippet, checked) =>
      offerToUse(checked, async () => (await visitorFiles()).useAndDownload(snippet, checked)),
  });
  created.edited.listen((errors) => tell({ type: "changed", errors }));
  byId("content").append(created.element);
  return created;
}

async function showMod(mod: LinkedMod): Promise<void> {
  const { ModView } = await import("../features/share/mod-view.tsx");
  render(
    <>
      <div class="mod-source" role="group" aria-label="What the mod changes" tabIndex={0}>
        <ModView mod={mod} />
      </div>
      <div class="mod-foot">
        <span class="muted">The page around this box cannot read your files.</span>
        <Button look="primary" onClick={async () => (await visitorFiles()).buildMod(mod)}>
          Build it for my game…
        </Button>
      </div>
    </>,
    byId("mod"),
  );
}

function showOnly(part: string): void {
  for (const id of ["complaint", "content", "mod"]) byId(id).hidden = id !== part;
}

async function show(content: Snippet | LinkedMod): Promise<void> {
  if ("files" in content) {
    await showMod(content);
  } else {
    view ??= createView();
    await (await view).load(content);
  }
  showOnly("files" in content ? "mod" : "content");
}

async function showLink(): Promise<void> {
  try {
    const { hash } = location;
    const linked =
      hash.startsWith(LINK_PREFIX) && (await decodeLink(hash.slice(LINK_PREFIX.length)));
    await show(linked || { language: "xlink", text: "" });
  } catch (error) {
    byId("complaint").textContent = error instanceof Error ? error.message : String(error);
    showOnly("complaint");
  }
}

function convert(files: File[]): void {
  if (files.length > 0) void visitorFiles().then((module) => module.convertFiles(files));
}

async function showConvertBox(): Promise<void> {
  byId("content").closest("main")?.setAttribute("aria-label", "Linkwright’s converter");
  const choose = async (): Promise<void> => convert(await pickFiles({ multiple: true }));
  render(
    <div class="drop-zone large">
      <p class="drop-title">Drop a file here to convert it</p>
      <p class="muted">
        XLink databases, BYML files and messages become text, and text a file for the game
      </p>
      <Button look="primary" onClick={choose}>
        Choose files…
      </Button>
      <p class="muted">Nothing is uploaded, and the page around this box cannot read your files.</p>
    </div>,
    byId("content"),
  );
}

async function answer(request: FrameRequest) {
  if (mode === "convert") throw new Refusal("A frame that converts files takes no requests.");
  if (request.type === "getText") {
    return { type: "text", text: (await view)?.snippet.text ?? "" } as const;
  }
  if (request.type !== "load") throw new Refusal("A request’s type must be load or getText.");
  await show(
    typeof request.link === "string" ? await decodeLink(request.link) : toSnippet(request),
  );
  return { type: "loaded" } as const;
}

function applyTheme(): void {
  if (theme === "auto") return;
  document.documentElement.style.colorScheme = theme;
  for (const sheet of document.styleSheets) forceTheme(sheet, theme);
}

/** A sandbox without allow-forms withholds the submit event, which our dialogs wait for. */
function submitWithoutSending(event: MouseEvent): void {
  const submitter = event.target instanceof Element ? event.target.closest("button") : null;
  if (submitter?.type !== "submit" || !submitter.form) return;
  event.preventDefault();
  if (!submitter.form.reportValidity()) return;
  submitter.form.dispatchEvent(new SubmitEvent("submit", { cancelable: true, submitter }));
}

applyTheme();
render(<Notices />, byId("notices"));
addEventListener("vite:preloadError", offerReload);
addEventListener("click", submitWithoutSending);
addEventListener("unhandledrejection", (event) => reportFailure(event.reason));
// In the other modes a dropped file is ignored, rather than shown by the browser.
acceptDrops(
  document.body,
  mode === "convert" ? convert : () => {},
  () => mode === "convert" && toast("This box converts files, not folders."),
);
if (height !== undefined) {
  document.body.classList.add("grows");
  new ResizeObserver(() => {
    tell({ type: "resize", height: Math.ceil(document.body.getBoundingClientRect().height) });
  }).observe(document.body);
}
if (mode !== "convert") addEventListener("hashchange", showLink);

const started = mode === "convert" ? showConvertBox() : showLink();
answerParent(answer, started);
void started.then(() => tell({ type: "ready" }));
