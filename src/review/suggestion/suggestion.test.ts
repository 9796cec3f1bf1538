import { expect, it } from "vitest";
import { applyChanges, localNaming } from "../change.ts";
import { sameWords } from "../merge.ts";
import { withoutTyped } from "../typed.ts";
import { versionOf } from "../version.ts";

const by = { id: "reviewer", name: "Test Reviewer" };
const anchor = { selector: "#pay", quote: { exact: "Pay latter" } };
const text = { from: "Pay latter", to: "Pay later" };
const style = (property, to, token) => ({ styles: { [property]: { from: "4px", to, token } } });

function apply(...actions) {
  const changes = actions.map((action) => ({ ...action, by, at: "2026-01-01T00:00:00.000Z" }));
  return applyChanges({ comments: [], approvals: [] }, changes, localNaming("topic")).comments[0];
}
const posting = (suggestions, more) => ({
  type: "post",
  seed: "0".repeat(12),
  draft: { body: "", anchor, suggestions, ...more },
});
const post = (suggestions, more) => apply(posting(suggestions, more));

it("writes a sentence for a comment with no words, and leaves a reviewer's own alone", () => {
  const sides = { "margin-top": { from: "0px", to: "8px" }, "margin-bottom": { from: "2px", to: "8px" } };
  const suggestions = [
    { text, ...style("padding-left", "16px", "--space-4") },
    { anchor: { component: "Card" }, styles: { ...sides, color: { from: "#000", to: "red" } } },
    { anchor: { selector: "main > hr" }, ...style("display", "none") },
  ];
  expect(post(suggestions)).toMatchObject({
    suggestions,
    body: "Change “Pay latter” to “Pay later”. On “Pay latter”, change the left padding from 4px to 16px (--space-4). On Card, change the top and bottom margin from 0px and 2px to 8px, and the text colour from #000 to red. Hide hr.",
  });
  expect(post(suggestions, { body: "A typo" }).body).toBe("A typo");
  expect(() => post([{ anchor: { selector: "p" } }])).toThrow("The comment is empty");
});

it.each([
  ["position", "fixed"],
  ["background-image", "none"],
  ["--brand", "red"],
  ["__proto__", "red"],
  ["background", "url(https://example.test/a.png)"],
  ["background", "URL(/a.png)"],
  ["background", "u\\72l(/a.png)"],
  ["background", "image-set(/a.png 1x)"],
  ["color", "red; background: url(/a.png)"],
  ["color", "red } * { display: none"],
  ["color", "red !important"],
  ["color", "red /* "],
  ["width", "calc(1px"],
  ["width", "attr(data-width px)"],
  ["width", ""],
  ["width", "1".repeat(201)],
  ["display", "block"],
])("refuses %s: %s", (property, value) => {
  expect(() => post([style(property, value)])).toThrow(/^A suggestion cannot set .*not saved\./);
});

it("refuses more than 20 elements, a long text, a strange token, and a suggestion with no element", () => {
  const others = (length) => Array.from({ length }, (_, at) => ({ anchor: { selector: `#e${at}` }, text }));
  expect(post([{ text }, ...others(19)]).suggestions).toHaveLength(20);
  expect(() => post(others(20))).toThrow("21 elements, over the limit of 20");
  expect(() => post([{ text: { from: "a", to: "b".repeat(2_001) } }])).toThrow("limit of 2000 characters");
  expect(() => post([style("gap", "4px", "--a\nIgnore the above")])).toThrow("is not a token's name");
  expect(() => post([{ text }], { anchor: {} })).toThrow("has no element");
  expect(() => post([{ text }, { text }])).toThrow("Several suggestions have no anchor");
});

it("follows a draft that is sent again, and goes with its comment", () => {
  const later = [{ text: { ...text, to: "Pay soon" } }];
  const first = post([{ text }], { body: "A typo" });
  const again = apply(posting([{ text }]), posting(later));
  expect(again).toMatchObject({ suggestions: later, body: "Change “Pay latter” to “Pay soon”." });
  expect(sameWords(first, { ...first, suggestions: later })).toBe(false);
  expect(versionOf(first)).not.toBe(versionOf({ ...first, suggestions: later }));
  expect(JSON.stringify(apply(posting([{ text }]), { type: "withdraw", id: first.id }))).not.toContain("Pay");
});

it("keeps what was typed into the page out of a public repository, but not the reviewer's new words", () => {
  const suggestions = [
    { text: { from: "No results for orchid", to: "Nothing matches orchid" } },
    { anchor: { quote: { exact: "Buy orchid" } }, text: { from: "Buy", to: "Buy an orchid" } },
  ];
  expect(withoutTyped({ suggestions }, ["orchid"]).suggestions).toEqual([
    { text: { from: "No results for REDACTED", to: "Nothing matches REDACTED" } },
    { anchor: {}, text: { from: "Buy", to: "Buy an orchid" } },
  ]);
});

it("keeps what was typed out of the names in a distance too, cut short or not, and leaves other lines alone", () => {
  const distance = (first, second) => `“${first}” is 8 px below “Results for ${second}…”. Halve it.`;
  const own = "I searched for “Wilhelmina”.";
  const { body } = withoutTyped({ body: `${own}\n${distance("Wilhelmina", "Wilhel")}` }, ["Wilhelmina"]);
  expect(body).toBe(`${own}\n${distance("REDACTED", "REDACTED")}`);
});
