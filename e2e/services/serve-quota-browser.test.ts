import { expect, it } from "vitest";
import { html, overlayOf } from "../overlay/site.ts";
import { MB, pictureOf, smallDisk } from "../serve/room.ts";
import { caller, startTeamServer } from "../serve/team-server.ts";
import { useBrowser } from "../support/browser.ts";
import { listen } from "../support/listen.ts";

const newPage = useBrowser();

/** A guest on a preview of the project "shop". */
async function guestOn(server) {
  const script = `<script src="${server.origin}/api/maple/overlay.js" data-branch="feature"></script>`;
  const body = html("<h1>Checkout</h1><button>Pay now</button>", script);
  const preview = await listen(() => new Response(body, { headers: { "content-type": "text/html" } }));
  const agent = caller(server.origin, await server.addProject("shop", "--origin", preview));
  const page = await newPage();
  await page.goto(await server.admin("invitation", "add", "shop", "--page", preview));
  await page.getByLabel("Your name").fill("Client Reviewer");
  await page.getByRole("button", { name: "Start reviewing" }).click();
  const comments = async () => (await agent("GET", "/comments?branch=feature")).json.comments;
  return { page, ui: overlayOf(page), target: page.getByRole("button", { name: "Pay now" }), agent, comments };
}

const uploadsRefusedBy = (server) =>
  server.logged().filter(({ path, status }) => path === "/api/maple/media" && status === 507);

it("sends a reviewer's words without the picture that the quota refuses, and says why", async () => {
  const server = await startTeamServer();
  const { ui, target, agent, comments } = await guestOn(server);
  await server.admin("project", "add", "shop", "--quota-mb", "1");
  expect((await agent("POST", "/media?branch=feature", pictureOf(MB))).status).toBe(201);

  await ui.comment(target, "Make this green");
  await ui.root
    .getByText(/Comment 1 sent without a picture\. The project shop has no room/)
    .first()
    .waitFor();
  const [{ body, attachments = [] }] = await comments();
  expect([body, attachments, uploadsRefusedBy(server).length]).toEqual(["Make this green", [], 1]);
});

it("keeps the draft with its picture while the disk is full, and sends both once there is room", async ({ skip }) => {
  const disk = smallDisk() ?? skip("Mounting a tmpfs needs Linux, and root or sudo.");
  const server = await startTeamServer({ cwd: disk.folder });
  const { page, ui, target, comments } = await guestOn(server);
  await target.waitFor();
  disk.fill();
  await ui.pick(target);
  await page.keyboard.type("Make this green");
  await page.keyboard.press("Control+Enter");
  await ui.text(/Not sent\. The team server's disk is full\..*Your draft is kept/).waitFor();

  disk.makeRoom();
  await ui.box.press("Control+Enter");
  await expect.poll(comments).toMatchObject([{ body: "Make this green", attachments: [{ source: "capture" }] }]);
});
