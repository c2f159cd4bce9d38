// The script of a site's page.

import { showPage } from "./page";
import { type Site, siteOfPage } from "./site";
import { startWorkerEarly } from "./start-worker";

/** Long enough for the spec and its descriptions to arrive before the copy for offline use competes with them. */
const PRECACHE_DELAY_MS = 500;

function load(): Site {
  const site = siteOfPage((path) => new URL(path, location.href).href);
  const { "import-worker.js": script = "", "import.wasm": wasm = "" } = site.assets;
  // Importing a spec that the link names need not wait for the app.
  if (new URLSearchParams(location.search).get("spec")) startWorkerEarly(script, wasm);
  return site;
}

void showPage(load).then(() => {
  setTimeout(() => {
    // Plain HTTP, private windows and sandboxed frames have no service workers. The site then works online only.
    new Promise((resolve) => {
      resolve(navigator.serviceWorker.register("service-worker.js"));
    }).catch(() => undefined);
  }, PRECACHE_DELAY_MS);
});
