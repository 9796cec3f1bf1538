import { expect, it } from "vitest";
import { inTurn } from "./in-turn.ts";

function held() {
  let release;
  const promise = new Promise((resolve) => {
    release = resolve;
  });
  return { promise, release };
}

it("runs work under one key in order, even after a failure, and other keys meanwhile", async () => {
  const order = [];
  const first = held();
  const failing = inTurn("a", () => first.promise.then(() => Promise.reject(new Error("First"))));
  const queued = ["second", "third"].map((name) => inTurn("a", async () => order.push(name)));
  await inTurn("b", async () => order.push("other key"));
  first.release();
  await expect(failing).rejects.toThrow("First");
  expect(await Promise.all(queued)).toEqual([2, 3]);
  expect(order).toEqual(["other key", "second", "third"]);
});

it("stops waiting for work that never ends, if it was given a limit", async () => {
  inTurn("stuck", () => held().promise);
  expect(await inTurn("stuck", async () => "ran", 1)).toBe("ran");
});
