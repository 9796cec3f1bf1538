import { beforeAll, expect, it } from "vitest";
import { anchorScript } from "../anchor/script.js";
import { useBrowser } from "../support/browser.ts";
import { scriptOf, serve } from "./harness.ts";

const newPage = useBrowser();
let scripts;
beforeAll(async () => {
  scripts = `${await scriptOf("e2e/capture/in-page.ts", "capture")};${await anchorScript()}`;
});

async function open(html, files = {}) {
  const { origin } = await serve({
    "/": `<!doctype html><script src=/all.js></script>${html}`,
    "/all.js": scripts,
    ...files,
  });
  const page = await newPage();
  await page.goto(origin);
  return {
    page,
    context: (selector) => page.locator(selector).evaluate((element) => capture.context(element)),
    selector: (selector) => page.locator(selector).evaluate((element) => maple.describeElement(element).selector),
  };
}

it("records the rules that apply, strongest first, through imports, nesting, layers and media queries", async () => {
  const { context } = await open(
    `<style>
      @import "/more.css";
      * { margin: 0 } body { color: black } p { color: green } .other { color: blue }
      @layer utilities { .big { font-size: 30px } }
      @layer base { #note { padding: 1px } }
      .card { color: gray; padding: 9px; & .note { color: red } }
      @media (max-width: 100px) { .note { color: pink } }
      @media (min-width: 100px) { h1, .note { top: 0 } }
      .note::before { content: "a" }
    </style><div class=card><p id=note class="note big">Hi</p></div>`,
    { "/more.css": ".note { left: 0 }" },
  );
  expect((await context("p")).rules).toEqual([
    { selector: ".card .note", sets: "color" },
    { selector: ".note", sets: "top", condition: "(min-width: 100px)" },
    { selector: ".note", sets: "left" },
    { selector: "p", sets: "color" },
    { selector: "#note", sets: "padding" },
    { selector: ".note::before", sets: "content" },
    { selector: ".card", sets: "color", inherited: true },
  ]);
});

it("leaves out what a layered reset loses to a utility, and keeps the rest", async () => {
  const { context } = await open(`<style>
      @layer base { h3, h4 { font-size: inherit; font-weight: inherit } .title { top: 0 !important } }
      @layer utilities { .big { font-size: 30px; top: 1px } .bold { font-weight: 700 } }
    </style><h4 class="big bold">3,782</h4><h3 class="big title">Orders</h3>`);
  expect((await context("h4")).rules ?? []).toEqual([]);
  expect((await context("h3")).rules).toEqual([
    { selector: ".title", sets: "top" },
    { selector: "h3", sets: "font-weight" },
  ]);
});

it("names the custom properties that win, follows one that names another, and gives a shape's fill and stroke", async () => {
  const { context } = await open(`<style>
      :root { --brand: #f00; --lost: blue; --gap: 8px } .dark { --brand: #0f0 }
      button { background-color: var(--lost); padding: var(--gap) }
      .pay { --button: var(--brand); background: var(--button) }
      svg { fill: var(--brand); stroke: rgb(0, 0, 255) }
    </style><div class=dark><button class=pay><svg><path d="M0 0h9v9z"/></svg></button></div>`);
  expect((await context("button")).variables).toEqual([
    { name: "--button", sets: "background", value: "#0f0", selector: ".pay" },
    { name: "--brand", sets: "background", value: "#0f0", selector: ".dark" },
    { name: "--gap", sets: "padding", value: "8px", selector: ":root" },
  ]);
  expect(await context("path")).toMatchObject({
    styles: { fill: "rgb(0, 255, 0)", stroke: "rgb(0, 0, 255)" },
    rules: [{ selector: "svg" }],
    variables: [{ name: "--brand", sets: "fill" }],
  });
});

