import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, it } from "vitest";
import { scriptOf } from "../capture/harness.ts";
import { isHatched, worstDifference } from "./screenshots/compare.ts";
import { startHosts } from "./screenshots/hosts.ts";
import { ENGINES, useEngine } from "./support/engine.ts";

const fixture = (name) => readFileSync(`e2e/capture/fixtures/${name}.html`, "utf8");

let script;
beforeAll(async () => {
  script = await scriptOf("e2e/capture/in-page.ts", "capture");
});

describe.each(ENGINES)("in %s", (engine) => {
  const newPage = useEngine(engine);

  /** `SCREENSHOTS=<folder>` keeps the pictures, to look at. */
  function decoded(name, bytes) {
    const folder = process.env.SCREENSHOTS;
    if (folder) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${folder}/${engine}-${name}.png`, bytes);
    }
    return PNG.sync.read(bytes);
  }

  async function open(html, headers) {
    const hosts = await startHosts(html, script, headers);
    const page = await newPage();
    await page.goto(hosts.url);
    await page.evaluate(async () => {
      await window.ready;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    const boxes = (selector) =>
      page.evaluate(
        (all) => [...document.querySelectorAll(all)].map((each) => [each.id, each.getBoundingClientRect().toJSON()]),
        selector,
      );
    async function shoot(name) {
      const before = hosts.requests.length;
      const { base64, hatched, reason } = await page.evaluate(() => capture.screenshot());
      expect(reason).toBeUndefined();
      return { copy: decoded(name, Buffer.from(base64, "base64")), hatched, asked: hosts.requests.slice(before) };
    }
    const real = async (name) => decoded(`${name}-real`, await page.screenshot());
    return { page, boxes, shoot, real };
  }

  const differing = (cases, copy, real) =>
    cases.flatMap(([id, box]) => {
      const difference = worstDifference(copy, real, box);
      return difference > 0.05 ? `${id}: ${difference}` : [];
    });

  it("the first picture of a page matches the browser's own, case by case", async () => {
    const { page, boxes, shoot, real } = await open(fixture("cases"));
    const { copy, hatched, asked } = await shoot("cases");

    expect.soft(differing(await boxes("section[id]"), copy, await real("cases"))).toEqual([]);
    expect.soft(hatched).toEqual([]);
    expect.soft(asked.filter(({ host, cookie }) => host !== "site" && cookie)).toEqual([]);
    expect.soft(asked.filter(({ path }) => path.includes("unused"))).toEqual([]);
    expect.soft(asked.filter(({ host, path }) => host === "site" && !/\.ttf|sprite/.test(path))).toEqual([]);
    expect.soft(await page.evaluate(() => Boolean(document.querySelector(".unused").getContext("webgl")))).toBe(true);
  });

  it("matches on a scrolled page with panels, a shadow root, a frame and a dialog", async () => {
    // A picture has no scroll bars, and the engines differ in a frame's default border and in a sticky cell's shared one.
    const plain = `<style>* { scrollbar-width: none; resize: none } iframe { border: 1px solid }
      table { border-collapse: separate; border-spacing: 0 }</style>`;
    const { page, boxes, shoot, real } = await open(
      `${fixture("kitchen").replace("<header>", `${plain}<header>`)}<script>window.ready = document.fonts.ready</script>`,
    );
    const parts = (await boxes("header, section, .fab")).map(([, box], at) => [`part ${at}`, box]);
    expect(differing(parts, (await shoot("kitchen")).copy, await real("kitchen"))).toEqual([]);
    await page.evaluate(() => {
      document.querySelector("dialog").showModal();
      // WebKit's native focus ring is no style, so no copy has it.
      document.activeElement.blur();
    });
    expect(differing(await boxes("dialog"), (await shoot("dialog")).copy, await real("dialog"))).toEqual([]);
  });

  it("keeps huge radii, a table's shared lines, counter styles and a sprite sheet's own styles", async () => {
    const { boxes, shoot, real } = await open(fixture("edges"));
    const { copy } = await shoot("edges");
    expect(differing(await boxes("section[id]"), copy, await real("edges"))).toEqual([]);
  });

  it("keeps the lines and backgrounds of a table with columns, or with cells that span", async () => {
    const { boxes, shoot, real } = await open(fixture("tables"));
    const { copy } = await shoot("tables");
    expect(differing(await boxes("section[id]"), copy, await real("tables"))).toEqual([]);
  });

  it("has large images, which WebKit decodes late, in the first picture", async () => {
    const { boxes, shoot, real } =
      await open(`<!doctype html><style>body > * { float: left; width: 600px; height: 380px }</style>
      <img id=image src="/large.png?60"><div id=background style="background:url(/large.png?70)"></div>
      <div id=foreign style="background:url({{CDN}}/large.png?80)"></div>
      <div id=mask style="background:red;mask:url({{CDN}}/large.png?90)"></div>`);
    const { copy } = await shoot("images");
    expect(differing(await boxes("[id]"), copy, await real("images"))).toEqual([]);
  });

  it("has SVG images, which Firefox loads late, in the first picture", async () => {
    const { boxes, shoot, real } = await open(`<!doctype html>
      <div id=background style="height:99px;background:url(/photo.svg)"></div>
      <svg id=image><image href="{{CDN}}/photo.svg" width="160" height="100" /></svg>`);
    const { copy } = await shoot("vectors");
    expect(differing(await boxes("[id]"), copy, await real("vectors"))).toEqual([]);
  });

  it("has an icon that is a mask from the page's own origin", async () => {
    const { boxes, shoot, real } = await open(`<!doctype html>
      <div id=icon style="width:160px;height:100px;background:red;mask:url(/mask.svg) center/contain no-repeat"></div>`);
    const { copy, hatched } = await shoot("mask");
    expect([hatched, differing(await boxes("[id]"), copy, await real("mask"))]).toEqual([[], []]);
  });

  it("draws shadows in their place for a dense screen", async () => {
    const { page, shoot } = await open(
      '<!doctype html><body style="margin:50px"><div style="width:100px;height:50px;border-radius:9px;box-shadow:0 20px 2px #000"></div>',
    );
    await page.evaluate("window.devicePixelRatio = 1.5");
    const { copy } = await shoot("dense");
    const redAt = ([x, y]) => copy.data[(1.5 * y * copy.width + 1.5 * x) * 4];
    const [below, beside] = [
      [70, 112],
      [160, 100],
    ].map(redAt);
    expect([copy.width, below, beside]).toEqual([1920, 0, 255]);
  });

  it("hatches what cannot be read, and says what and where", async () => {
    const { boxes, shoot, real } = await open(fixture("unreadable"));
    const { copy, hatched, asked } = await shoot("unreadable");
    await real("unreadable");

    const cases = await boxes("body > [id]");
    expect.soft(cases.filter(([, box]) => !isHatched(copy, box)).map(([id]) => id)).toEqual([]);
    const told = cases.map(([id, { x, y, width, height }]) => [
      id,
      hatched.find((box) => `${[box.x, box.y, box.width, box.height]}` === `${[x, y, width, height]}`)?.kind,
    ]);
    expect.soft(Object.fromEntries(told)).toEqual({
      img: "img",
      background: "background",
      tainted: "canvas",
      once: "canvas",
      opaque: "canvas",
      iframe: "iframe",
      font: "font",
      svg: "img",
      changing: "img",
      unloaded: "unloaded",
      control: "control",
    });
    expect.soft(hatched).toHaveLength(cases.length);
    expect.soft(JSON.stringify(hatched)).not.toMatch(/s3cr3t|http/);
    expect.soft(asked.filter(({ path }) => /hidden|pixel|below|frame|bundle|missing/.test(path))).toEqual([]);
    expect((await shoot("unreadable")).asked.filter(({ host }) => host === "closed")).toEqual([]);
  });

  it("keeps to a policy that allows another host's images but no request to it, and never asks for the page", async () => {
    const { page, boxes, shoot, real } = await open(
      `<!doctype html><link rel=stylesheet href="{{CDN}}/fonts.css">
      <script>violations = []; onsecuritypolicyviolation = ({ blockedURI }) => violations.push(blockedURI)</script>
      <img id=image src="{{CDN}}/photo.png"><div id=background style="height:99px;background:url({{CDN}}/photo.png?b)"></div>
      <p style="font-family:Linked">Spring range</p><script>window.ready = document.fonts.load("9px Linked")</script>`,
      { "content-security-policy": "default-src * 'unsafe-inline' 'unsafe-eval'; img-src * data:; connect-src 'self'" },
    );
    const { copy, hatched, asked } = await shoot("policy");
    expect(differing(await boxes("[id]"), copy, await real("policy"))).toEqual([]);
    expect(hatched.map(({ kind }) => kind)).toEqual(["font"]);
    expect(asked.filter(({ path, cookie }) => cookie || !path.startsWith("/photo.png"))).toEqual([]);
    expect(await page.evaluate(() => violations)).toEqual([]);
  });

  it("draws the same picture whatever the private parts hold, also in an SVG's HTML", async () => {
    const html = (secret, image, words) => `<!doctype html><body style="font:20px monospace">${words}
      <style>ol ::marker{content:"${secret}"} p::first-letter{color:red} textarea{height:20px}</style>
      <input type=password value=${secret}><input name=card-number value=${secret}><p>Again ${secret}</p>
      <div data-maple-private><p>${secret}</p><ol><li></ol><textarea>${`${secret}\n`.repeat(9)}</textarea>
        <img src="{{CDN}}/${image}" width=50 height=50><div style="height:50px;background:url({{CDN}}/${image})"></div></div>
      <svg width=600 height=200><foreignObject width=600 height=90><input type=password value=${secret}>
        <b data-maple-private>${secret}</b> and ${secret}<svg height=30><text y=20>${secret}</text></svg></foreignObject>
        <g data-maple-private><foreignObject y=100 width=200 height=50>${secret}</foreignObject>
        <image href="{{CDN}}/${image}" x=300 y=100 width=50 height=50 /></g></svg>`;
    const shots = [];
    for (const page of [html("7391", "photo.png", "A"), html("WXYZ", "mask.svg", "A"), html("WXYZ", "mask.svg", "B")]) {
      shots.push(await (await open(page)).shoot("private"));
    }
    expect(shots.map(({ copy }) => copy.data.equals(shots[0].copy.data))).toEqual([true, true, false]);
    expect(shots.flatMap(({ asked, hatched }) => [...asked, ...hatched])).toEqual([]);
  });
});
