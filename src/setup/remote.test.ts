import { expect, it } from "vitest";
import { parseRemote } from "./remote.ts";

it.each([
  ["git@github.com:acme/web.js.git", undefined],
  ["https://user:secret@github.com/acme/web.js/", undefined],
  ["ssh://git@ssh.github.com:443/acme/web.js.git", undefined],
  ["git@github.com-work:acme/web.js", undefined],
  ["https://acme.ghe.com/acme/web.js", "https://api.acme.ghe.com"],
  ["git@github.example.com:acme/web.js.git", "https://github.example.com/api/v3"],
])("reads %s", (url, apiUrl) => {
  expect(parseRemote(url)).toEqual({ owner: "acme", repo: "web.js", apiUrl });
});

it.each(["git@gitlab.com:acme/web.git", "../web", "", "https://github.com/acme"])(
  "takes %j for no GitHub remote",
  (url) => {
    expect(parseRemote(url)).toBeUndefined();
  },
);