it("names the colours at rest before those that the pointer brings", async () => {
  const { page, context } = await open(`<style>
      :root { --rest: #00f; --over: #008; --ink: #fff; --ink-over: #eee }
      .md\\:hover\\:x { color: var(--ink); background-color: var(--rest); &:hover { background-color: var(--over) } }
      button:hover { color: var(--ink-over) }
    </style><button class="md:hover:x">Add</button>`);
  await page.getByRole("button").hover();
  expect((await context("button")).variables.map(({ name, sets }) => `${name} ${sets}`)).toEqual([
    "--ink color",
    "--rest background-color",
    "--over background-color on hover",
    "--ink-over color on hover",
  ]);
});

it("says which option a select shows, unless that is private", async () => {
  const { context } = await open(`<select id=open><option>One<option selected>Two</select>
    <select autocomplete=cc-exp-month><option>May</select><select id=who><option data-maple-private>Ann</select>`);
  expect((await context("#open")).option).toBe("Two");
  expect((await context("[autocomplete]")).option).toBeUndefined();
  expect((await context("#who")).option).toBeUndefined();
});

it("gives the opening tag with what a developer wrote, and nothing private", async () => {
  const { context, selector } = await open(`<b data-maple-private title="Ann Lee">Ann Lee</b>
    <input class="a b" name=email data-testid=mail aria-invalid=true value=typed data-user=7 style="top:0">
    <button aria-label="Remove Ann Lee">x</button>
    <a href="/reset/abc" title="Copy ghp_${"a".repeat(20)}">y</a>`);
  expect((await context("input")).element).toBe(
    '<input class="a b" name="email" data-testid="mail" aria-invalid="true">',
  );
  expect((await context("b")).element).toBe("<b>");
  expect((await context("button")).element).toBe('<button aria-label="Remove REDACTED">');
  expect((await context("a")).element).toBe('<a title="Copy REDACTED">');
  expect(await selector("button")).toBe("body > button");
});

it("describes a bare label or an icon by the control around it, and a cell by its column", async () => {
  const cells = '<td data-maple-src="table.tsx:9:1">Fern<td data-maple-src="table.tsx:9:1">4';
  const { context } = await open(`<style>:root { --brand: #00f } .pay { background: var(--brand) }</style>
    <button class=pay><span>Pay</span></button>
    <p><svg class=home><path d="M0 0h9v9z"/></svg><b data-maple-private>Ann</b> <i>Home</i></p>
    <table><thead><tr><th>Name<th>Price<tbody><tr>${cells}</table>
    <input role=combobox autocomplete=new-password placeholder=Size><input autocomplete=new-password placeholder=Old>`);
  expect(await context("span")).toMatchObject({
    element: '<button class="pay"><span>',
    background: "rgb(0, 0, 255)",
    variables: [{ name: "--brand" }],
  });
  expect(await context("path")).toMatchObject({ element: '<svg class="home"><path>', beside: "Home" });
  expect((await context("td:last-child")).column).toBe("Price");
  expect((await context("[role=combobox]")).element).toContain("Size");
  expect((await context("input:not([role])")).element).toBe("<input>");
});

it("writes a selector from test ids, names, labels and classes, and counts only where there is none", async () => {
  const { selector } = await open(`<main>
    <button data-testid=save>1</button><input name=email><button aria-label="Close menu">2</button>
    <ul class=orders><li><i class=total>3</i><i class="css-1x2y active">4</i></li><li><i class=total>5</i><i>6</i></li></ul>`);
  expect(await selector("text=1")).toBe('button[data-testid="save"]');
  expect(await selector("input")).toBe('input[name="email"]');
  expect(await selector("text=2")).toBe('button[aria-label="Close menu"]');
  expect(await selector("text=5")).toBe("ul.orders > li:nth-of-type(2) > i.total");
  expect(await selector("text=4")).toBe("ul.orders > li:nth-of-type(1) > i:nth-of-type(2)");
});

it("records the colour at the end of a hover's transition, as a replay will see it", async () => {
  const { page, context } = await open(
    "<style>button { color: rgb(1, 1, 1); transition: color 60s } button:hover { color: rgb(0, 0, 255) }</style><button><span>Save</span></button>",
  );
  await page.hover("span");
  expect(await context("span")).toMatchObject({ hovered: true, styles: { color: "rgb(0, 0, 255)" } });
});
