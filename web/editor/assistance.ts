// Completion and hover. The page renders their documentation as children of the host, which show here through slots.

import { autocompletion, closeCompletion, completionStatus, currentCompletions } from "@codemirror/autocomplete";
import { pickedCompletion, selectedCompletion, setSelectedCompletion } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type ViewUpdate } from "@codemirror/view";
import { type Edit, toChanges } from "./edits";

type Item = [label: string, detail: string, insert: string, also: Edit[], continues: boolean];

export interface Assistant {
  complete: (at: number) => Promise<[from: number, to: number, items: Item[]] | undefined>;
  /** Fills the slot `completion` for an item of the latest answer. */
  describe: (index: number) => void;
  /** Also fills the slot `hover`. */
  hover: (at: number) => Promise<[from: number, to: number] | undefined>;
}

const CONTINUES = "continues";

/** What was typed when each option was offered. One that came unasked, with nothing typed, has no entry. */
const typedFor = new WeakMap<Completion, string>();

export function assistance(assistant: Assistant): Extension {
  return [
    Prec.highest(keymap.of([{ key: "Enter", run: closeAfterCompleteWord }])),
    EditorView.updateListener.of(preselect),
    autocompletion({
      selectOnOpen: false,
      override: [(context) => complete(assistant, context)],
      activateOnTypingDelay: 0,
      activateOnCompletion: ({ type }) => type === CONTINUES,
      icons: false,
    }),
    hoverTooltip(
      async (_, at) => {
        const range = await assistant.hover(at);
        return range ? { pos: range[0], end: range[1], create: () => ({ dom: slot("hover") }) } : null;
      },
      { hideOnChange: true },
    ),
  ];
}

/** Enter accepts what is selected, so only an option that plainly finishes the typed word is selected unasked. */
function preselect({ state, view }: ViewUpdate): void {
  const [first] = currentCompletions(state);
  if (!first || completionStatus(state) !== "active" || selectedCompletion(state)) return;
  const typed = typedFor.get(first);
  if (typed === undefined) return;
  const [start, rest] = [first.label.slice(0, typed.length), first.label.slice(typed.length)];
  // `Certificate` is a whole word, though `CertificateSigningRequest` starts with it. So is `v1` beside `v1beta1`.
  const isWholeWord = /[a-z]$/.test(typed) ? /^[A-Z./-]/.test(rest) : /\d$/.test(typed) && rest !== "";
  if (start.toLowerCase() === typed.toLowerCase() && !isWholeWord) view.dispatch({ effects: setSelectedCompletion(0) });
}

/** It never takes the key, so Enter goes on to break the line. Tab still accepts. */
function closeAfterCompleteWord(view: EditorView): boolean {
  const selected = selectedCompletion(view.state);
  if (selected && typedFor.get(selected) === selected.label) closeCompletion(view);
  return false;
}

async function complete(assistant: Assistant, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  // Unasked, an empty line stays quiet, or Enter could never make a second one.
  const startsValue = context.matchBefore(/[:-] $/);
  const belowKey = context.matchBefore(/^ +$/) && state.sliceDoc(Math.max(0, pos - 200), pos).trimEnd().endsWith(":");
  if (!explicit && !startsValue && !belowKey && !context.matchBefore(/[\w./]$/)) return null;
  // The next key cancels this question. Unless told so, CodeMirror waits for it and never asks about that key.
  context.addEventListener("abort", () => undefined, { onDocChange: true });
  const answer = await assistant.complete(pos);
  if (!answer) return null;
  const [from, to, items] = answer;
  const written = state.sliceDoc(from, to);
  if (!explicit && items.some(([, , insert, also]) => insert === written && also.length === 0)) return null;

  const options = items.map(([label, detail, insert, also, continues], index): Completion => ({
    label,
    detail,
    type: continues ? CONTINUES : undefined,
    sortText: String(index).padStart(6, "0"),
    info: () => {
      assistant.describe(index);
      return slot("completion");
    },
    apply: (view, completion) => {
      // Keys may have been pressed since the question.
      const moved = view.state.doc.length - state.doc.length;
      const now = (at: number): number => (at > from ? at + moved : at);
      const others = also.map(([start, end, text]): Edit => [now(start), now(end), text]);
      const changes = view.state.changes(toChanges([[from, to + moved, insert], ...others]));
      const selection = { anchor: changes.mapPos(to + moved, 1) };
      const annotations = pickedCompletion.of(completion);
      view.dispatch({ changes, selection, annotations, scrollIntoView: true, userEvent: "input.complete" });
    },
  }));
  if (explicit || pos > from) for (const option of options) typedFor.set(option, state.sliceDoc(from, pos));
  return { from, options };
}

function slot(name: string): HTMLElement {
  const holder = document.createElement("div");
  holder.appendChild(document.createElement("slot")).name = name;
  return holder;
}
