import { expect, it } from "vitest";
import { literalsIn } from "./literals.ts";

it.each([
  ["Tom &amp; Jerry&rsquo;s&nbsp;caf&eacute;", "Tom & Jerry's café"],
  ["One &mdash; two&#8230;&#x21;", "One — two…!"],
  ["a&copy=1 &constructor;", "a&copy=1 &constructor;"],
])("reads the entities in %s as a page shows them", (written, shown) => {
  expect(literalsIn("a.html", `<p>${written}</p>`).map(({ text }) => text)).toEqual([shown]);
});
