// The script of a site's page.

import { showPage } from "./page";
import { siteOfPage } from "./site";

/** Long enough for the spec and its descriptions to arrive before the copy for offline use competes with them. */
const PRECACHE_DELAY_MS = 500;

void showPage(() => siteOfPage((path) => new URL(path, location.href).href)).then(() => {
  setTimeout(() => {
    // Plain HTTP, private windows and sandboxed frames have no service workers. The site then works online only.
    new Promise((resolve) => {
      resolve(navigator.serviceWorker.register("service-worker.js"));
    }).catch(() => undefined);
  }, PRECACHE_DELAY_MS);
});
