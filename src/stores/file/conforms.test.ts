import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import * as z from "zod/mini";
import { commentSchema } from "../../review/comment.ts";
import { conforms } from "./conforms.ts";

const [comment] = JSON.parse(readFileSync("e2e/fixtures/original/comments.json", "utf8")).comments;

const pathsOf = (value, path = []) => [
  path,
  ...(typeof value === "object" ? Object.keys(value).flatMap((key) => pathsOf(value[key], [...path, key])) : []),
];

it("agrees with zod on a comment with any one field replaced or removed", () => {
  const verdicts = new Set();
  const paths = fc.constantFrom(...pathsOf(comment).slice(1));
  fc.assert(
    fc.property(paths, fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined }), (path, value) => {
      const changed = structuredClone(comment);
      path.slice(0, -1).reduce((parent, key) => parent[key], changed)[path.at(-1)] = value;
      const stored = JSON.parse(JSON.stringify(changed));
      verdicts.add(conforms(commentSchema, stored));
      return conforms(commentSchema, stored) === commentSchema.safeParse(stored).success;
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(verdicts.size).toBe(2);
});

it.each([
  [z.string().check(z.maxLength(1)), "ab"],
  [z.int(), 1.5],
  [z.url(), "no"],
  [z.strictObject({}), { extra: 1 }],
  [z.object({ a: z.string() }).check(z.refine(() => false)), { a: "" }],
])("leaves a refined schema to zod (%#)", (schema, value) => {
  expect(conforms(schema, value)).toBe(false);
});
