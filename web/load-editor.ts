// Part of the app's bundle, so that CodeMirror need not be.

export function loadEditor(url: string): Promise<unknown> {
  return import(url);
}
