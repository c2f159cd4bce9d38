// Colour and indentation. A line-by-line tokenizer can start near the viewport, where a parser would read a whole
// 10 MB paste on the main thread.

import { HighlightStyle, indentService, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

interface State {
  /** The column of the line's key or dash. */
  column: number;
  inBlockScalar: boolean;
  /** Past the key, where `a: b` and brackets are only text. */
  inValue: boolean;
  brackets: number;
}

const QUOTED = /^("([^"\\]|\\.)*"?|'([^']|'')*'?)/;

const language = StreamLanguage.define<State>({
  startState: () => ({ column: 0, inBlockScalar: false, inValue: false, brackets: 0 }),
  languageData: { commentTokens: { line: "#" } },
  token(stream, state) {
    if (stream.sol()) {
      if (state.inBlockScalar && (stream.indentation() > state.column || stream.string.trim() === "")) {
        stream.skipToEnd();
        return null;
      }
      state.inBlockScalar = state.inValue = false;
      if (stream.match(/^(---|\.\.\.)(?=\s|$)/)) {
        state.brackets = 0;
        return "meta";
      }
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^[&*!][^\s,\]}]*/)) return "meta";
    if (stream.match(/^[[{]/)) state.brackets += 1;
    else if (stream.match(/^[\]}]/)) state.brackets = Math.max(0, state.brackets - 1);
    else if (stream.match(/^[|>][-+\d]*(?=\s|$)/)) state.inBlockScalar = true;
    else if (stream.match(/^-(?=\s|$)/)) state.column = stream.start;
    else if (!stream.match(/^[:,]/)) {
      const plain = state.brackets > 0 ? /^(?:(?!:(\s|$)|\s#)[^,[\]{}])+/ : /^(?:(?!:(\s|$)|\s#).)+/;
      const quoted = stream.match(QUOTED);
      if (!quoted && !stream.match(plain)) stream.next();
      if ((state.inValue && state.brackets === 0) || !stream.match(/^\s*:/, false)) return quoted ? "string" : null;
      [state.column, state.inValue] = [stream.start, true];
      return "propertyName";
    }
    return null;
  },
});

/** A new line starts under the key above it, and one step further in when that opens a block. */
const indentation = indentService.of((context, at) => {
  const above = context.lineAt(at, -1).text;
  const [, spaces = "", dashes = "", rest = ""] = /^( *)((?:- +)*)(.*)/.exec(above) ?? [];
  const opens = /(:|[[{]|(^|: )[|>][-+\d]*)\s*(\s#.*)?$/.test(rest) && !rest.startsWith("#");
  return spaces.length + (/:(\s|$)/.test(rest) ? dashes.length : 0) + (opens ? context.unit : 0);
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--success)" },
  { tag: [tags.comment, tags.meta], color: "var(--muted)" },
]);

export const yaml: Extension = [language, indentation, syntaxHighlighting(colours)];
