import { join } from "node:path";
import { vi } from "vitest";
import { ROOT } from "../../support/bins.ts";

export const MAPLE = [process.execPath, join(ROOT, "dist/bin/maple.js")];

/** Where the agent of `maple work` edits, while no other one is running. */
export const copyOf = ({ dir }) => join(dir, ".maple/.work/1");

export const until = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 50 });
