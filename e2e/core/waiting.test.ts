import { expect, it } from "vitest";
import { connectAgent, startBin } from "../support/bins.ts";
import { reviewedRepo } from "./review.ts";

it("sends progress during a long wait, and loses nothing to a cancelled one", async () => {
  const repo = await reviewedRepo();
  const { call } = await connectAgent({ cwd: repo.dir });
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onprogress: ({ progress }) => cancel.abort(`progress ${progress}`) };
  await expect(call("wait_for_comments", { timeoutMs: 600_000 }, options)).rejects.toThrow("progress 1");
  const { id } = await repo.post();
  expect((await call("wait_for_comments")).json).toMatchObject({ status: "comments", comments: [{ id }] });
});

it("ends when its client goes away in the middle of a wait", async () => {
  const { child, exited, printed } = startBin("maple-mcp", [], { cwd: (await reviewedRepo()).dir });
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } });
  send(2, "tools/call", { name: "wait_for_comments", arguments: { timeoutMs: 55_000 } });
  send(3, "ping");
  await printed(/"id":3/);
  child.stdin.end();
  const { code, stdout } = await exited;
  expect(code).toBe(0);
  expect(stdout).not.toContain("timeout");
});
