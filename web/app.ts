// Starts the app's wasm module, for the page and for the elements.

import init, * as app from "app-bindings";
import { type AppExports, prepareRest } from "./app-rest";
import type { Site } from "./site";

let started: Promise<unknown> | undefined;

/** The app's exports. The module is compiled while it downloads, and only once. */
export async function startApp(site: Site): Promise<typeof app> {
  await (started ??= init({ module_or_path: site.assets["app.wasm"] }).then((exports) => {
    prepareRest(exports as AppExports, site.assets["app-rest.wasm"]);
  }));
  return app;
}
