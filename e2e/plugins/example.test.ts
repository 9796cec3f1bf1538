import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startExample, startServer } from "../support/example.ts";

const newPage = useBrowser();

it("serves the example with tags, the overlay's script first, and the route", async () => {
  const { url, head, placeOf } = await startExample();
  const page = await newPage();
  await page.goto(url);
  const button = page.getByRole("button", { name: "Print report" });
  expect(await button.getAttribute("data-maple-src")).toBe(placeOf("src/components/button.tsx", "<button"));
  expect(await button.getAttribute("data-maple-name")).toBe("Button");
  expect(await page.locator("#root").getAttribute("data-maple-src")).toBe(placeOf("index.html", "<div"));
  expect(await page.locator("script:not([type=module])").first().getAttribute("src")).toBe("/api/maple/overlay.js");
  expect(await (await fetch(`${url}/api/maple/context`)).json()).toMatchObject({ branch: "feature", commit: head });
});

it("prints the example's address on start", async () => {
  const { url } = await startServer([join(ROOT, "scripts/start.js")], { cwd: ROOT, env: { PORT: "0" } });
  expect(await (await fetch(url)).text()).toContain('data-maple-src="example/index.html:');
});
