// Firefox and WebKit, as the system has them, behind one small interface. Playwright drives only its own builds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath } from "./browser.mjs";

export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Evaluates an expression in the page, and awaits it. */
  run(expression: string): Promise<unknown>;
  /** Takes WebDriver's codes for keys that are no characters. */
  type(keys: string): Promise<unknown>;
  clickAt(x: number, y: number): Promise<unknown>;
  upload(selector: string, file: string): Promise<unknown>;
  close(): Promise<unknown>;
  /** Uncaught exceptions and console errors. */
  errors: string[];
}

/** As their proxy, it keeps the browsers' own requests on this machine. */
const CLOSED_PORT = 9;

export async function firefox(): Promise<Driver> {
  const proxy = { type: 1, http: "127.0.0.1", http_port: CLOSED_PORT, ssl: "127.0.0.1", ssl_port: CLOSED_PORT };
  const strict = { failover_direct: false, allow_bypass: false };
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    defaultViewport: { width: 1300, height: 900 },
    extraPrefsFirefox: {
      ...Object.fromEntries(Object.entries({ ...proxy, ...strict }).map(([name, value]) => [`network.proxy.${name}`, value])),
      "network.trr.mode": 5,
      "network.dns.disablePrefetch": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    },
  });
  const page = await browser.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    run: (expression) => page.evaluate(expression),
    type: (keys) => page.keyboard.type(keys),
    clickAt: (x, y) => page.mouse.click(x, y),
    upload: async (selector, file) => (await page.$(selector))!.uploadFile(file),
    close: () => browser.close(),
    errors,
  };
}

export async function webkit(): Promise<Driver> {
  const port = await freePort();
  // Without -noreset, the display refuses clients for a moment whenever it has none left.
  const screen = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
  const DISPLAY = `:${parseInt(String(await once(screen.stdout, "data")))}`;
  const env = { ...process.env, DISPLAY, NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const child = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const stop = () => [child, screen].forEach((started) => started.kill());

  let base = `http://127.0.0.1:${port}`;
  const call = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const { value } = await (await fetch(base + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  // As flags, because the browser often crashes at its start when given the capability `noProxy`.
  const proxy = [`--proxy=http://127.0.0.1:${CLOSED_PORT}`, "--ignore-host=127.0.0.1"];
  const args = ["--automation", "--geometry=1300x950", ...proxy];
  const alwaysMatch = { timeouts: { script: 120_000 }, "webkitgtk:browserOptions": { args } };
  try {
    await expect(() => call("/status")).toPass({ timeout: 30_000 });
    base += `/session/${(await call("/session", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const act = (type: string, actions: object[]) => call("/actions", { actions: [{ type, id: type, actions }] });
  const press = [{ type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
  const run = (expression: string) => call("/execute/sync", { script: `return (${expression})`, args: [] });
  const errors: string[] = [];
  const collect = async () => errors.push(...(await run(`(${takeErrors})()`)));
  const navigate = (path: string, body: object) => collect().then(() => call(path, body)).then(collect);
  return {
    goto: (url) => navigate("/url", { url }),
    reload: () => navigate("/refresh", {}),
    run,
    type: (keys) => act("key", [...keys].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }])),
    clickAt: (x, y) => act("pointer", [{ type: "pointerMove", x, y }, ...press]),
    upload: async (value, text) => {
      const [element] = Object.values(await call("/element", { using: "css selector", value }));
      return call(`/element/${element}/value`, { text });
    },
    close: () => collect().then(() => call("", undefined, "DELETE")).finally(stop),
    errors,
  };
}

/** WebDriver has no console, so this runs in the page. It hears of errors from its first call on. */
function takeErrors(): string[] {
  if (!window["heard"]) {
    const heard: string[] = (window["heard"] = []);
    console.error = (...parts) => heard.push(parts.join(" "));
    addEventListener("error", (event) => heard.push(event.message));
    addEventListener("unhandledrejection", (event) => heard.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => heard.push(event.violatedDirective));
  }
  return window["heard"].splice(0);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
