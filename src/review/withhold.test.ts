import { expect, it } from "vitest";
import { withoutTyped } from "./typed.ts";
import { withhold, withoutQuotes } from "./withhold.ts";

const hide = (findings, ...words) => withhold(findings, { fromText: words, fromPath: words });

it.each([
  ["Signed in as Ada Lovelace", "Signed in as REDACTED REDACTED"],
  ["AdaLovelaceadmin", "REDACTED"],
  ["A label that ends in Lovel", "A label that ends in REDACTED"],
  ["GET /users/ada%20lovelace failed", "GET /users/REDACTED failed"],
  ["Li is online, not Lisbon", "REDACTED is online, not Lisbon"],
  ["張三さんの注文", "REDACTED"],
])("hides words in %j", (text, left) => {
  const { context } = hide({ context: { consoleErrors: [text] } }, "Ada", "Lovelace,", "Li", "張三");
  expect(context.consoleErrors).toEqual([left]);
});

it("keeps what names the code, and the parts of a selector or a tag that a developer wrote", () => {
  const anchor = { source: "src/table.tsx:4:2", selector: 'table > tr > a[aria-label="Open table"]', key: "row-table" };
  const context = { element: '<a class="table" title="My table">', styles: { display: "table" }, later: ["table"] };
  expect(hide({ anchor, context }, "table")).toEqual({
    anchor: { ...anchor, selector: 'table > tr > a[aria-label="Open REDACTED"]', key: "row-REDACTED" },
    context: { ...context, element: '<a class="table" title="My REDACTED">', later: ["REDACTED"] },
  });
});

it("drops a quote that has lost words, unless it is a selection", () => {
  const quote = { exact: "wrote", prefix: "Ada " };
  expect(hide({ anchor: { quote } }, "Ada").anchor).toEqual({});
  expect(hide({ anchor: { quote, selection: true } }, "Ada").anchor.quote).toEqual({ ...quote, prefix: "REDACTED " });
});

it("changes neither the host of an address nor the names of its parameters", () => {
  const url = "https://ada.example/team/ada-l/3?ada=1&who=Ada+L#/ada";
  expect(hide({ context: { url } }, "ada", "3").context.url).toBe(
    "https://ada.example/team/REDACTED-WORD/3?ada=1&who=REDACTED#/REDACTED-WORD",
  );
});

it("takes what was typed out of the steps and out of all that repeats it", () => {
  const steps = [
    { action: "type", label: "Note", value: "the Hartwell merger" },
    { action: "type", label: "Filter", value: "" },
    { action: "select", label: "Size", value: "large" },
    { action: "press", value: "Enter" },
  ];
  const comment = {
    body: "Hartwell is cut off",
    anchor: { selector: "h2", quote: { exact: "Results for “hartwell”" } },
    context: {
      url: "https://shop.example/the/notes?q=earlier%20page&sort=date",
      steps,
      failedRequests: [{ method: "GET", url: "https://api.example/find/the%20Hartwell%20merger", status: 500 }],
      consoleErrors: ["No zip 90210 in the list"],
    },
  };
  expect(withoutTyped(comment, ["90210"])).toEqual({
    body: comment.body,
    anchor: { selector: "h2" },
    context: {
      url: "https://shop.example/the/notes?q=REDACTED&sort=date",
      steps: [{ action: "type", label: "Note" }, ...steps.slice(1)],
      failedRequests: [{ method: "GET", url: "https://api.example/find/REDACTED", status: 500 }],
      consoleErrors: ["No zip REDACTED in the list"],
    },
  });
});

it("leaves a blurred comment that is moved into a row no way to go by that row's position", () => {
  const quote = { exact: "ada@shop.test" };
  expect(withoutQuotes({ selector: "tbody > tr:nth-of-type(2) > td", quote })).toEqual({
    selector: "tbody > tr:nth-of-type(2) > td",
    rowWords: [],
  });
  expect(withoutQuotes({ selector: "main > p:nth-of-type(2)", quote })).toEqual({
    selector: "main > p:nth-of-type(2)",
  });
});
