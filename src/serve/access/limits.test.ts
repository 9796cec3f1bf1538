import { expect, it } from "vitest";
import { createLimiter } from "./limits.ts";

const allowance = { perSecond: 2, burst: 3 };

it("lets a burst through, then only the steady rate, for each client apart", () => {
  let now = 0;
  const { spend } = createLimiter(() => now);
  expect([1, 2, 3, 4].map(() => spend("a", allowance))).toEqual([0, 0, 0, 1]);
  expect(spend("b", allowance)).toBe(0);
  now = 500;
  expect([spend("a", allowance), spend("a", allowance)]).toEqual([0, 1]);
  now = 50_000;
  expect([spend("a", allowance, 3), spend("a", allowance, 3)]).toEqual([0, 2]);
});

it("queues one client's burst behind itself, and nobody else behind it", async () => {
  const { spend, inTurn } = createLimiter();
  let started = 0;
  for (const client of ["busy", "other"]) spend(client, allowance);
  for (let index = 0; index < 20; index++) inTurn("busy", () => new Promise(() => started++));
  expect(await inTurn("other", async () => "served")).toBe("served");
  expect(started).toBe(4);
});
