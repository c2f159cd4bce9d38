// `kindex serve`

import { type IncomingMessage, get } from "node:http";
import path from "node:path";
import { expect, kindex, test } from "./support/fixture";
import { crd, expectCelVerdict, kindLink } from "./support/samples";

test("it serves the default site on loopback, compressed and under a policy", async ({ page, serve }) => {
  const { url } = await serve([]);
  expect(new URL(url).hostname).toBe("127.0.0.1");
  const wasm = page.waitForResponse(/app-\w+\.wasm/);
  const response = await page.goto(`${url}#/kubernetes-1.34/kind/apps/v1/Deployment`);
  await expect(page.getByRole("treeitem", { name: /spec/ }).first()).toBeVisible();
  expect(response!.headers()["content-security-policy"]).toContain("default-src 'none'");
  expect((await wasm).headers()).toMatchObject({ "content-encoding": "gzip", "content-type": "application/wasm" });
});

test("the page reloads when a spec changes, and outlasts a broken one", async ({ page, file, serve, guard }) => {
  guard.expectError(/\/changes\)$/);
  const server = await serve(["--spec", path.dirname(await file("crds/a.yaml", crd("Widget")))]);
  await page.goto(server.url);
  await expect(kindLink(page, "Widget")).toBeVisible();

  await file("crds/a.yaml", "kind: [");
  await expect.poll(server.errors).toContain("a.yaml");
  await page.reload();
  await expect(kindLink(page, "Widget")).toBeVisible();

  await file("crds/a.yaml", crd("Widget"));
  await file("crds/b.yaml", crd("Gadget"));
  await expect(kindLink(page, "Gadget")).toBeVisible();
  await page.goto(`${server.url}#/crds/validate`);
  await expectCelVerdict(page, "Gadget");
});

test("only the site is served, and only to the origins that are allowed", async ({ file, serve }) => {
  const { url } = await serve(["--spec", await file("a.yaml", crd("Widget")), "--allow-origin", "http://localhost:8000/"]);
  const ask = (path: string, headers = {}) =>
    new Promise<IncomingMessage>((answered) => get(url, { path, headers }, (r) => answered(r.resume())));
  const allowed = async (origin: string) => (await ask("/embed.js", { origin })).headers["access-control-allow-origin"];

  expect((await ask("/../Cargo.toml")).statusCode).toBe(404);
  expect((await ask("/", { host: "example.com" })).statusCode).toBe(403);
  expect(await allowed("http://localhost:8000")).toBe("http://localhost:8000");
  expect(await allowed("http://example.com")).toBeUndefined();
});

test("a port that is taken is a clear error", async ({ site }) => {
  const failure = await kindex("serve", "--port", new URL(site.url).port).catch((error) => error);
  expect(failure).toMatchObject({ code: 2, stderr: expect.stringContaining("cannot listen on 127.0.0.1") });
});
