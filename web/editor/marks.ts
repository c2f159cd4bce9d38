// Findings as underlines, each with its message and fix in a tooltip.

import { type Diagnostic, linter, nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { applyEdits, type Edit } from "./edits";

export type Mark = [from: number, to: number, isError: boolean, message: string, fix?: [title: string, edits: Edit[]]];

/** By the text that they were found in: a fix fits no other. */
const found = new WeakMap<Text, Mark[]>();

export const marks: Extension = [
  linter(null),
  keymap.of([
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
    { key: "Mod-.", run: (view) => fixWithin(view, view.state.doc.lineAt(view.state.selection.main.head)) },
  ]),
];

export function showMarks(view: EditorView, all: Mark[]): void {
  const { doc } = view.state;
  found.set(doc, all);
  const diagnostics = all.map(([from, to, isError, message, fix]): Diagnostic => {
    const apply = (): void => {
      if (fix && view.state.doc === doc) applyEdits(view, [fix[1]]);
    };
    const actions = fix ? [{ name: fix[0], apply }] : [];
    const severity = isError ? "error" : "warning";
    return { from, to, severity, message, actions, renderMessage: () => withCode(message) };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function fixWithin(view: EditorView, line: { from: number; to: number }): boolean {
  const fix = found.get(view.state.doc)?.find(([from, , , , fix]) => fix && from >= line.from && from <= line.to)?.[4];
  if (fix) applyEdits(view, [fix[1]]);
  return Boolean(fix);
}

function withCode(message: string): Node {
  const holder = document.createElement("span");
  for (const [index, text] of message.split("`").entries()) {
    holder.appendChild(document.createElement(index % 2 ? "code" : "span")).textContent = text;
  }
  return holder;
}
