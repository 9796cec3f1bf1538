import { beforeAll, expect, it } from "vitest";
import { scriptOf, serve } from "../capture/harness.ts";
import { startViewer } from "../replay/viewer.ts";
import { useBrowser } from "../support/browser.ts";

const newPage = useBrowser();
const STRICT = { "content-security-policy": "default-src 'self'; require-trusted-types-for 'script'" };
const FIRST = { word: "Marigold", key: "sk_test_FAKE1111aaaa", colour: "red" };
const SECOND = { word: "Winchest", key: "sk_test_FAKE9876zyxw", colour: "blue" };

const filesOf = ({ word, key, colour }, heading = "Orders") => ({
  "/": `<!doctype html><link rel=stylesheet href=/page.css><h1 id=subject>${heading}</h1>
    <div data-maple-private class=menu><ul><li>${word}</ul></div>
    <div data-maple-private><b class=float>${word}</b></div>
    <div data-maple-private class=narrow>${word} ${word}</div>
    <div data-maple-private class=contents>${word}<p>${word}</p></div>
    <p data-maple-private class=pseudo data-word=${word}></p>
    <p data-maple-private class=fancy>${word}</p>
    <div data-maple-private><img src=/photo.svg><input value=${word}><select><option>${word}</select>
      <textarea>${word}</textarea><div class=tinted></div><svg height=20><text y=15>${word}</text></svg></div>
    <div><template shadowrootmode=open><span data-maple-private><slot></slot> ${word}</span></template>${word}</div>
    <x-closed data-maple-private><template shadowrootmode=closed>${word}</template></x-closed>
    <iframe src=/frame></iframe><iframe data-maple-private src=/frame></iframe>
    <label>API key <input value=x${word}></label><p>You entered x${word}</p>
    <p>Use <code>${key}</code>, <span class=fancy>or ${key}</span> <i class=pseudo data-word=${key}></i></p>
    <select><option>${key}</select><svg height=20><text y=15>${key}</text></svg>
    <p data-maple-private id=ticker></p><script src=/page.js></script>`,
  "/frame": `<link rel=stylesheet href=/page.css><div data-maple-private class=narrow>${word}</div>${key}`,
  "/page.js": `console.error("Refused x${word}"); setInterval(() => ticker.replaceChildren("${word}"), 5);`,
  "/photo.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><text y="15">${word}</text></svg>`,
  "/page.css": `* { font: 14px monospace } p { margin: 4px } iframe { height: 60px }
    .menu { position: relative; height: 10px } .menu ul { position: absolute; left: 500px; top: 30px }
    .float { float: right } .narrow { width: 10px; white-space: nowrap } .contents { display: contents }
    .pseudo::after { content: attr(data-word) } .tinted { height: 9px; background: linear-gradient(${colour}, #fff) }
    .fancy { -webkit-text-fill-color: green; text-shadow: 0 20px red; transition: all 9s }`,
});

let script;
beforeAll(async () => {
  script = await scriptOf("src/replay/page/cover.ts", "cover");
});

it("gives a replay the same picture and report whatever the private parts hold, under a strict policy", async () => {
  const { view } = await startViewer();
  const views = [];
  for (const [secrets, heading] of [[FIRST], [SECOND], [SECOND, "Basket"]]) {
    const { origin } = await serve(filesOf(secrets, heading), STRICT);
    views.push(await view({ url: `${origin}/?token=${secrets.word}`, viewportWidth: 900, viewportHeight: 800 }));
    expect(views.at(-1).json).toMatchObject({ url: `${origin}/?token=REDACTED`, newErrors: ["Refused REDACTED"] });
  }
  const [first, ...others] = views.map(({ images }) => JSON.stringify(images));
  expect(others.map((picture) => picture === first)).toEqual([true, false]);
});

it("scrubs the text that a replay reports", async () => {
  const { view } = await startViewer();
  const { origin } = await serve({ "/": `<p id=subject>Use ${FIRST.key} now</p>` });
  expect((await view({ url: origin })).json.text).toBe("Use REDACTED now");
});

it("moves nothing by covering", async () => {
  const page = await newPage();
  await page.addInitScript(`${script};window.cover=cover`);
  await page.goto((await serve(filesOf(FIRST), STRICT)).origin);
  await page.getByText(FIRST.word).and(page.locator("#ticker")).waitFor();
  const boxes = () =>
    page.evaluate(() => [...document.querySelectorAll("body *")].map((each) => each.getBoundingClientRect().toJSON()));
  const before = await boxes();
  await page.evaluate(() => cover.coverPrivateParts());
  expect(await boxes()).toEqual(before);
});
