import { expect, it } from "vitest";
import { toml } from "./toml.ts";

const MAPLE = ["servers", "maple"];

it("appends a table, with the file's line endings", () => {
  expect(toml.set('model = "x" # mine\r\n[servers.a]\r\nn = 1', MAPLE, { args: ["-e"], env: { A: "1" } })).toBe(
    'model = "x" # mine\r\n[servers.a]\r\nn = 1\r\n\r\n[servers.maple]\r\nargs = ["-e"]\r\nenv = { A = "1" }\r\n',
  );
});

it.each([
  [
    "a value of several lines, keeping the comment after it",
    '[servers.maple]\nargs = [\n  "a#b",\n  "[x]",\n] # mine\nn = 1\n',
    ["args"],
    '[servers.maple]\nargs = "new" # mine\nn = 1\n',
  ],
  [
    "a new key, before the next table and its comment",
    '[servers."maple"]\n  n = 1 # one\n\n# next\n[other]\n',
    ["args"],
    '[servers."maple"]\n  n = 1 # one\n  args = "new"\n\n# next\n[other]\n',
  ],
  [
    "an inline table",
    '[servers.maple]\nenv = {A="1"}\n',
    ["env", "B"],
    '[servers.maple]\nenv = { A = "1", B = "new" }\n',
  ],
  [
    "a table of its own",
    '[servers.maple]\nn = 1\n[servers.maple.env]\nA = "1"\n',
    ["env", "B"],
    '[servers.maple]\nn = 1\n[servers.maple.env]\nA = "1"\nB = "new"\n',
  ],
  [
    "a file whose string holds what looks like the header",
    'text = """\n[servers.maple]\n"""\n[servers.maple]\nn = 1\n',
    ["n"],
    'text = """\n[servers.maple]\n"""\n[servers.maple]\nn = "new"\n',
  ],
])("sets %s", (_name, before, path, after) => {
  expect(toml.set(before, [...MAPLE, ...path], "new")).toBe(after);
});

it("refuses an edit that would not read back as meant", () => {
  expect(() => toml.set("servers = { a = { n = 1 } }\n", MAPLE, { n: 2 })).toThrow("cannot be added to safely");
});

it("names the line of a syntax error", () => {
  expect(() => toml.parse("a = 1\nb = \n")).toThrow("is not valid TOML (line 2");
});
