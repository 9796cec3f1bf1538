import { expect, it } from "vitest";
import { addressAt, chooseTarget } from "./address.ts";

const previewUrl = "https://feature.preview.test/api/maple";
const comment = "https://stranger.test/orders?page=2#top";

it.each([
  [{ previewUrl, trustsComment: true }, "https://feature.preview.test", true, false],
  [{ previewUrl: "http://feature.preview.test/api/maple" }, "http://feature.preview.test", false, false],
  [{ previewUrl, baseUrl: "http://localhost:5173/ignored" }, "http://localhost:5173", true, true],
  [{ previewUrl, baseUrl: comment }, "https://stranger.test", false, false],
  [{ baseUrl: "https://localhost.stranger.test" }, "https://localhost.stranger.test", false, false],
  [{ trustsComment: true }, "https://stranger.test", false, false],
  [{ previewUrl: "http://127.0.0.1:9/api/maple" }, "http://127.0.0.1:9", true, false],
])("with %j opens %s (secrets: %s, local: %s)", (named, origin, getsSecrets, local) => {
  expect(chooseTarget(comment, named)).toEqual({ origin, getsSecrets, local });
});

it("opens nothing on the word of a comment from another machine", () => {
  expect(() => chooseTarget(comment, { trustsComment: false })).toThrow("baseUrl");
});

it.each([
  [comment, "/orders?page=2#top"],
  ["https://a.test//stranger.test/x", "//stranger.test/x"],
  ["javascript:alert(1)", "/"],
  [undefined, "/"],
])("keeps %s on the target's origin", (url, rest) => {
  expect(addressAt({ origin: "http://localhost:1" }, url)).toBe(`http://localhost:1${rest}`);
});
