import { PNG } from "pngjs";
import { expect } from "vitest";
import { drag } from "../overlay/site.ts";

/** A picture of one colour, which its `shade` tells from others. */
export function plainPicture(shade, width = 120, height = 80) {
  const data = Buffer.alloc(width * height * 4, Buffer.from([0, shade, 255 - shade, 255]));
  return { name: `shade-${shade}.png`, mimeType: "image/png", buffer: PNG.sync.write({ width, height, data }) };
}

export const attach = (ui, file) => ui.root.locator(".composer input[type=file]").setInputFiles(file);

export const storedPictures = (site, { attachments = [] }) =>
  Promise.all(attachments.map(async (each) => Buffer.from((await site.store.getPicture(each)).bytes)));

/** Whether a PNG has Maple's red where `stroke` passes. */
export function hasInk(bytes) {
  const { data, width, height } = PNG.sync.read(bytes);
  const [red, green] = data.subarray((Math.round(height * 0.45) * width + Math.round(width * 0.45)) * 4);
  return red - green > 100;
}

export async function openDrawing(ui, name = "screenshot") {
  await ui.button(`Draw on the ${name}`).click();
  const canvas = ui.root.getByRole("application");
  await expect.poll(() => canvas.getAttribute("width")).toBeTruthy();
  // Hovering waits until the card has slid into place.
  await canvas.hover();
  return canvas;
}

export async function stroke(page, canvas) {
  const { x, y, width, height } = await canvas.boundingBox();
  await drag(page, { x: x + width * 0.2, y: y + height * 0.2 }, { x: x + width * 0.7, y: y + height * 0.7 });
}

export const isPost = (request, path) => request.method === "POST" && new URL(request.url).pathname.endsWith(path);

/** Holds back the next post to a path until `release` is called. `arrived` settles when it is waiting. */
export function holdBack(site, path) {
  const gate = {};
  const released = new Promise((resolve) => Object.assign(gate, { release: resolve }));
  gate.arrived = new Promise((resolve) => {
    site.fault = async (request) => {
      if (!isPost(request, path)) return;
      site.fault = undefined;
      const copy = new Request(request.url, {
        method: "POST",
        headers: request.headers,
        body: await request.arrayBuffer(),
      });
      gate.answered = released.then(() => site.route(copy));
      resolve();
      return gate.answered;
    };
  });
  return gate;
}
