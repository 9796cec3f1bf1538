import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { connectAgent, runBin } from "../support/bins.ts";
import { reviewedRepo } from "./review.ts";

const VIEWPORT = { viewportWidth: 1000, viewportHeight: 600 };
const ICON = { x: 700, y: 400, width: 16, height: 16 };

/** A white page at twice the density, with one red box. */
function page(box = ICON, { width = 2000, height = 1200 } = {}) {
  const pixels = new PNG({ width, height });
  pixels.data.fill(255);
  for (let y = box.y * 2; y < Math.min((box.y + box.height) * 2, height); y++) {
    const row = y * width + box.x * 2;
    pixels.data.fill(Buffer.from([255, 0, 0, 255]), row * 4, (row + box.width * 2) * 4);
  }
  return pixels;
}

const png = (pixels) => PNG.sync.write(pixels, { filterType: 0 });
const SCREENSHOT = png(page());
const SMALL = png(page(ICON, { width: 30, height: 20 }));
const WEBP = Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64");

const bytesOf = ({ data }) => Buffer.from(data, "base64");
const pixelsOf = (image) => (image.mimeType === "image/png" ? PNG.sync.read : jpeg.decode)(bytesOf(image));
const sizesOf = (images) => images.map(pixelsOf).map(({ width, height }) => `${width}×${height}`);

/** Where a picture is red. */
function redBox({ data, width }) {
  const [columns, rows] = [new Set(), new Set()];
  for (let at = 0; at < data.length / 4; at++) {
    if (data[at * 4] < 128 || data[at * 4 + 1] > 128) continue;
    columns.add(at % width);
    rows.add(Math.floor(at / width));
  }
  return { x: Math.min(...columns), y: Math.min(...rows), width: columns.size, height: rows.size };
}

/** Posts a comment with pictures, as `[bytes, source, type]`, and asks for its context. */
async function contextWith(pictures, { box = ICON, ...fields } = {}) {
  const repo = await reviewedRepo();
  const attachments = [];
  for (const [bytes, source = "capture", type = "image/png"] of pictures) {
    attachments.push({ ...(await repo.send("POST", "/media", bytes, type)), source });
  }
  const { id } = await repo.post({ attachments, context: { ...VIEWPORT, box }, ...fields });
  const { call } = await connectAgent({ cwd: repo.dir });
  return { repo, id, ...(await call("get_comment_context", { id })) };
}

it("gives the page, a close-up in which an icon is four times its size, then the others untouched", async () => {
  const { images, hints } = await contextWith([[SMALL, "offered"], [SCREENSHOT], [WEBP, "offered", "image/webp"]]);
  expect(sizesOf(images.slice(0, 2))).toEqual(["1568×941", "640×400"]);
  expect(redBox(pixelsOf(images[0]))).toEqual({ x: 1098, y: 627, width: 25, height: 25 });
  expect(redBox(pixelsOf(images[1]))).toEqual({ x: 288, y: 168, width: 64, height: 64 });
  expect(images.slice(2).map(bytesOf)).toEqual([SMALL, WEBP]);
  expect(hints).toEqual([]);
});

it("closes in on a region, on an element in a corner, and on the part of one that is in the window", async () => {
  const region = { x: 0.7, y: 0.4, width: 0.016, height: 0.016 };
  const inRegion = await contextWith([[SCREENSHOT]], {
    box: { x: 0, y: 0, width: 1000, height: 1000 },
    anchor: { region },
  });
  expect(redBox(pixelsOf(inRegion.images[1]))).toEqual({ x: 288, y: 168, width: 64, height: 64 });

  const corner = png(page({ x: 0, y: 0, width: 16, height: 16 }));
  const scrolled = await contextWith([[corner]], { box: { x: 0, y: -900, width: 16, height: 916 } });
  expect(redBox(pixelsOf(scrolled.images[1]))).toEqual({ x: 0, y: 0, width: 64, height: 64 });
});

