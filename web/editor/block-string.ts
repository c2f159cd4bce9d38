// Lines pasted into a `|` or `>` string must all get its indentation, or they end it.

import { getIndentUnit } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

/** It captures what stands before the key, or before the last dash when there is no key. */
const HEADER = /^( *(?:- +)*)(?:[^\s#].*: +|- +)(?:[&!]\S* +)*[|>][-+\d]*\s*(?:\s#.*)?$/;

const indentOf = (line: string): number => line.search(/[^ ]|$/);
const isBlank = (line: string): boolean => line.trim() === "";

/** A selection that starts after its line's indentation leaves that behind, though its other lines have theirs. */
let copied: { text: string; margin: string } | undefined;

export function noteCopied(text: string, { doc, selection: { main } }: EditorState): string {
  const line = doc.lineAt(main.from);
  copied = { text, margin: main.empty ? "" : " ".repeat(Math.min(indentOf(line.text), main.from - line.from)) };
  return text;
}

/** The text as it should be inserted at `at`. */
export function fitToBlockString(text: string, state: EditorState, at = state.selection.main.from): string {
  const line = state.doc.lineAt(at);
  const before = line.text.slice(0, at - line.from);
  const indent = text.trim().includes("\n") ? blockIndent(state, line.number, before) : undefined;
  if (indent === undefined) return text;

  const lines = (text === copied?.text ? copied.margin + text : text).split(/\r\n?|\n/);
  const own = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line))), Infinity);
  const bare = lines.map((line) => line.slice(Math.min(own, indentOf(line))));
  const margin = " ".repeat(indent);
  const start = HEADER.test(before) ? `\n${margin}` : isBlank(before) ? margin.slice(before.length) : "";
  const continues = !isBlank(line.text.slice(before.length));
  const needsMargin = (line: string, index: number) => line !== "" || (continues && index === bare.length - 1);
  return bare.map((line, index) => (index === 0 ? start : needsMargin(line, index) ? margin : "") + line).join("\n");
}

/** The indentation of the block string that the cursor is in, or is about to start. */
function blockIndent(state: EditorState, number: number, before: string): number | undefined {
  // Upwards, the least indentation so far is the block's, until a header further left ends the search.
  let least = isBlank(before) ? Infinity : indentOf(before);
  const opened = HEADER.exec(before)?.[1]?.length;
  if (opened !== undefined) return opened + getIndentUnit(state);
  for (let above = number - 1; above >= 1 && least > 0; above--) {
    const { text } = state.doc.line(above);
    const column = HEADER.exec(text)?.[1]?.length;
    if (column !== undefined && column < least) {
      const isInside = !isBlank(before) || before.length > column;
      if (least === Infinity) return isInside ? before.length : column + getIndentUnit(state);
      return isInside ? Math.max(least, isBlank(before) ? before.length : 0) : undefined;
    }
    if (!isBlank(text)) least = Math.min(least, indentOf(text));
  }
  return undefined;
}
