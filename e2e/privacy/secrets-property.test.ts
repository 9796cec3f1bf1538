import fc from "fast-check";
import { expect, it } from "vitest";
import { drag, visit } from "../overlay/site.ts";
import { useBrowser } from "../support/browser.ts";
import { ADDRESSES, DISPLAYS, drawing, FIELDS, LOGS, PATH_TOKENS, SHAPED, SHAPELESS } from "./planted.ts";
import { leaksIn, startRecordedSite } from "./stored-bytes.ts";

const newPage = useBrowser();
const SEED = Number(process.env.SECRETS_SEED ?? 20_260);
const RUNS = Number(process.env.SECRETS_RUNS ?? 5);
const ANY_SECRET = { ...SHAPED, ...SHAPELESS };

/** `count` different places, each with the kind of secret that it gets. */
const plantings = (places, kinds, count) =>
  fc.uniqueArray(fc.noBias(fc.tuple(fc.constantFrom(...Object.keys(places)), fc.constantFrom(...Object.keys(kinds)))), {
    minLength: count,
    maxLength: count,
    selector: ([place]) => place,
  });

// No more than a comment keeps of each, so that none passes by being left out.
const plans = fc.record({
  salt: fc.nat(),
  fields: plantings(FIELDS, ANY_SECRET, 6),
  addresses: plantings(ADDRESSES, PATH_TOKENS, 6),
  logs: plantings(LOGS, ANY_SECRET, 5),
  displays: plantings(DISPLAYS, SHAPED, 4),
});

// Every character is as wide as every other, since a blank is as wide as what it hides.
const STYLE = `<style>* { font: 13px monospace } p { margin: 4px } [data-shown]::after { content: attr(data-shown) }
  [aria-label][title], select { width: 700px }</style>`;

/** Plays a plan with one set of secrets, and gives what was stored. */
async function play(plan, kind) {
  const draw = drawing(`${plan.salt} ${kind}`);
  const secrets = [];
  function plant(kinds, name) {
    secrets.push(kinds[name](draw));
    return secrets.at(-1);
  }
  const fields = plan.fields.map(([place], at) => `<div id=field-${at}>${FIELDS[place]}</div>`);
  const displays = plan.displays.map(([place, shape]) => `<p>${DISPLAYS[place](plant(SHAPED, shape))}</p>`);
  const [start, end, ...requested] = plan.addresses.map(([place, token]) =>
    ADDRESSES[place](plant(PATH_TOKENS, token)),
  );
  const logs = plan.logs.map(([place, shape]) => LOGS[place](plant(ANY_SECRET, shape)));
  const body = `${STYLE}<h1>Account</h1>${fields.join("")}<aside>${displays.join("")}<pre id=echo></pre></aside>`;
  const { site, written, pictures, comments } = await startRecordedSite(body, { kind });
  const { page, ui } = await visit(await newPage(), site, start);

  const typed = [];
  for (const [at, [, shape]] of plan.fields.entries()) {
    typed.push(plant(ANY_SECRET, shape));
    await page.locator(`#field-${at} [data-in]`).fill(typed.at(-1));
    for (const button of await page.locator(`#field-${at} button`).all()) await button.click();
  }
  await page.route("**/failing/**", (route) => route.fulfill({ status: 500 }));
  await page.evaluate(
    async ({ end, requested, logs, typed }) => {
      history.pushState(null, "", end);
      for (const line of logs) console.error(...line);
      // The app repeats what was typed, with nothing to say that it is secret.
      console.error("Invalid", typed.slice(0, 3));
      document.querySelector("#echo").textContent = typed.map((value) => `You entered ${value}`).join("\n");
      const echoed = typed.slice(3).map((value) => `/find?${new URLSearchParams({ q: value })}`);
      await Promise.all([...requested, ...echoed].map((path) => fetch(`/failing${path}`)));
    },
    { end, requested, logs, typed },
  );

  await ui.comment(page.locator("#echo"));
  await expect.poll(comments).toHaveLength(1);
  const { x, y, width, height } = await page.locator("aside").boundingBox();
  await ui.startPicking();
  await drag(page, { x: x - 3, y: y - 2 }, { x: x + width + 3, y: y + height + 2 });
  await ui.box.waitFor();
  await ui.send("Fix these");
  await expect.poll(comments).toHaveLength(2);

  const [{ context }, { anchor }] = await comments();
  const lengths = [context.consoleErrors.length, context.failedRequests.length > 4, context.steps.length > 5];
  expect([...lengths, anchor.members.length > 0, pictures.length]).toEqual([6, true, true, true, 2]);
  expect(written()).toContain("You entered");
  await page.close();
  return { leaks: leaksIn(written(), secrets), pictures };
}

it("stores no secret that was planted in a field, an address, a log or the page", { timeout: RUNS * 60_000 }, () =>
  fc.assert(
    fc.asyncProperty(plans, async (plan) => {
      const inFiles = await play(plan, "files");
      const onGitHub = await play(plan, "github");
      const samePictures = inFiles.pictures.map((picture, at) => picture.equals(onGitHub.pictures[at]));
      expect({ inFiles: inFiles.leaks, onGitHub: onGitHub.leaks, samePictures }).toEqual({
        inFiles: [],
        onGitHub: [],
        samePictures: [true, true],
      });
    }),
    { seed: SEED, numRuns: RUNS, endOnFailure: true },
  ),
);
