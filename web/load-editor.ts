// Part of the app's bundle, so that CodeMirror need not be.

import type * as editor from "./editor";
import { nextTask } from "./next-task";

export let loadedEditor: typeof editor | undefined;

export async function loadEditor(url: string): Promise<unknown> {
  loadedEditor = (await import(url)) as typeof editor;
  // Evaluating the module and building the first editor would together make a long task.
  await nextTask();
  return loadedEditor;
}
