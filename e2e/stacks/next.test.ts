import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { connectAgent } from "../support/bins.ts";
import { useBrowser } from "../support/browser.ts";
import { startServer } from "../support/example.ts";
import { writeFiles } from "../support/repo.ts";
import { anchorOfClick, bin, createApp, hangUp, open, tracesIn, workingCounter } from "./app.ts";

const newPage = useBrowser();
const next = bin("next/dist/bin/next");
const LISTEN = ["-H", "127.0.0.1", "-p", "0"];

// The deployed route, on files instead of GitHub.
const ROUTE = `import { createMapleHandler } from "maple-loop/route";
import { fileStore } from "maple-loop/stores/file";
const handler = createMapleHandler({ store: fileStore(), user: () => ({ id: "reviewer", name: "Reviewer" }) });
export { handler as GET, handler as POST, handler as PATCH, handler as DELETE };
`;

async function expectExactPlaces(app, { url, output }) {
  const page = await newPage();
  const complaints = await open(page, `${url}/cart`);
  const client = await anchorOfClick(app, page, await workingCounter(page));
  expect(client).toMatchObject({ source: app.placeOf("app/basket.tsx", "<button"), component: "Basket" });
  const server = await anchorOfClick(app, page, page.getByRole("heading", { name: "Rendered on the server" }));
  expect(server).toMatchObject({ source: app.placeOf("app/page.tsx", "<h1"), component: "Page" });
  // The app has no document of its own. A script that the page's code adds would come after its first request.
  expect(await (await fetch(`${url}/old`)).text()).toMatch(/<script src="\/api\/maple\/overlay\.js".*<\/head>/s);
  await page.goto(`${url}/old`, { timeout: 120_000 });
  const old = await anchorOfClick(app, page, page.getByRole("heading", { name: "From the Pages Router" }));
  expect(old).toMatchObject({ source: app.placeOf("pages/old.js", "<h1"), component: "Old" });
  expect(complaints, `The server printed:\n${output()}`).toEqual([]);
  return page;
}

// Turbopack has a journey of its own.
describe("Next.js with webpack", () => {
  it("gives a click's file, line and column in development, with no route file", async () => {
    const app = createApp("next");
    const server = await startServer([next, "dev", "--webpack", ...LISTEN], { cwd: app.dir, env: app.env });
    const { url } = server;
    const page = await expectExactPlaces(app, server);

    const agent = await connectAgent({ cwd: app.dir });
    await agent.call("resolve_comment", { id: app.comments().at(-1).id, sha: "HEAD" });
    await page.getByRole("button", { name: /^Comment \d, Resolved/ }).waitFor();

    const statusWith = (headers) =>
      new Promise((resolve) =>
        request(`${url}/api/maple/comments`, { headers }, (answer) => resolve(answer.resume().statusCode)).end(),
      );
    expect(await statusWith({ origin: url })).toBe(200);
    expect(await statusWith({ origin: "http://other.test" })).toBe(403);
    expect(await statusWith({ host: "other.test" })).toBe(403);
  });

  it("gives them in a preview, and leaves no trace in the production build after it", async () => {
    const app = createApp("next");
    const traces = () => ["static", "server"].flatMap((folder) => tracesIn(join(app.dir, ".next", folder)));
    writeFiles(app.dir, { "app/api/maple/[...path]/route.maple.js": ROUTE });
    const env = { ...app.env, MAPLE_PREVIEW: "1" };
    await app.run([next, "build", "--webpack"], env);
    const server = await startServer([next, "start", ...LISTEN], { cwd: app.dir, env });
    const page = await expectExactPlaces(app, server);
    expect(traces()).not.toEqual([]);
    await hangUp(page);
    await server.stop();

    await app.run([next, "build", "--webpack"]);
    expect(traces()).toEqual([]);
  });
});

it("names the route file that a preview's build lacks", async () => {
  const app = createApp("next");
  writeFiles(app.dir, { "load.js": 'import { withMaple } from "maple-loop/next";\nwithMaple();\n' });
  const warnings = async () => (await app.run(["load.js", "build"], { MAPLE_PREVIEW: "1" })).stderr;
  expect(await warnings()).toContain("app/api/maple/[...path]/route.maple.ts");
  writeFiles(app.dir, { "app/api/maple/[...path]/route.js": ROUTE });
  expect(await warnings()).toBe("");
});
