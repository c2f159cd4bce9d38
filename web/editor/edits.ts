import { isolateHistory } from "@codemirror/commands";
import type { ChangeSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

export type Edit = [from: number, to: number, insert: string];

export function toChanges(edits: Edit[]): ChangeSpec {
  return edits.map(([from, to, insert]) => ({ from, to, insert }));
}

/** Applies rounds of edits, each to what the one before it left, as one step of undo. */
export function applyEdits(view: EditorView, rounds: Edit[][]): void {
  const steps = rounds.map((edits) => ({ changes: toChanges(edits), sequential: true }));
  const { changes } = view.state.update(...steps);
  // The cursor goes after new text, where a field that was added awaits its value.
  const edits = rounds[0] ?? [];
  const [, end = 0] = edits.findLast(([, , insert]) => insert !== "") ?? edits[0] ?? [];
  const selection = { anchor: changes.mapPos(end, 1) };
  view.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
  view.focus();
}
