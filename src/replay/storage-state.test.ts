import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir, writeFiles } from "../../e2e/support/repo.ts";
import { storageStateFor } from "./storage-state.ts";

const ORIGIN = "http://127.0.0.1";
const COOKIE = { name: "sid", value: "s3cret", domain: "127.0.0.1" };
const withCookie = (fields: object) => JSON.stringify({ cookies: [{ ...COOKIE, ...fields }] });

const FILES = {
  "cut-off.json": '{ "cookies": [{ "value": s3cret',
  "same-site.json": withCookie({ sameSite: "no_restriction" }),
  "expires.json": withCookie({ expires: "s3cret" }),
  "milliseconds.json": withCookie({ expires: 1_900_000_000_000 }),
  "line-break.json": withCookie({ value: "s3cret\n" }),
  "object.json": JSON.stringify({ origins: [{ origin: ORIGIN, localStorage: { s3cret: "s3cret" } }] }),
  "exported.json": JSON.stringify([COOKIE]),
  "other.json": '{ "token": "s3cret" }',
  "utf-16.json": Buffer.from(`\uFEFF${withCookie({})}`, "utf16le"),
  "empty.json": "",
  "folder/file": "",
};

it.each([
  ["missing.json", "ENOENT"],
  ["cut-off.json", "it is not a storage state"],
  ["same-site.json", "cookies[0].sameSite must be one of Strict, Lax, None"],
  ["expires.json", "cookies[0].expires must be of type number"],
  ["milliseconds.json", "cookies[0].expires must be -1, or seconds since 1970"],
  ["line-break.json", "cookies[0].value has a character"],
  ["object.json", "origins[0].localStorage must be of type array"],
  ["exported.json", "as a cookie exporter writes"],
  ["other.json", "neither cookies nor origins"],
  ["utf-16.json", "UTF-16"],
  ["empty.json", "it is empty"],
  ["folder", "it is a folder"],
])("says why %s cannot be read and how to save one, without quoting it", async (name, cause) => {
  const dir = tempDir();
  writeFiles(dir, FILES);
  const { message } = await storageStateFor(join(dir, name), ORIGIN).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).toContain("`npx playwright open ");
  expect(message).not.toContain("s3cret");
});
