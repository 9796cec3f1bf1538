import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { sourceOf } from "../../src/review/describe.ts";
import { useBrowser } from "../support/browser.ts";
import { anchorOfClick, createApp, open, workingCounter } from "./app.ts";
import { serveApp } from "./serve-app.js";

const newPage = useBrowser();

async function start(name, tool, mode, file) {
  const app = createApp(`uses-${name}`);
  const server = await serveApp(app, tool, mode);
  onTestFinished(server.stop);
  const page = await newPage();
  const complaints = await open(page, server.url);
  const counter = await workingCounter(page);
  const shown = (text) => page.getByText(text, { exact: true });
  return {
    app,
    url: server.url,
    page,
    complaints,
    counter,
    shown,
    async expectPlace(text, tag) {
      expect(sourceOf(await anchorOfClick(app, page, shown(text))), text).toBe(app.placeOf(file, tag));
    },
    /** Clicks until the condition's other branch shows. */
    showBranch: (text) => expect.poll(() => counter.click().then(() => shown(text).count())).toBe(1),
    edit(from, to) {
      writeFileSync(join(app.dir, file), readFileSync(join(app.dir, file), "utf8").replace(from, to));
    },
  };
}

describe.each(["development", "preview"])("in %s", (mode) => {
  it("React's uses are found through clones and branches, and the app and its compiler notice nothing", async () => {
    const { page, complaints, counter, shown, expectPlace, showBranch, edit } = await start(
      "react",
      "vite",
      mode,
      "src/app.jsx",
    );
    expect(await page.locator("output").textContent()).toBe("size");
    await expectPlace("Cloned", "<Button ref");
    await expectPlace("Second", "<Button>Second");
    await expectPlace("Of the app", "<MenuItem");
    await expectPlace("Of the library", "<LibraryItem");
    await expectPlace("Beside a prop that throws", "<p>Beside");
    await showBranch("Odd");
    await expectPlace("Odd", "<Button color");
    await showBranch("Even");
    await expectPlace("Even", "<Button>Even");
    // Only the React Compiler keeps it from rendering with each count.
    expect(await page.evaluate("strictRenders")).toBe(1);

    if (mode === "development") {
      const count = await counter.textContent();
      edit("<Button>Second", "\n\n<Button>Third");
      await shown("Third").waitFor();
      expect(await counter.textContent()).toBe(count);
      await expectPlace("Third", "<Button>Third");
    }
    expect(complaints).toEqual([]);
  });

  it("Vue's uses are found beside a ref and through a teleport, and no component is given an attribute", async () => {
    const { page, complaints, counter, shown, expectPlace, showBranch, edit } = await start(
      "vue",
      "vite",
      mode,
      "src/app.vue",
    );
    expect(await page.locator("output").textContent()).toBe("size");
    expect(await page.locator("main p").textContent()).toBe("held true");
    await expectPlace("Held", "<ElButton ref");
    await expectPlace("Dynamic", "<component");
    await expectPlace("Moved", "<ElButton>Moved");
    await showBranch("Odd");
    await expectPlace("Odd", "<ElButton v-else");

    if (mode === "development") {
      const count = await counter.textContent();
      edit('<ElButton ref="held">Held', '\n\n<ElButton ref="held">Kept');
      await shown("Kept").waitFor();
      expect(await counter.textContent()).toBe(count);
      await expectPlace("Kept", "<ElButton ref");
    }
    expect(complaints).toEqual([]);
  });

  it("Svelte's uses are found after hydration, in a list that was reordered, and in what an attachment moved", async () => {
    const { page, complaints, shown, expectPlace, showBranch, edit } = await start(
      "svelte",
      "vite",
      mode,
      "src/routes/+page.svelte",
    );
    expect(await page.locator("output").textContent()).toBe("size");
    await showBranch("Odd");
    await expectPlace("Both", "<Toggle.Root data-item");
    await expectPlace("After", "<Toggle.Root>After");
    await expectPlace("Moved", "<Popup");

    if (mode === "development") {
      edit("<Toggle.Root>After", "\n\n<Toggle.Root>Later");
      await shown("Later").waitFor();
      await expectPlace("Later", "<Toggle.Root>Later");
    }
    expect(complaints).toEqual([]);
  });

  it.each(["next", "next-webpack"])(
    "server components' uses reach the browser, and they notice nothing (%s)",
    async (tool) => {
      const { url, page, complaints, counter, shown, expectPlace } = await start("next", tool, mode, "app/page.jsx");
      expect(await page.locator("output").textContent()).toBe("size");
      expect(await shown("Cloned").getAttribute("title")).toBe("Cloned");
      await expectPlace("Heading", "<Title>Heading");
      await expectPlace("Second", "<Tab>Second");
      await expectPlace("Cloned", "<Chip>Cloned");
      await expectPlace("Streamed", "<Chip>Streamed");

      const [count, time] = [await counter.textContent(), await page.locator("time").textContent()];
      await shown("Refresh").click();
      await expect.poll(() => page.locator("time").textContent()).not.toBe(time);
      expect(await counter.textContent()).toBe(count);
      await expectPlace("First", "<Tab>First");

      await page.goto(`${url}/moved`, { timeout: 120_000 });
      await workingCounter(page);
      await expectPlace("Heading", "<Title>Heading");
      expect(complaints).toEqual([]);

      // The answer ends, though the component whose uses it promised has thrown.
      const gone = await fetch(`${url}/gone`);
      expect([gone.status, await gone.text()]).toEqual([404, expect.stringContaining("</html>")]);
    },
  );
});
