import { signal } from "@preact/signals";
import { count, sentence } from "../../base/wording.ts";
import type { Result, Snippet } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { useAnswer } from "../../ui/use-answer.ts";
import { CopyButton } from "./copy-button.tsx";
import { encodeLink } from "./link.ts";
import type { LinkedMod } from "./linked-mod.ts";
import { elementMarkup, frameMarkup, type Look, linkTo, wikiTemplate } from "./markup.ts";
import { toHeight, toTheme } from "./options.ts";
import { Refusal, toSnippet } from "./snippet.ts";

import "./share.css";

/** Something that can be shared. Without `make` it is the box that converts files. */
export interface Shareable {
  label: string;
  /** For a link to it. */
  title?: string;
  make?(): Promise<Result<Snippet | LinkedMod>>;
  /** Only a whole mod has this, for when it is too large for a link. */
  downloadSource?(): unknown;
}

const CONVERT_BOX: Shareable = { label: "A box that converts the visitor’s own files" };
const LONGEST_CHAT_MESSAGE = 2000;
const TOO_LARGE = "Share a smaller part, or download it and attach the file.";
const MOD_TOO_LARGE = "Share its source instead, which opens in Linkwright over anyone’s game.";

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

async function write(subject: Shareable, form: Form, look: Look): Promise<string> {
  const site = new URL(".", location.href).href;
  if (!subject.make) return frameMarkup(site, undefined, look);
  try {
    const made = await subject.make();
    if (!made.ok) {
      const faulty = made.error.kind === "has-errors";
      throw new Error(faulty ? "Mend the errors in the text first." : sentence(made.error.message));
    }
    const { value } = made;
    const content =
      "files" in value ? value : toSnippet({ ...value, text: withoutLastLineEnd(value) });
    if (form === "script" && "text" in content) return elementMarkup(site, content, look);
    const code = await encodeLink(content);
    if (form === "frame") return frameMarkup(site, code, look);
    return form === "link"
      ? linkTo(site, code)
      : wikiTemplate(code, subject.title ?? subject.label);
  } catch (error) {
    const advice = subject.downloadSource ? MOD_TOO_LARGE : TOO_LARGE;
    throw error instanceof Refusal ? new Refusal(`${error.message} ${advice}`) : error;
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

export async function showShareDialog(groups: Record<string, Shareable[]>): Promise<void> {
  const filled = Object.entries({ ...groups, "For a wiki": [CONVERT_BOX] }).filter(
    ([, some]) => some.length > 0,
  );
  const subjects = filled.flatMap(([, some]) => some);
  const chosen = signal({
    index: 0,
    form: "link" as Form,
    editable: false,
    theme: "auto",
    height: "",
  });
  const set = (change: Partial<typeof chosen.value>): void => {
    chosen.value = { ...chosen.value, ...change };
  };

  await ask("Share", function useContent() {
    const { index, editable, theme, height } = chosen.value;
    const subject = subjects[index] ?? CONVERT_BOX;
    const isSnippet = !!subject.make && !subject.downloadSource;
    const offers = (one: Form): boolean =>
      isSnippet || (subject.make ? one !== "script" : one === "frame");
    const form = offers(chosen.value.form) ? chosen.value.form : "frame";
    const pixels = toHeight(height);
    const look = {
      editable: editable && isSnippet,
      theme: toTheme(theme),
      height: typeof pixels === "number" ? pixels : undefined,
    };
    const { value, pending } = useAnswer(
      () => write(subject, form, look).catch((error: Error) => error),
      [chosen.value],
    );
    const written = !pending && typeof value === "string" ? value : "";
    const failure = !pending && value instanceof Error && value.message;
    return {
      body: (
        <>
          <div class="share-fields">
            <label class="share-what">
              What to share
              <select onInput={(event) => set({ index: event.currentTarget.selectedIndex })}>
                {filled.map(([label, some]) => (
                  <optgroup key={label} label={label}>
                    {some.map((one) => (
                      <option>{one.label}</option>
                    ))}
                  </optgroup>
                ))}
              </select>
            </label>
            <div class="share-forms" role="radiogroup" aria-label="Share as">
              {(Object.keys(FORMS) as Form[]).map((one) => (
                <label key={one}>
                  <input
                    type="radio"
                    name="share-form"
                    checked={one === form}
                    disabled={!offers(one)}
                    onChange={() => set({ form: one })}
                  />
                  {FORMS[one][0]}
                </label>
              ))}
            </div>
            <p class="muted">{FORMS[form][1]}</p>
            <div class="share-look" hidden={form === "link" || form === "template"}>
              <label>
                <input
                  type="checkbox"
                  checked={editable}
                  disabled={!isSnippet}
                  onChange={() => set({ editable: !editable })}
                />
                Editable
              </label>
              <label>
                Theme
                <select onInput={(event) => set({ theme: event.currentTarget.value })}>
                  <option value="auto">Automatic</option>
                  <option value="light">Light</option>
                  <option value="dark">Dark</option>
                </select>
              </label>
              <label>
                Height
                <input
                  type="number"
                  min={120}
                  step={20}
                  placeholder="Usual"
                  onInput={(event) => set({ height: event.currentTarget.value })}
                />
              </label>
            </div>
            <textarea
              readOnly
              rows={7}
              aria-label="What to paste"
              spellcheck={false}
              value={written}
              onFocus={(event) => event.currentTarget.select()}
            />
          </div>
          <p role="status" class={failure ? "complaint" : "muted"}>
            {pending ? "Working…" : failure || remarks(written, form)}
          </p>
        </>
      ),
      dismiss: "Close",
      status: (
        <a class="share-help" href="help/wikis.html" target="_blank" rel="noopener">
          Recipes for wikis
        </a>
      ),
      actions:
        failure && value instanceof Refusal && subject.downloadSource ? (
          <Button look="primary" onClick={subject.downloadSource}>
            Download the source (.zip)
          </Button>
        ) : (
          <CopyButton look="primary" disabled={!written} text={() => written} />
        ),
    };
  });
}
