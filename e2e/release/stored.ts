import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

/** What each release wrote, and what it read back. */
export const RELEASES = readdirSync(FIXTURES).map((version) => {
  const path = (name = "") => join(FIXTURES, version, name);
  const text = (name) => readFileSync(path(name), "utf8");
  return { version, path, text, json: (name) => JSON.parse(text(name)) };
});

/** Through the route: every record and picture is there, and stays so when something is written beside them. */
export async function expectWhole(call, { comments, approvals }) {
  expect(comments.length).toBeGreaterThan(3);
  const read = async (path) => (await call("GET", `${path}?branch=feature`)).json;
  expect({ ...(await read("/comments")), ...(await read("/approvals")) }).toMatchObject({ comments, approvals });
  for (const { key } of comments.flatMap(({ attachments = [] }) => attachments)) {
    expect((await call("GET", `/media/${key}`)).bytes.toString("latin1", 1, 4)).toBe("PNG");
  }
  const added = await call.comment("feature", "From a later release");
  expect(await read("/comments")).toMatchObject({ comments: [...comments, added] });
}
