// Where CodeMirror's own handling of input does not suit.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { fitToBlockString, noteCopied } from "./block-string";
import { LARGE, toText } from "./large-text";

export const input: Extension = [
  EditorView.clipboardInputFilter.of(fitToBlockString),
  EditorView.clipboardOutputFilter.of(noteCopied),
  EditorView.domEventHandlers({
    // Somebody who is only tabbing through the page passes straight through.
    focus: (_, view) => {
      view.setTabFocusMode(true);
    },
    // The page opens dropped files; CodeMirror would insert them, read as UTF-8.
    drop: (event) => Boolean(event.dataTransfer?.files.length),
    paste,
    beforeinput: overtype,
  }),
  EditorView.updateListener.of(({ docChanged, selectionSet, view }) => {
    if (docChanged || selectionSet) view.setTabFocusMode(false);
  }),
];

function paste(event: ClipboardEvent, view: EditorView): boolean {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.length <= LARGE) return false;
  void toText(fitToBlockString(text, view.state)).then((pasted) => {
    view.dispatch(view.state.replaceSelection(pasted), { userEvent: "input.paste", scrollIntoView: true });
  });
  return true;
}

/**
 * Left to replace a selection, Chromium keeps its colour in a `style` attribute, which a strict policy refuses. It also
 * takes seconds to insert many lines. Only there does a shadow root have its own selection.
 */
function overtype(event: InputEvent, view: EditorView): boolean {
  const selected = (view.root as Partial<Document>).getSelection?.();
  if (event.inputType !== "insertText" || event.data === null || !selected?.rangeCount) return false;
  const range = selected.getRangeAt(0);
  if (range.collapsed && !event.data.includes("\n")) return false;
  const from = view.posAtDOM(range.startContainer, range.startOffset);
  const to = view.posAtDOM(range.endContainer, range.endOffset);
  const insert = view.state.toText(fitToBlockString(event.data, view.state, from));
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, userEvent: "input.type", scrollIntoView: true });
  return true;
}
