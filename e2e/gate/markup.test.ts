import { expect, it } from "vitest";
import { startTeam } from "../github/team.ts";

const [CLEAR, HELD] = ["all-resolved", "fix-not-pushed"];
const PAGE = "page.tsx";
const BUTTON = `<button className='wide primary'>Download</button>`;

/** Only its first line tells one card from another, and that is further from the stroke than a diff shows. */
const card = (title, stroke = 2) => `<Card title='${title}'>
  <svg
    viewBox='0 0 24 24'
    fill='none'
    stroke='currentColor'
    strokeLinecap='round'
    strokeWidth='${stroke}'
    strokeLinejoin='round'
    className='icon'
  >
    <path d='M12 2v20' />
  </svg>
</Card>
`;

async function reviewed(line = 1) {
  const page = `${BUTTON}\n<p>Hello world</p>\n${["Sales", "Users", "Orders"].map((title) => card(title)).join("")}`;
  const team = await startTeam({ onMain: { [PAGE]: page }, onFeature: { "other.tsx": "<p />\n" } });
  const { call } = await team.agent();
  const { dev, pull, change } = team;
  const draft = { body: "Fix this", commit: pull.head, anchor: { source: `${PAGE}:${line}:1` } };
  const { id } = await change({ type: "post", draft });
  const resolve = () => call("resolve_comment", { id, sha: "HEAD" });
  function pushEdit(from, to, ...commitOptions) {
    dev.replace(PAGE, from, to);
    dev.commit(...commitOptions);
    dev.push();
  }
  return { ...team, resolve, pushEdit };
}

it("tells one of several identical lines from the others", async () => {
  const { dev, clone, resolve, pushEdit, gate } = await reviewed();
  dev.replace(PAGE, card("Orders"), card("Orders", 3));
  dev.commit();
  await resolve();
  const mate = clone("mate");
  mate.replace(PAGE, card("Users"), card("Users", 3));
  mate.commit();
  mate.push();
  expect(await gate()).toBe(HELD);

  dev.push();
  pushEdit("Hello", "Goodbye");
  expect(await gate()).toBe(CLEAR);
  pushEdit(card("Orders", 3), card("Orders"));
  expect(await gate()).toBe(HELD);
});

it("holds when one of several identical fixes is undone", async () => {
  const { dev, post, agent, pushEdit, gate } = await reviewed();
  const { call } = await agent();
  for (const title of ["Sales", "Users", "Orders"]) {
    if (title !== "Sales") await post(`And in ${title}`, PAGE);
    pushEdit(card(title), card(title, 3));
    const [{ id }] = (await call("list_comments")).json;
    await call("resolve_comment", { id, sha: "HEAD" });
  }
  expect(await gate()).toBe(CLEAR);
  dev.git("revert", "--no-edit", "HEAD~");
  dev.push();
  expect(await gate()).toBe(HELD);
});

it("passes after a formatter and a squash, and holds once the line is changed again without the fix", async () => {
  const { dev, resolve, pushEdit, gate } = await reviewed();
  pushEdit("wide primary", "wide px-4 primary");
  await resolve();
  dev.write({ [PAGE]: dev.read(PAGE).replaceAll("'", '"').replace(">Download<", ">\n  Save\n<") });
  dev.commit("--amend", "--reset-author");
  dev.push();
  expect(await gate()).toBe(CLEAR);
  pushEdit("px-4 ", "");
  expect(await gate()).toBe(HELD);
});

it("follows a fix that only adds a comma, and one that only renames a file", async () => {
  const { dev, resolve, pushEdit, gate } = await reviewed();
  pushEdit("Hello world", "Hello, world");
  await resolve();
  pushEdit("Download", "Save", "--amend", "--reset-author");
  expect(await gate()).toBe(CLEAR);
  pushEdit("Hello, world", "Hello world");
  expect(await gate()).toBe(HELD);

  dev.git("mv", PAGE, "moved.tsx");
  dev.commit();
  await resolve();
  expect(await gate()).toBe(HELD);
  dev.push();
  expect(await gate()).toBe(CLEAR);
});

it("records the part of a large commit that is at the comment's line", async () => {
  const { dev, resolve, pushEdit, gate } = await reviewed(35);
  dev.replace(PAGE, card("Orders"), card("Orders", 3));
  dev.write({ [PAGE]: dev.read(PAGE).replace(/viewBox|stroke=|className='icon|<path/g, "x$&") });
  dev.commit();
  await resolve();
  pushEdit("strokeWidth='3'", "strokeWidth='2'");
  expect(await gate()).toMatch(new RegExp(`^${HELD}`));
});

it("keeps looking for a fix when the comment is resolved again with a commit that only tidies it", async () => {
  const { dev, resolve, pushEdit, gate } = await reviewed();
  dev.replace(PAGE, "<Card title='Orders'>", "{console.log(1)}\n<Card title='Orders'>");
  pushEdit("Download", "Save");
  await resolve();
  pushEdit("{console.log(1)}\n", "");
  await resolve();
  expect(await gate()).toBe(CLEAR);
  pushEdit("Save", "Download");
  expect(await gate()).toBe(HELD);
});

it.each(["an agent that insists", "a person"])("holds until uncommitted edits are pushed, for %s", async (who) => {
  const { dev, resolve, maple, gate } = await reviewed();
  dev.replace(PAGE, "Download", "Save");
  if (who === "a person") await maple("resolve", "1");
  else expect([(await resolve()).error, (await resolve()).json.status]).toEqual([expect.any(String), "resolved"]);
  expect(await gate()).toBe(HELD);
  expect([dev.git("status", "--short"), dev.git("stash", "list")]).toEqual([`M ${PAGE}`, ""]);
  dev.commit();
  dev.push();
  expect(await gate()).toBe(CLEAR);
});
