import { expect, it } from "vitest";
import { recordingUses } from "./uses.ts";

const USE = "maple-use  Card Shop src/shop.astro:3:1";

async function rendered(chunks, use = USE) {
  let received;
  const renderComponent = recordingUses(async (_result, _name, _component, props) => {
    received = props;
    return { render: async (destination) => chunks.forEach((chunk) => void destination.write(chunk)) };
  });
  const written = [];
  const rendering = await renderComponent({}, "Card", {}, { "data-maple-use": use, title: "A" });
  await rendering.render({ write: (chunk) => written.push(chunk) });
  expect(received).toEqual({ title: "A" });
  return written;
}

it("puts comments around a component's elements, after the head that Astro may render first", async () => {
  const head = { type: "maybe-head" };
  expect(await rendered([head, "<p>", "</p>"])).toEqual([head, `<!--!${USE}-->`, "<p>", "</p>", "<!--!/maple-use-->"]);
});

it("starts outside a component that is the first thing in it", async () => {
  const inner = await rendered(["<hr>"], "maple-use  Line Card src/card.astro:1:1");
  expect(await rendered(inner)).toEqual([`<!--!${USE}-->`, ...inner, "<!--!/maple-use-->"]);
});

it.each([
  ["nothing", [], USE],
  ["plain text", ["1 &lt; 2"], USE],
  ["a whole document", ["<!DOCTYPE html><html>", "<p>"], USE],
  ["an element, from a path that would end the comment", ["<p>"], `${USE}-->`],
])("adds nothing to a component that renders %s", async (_what, chunks, use) => {
  expect(await rendered(chunks, use)).toEqual(chunks);
});
