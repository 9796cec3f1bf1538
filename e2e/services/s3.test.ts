import { spawn } from "node:child_process";
import { once } from "node:events";
import { AwsClient } from "aws4fetch";
import { expect, it, onTestFinished, vi } from "vitest";
import which from "which";
import { s3Media } from "../../dist/stores/s3.js";
import { freePort } from "../../scripts/free-port.js";
import { randomSeed } from "../../src/review/seed.ts";
import { copyReviews } from "../../src/serve/transfer.ts";
import { fileStoreAt } from "../../src/stores/file/store.ts";
import { act } from "../../src/stores/store.ts";
import { PNG } from "../core/review.ts";
import { previewEnv, reviewerAt, startPreview } from "../github/preview.ts";
import { serveInProcess } from "../serve/in-process.ts";
import { MB, pictureOf, uploadUntilRefused } from "../serve/room.ts";
import { caller } from "../serve/team-server.ts";
import { connectAgent } from "../support/bins.ts";
import { startFakeGitHub } from "../support/fake-github.ts";
import { tempDir, tempRepo, writeFiles } from "../support/repo.ts";

const keys = { accessKeyId: "maple", secretAccessKey: "a-secret-for-this-test" };

async function startBucket() {
  const weed = which.sync("weed", { nothrow: true });
  if (!weed) throw new Error("SeaweedFS is not on PATH. Install it: micromamba create -p DIR -c conda-forge seaweedfs");
  const dir = tempDir();
  const credentials = [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }];
  writeFiles(dir, { "s3.json": JSON.stringify({ identities: [{ name: "maple", credentials, actions: ["Admin"] }] }) });
  const ports = {};
  for (const part of ["master", "volume", "filer", "s3"]) {
    for (const name of [`${part}.port`, `${part}.port.grpc`]) ports[name] = await freePort();
  }
  const args = [
    "server",
    "-s3",
    "-s3.config=s3.json",
    "-dir=.",
    "-ip=127.0.0.1",
    "-ip.bind=127.0.0.1",
    "-master.telemetry=false",
  ];
  const more = [
    "-master.volumeSizeLimitMB=16",
    "-volume.max=20",
    "-s3.port.iceberg=0",
    ...Object.entries(ports).map((pair) => `-${pair.join("=")}`),
  ];
  const child = spawn(weed, [...args, ...more], { cwd: dir, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  const exited = once(child, "exit");
  onTestFinished(() => child.kill("SIGKILL") && exited);
  const url = `http://127.0.0.1:${ports["s3.port"]}/shots`;
  const aws = new AwsClient({ ...keys, service: "s3", retries: 0 });
  const put = (address) =>
    aws.fetch(address, { method: "PUT" }).then(
      ({ ok }) => ok,
      () => false,
    );
  await vi.waitFor(async () => expect(await put(url), `SeaweedFS printed:\n${log}`).toBe(true), {
    timeout: 90_000,
    interval: 250,
  });
  return url;
}

it("takes a reviewer's screenshot through a bucket to the agent, and explains a refusal", async () => {
  const url = await startBucket();
  const bucket = {
    MAPLE_S3_URL: `${url}/maple`,
    MAPLE_S3_ACCESS_KEY_ID: keys.accessKeyId,
    MAPLE_S3_SECRET_ACCESS_KEY: keys.secretAccessKey,
    AWS_ACCESS_KEY_ID: "ASIAOFTHEHOST",
    AWS_SECRET_ACCESS_KEY: "of-the-host",
    AWS_SESSION_TOKEN: "of-the-host",
  };
  const github = await startFakeGitHub();
  github.openPull();
  const token = github.addUser("reviewer");
  const reviewer = reviewerAt(await startPreview(previewEnv(github, bucket)), github);
  await reviewer.signIn("reviewer");
  const attachment = (await reviewer.send("POST", "/media", PNG, "image/png")).json;
  const { id } = (await reviewer.send("POST", "/comments", { body: "Fix", anchor: {}, attachments: [attachment] }))
    .json;

  const agent = await connectAgent({ cwd: tempRepo().dir, env: { ...github.env(token), ...bucket } });
  expect((await agent.call("get_comment_context", { id })).images).toMatchObject([{ data: PNG.toString("base64") }]);
  expect((await fetch(`${url}/maple/${attachment.key}`)).status).toBe(403);

  expect(await s3Media({ url: `${url}/other`, ...keys }).get(attachment)).toBeUndefined();
  const refusal = await s3Media({ url, ...keys, secretAccessKey: "wrong-secret" })
    .get(attachment)
    .catch(String);
  expect(refusal).toMatch(/403 SignatureDoesNotMatch.*AWS_SECRET_ACCESS_KEY/);

  await reviewer.send("DELETE", `/comments/${id}`);
  expect(await s3Media({ url: `${url}/maple`, ...keys }).get(attachment)).toBeUndefined();
});

it("keeps a team server's pictures in the bucket, each project's out of the others' reach", async () => {
  const url = await startBucket();
  const env = { MAPLE_S3_URL: url, AWS_ACCESS_KEY_ID: keys.accessKeyId, AWS_SECRET_ACCESS_KEY: keys.secretAccessKey };
  const { origin, token, addProject } = await serveInProcess(env);
  const [{ key }] = (await caller(origin, token).comment("feature", "Fix", { picture: PNG })).attachments;
  expect((await s3Media({ url: `${url}/shop`, ...keys }).get({ key })).contentType).toBe("image/png");
  expect((await caller(origin, token)("GET", `/media/${key}`)).bytes).toEqual(PNG);
  expect((await caller(origin, await addProject("blog"))("GET", `/media/${key}`)).status).toBe(404);
});

it("deletes from the bucket a picture that was imported", async () => {
  const files = fileStoreAt(tempDir());
  const by = { id: "reviewer", name: "Reviewer" };
  const picture = await files.putPicture("feature", { bytes: new Uint8Array(PNG), contentType: "image/png" });
  await act(files, "feature", by, [
    { type: "post", seed: "0".repeat(12), draft: { body: "Fix", attachments: [picture] } },
  ]);
  const store = fileStoreAt(tempDir()).withMedia(s3Media({ url: await startBucket(), ...keys }));
  await copyReviews(files, store);
  const [{ id, attachments }] = (await store.read("feature")).comments;
  expect(await store.getPicture(attachments[0])).toBeDefined();
  await act(store, "feature", by, [{ type: "withdraw", id }]);
  expect(await store.getPicture(attachments[0])).toBeUndefined();
});

it("deletes every version of a picture in a versioned bucket, and sweeps only its own unused ones", async () => {
  const url = await startBucket();
  const aws = new AwsClient({ ...keys, service: "s3" });
  const body = "<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>";
  expect((await aws.fetch(`${url}?versioning`, { method: "PUT", body })).ok).toBe(true);
  const versions = async () => (await aws.fetch(`${url}?versions`)).text();
  const inBucket = () => fileStoreAt(tempDir()).withMedia(s3Media({ url: `${url}/maple`, ...keys }));
  const store = inBucket();
  const image = { bytes: new Uint8Array(PNG), contentType: "image/png" };
  const by = { id: "reviewer", name: "Reviewer" };
  async function show(picture) {
    const post = { type: "post", seed: randomSeed(), draft: { body: "Fix", attachments: [picture] } };
    return (await act(store, "feature", by, [post])).comments[0];
  }
  // As 0.1.0 stored one: by its content, and again with each upload.
  const earlier = { connector: "s3", key: `shot-${"a".repeat(32)}.png`, contentType: "image/png" };
  for (const _ of [1, 2]) await aws.fetch(`${url}/maple/${earlier.key}`, { method: "PUT", body: PNG });
  for (const picture of [earlier, await store.putPicture("feature", image)]) {
    expect(await versions()).toContain(picture.key);
    const { id } = await show(picture);
    expect((await act(store, "feature", by, [{ type: "withdraw", id }])).warnings).toBeUndefined();
    expect(await versions()).not.toContain(picture.key);
  }

  const pictures = await Promise.all([store, store, inBucket()].map((each) => each.putPicture("feature", image)));
  await show(pictures[1]);
  // Only `now`: a request is signed with `new Date()`, and the bucket refuses a wrong time.
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 25 * 3_600_000);
  onTestFinished(() => clock.mockRestore());
  expect(await store.sweepPictures("feature")).toEqual([]);
  const left = await versions();
  expect(pictures.map(({ key }) => left.includes(key))).toEqual([false, true, true]);
});

it("counts a bucket's pictures against their own project's quota, with those stored before", async () => {
  const url = await startBucket();
  for (const project of ["shop", "shop-two"]) {
    const image = { bytes: pictureOf(2 * MB), contentType: "image/png" };
    await s3Media({ url: `${url}/${project}`, ...keys }).put("feature", image, `shot-${randomSeed()}`);
  }
  const { origin, token, registry } = await serveInProcess({
    MAPLE_S3_URL: url,
    MAPLE_S3_ACCESS_KEY_ID: keys.accessKeyId,
    MAPLE_S3_SECRET_ACCESS_KEY: keys.secretAccessKey,
  });
  await registry.put("project", { ...(await registry.get("project", "shop")), quotaMb: 6 });
  const call = caller(origin, token);
  const { id } = await call.comment("feature", "Too tight", { picture: pictureOf(MB) });
  expect(await uploadUntilRefused(call, MB)).toMatchObject({ taken: 2, error: "project_quota" });
  await call("DELETE", `/comments/${id}`);
  await expect.poll(async () => (await uploadUntilRefused(call, MB)).taken, { timeout: 60_000, interval: 500 }).toBe(1);
});
