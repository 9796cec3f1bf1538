import fc from "fast-check";
import { expect, it } from "vitest";
import { parsePayload } from "./payload.ts";

it("reads any input, and takes only a true stop_hook_active as following a block", () => {
  const names = ["session_id", "sessionId", "cwd", "stop_hook_active", "workspace_roots", "status"];
  const payload = fc.dictionary(fc.constantFrom(...names), fc.jsonValue()).map(JSON.stringify);
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.json(), payload), (input) => {
      const { session = "", cwd = "", follows } = parsePayload(input);
      expect([typeof session, typeof cwd]).toEqual(["string", "string"]);
      if (follows) expect(JSON.parse(input).stop_hook_active).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it("reads Cursor's spelling of a Windows folder", () => {
  expect(parsePayload('{"workspace_roots":["/c:/app"]}', () => true).cwd).toBe("c:/app");
});
