// A tab's memory. The browser's own figure leaves out wasm memories, so those are noted as they are made.

import { read, siteIn } from "./workspace.mjs";

/** Runs in the page and in the worker, before their own scripts. */
function noteMemories() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const made = await instantiate(...args);
    self.wasmMemory ??= made.instance.exports.memory;
    return made;
  };
}

const NOTE = `(${noteMemories})();`;

/** The files to serve in place of the site's own, so that `megabytes` can read it. */
export function notingScripts(folder) {
  const boot = /<script defer src="(.*?)"/.exec(read(`${folder}/index.html`))[1];
  const names = [boot, siteIn(folder).assets["validate-worker.js"]];
  return Object.fromEntries(names.map((name) => [name, NOTE + read(`${folder}/${name}`)]));
}

/** After a garbage collection: the heaps and the DOM, and the wasm memories of the page and its workers. */
export async function megabytes(page) {
  const heaps = await page.evaluate(async () => (await performance.measureUserAgentSpecificMemory()).bytes);
  const wasm = await Promise.all([page, ...page.workers()].map((scope) => scope.evaluate("wasmMemory.buffer.byteLength")));
  return wasm.reduce((sum, bytes) => sum + bytes, heaps) / 1e6;
}
