import { join } from "node:path";
import { expect, it } from "vitest";
import { listen } from "../../e2e/support/listen.ts";
import { tempDir } from "../../e2e/support/repo.ts";
import { randomSeed } from "../review/seed.ts";
import { copyReviews } from "../serve/transfer.ts";
import { fileStoreAt } from "./file/store.ts";
import { s3Media } from "./s3/media.ts";
import { act } from "./store.ts";

const reviewer = { id: "reviewer", name: "Reviewer", provenance: "server" };
const IMAGE = { bytes: new Uint8Array([0xff, 0xd8, 0xff, 0, 1]), contentType: "image/jpeg" };

it("deletes a comment whose bucket refuses to delete its picture, and names the permission", async () => {
  const denied = () => new Response("<Error><Code>AccessDenied</Code></Error>", { status: 403 });
  const url = await listen((request) => (request.method === "PUT" ? new Response() : denied()));
  const files = fileStoreAt(join(tempDir(), ".maple"));
  const earlier = await files.putPicture("feature", IMAGE);
  const store = files.withMedia(s3Media({ url, accessKeyId: "id", secretAccessKey: "secret" }));
  const attachments = [await store.putPicture("feature", IMAGE), earlier];
  expect(await store.getPicture(earlier)).toEqual(IMAGE);

  const draft = { body: "Fix", attachments };
  const [{ id }] = (await act(store, "feature", reviewer, [{ type: "post", seed: randomSeed(), draft }])).comments;
  expect(await act(store, "feature", reviewer, [{ type: "withdraw", id }])).toMatchObject({
    comments: [{ withdrawn: true }],
    warnings: [expect.stringMatching(/change is saved.*AccessDenied.*s3:DeleteObject/)],
  });
  expect(await store.getPicture(earlier)).toBeUndefined();
});

it("keeps a file's picture while a comment on another branch shows it", async () => {
  const store = fileStoreAt(tempDir());
  const picture = await store.putPicture("feature", IMAGE);
  const draft = { body: "Fix", attachments: [picture] };
  const post = async (branch) =>
    (await act(store, branch, reviewer, [{ type: "post", seed: randomSeed(), draft }])).comments[0];
  const { id } = await post("feature");
  await post("topic");
  await act(store, "feature", reviewer, [{ type: "withdraw", id }]);
  expect(await store.getPicture(picture)).toEqual(IMAGE);
});

it("keeps a deleted comment's picture deleted, whichever way a review is copied", async () => {
  const [server, backUp] = [fileStoreAt(tempDir()), fileStoreAt(tempDir())];
  const picture = await server.putPicture("feature", IMAGE);
  const post = { type: "post", seed: randomSeed(), draft: { body: "Fix", attachments: [picture] } };
  const [{ id }] = (await act(server, "feature", reviewer, [post])).comments;
  await copyReviews(server, backUp);
  await act(server, "feature", reviewer, [{ type: "withdraw", id }]);

  await copyReviews(backUp, server);
  expect([await server.getPicture(picture), await backUp.getPicture(picture)]).toEqual([undefined, IMAGE]);
  await copyReviews(server, backUp);
  expect(await backUp.getPicture(picture)).toBeUndefined();
});

it.each([
  ["in its path", "/shots/maple", "/shots", "maple/"],
  ["in its host", "/maple", "/", "maple/"],
])(
  "says that old versions stay where a bucket, named %s, may not delete them",
  async (_where, path, bucket, folder) => {
    const url = await listen((request) => {
      const { pathname, searchParams } = new URL(request.url);
      if (searchParams.has("versionId"))
        return new Response("<Error><Code>AccessDenied</Code></Error>", { status: 403 });
      if (request.method !== "GET") return new Response(null, { headers: { "x-amz-delete-marker": "true" } });
      const prefix = searchParams.get("prefix");
      if (pathname !== bucket || !prefix.startsWith(`${folder}shot-`)) return new Response(null, { status: 404 });
      const version = `<Version><Key>${prefix}</Key><VersionId>1</VersionId></Version>`;
      return new Response(`<ListVersionsResult>${version}</ListVersionsResult>`);
    });
    const store = fileStoreAt(tempDir()).withMedia(
      s3Media({ url: url + path, accessKeyId: "id", secretAccessKey: "secret" }),
    );
    const draft = { body: "Fix", attachments: [await store.putPicture("feature", IMAGE)] };
    const [{ id }] = (await act(store, "feature", reviewer, [{ type: "post", seed: randomSeed(), draft }])).comments;
    expect(await act(store, "feature", reviewer, [{ type: "withdraw", id }])).toMatchObject({
      warnings: [expect.stringMatching(/AccessDenied.*s3:DeleteObjectVersion/)],
      remains: [expect.stringContaining("history")],
    });
  },
);
