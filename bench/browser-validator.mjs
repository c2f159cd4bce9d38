#!/usr/bin/env node
// Times a built site's validate worker in Chromium, from the page's request to the worker's reply. JSON on stdout.
//   node bench/browser-validator.mjs SITE_DIR LOAD_DIR [--runs 3]
// LOAD_DIR holds deployment.yaml, paste-5000.yaml and 10k.yaml. The site's first default spec is used.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/support/browser.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { runs: { type: "string", default: "3" } } });
const [siteFolder, loadFolder] = positionals;
if (!loadFolder) {
  console.error("usage: browser-validator.mjs SITE_DIR LOAD_DIR [--runs N]");
  process.exit(2);
}

/** Runs in the page. Its messages are those of kindex-protocol's `validate`, in postcard. */
async function measure() {
  const [SPEC, TEXT, ASK, CLOSE, CHECKED] = [0, 1, 2, 3, 3];
  const varint = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...varint(number >>> 7)]);
  const worker = new Worker("worker");
  const ask = (request, attachments = []) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data: [, kind, reply] }) => (kind === "reply" ? resolve(reply) : reject(new Error(reply)));
      worker.postMessage([0, Uint8Array.from(request), attachments]);
    });
  const check = async (changes = [0]) => {
    const reply = (await ask([ASK, 0, ...changes, ...[1, 0, 0], 0])).values();
    const next = () => ((byte) => (byte < 128 ? byte : (byte & 127) + 128 * next()))(reply.next().value);
    if (next() !== CHECKED) throw new Error("the worker gave no verdict");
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
  const spec = new Uint8Array(await (await fetch("spec")).arrayBuffer());
  worker.postMessage(new URL("wasm", location.href).href);
  await ask([CLOSE, 0]);

  const cold = await time(() => ask([SPEC, 0], [spec]).then(() => checkText(small)));
  const warm60Ms = await warm(100, () => timeAfresh(small));
  const first = await timeAfresh(paste);
  const warm5000Ms = await warm(7, () => timeAfresh(paste));
  // Each edit adds a letter to another name, from the end backwards so that the offsets hold.
  const names = [...paste.matchAll(/^ {2}name: /gm)].map((match) => match.index + match[0].length).reverse();
  const insertion = (at) => [1, ...varint(at), ...varint(at), 1, "a".charCodeAt(0)];
  const edit5000Ms = await warm(Math.min(50, names.length >> 1), (round) => time(() => check(insertion(names[round]))));
  const all = await timeAfresh(bulk);
  return {
    ...{ coldMs: cold.ms, smallInvalid: cold.invalid, warm60Ms },
    ...{ first5000Ms: first.ms, pasteInvalid: first.invalid, warm5000Ms, edit5000Ms },
    ...{ bulkMs: all.ms, bulkObjects: all.objects, bulkInvalid: all.invalid, bulkMBps: bulk.length / 1e3 / all.ms },
  };
}

const inSite = (file) => readFileSync(path.join(siteFolder, file));
const site = JSON.parse(/<script[^>]*application\/json[^>]*>(.*?)<\/script>/s.exec(inSite("index.html"))[1]);
const files = {
  "/": ['<!doctype html><link rel="icon" href="data:,">', "text/html"],
  "/worker": [inSite(site.assets["validate-worker.js"]), "text/javascript"],
  "/wasm": [inSite(site.assets["validate.wasm"]), "application/wasm"],
  "/spec": [inSite(site.specs.find(({ name }) => name === site.defaultSpecs[0]).structure)],
  "/small": [readFileSync(path.join(loadFolder, "deployment.yaml"))],
  "/paste": [readFileSync(path.join(loadFolder, "paste-5000.yaml"))],
  "/bulk": [readFileSync(path.join(loadFolder, "10k.yaml"))],
};
const server = createServer((request, response) => {
  const [body, type = "text/plain"] = files[request.url] ?? [];
  // An isolated page has a 5 µs clock.
  const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
  response.writeHead(body ? 200 : 404, { "content-type": type, ...isolation }).end(body);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const runs = [];
while (runs.length < Number(values.runs)) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await sleep(1000); // Lets the browser finish starting.
    runs.push({ loadavg: os.loadavg()[0], host: `Chromium ${browser.version()}`, ...(await page.evaluate(measure)) });
  } finally {
    await browser.close();
  }
}
server.close();

const figures = Object.keys(runs[0]).filter((key) => typeof runs[0][key] === "number");
const median = Object.fromEntries(figures.map((key) => [key, runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1]]));
median.codeGzipBytes = gzipSync(files["/wasm"][0]).length + gzipSync(files["/worker"][0]).length;
const rounded = (_, value) => (typeof value === "number" ? Math.round(value * 100) / 100 : value);
console.log(JSON.stringify({ cores: os.availableParallelism(), median, runs }, rounded, 1));
