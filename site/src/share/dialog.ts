import "./share.css";
import type { Result } from "../core/types.ts";
import { ask } from "../dialogs/dialog.ts";
import { toHeight, toTheme } from "../embed/options.ts";
import { h } from "../ui/dom.ts";
import { count, sentence } from "../ui/wording.ts";
import { copyButton } from "./clipboard.ts";
import { encodeLink } from "./link.ts";
import { elementMarkup, frameMarkup, type Look, linkTo, wikiTemplate } from "./markup.ts";
import { Refusal, type Snippet, toSnippet } from "./snippet.ts";

/** Something that can be shared. Without `make` it is the box that converts files. */
export interface Subject {
  label: string;
  /** For a link to it. */
  title?: string;
  make?(): Promise<Result<Snippet>>;
}

const CONVERT_BOX: Subject = { label: "A box that converts the visitor’s own files" };
const LONGEST_CHAT_MESSAGE = 2000;
const TOO_LARGE = "Share a smaller part, or download it and attach the file.";

const FORMS = {
  link: ["Link", "Works anywhere. It holds the text itself, so nothing is uploaded."],
  template: ["MediaWiki", "The same link, for a wiki that has the Linkwright template."],
  frame: ["Frame", "For a page that may hold an iframe."],
  script: ["Script", "For a page that may load a script. The text stays readable without it."],
} as const;

type Form = keyof typeof FORMS;

/** In YAML it may be part of the last value. */
function withoutLastLineEnd({ language, text }: Snippet): string {
  return language === "yaml" ? text : text.trimEnd();
}

async function write(subject: Subject, form: Form, look: Look): Promise<string> {
  const site = new URL(".", location.href).href;
  if (!subject.make) return frameMarkup(site, undefined, look);
  const made = await subject.make();
  if (!made.ok) {
    const faulty = made.error.kind === "has-errors";
    throw new Refusal(faulty ? "Mend the errors in the text first." : sentence(made.error.message));
  }
  try {
    const snippet = toSnippet({ ...made.value, text: withoutLastLineEnd(made.value) });
    if (form === "script") return elementMarkup(site, snippet, look);
    const code = await encodeLink(snippet);
    if (form === "frame") return frameMarkup(site, code, look);
    return form === "link"
      ? linkTo(site, code)
      : wikiTemplate(code, subject.title ?? subject.label);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${error.message} ${TOO_LARGE}`) : error;
  }
}

function remarks(written: string, form: Form): string {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const isLong = form === "link" && written.length > LONGEST_CHAT_MESSAGE;
  return [
    `${count(written.length, "character")}${isLong ? ", too many for some chat programs" : ""}.`,
    isLocal && form !== "template" ? "This address works only on this computer." : "",
  ].join(" ");
}

export async function showShareDialog(groups: Record<string, Subject[]>): Promise<void> {
  const filled = Object.entries({ ...groups, "For a wiki": [CONVERT_BOX] }).filter(
    ([, subjects]) => subjects.length > 0,
  );
  const subjects = filled.flatMap(([, some]) => some);
  const what = h(
    "select",
    {},
    ...filled.map(([label, some]) =>
      h("optgroup", { label }, ...some.map((subject) => h("option", {}, subject.label))),
    ),
  );
  const radios = Object.keys(FORMS).map((value, index) =>
    h("input", { type: "radio", name: "share-form", value, checked: index === 0 }),
  );
  const editable = h("input", { type: "checkbox" });
  const theme = h(
    "select",
    {},
    ...Object.entries({ auto: "Automatic", light: "Light", dark: "Dark" }).map(([value, label]) =>
      h("option", { value }, label),
    ),
  );
  const height = h("input", { type: "number", min: 120, step: 20, placeholder: "Usual" });
  const look = h(
    "div",
    { class: "share-look" },
    h("label", {}, editable, "Editable"),
    h("label", {}, "Theme", theme),
    h("label", {}, "Height", height),
  );
  const purpose = h("p", { class: "muted" });
  const output = h("textarea", {
    readonly: true,
    rows: 7,
    "aria-label": "What to paste",
    spellcheck: "false",
  });
  const status = h("p", { role: "status" });
  const copy = copyButton("button primary", () => output.value);
  let updates = 0;

  async function update(): Promise<void> {
    const turn = ++updates;
    const subject = subjects[what.selectedIndex] ?? CONVERT_BOX;
    for (const radio of radios) {
      radio.disabled = !subject.make && radio.value !== "frame";
      if (!subject.make) radio.checked = !radio.disabled;
    }
    editable.disabled = !subject.make;
    const form = (radios.find((radio) => radio.checked)?.value ?? "link") as Form;
    look.hidden = form === "link" || form === "template";
    purpose.textContent = FORMS[form][1];
    output.value = "";
    copy.disabled = true;

    const pixels = toHeight(height.value);
    const written = await write(subject, form, {
      editable: editable.checked,
      theme: toTheme(theme.value),
      height: typeof pixels === "number" ? pixels : undefined,
    }).catch((error: Error) => error);
    if (turn !== updates) return;
    const failed = typeof written !== "string";
    status.className = failed ? "complaint" : "muted";
    status.textContent = failed ? written.message : remarks(written, form);
    output.value = failed ? "" : written;
    copy.disabled = failed;
  }

  const labels = radios.map((radio) => h("label", {}, radio, FORMS[radio.value as Form][0]));
  const fields = h(
    "div",
    { class: "share-fields" },
    h("label", { class: "share-what" }, "What to share", what),
    h("div", { class: "share-forms", role: "radiogroup", "aria-label": "Share as" }, ...labels),
    purpose,
    look,
    output,
  );
  fields.addEventListener("input", update);
  output.addEventListener("focus", () => output.select());
  void update();
  await ask("Share", () => ({
    body: [fields, status],
    dismiss: "Close",
    status: h(
      "a",
      { class: "share-help", href: "help/wikis.html", target: "_blank" },
      "Recipes for wikis",
    ),
    actions: [copy],
  }));
}
