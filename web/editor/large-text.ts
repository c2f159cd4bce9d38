// Text of many megabytes is handled a slice at a time, so that the page keeps answering.

import { Text } from "@codemirror/state";
import { nextTask } from "../next-task";

/** In UTF-16 units: a few milliseconds of work. */
export const LARGE = 200_000;
const MAX_FILE_MEGABYTES = 128;

export async function toText(string: string): Promise<Text> {
  let text = Text.empty;
  for (let from = 0; from < string.length; ) {
    if (from > 0) await nextTask();
    const to = string.indexOf("\n", from + LARGE) + 1 || string.length;
    text = text.append(Text.of(string.slice(from, to).split(/\r\n?|\n/)));
    from = to;
  }
  return text;
}

export async function toBytes(text: Text): Promise<Uint8Array[]> {
  const slices = [];
  for (let from = 0; from < text.length; ) {
    if (from > 0) await nextTask();
    // Ending with a line, a slice never parts a surrogate pair.
    const { to } = text.lineAt(Math.min(from + LARGE, text.length));
    slices.push(new TextEncoder().encode(text.sliceString(from, to)));
    from = to;
  }
  return slices;
}

/** Several files become one text, each under a comment with its name. */
export async function readFiles(files: File[]): Promise<string> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw new Error(`The editor opens at most ${String(MAX_FILE_MEGABYTES)} MB; check more with kindex validate.`);
  }
  const texts = await Promise.all(files.map(readFile));
  if (texts.length === 1) return texts.join("");
  const named = texts.map((text, index) => `--- # ${files[index]?.name.replace(/\s/g, " ") ?? ""}\n${text}`);
  return named.map((text) => (text.endsWith("\n") ? text : `${text}\n`)).join("");
}

/** Unlike `File.text`, a `FileReader` follows a byte order mark, and so reads UTF-16. */
function readFile(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      const text = reader.result;
      if (typeof text === "string" && !text.slice(0, LARGE).includes("\0")) resolve(text);
      else reject(new Error(`${file.name} is not a text file that can be read.`));
    };
    reader.readAsText(file);
  });
}