it.each([
  ["the whole page", { context: VIEWPORT }],
  ["an element that fills the window", { box: { x: 20, y: -50, width: 960, height: 3000 } }],
  ["an element outside the picture", { box: { ...ICON, y: 600 } }],
  ["a picture of another shape", { context: { viewportWidth: 1000, viewportHeight: 900, box: ICON } }],
  ["a pasted picture", {}, "offered"],
])("gives no close-up of %s", async (_of, fields, source = "capture") => {
  const { images, hints } = await contextWith([[SCREENSHOT, source]], fields);
  expect([sizesOf(images), hints]).toEqual([["1568×941"], []]);
});

it("scales and crops a JPEG, and keeps the Exif that says which way up it goes", async () => {
  const exif = Buffer.from("\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0", "latin1");
  const photograph = jpeg.encode({ ...page(), exifBuffer: exif }, 90).data;
  const { images } = await contextWith([
    [jpeg.encode(page(), 90).data, "capture", "image/jpeg"],
    [photograph, "offered", "image/jpeg"],
  ]);
  expect(sizesOf(images)).toEqual(["1568×941", "640×400", "1568×941"]);
  expect(redBox(pixelsOf(images[1]))).toEqual({ x: 288, y: 168, width: 64, height: 64 });
  expect(Buffer.from(pixelsOf(images[2]).exifBuffer)).toEqual(exif);
});

const absurd = Buffer.from(SMALL).fill(Buffer.from([0, 0, 0x75, 0x30]), 16, 24);
const HEADER_END = 33;

it.each([
  ["is cut off", SCREENSHOT.subarray(0, 2_000), "could not be decoded"],
  ["is small and cut off", png(page(ICON, { width: 1000, height: 600 })).subarray(0, 500), "could not be decoded"],
  ["declares an absurd size", absurd, "30000×30000 pixels are too many"],
  ["declares a second size", Buffer.concat([SCREENSHOT.subarray(0, HEADER_END), SMALL.subarray(8)]), "two headers"],
  [
    "holds more than it declares",
    Buffer.concat([
      png(page(ICON, { width: 2000, height: 2 })).subarray(0, HEADER_END),
      SCREENSHOT.subarray(HEADER_END),
    ]),
    "larger than",
  ],
])("gives the rest of the answer when the screenshot %s", async (_when, bytes, reason) => {
  const { id, json, images, hints } = await contextWith([[bytes], [SMALL, "offered"]]);
  expect([json.comment.id, images.map(bytesOf)]).toEqual([id, [SMALL]]);
  expect(hints).toEqual([expect.stringContaining(reason)]);
});

it("leaves less room for text beside large pictures", async () => {
  const square = [png(page(ICON, { width: 1568, height: 1568 })), "offered"];
  const body = "長".repeat(8_000);
  expect((await contextWith([], { body })).json.comment.body).toBe(body);
  const { json, images, hints } = await contextWith(Array(5).fill(square), { body });
  expect(images).toHaveLength(4);
  expect(json.comment.body.length * 2.6 + (4 * 1568 * 1568) / 750).toBeLessThan(25_000);
  expect(hints.join()).toMatch(/1 picture is left out.*part: 1/);
});

it("saves every stored picture at full size, and the close-up, with `maple show --out`", async () => {
  const { repo, id } = await contextWith([[SCREENSHOT], ...Array(4).fill([SMALL, "offered"])]);
  await runBin("maple", ["show", id, "--out", "shots"], { cwd: repo.dir });
  const saved = (name) => readFileSync(join(repo.dir, "shots", `${id}-${name}.png`));
  expect(readdirSync(join(repo.dir, "shots"))).toHaveLength(6);
  expect([saved(1), saved(5)]).toEqual([SCREENSHOT, SMALL]);
  expect(redBox(PNG.sync.read(saved("close-up")))).toMatchObject({ width: 64, height: 64 });
});
