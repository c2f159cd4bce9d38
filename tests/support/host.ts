// A plain static host, such as a site is deployed to.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";

export const STRICT_POLICY = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; worker-src 'self' blob:";

const SUB_PATH = "/some/where/";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves `folder` under a sub-path, on a free port. What is put in `files` is served beside it. */
export async function startHost(folder: string, { policy = STRICT_POLICY, cors = true } = {}) {
  const files = new Map<string, string | Buffer>();
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, "http://host");
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    const name = decodeURIComponent(pathname.replace(/\/$/, "/index.html").slice(SUB_PATH.length));
    requests.push(name);
    const body = files.get(name) ?? (await readFile(path.join(folder, name)).catch(() => undefined));
    if (cors) response.setHeader("access-control-allow-origin", "*");
    if (policy) response.setHeader("content-security-policy", policy);
    if (body === undefined || !pathname.startsWith(SUB_PATH)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin, url: origin + SUB_PATH, files, requests, stop };
}

export type Host = Awaited<ReturnType<typeof startHost>>;
