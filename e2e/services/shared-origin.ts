import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { issueOwnerLink } from "../../src/serve/access/owners.ts";
import { html, overlayOf } from "../overlay/site.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { caller } from "../serve/team-server.ts";
import { listen } from "../support/listen.ts";

/**
 * A team server with the projects "shop" and "blog", whose previews share an origin on another site than the server's.
 * A page's path is /<app>/<data-project>/<data-branch>, in which "-" leaves an attribute out.
 */
export async function sharedOrigin(env = {}, { repo } = {}) {
  const server = await serveInProcess(env, { repo });
  const { port } = new URL(
    await listen((request) => {
      const [, app, project, branch] = new URL(request.url).pathname.split("/");
      const attributes = Object.entries({ project, branch }).filter(([, value]) => value && value !== "-");
      const data = attributes.map(([name, value]) => ` data-${name}="${value}"`).join("");
      const script = `<script src="${server.origin}/api/maple/overlay.js"${data}></script>`;
      return new Response(html(`<h1>The ${app}</h1>`, script), { headers: { "content-type": "text/html" } });
    }),
  );
  const site = `http://localhost:${port}`;
  const agents = {};
  for (const name of ["shop", "blog"])
    agents[name] = caller(server.origin, await server.addProject(name, { origin: [site] }));
  return {
    ...server,
    site,
    agents,
    /** The same pages at an origin that no project lists. */
    unlisted: `http://elsewhere.localhost:${port}`,
    stored: async (project, branch = "main") =>
      (await agents[project]("GET", `/comments?branch=${branch}`)).json.comments.map(({ body }) => body),
    /** Follows a new invitation to a path of the site, or to no page. */
    async follow(page, project, path, options = {}) {
      const invitation = await server.invitation(project, { page: path && site + path, ...options });
      await page.goto(invitation.link);
      await page.getByLabel("Your name").fill("Ann");
      await page.getByRole("button", { name: "Start reviewing" }).click();
      await page.waitForURL((url) => url.pathname !== "/sign-in" && !url.hash.includes("maple-session"));
      return invitation;
    },
    async becomeOwner(page) {
      await page.goto(`${server.origin}/sign-in/owner?link=${await issueOwnerLink(server.registry)}`);
      await page.getByLabel("Your name").fill("Olga");
      await page.getByRole("button", { name: "Sign in" }).click();
      await page.waitForURL((url) => url.pathname !== "/sign-in/owner");
    },
  };
}

/** Leaves a preview for the server's sign-in page, by the panel. */
export async function leaveToSignIn(page, button = "Sign in") {
  const ui = overlayOf(page);
  await ui.openPanel();
  await ui.button(button).click();
  await ui.root.getByRole("link", { name: /^Continue to/ }).click();
}

/** Opens the panel once the page is back from the server, and waits until it shows a review. */
export async function reviewOn(page) {
  const panel = await overlayOf(page).openPanel();
  await panel.getByRole("button", { name: "Sign out" }).waitFor();
  return panel;
}

/** Saves the page at two widths, light and dark, if SCREENSHOTS names a folder. */
export async function photograph(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  for (const [width, colorScheme] of [
    [390, "dark"],
    [1280, "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: join(folder, `sign-in-${name}-${width}.png`), animations: "disabled" });
  }
}
