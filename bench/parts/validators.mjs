// The validators that run in a browser.

import assert from "node:assert/strict";
import { timeWorker } from "../validate-worker.mjs";
import { harness } from "../workspace.mjs";

export async function validators(report, runs) {
  const peers = harness("validators.mjs", ["schemas", "load", "yaml+ajv", "js-yaml+ajv"], runs);
  const own = await timeWorker(runs);
  for (const [name, { smallErrors, pasteErrors, bulkErrors }] of Object.entries(peers)) {
    const counts = [own.cold.invalid, own.first.invalid, own.all.invalid];
    assert.deepEqual(counts, [smallErrors, pasteErrors, bulkErrors], `Kindex and ${name} reject different numbers of objects`);
  }
  assert.deepEqual([own.all.objects, own.all.invalid], [10_000, 200], "the load has 200 invalid objects in 10,000");

  const withLines = (key) => ["`yaml` + Ajv", peers["yaml+ajv"][key]];
  const withoutLines = (key) => ["`js-yaml` + Ajv", peers["js-yaml+ajv"][key]];
  report.race("Browser, 10,000 manifests", own.all.ms, withLines("bulkMs"), { must: 3 });
  report.race("The same, against a peer with no line numbers", own.all.ms, withoutLines("bulkMs"), { aim: 1 });
  const [quicker] = [withLines("coldMs"), withoutLines("coldMs")].sort((a, b) => a[1] - b[1]);
  report.race("Browser, first result once the module is loaded", own.cold.ms, quicker, { must: 2, aim: 4 });
  report.race("Browser, recheck after one edit in 5,000 lines", own.edit5000Ms, withLines("warm5000Ms"), { must: 3, aim: 10 });
  report.race("Browser, 5,000 new lines, warm", own.warm5000Ms, withoutLines("warm5000Ms"), {});
  report.limit("Validator module, gzipped", own.bytes / 1000, " KB", { must: 1550, aim: 800 });
}
