import { expect, it } from "vitest";
import { otherAppOf } from "./app.ts";
import { withhold } from "./withhold.ts";

const madeIn = (source: string, ...uses: string[]) => ({
  anchor: { source: `${source}:1:1`, usedAt: uses.map((use) => ({ source: `${use}:1:1` })) },
});

it.each([
  ["another app's", { context: { app: "apps/shop" } }, "apps/admin", "apps/shop"],
  ["the app's, in its Storybook", { context: { app: "." } }, ".storybook", "."],
  ["this app's, whatever its files", { ...madeIn("apps/shop/a.tsx"), context: { app: "apps/admin" } }, "apps/admin"],
  ["any app's, on a page that names none", { context: { app: "apps/shop" } }, undefined],
  ["an unnamed app's, by its file", madeIn("apps/shop/a.tsx"), "apps/admin", "apps/shop"],
  ["a shared component's, by its use", madeIn("packages/ui/a.tsx", "apps/shop/b.tsx"), "apps/admin", "apps/shop"],
  ["a shared component's, with no use", madeIn("packages/ui/a.tsx"), "apps/admin"],
  ["a borrowed component's", madeIn("apps/shop/a.tsx", "apps/admin/b.tsx"), "apps/admin"],
  ["one beside the app's root", madeIn("apps/shop/lib/a.tsx"), "apps/shop/client"],
  ["one in a folder of the only app", madeIn("src/apps/mail/a.tsx"), "."],
])("tells whether a comment belongs elsewhere: %s", (_, comment, here, other?: string) => {
  expect(otherAppOf(comment, here)).toBe(other);
});

it("keeps the app and the story when a word of theirs is withheld", () => {
  const url = "https://preview.test/iframe.html?id=shop--cart";
  const context = { app: "apps/shop", story: "shop--cart", url: `${url}&args=label:shop` };
  expect(withhold({ context }, { fromText: ["shop"], fromPath: ["shop"] }).context).toEqual({
    ...context,
    url: `${url}&args=REDACTED`,
  });
});
