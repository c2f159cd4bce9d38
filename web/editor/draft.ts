// Keeps the text over a reload. Session storage ends with the tab.

import type { Text } from "@codemirror/state";

const KEY = "kindex-manifest";
/** Browsers store about five million characters for an origin. */
const MAX_LENGTH = 4_000_000;
const DELAY_MS = 400;

let save: (() => void) | undefined;
let timer: number | undefined;

export class Draft {
  readonly #onUnsaved: () => void;

  constructor(onUnsaved: () => void) {
    this.#onUnsaved = onUnsaved;
    addEventListener("pagehide", flush);
  }

  read(): string | undefined {
    flush();
    try {
      return sessionStorage.getItem(KEY) ?? undefined;
    } catch {
      return undefined;
    }
  }

  keep(text: Text): void {
    save = () => {
      try {
        // An older text must not come back in place of one that does not fit.
        sessionStorage.removeItem(KEY);
        if (text.length > MAX_LENGTH) this.#onUnsaved();
        else sessionStorage.setItem(KEY, text.toString());
      } catch {
        this.#onUnsaved();
      }
    };
    clearTimeout(timer);
    timer = setTimeout(flush, DELAY_MS);
  }
}

function flush(): void {
  save?.();
  save = undefined;
}
