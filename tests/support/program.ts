// The built program. `KINDEX_DEBUG=1` picks the one from `./dev build --debug`.

import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

export const checkout = path.resolve(import.meta.dirname, "../..");
const target = path.resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target");
export const program = path.join(target, process.env.KINDEX_DEBUG ? "debug" : "release", "kindex");

export const run = promisify(execFile);

/** Runs `kindex` in the checkout's root, and rejects unless it exits with 0. */
export const kindex = (...args: string[]) => run(program, args, { cwd: checkout });
