import fc from "fast-check";
import { expect, it } from "vitest";
import { json } from "./json.ts";

const add = (text) => json.set(text, ["servers", "maple"], { command: "node" });

it.each([
  ["an empty file", "", '{\n  "servers": {\n    "maple": {\n      "command": "node"\n    }\n  }\n}\n'],
  [
    "a file of comments",
    "// mine",
    '// mine\n{\n  "servers": {\n    "maple": {\n      "command": "node"\n    }\n  }\n}\n',
  ],
  [
    "tabs and CRLF",
    '{\r\n\t"servers": {}\r\n}',
    '{\r\n\t"servers": {\r\n\t\t"maple": {\r\n\t\t\t"command": "node"\r\n\t\t}\r\n\t}\r\n}',
  ],
  [
    "a one-line neighbour with a comment after it",
    '{\n  "servers": {\n    "a": { "args": ["x"] } // mine, really\n  }\n}',
    '{\n  "servers": {\n    "a": { "args": ["x"] }, // mine, really\n    "maple": {\n      "command": "node"\n    }\n  }\n}',
  ],
  [
    "trailing commas",
    '{\n  "servers": {\n    "a": 1,\n    // "b": 2\n  },\n}',
    '{\n  "servers": {\n    "a": 1,\n    // "b": 2\n    "maple": {\n      "command": "node"\n    },\n  },\n}',
  ],
  ["a file of one line", '{"servers":{"a":1}}', '{"servers":{"a":1, "maple": {"command":"node"}}}'],
  [
    "a key given twice, of which the last counts",
    '{"servers":{"a":1},"servers":{"b":1}}',
    '{"servers":{"a":1},"servers":{"b":1, "maple": {"command":"node"}}}',
  ],
])("adds to %s", (_name, before, after) => {
  expect(add(before)).toBe(after);
});

it.each([
  ['{\n"a": 1\n"b": 2 }', "is not valid JSON (line 3: comma expected)"],
  ["[]", "does not hold a JSON object"],
  ['{ "servers": [] }', 'has something other than an object at "servers"'],
])("refuses %j", (text, reason) => {
  expect(() => add(text)).toThrow(reason);
});

it("only ever adds characters, keeps the other values, and is done after one edit", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " // a, b }\n", " /* , */ ");
  const pair = fc.tuple(gap, fc.stringMatching(/^[a-d]{1,4}$/), fc.jsonValue({ maxDepth: 1 }), gap);
  const object = fc
    .tuple(fc.array(pair, { minLength: 1 }), fc.constantFrom("", ","), gap)
    .map(([pairs, comma, end]) => {
      const items = pairs.map(([before, key, value, after]) => `${before}"${key}":${JSON.stringify(value)}${after}`);
      return `{${items.join(",")}${comma}${end}}`;
    });
  const keeps = (before, after) =>
    [...after].reduce((rest, char) => rest.slice(rest.startsWith(char) ? char.length : 0), before) === "";
  fc.assert(
    fc.property(object, (before) => {
      const after = add(before);
      expect(json.parse(after)).toEqual({ ...json.parse(before), servers: { maple: { command: "node" } } });
      expect(keeps(before, after)).toBe(true);
      expect(add(after)).toBe(after);
    }),
    { seed: 6 },
  );
});
