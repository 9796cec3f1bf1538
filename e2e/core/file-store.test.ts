import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { reviewedRepo, stored } from "./review.ts";

function startWriter(repo, count) {
  const child = spawn(process.execPath, [join(import.meta.dirname, "writer.js"), String(count)], { cwd: repo.dir });
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  onTestFinished(() => child.kill("SIGKILL"));
  return { child, done: once(child, "close").then(([code]) => ({ code, ids: output.split("\n").filter(Boolean) })) };
}

const storedIds = (repo) => JSON.parse(readFileSync(repo.file, "utf8")).comments.map(({ id }) => id);
const beside = (repo) => readdirSync(dirname(repo.file));

/** Whether the lock's holder has begun the new text, which it writes inside the lock. */
function isMidWrite(repo) {
  const lock = join(dirname(repo.file), "comments.lock");
  try {
    return readdirSync(lock).some((owner) => statSync(join(lock, owner)).size > 0);
  } catch {
    return false;
  }
}

/** Freezes a writer between starting its new file and renaming it into place, so with the lock held. */
async function frozenMidWrite(repo) {
  const writer = startWriter(repo, Number.POSITIVE_INFINITY);
  const state = () => readFileSync(`/proc/${writer.child.pid}/stat`, "utf8").split(") ")[1][0];
  for (;;) {
    while (!isMidWrite(repo)) await setImmediate();
    writer.child.kill("SIGSTOP");
    if (process.platform === "linux") await expect.poll(state).toBe("T");
    if (isMidWrite(repo)) return writer;
    writer.child.kill("SIGCONT");
  }
}

it("keeps every comment when four processes write at once", async () => {
  const repo = await reviewedRepo();
  const results = await Promise.all([1, 2, 3, 4].map(() => startWriter(repo, 25).done));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(storedIds(repo).sort()).toEqual(results.flatMap(({ ids }) => ids).sort());
  expect(storedIds(repo)).toHaveLength(100);
  expect(repo.git("status", "--porcelain")).toBe("");
});

it("keeps every acknowledged comment when the lock's holder is killed mid-write while eight others wait", async () => {
  const repo = await reviewedRepo();
  repo.store(Array.from({ length: 50 }, () => stored({ body: "x".repeat(8000) })));
  const acknowledged = storedIds(repo);
  for (let round = 0; round < 2; round++) {
    const holder = await frozenMidWrite(repo);
    const waiters = Array.from({ length: 7 }, () => startWriter(repo, 2));
    const own = repo.post();
    const before = storedIds(repo);
    // Its rename comes after the freeze, so a waiter that got past the lock would show here.
    await Promise.race([own, new Promise((resolve) => setTimeout(resolve, 1000))]);
    expect(storedIds(repo)).toEqual(before);

    holder.child.kill("SIGKILL");
    const results = await Promise.all(waiters.map(({ done }) => done));
    expect(results.map(({ code }) => code)).toEqual(Array(7).fill(0));
    acknowledged.push((await own).id, ...(await holder.done).ids, ...results.flatMap(({ ids }) => ids));
    expect(storedIds(repo).sort()).toEqual(acknowledged.sort());
    expect(beside(repo)).toEqual(["comments.json"]);
  }
});
