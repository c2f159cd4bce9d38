// Part of the app's bundle, so that CodeMirror need not be.

import { nextTask } from "./next-task";

export async function loadEditor(url: string): Promise<unknown> {
  const module: unknown = await import(url);
  // Evaluating the module and building the first editor would together make a long task.
  await nextTask();
  return module;
}
