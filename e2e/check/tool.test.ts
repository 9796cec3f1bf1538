import { expect, it } from "vitest";
import { startViewer } from "../replay/viewer.ts";
import { serve } from "./site.ts";

const page = (width) => `<p id="old">Sum: NaN</p><p id="subject" style="width: ${width}">A card</p>`;

it("reports what is new since a page's first check, until that is fixed", async () => {
  const { agent } = await startViewer();
  const { url, pages } = await serve({ "/": page("auto") });
  const check = () => agent.call("check_page", { url });
  const first = await check();
  expect(first.json).toMatchObject({ complete: true, findings: [{ rule: "raw-value" }], earlier: [] });
  expect([first.images.length, first.hints.join()]).toEqual([1, expect.stringContaining("first check")]);

  pages["/"] = page("900px");
  const broken = { findings: [{ rule: "sideways-scroll", when: "phone" }], earlier: ["raw-value at #old (always)"] };
  expect((await check()).json).toMatchObject(broken);
  expect((await check()).json).toMatchObject(broken);
  pages["/"] = "<p>Fixed</p>";
  expect((await check()).json).toMatchObject({ findings: [], earlier: [] });
  pages["/"] = page("auto");
  expect((await check()).json.findings).toMatchObject([{ rule: "raw-value" }]);
});

it("fails for a page that it cannot reach, and for a call that names none", async () => {
  const { agent } = await startViewer();
  expect((await agent.call("check_page", { url: "http://127.0.0.1:9" })).error).toContain("did not open");
  expect((await agent.call("check_page", { url: "file:///etc/hosts" })).error).toContain("not an http(s) address");
  expect((await agent.call("check_page")).error).toContain("Pass a comment's id");
});

it("answers before the client gives up, with what it has, on a page that stops yielding", async () => {
  const { agent } = await startViewer();
  const { url } = await serve({ "/": "<p id=raw>NaN</p><script>while (innerWidth < 600);</script>" });
  const { json, hints } = await agent.call("check_page", { url }, { timeout: 60_000 });
  expect(json).toMatchObject({ complete: false, findings: [{ rule: "raw-value" }] });
  expect(hints.join()).toContain("no pass for: phone with real data");
});
