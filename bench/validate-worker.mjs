// Times a built site's validate worker, from the page's request to the worker's reply, in the steps of the peers' harness.

import { medians } from "./measure.mjs";
import { withHost } from "./server.mjs";
import { withTab } from "./tab.mjs";
import { read, siteIn, work } from "./workspace.mjs";

export function timeWorker(runs) {
  const { assets, specs } = siteIn("layered");
  const spec = specs.find(({ name }) => name === "kubernetes-1.34").structure;
  const urls = { worker: assets["validate-worker.js"], wasm: assets["validate.wasm"], spec };
  const inputs = { small: read("load/deployment.yaml"), paste: read("load/paste-5000.yaml"), bulk: read("load/10k.yaml") };
  return withHost(work("layered"), { "empty.html": "<!doctype html>", ...inputs }, async (host) => {
    const once = async ({ page }) => {
      await page.goto(`${host.url}empty.html`);
      return page.evaluate(measure, urls);
    };
    return { ...(await medians(runs, () => withTab(once))), bytes: host.gzipped(urls.wasm) + host.gzipped(urls.worker) };
  });
}

/** Runs in the page. Its messages are those of kindex-protocol's `validate`, in postcard. */
async function measure(urls) {
  const [SPEC, TEXT, ASK, CLOSE, UNFINISHED, CHECKED] = [0, 1, 2, 3, 3, 4];
  const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >>> 7)]);
  const worker = new Worker(urls.worker);
  const ask = (request, attachments = []) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data: [, kind, reply] }) => {
        if (kind === "reply") resolve(reply);
        if (kind === "died") reject(new Error(reply));
      };
      worker.postMessage([0, Uint8Array.from(request), attachments]);
    });
  const check = async (changes = [0]) => {
    const reply = (await ask([ASK, 0, ...changes, ...[1, 0, 0], 0])).values();
    const next = () => ((byte) => (byte < 128 ? byte : (byte & 127) + 128 * next()))(reply.next().value);
    const kind = next();
    if (kind === UNFINISHED) return check();
    if (kind !== CHECKED) throw new Error("the worker gave no verdict");
    return { objects: next(), invalid: next() };
  };
  const checkText = async (text) => {
    await ask([TEXT, 0], [new TextEncoder().encode(text)]);
    return check();
  };
  const time = async (work) => {
    const start = performance.now();
    return { ...(await work()), ms: performance.now() - start };
  };
  /** A new session remembers no document's reports. */
  const timeAfresh = async (text) => {
    await ask([CLOSE, 0]);
    return time(() => checkText(text));
  };
  const warm = async (count, timed) => {
    const all = [];
    for (let round = 0; round < 2 * count; round++) all.push((await timed(round)).ms);
    return all.slice(count).sort((a, b) => a - b)[count >> 1];
  };

  const [small, paste, bulk] = await Promise.all(["small", "paste", "bulk"].map(async (name) => (await fetch(name)).text()));
  const spec = new Uint8Array(await (await fetch(urls.spec)).arrayBuffer());
  worker.postMessage(new URL(urls.wasm, location.href).href);
  await ask([CLOSE, 0]);

  const cold = await time(() => ask([SPEC, 0], [spec]).then(() => checkText(small)));
  // The peers get the same warm-up.
  await warm(100, () => timeAfresh(small));
  const first = await timeAfresh(paste);
  const warm5000Ms = await warm(7, () => timeAfresh(paste));
  // Each edit adds a letter to another name, from the end backwards so that the offsets hold.
  const names = [...paste.matchAll(/^ {2}name: /gm)].map((match) => match.index + match[0].length).reverse();
  const insertion = (at) => [1, ...varint(at), ...varint(at), 1, "a".charCodeAt(0)];
  const edit5000Ms = await warm(Math.min(50, names.length >> 1), (round) => time(() => check(insertion(names[round]))));
  const all = await timeAfresh(bulk);
  return { cold, first, warm5000Ms, edit5000Ms, all };
}
