import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  closeCompletion,
  hasNextSnippetField,
  nextSnippetField,
  pickedCompletion,
  selectedCompletion,
  selectedCompletionIndex,
  snippet,
} from "@codemirror/autocomplete";
import { EditorSelection, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Mark } from "../../model/mark.ts";
import type { Completion as Offer } from "../../platform/core/types.ts";

/** After a word that is no number, or where a value, a name or an annotation begins. */
const INVITES = /(?:(?:^|[^\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*|[=>] |::|[@"(<])$/u;
const QUOTED = /^".*"$/;
const RESTS_OF = { word: /^[^\s"=(){}[\],#:]*$/, string: /^[^"]*$/ };

interface Option extends Completion {
  rank: number;
  /** It leaves the cursor where a value goes. */
  leadsOn: boolean;
}

async function complete(mark: Mark, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit, view } = context;
  // An input method has a list of its own.
  if (view?.composing) return null;
  const before = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 200), pos);
  if (!explicit && !INVITES.test(before)) return null;
  const found = await mark.query(
    (call, key, page) => call("assist.complete", key, page, pos),
    () => !context.aborted,
  );
  if (!found || found.from > pos) return null;

  // The list is filtered by what lies between any opening quote and the cursor.
  const lead = found.from < pos && state.sliceDoc(found.from, found.from + 1) === '"' ? 1 : 0;
  const wordEnd = (): number => mark.follow(found.to);
  return {
    from: found.from + lead,
    options: found.options.map((offer, rank) => toOption(offer, rank, lead, wordEnd)),
    validFor: lead ? RESTS_OF.string : RESTS_OF.word,
  };
}

function toOption(offer: Offer, rank: number, lead: number, wordEnd: () => number): Option {
  return {
    rank,
    leadsOn: /(?:= |::)(?:\$\{\d*\}|"\$\{\d*\}")?$/.test(offer.text),
    label: offer.label,
    type: offer.kind,
    detail: offer.detail,
    info: offer.help === "" ? undefined : offer.help,
    apply(view, completion, start, end) {
      const from = start - lead;
      const to = Math.max(end, wordEnd());
      if (offer.snippet) return insertSnippet(view, offer.text, completion, from, to);
      // A snippet's blank lies between the quotes. Replacing them, or leaving it, ends the snippet.
      const inBlank =
        hasNextSnippetField(view.state) &&
        QUOTED.test(view.state.sliceDoc(from, to)) &&
        QUOTED.test(offer.text);
      const kept = inBlank ? 1 : 0;
      const insert = offer.text.slice(kept, offer.text.length - kept);
      view.dispatch({
        changes: { from: from + kept, to: to - kept, insert },
        selection: { anchor: from + kept + insert.length },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
        scrollIntoView: true,
      });
    },
  };
}

/** Brings all of it into view, and not just its first blank. */
function insertSnippet(
  view: EditorView,
  text: string,
  completion: Completion,
  from: number,
  to: number,
): void {
  const rest = view.state.doc.length - to;
  snippet(text)(view, completion, from, to);
  const whole = EditorSelection.range(view.state.doc.length - rest, view.state.selection.main.head);
  view.dispatch({ effects: EditorView.scrollIntoView(whole) });
}

/** A name may be a new one, so Tab keeps what was typed unless another has been picked in the list. */
function onTab(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const offered = selectedCompletion(state);
  const typed = /[^\s"=(){}:]*$/.exec(state.sliceDoc(state.doc.lineAt(head).from, head))?.[0] ?? "";
  const isGuess =
    offered?.type === "name" || (offered?.type === "property" && !offered.label.includes(typed));
  if (!isGuess || typed === "" || selectedCompletionIndex(state) !== 0)
    return acceptCompletion(view);
  closeCompletion(view);
  nextSnippetField(view);
  return true;
}

export function completion(mark: () => Mark): Extension {
  return [
    autocompletion({
      override: [(context) => complete(mark(), context)],
      compareCompletions: (a, b) => (a as Option).rank - (b as Option).rank,
      activateOnCompletion: (option) => (option as Option).leadsOn,
    }),
    Prec.high(keymap.of([{ key: "Tab", run: onTab }])),
  ];
}
