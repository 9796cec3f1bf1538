import { cpSync, readdirSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { PNG } from "../../e2e/core/review.ts";
import { tempDir, writeFiles } from "../../e2e/support/repo.ts";
import { fileMedia } from "../stores/file/media.ts";
import { fileStoreAt } from "../stores/file/store.ts";
import { createRoute } from "./core.ts";

const IMAGE = { bytes: new Uint8Array(PNG), contentType: "image/png" };

function start(home = tempDir(), store = fileStoreAt(home)) {
  const user = { id: "reviewer", name: "Reviewer" };
  const visit = { user, store, served: { branch: "feature" }, requireApproval: false, warn() {} };
  const route = createRoute({ admit: () => visit });
  function send(method, path, body) {
    const [type, sent] = body === PNG ? ["image/png", body] : ["application/json", JSON.stringify(body)];
    return route(
      new Request(`http://localhost/api/maple${path}`, { method, body: sent, headers: { "content-type": type } }),
    );
  }
  const ask = async (...args) => (await send(...args)).json();
  const has = async ({ key }) => (await send("GET", `/media/${key}`)).ok;
  return { home, store, visit, send, ask, has, upload: (query = "") => ask("POST", `/media${query}`, PNG) };
}

function skipHours(hours) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
}

it("discards only a picture of that branch which no comment shows, and answers 204 either way", async () => {
  const { visit, send, ask, has, upload } = start();
  const pictures = [await upload(), await upload(), await upload("?branch=topic")];
  await ask("POST", "/comments", { body: "Fix", attachments: [pictures[1]] });
  for (const { key } of [...pictures, pictures[0], { key: "..%2Fcomments.json" }]) {
    expect((await send("DELETE", `/media/${key}?branch=feature`)).status).toBe(204);
  }
  expect(await Promise.all(pictures.map(has))).toEqual([false, true, true]);
  visit.onlyBranch = "feature";
  expect((await send("DELETE", `/media/${pictures[2].key}?branch=topic`)).status).toBe(403);
  visit.user = null;
  expect((await send("DELETE", `/media/${pictures[2].key}`)).status).toBe(401);
});

it("takes a retry's anchor, context and pictures, and deletes the earlier picture", async () => {
  const { ask, has, upload } = start();
  const [sharp, blurred] = [await upload(), await upload()];
  const draft = { body: "Fix", draftId: "one" };
  const first = { anchor: { quote: { exact: "HUSH" } }, context: { url: "https://a.test/HUSH" }, attachments: [sharp] };
  const { id } = await ask("POST", "/comments", { ...draft, ...first });
  const retried = await ask("POST", "/comments", { ...draft, attachments: [blurred] });
  expect([retried.id, retried.attachments, await has(sharp), await has(blurred)]).toEqual([id, [blurred], false, true]);
  expect(JSON.stringify(await ask("GET", "/comments"))).not.toContain("HUSH");
  expect(await ask("POST", "/comments", { ...draft, attachments: [blurred] })).toEqual(retried);

  await ask("DELETE", `/comments/${id}`);
  expect(await ask("POST", "/comments", { ...draft, ...first })).toMatchObject({ withdrawn: true, anchor: {} });
});

it("lets no browser keep a picture", async () => {
  const { send, upload } = start();
  expect((await send("GET", `/media/${(await upload()).key}`)).headers.get("cache-control")).toBe("no-store");
});

it("keeps a picture while a comments file is damaged, and tells the reviewer without naming the file", async () => {
  const { home, ask, has, upload } = start();
  const picture = await upload();
  const { id } = await ask("POST", "/comments", { body: "Fix", attachments: [picture] });
  writeFiles(home, { "topic/comments.json": "{" });
  const { remains } = await ask("DELETE", `/comments/${id}`);
  expect([remains, await has(picture)]).toEqual([expect.stringMatching(/^A picture could not be deleted[^/]*$/), true]);
});

it("clears old unused pictures away behind a write, which does not wait for that", async () => {
  const { home, store, visit, ask, has } = start();
  const [unused, shown] = [await store.putPicture("topic", IMAGE), await store.putPicture("topic", IMAGE)];
  const earlier = join(home, "topic/media/shot-0123456789ab.png");
  writeFileSync(earlier, PNG);
  utimesSync(earlier, 1, 1);
  skipHours(25);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  visit.store = { ...store, sweepPictures: (branch) => held.then(() => store.sweepPictures(branch)) };
  await ask("POST", "/comments", { body: "Fix", attachments: [shown] });
  expect(await has(unused)).toBe(true);
  release();
  await expect.poll(() => readdirSync(join(home, "topic/media"))).toEqual([`${shown.key}.png`]);
});

it("sweeps nothing of a comments file that was moved aside", async () => {
  const { home, store, ask, has, upload } = start();
  const picture = await upload();
  await ask("POST", "/comments", { body: "Fix", attachments: [picture] });
  renameSync(join(home, "feature/comments.json"), join(home, "feature/comments.json.damaged"));
  skipHours(25);
  await store.sweepPictures("feature");
  expect(await has(picture)).toBe(true);
});

it("sweeps nothing from a shared media store that a copy of the store uploaded", async () => {
  const [home, copy, shared] = [tempDir(), tempDir(), fileMedia(tempDir())];
  const original = fileStoreAt(home).withMedia(shared);
  const unused = await original.putPicture("feature", IMAGE);
  cpSync(home, copy, { recursive: true });
  const theirs = await fileStoreAt(copy).withMedia(shared).putPicture("feature", IMAGE);
  skipHours(25);
  await original.sweepPictures("feature");
  expect([await shared.get(unused), await shared.get(theirs)]).toEqual([undefined, IMAGE]);
});
