// Finds Chromium. Run as a program, it prints the path, or fails if there is none.

import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

export const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name))).find(existsSync);

const installed = onPath("chromium", "chromium-browser", "google-chrome");
const elsewhere = ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", chromium.executablePath()];

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? installed ?? elsewhere.find(existsSync),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ],
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (launchOptions.executablePath) console.log(launchOptions.executablePath);
  else process.exitCode = 1;
}
