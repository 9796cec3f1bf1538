import { expect } from "vitest";
import { startSite } from "../../overlay/site.ts";
import { contentOf, createModel, storedIn } from "./model.ts";
import { appIsUp, finishDrawing, MOVES, reload, type, until } from "./moves.ts";
import { faultyNetwork } from "./network.ts";
import { APP, noteWhatCanvasesShow, tabOf } from "./tab.ts";

const SCREENS = [
  { width: 900, height: 600 },
  { width: 390, height: 760 },
];

/** Numbers from 0 up to 1 that follow from the seed, by the Lehmer generator. */
function randomFrom(seed) {
  const MODULUS = 2 ** 31 - 1;
  let state = seed;
  function next() {
    state = (state * 48_271) % MODULUS;
    return state / MODULUS;
  }
  // Small seeds begin with small numbers.
  for (let skipped = 0; skipped < 5; skipped++) next();
  return next;
}

async function createMonkey(newPage, seed, steps) {
  const random = randomFrom(seed);
  const site = await startSite(APP);
  const page = await newPage({ viewport: SCREENS[seed % SCREENS.length], hasTouch: true, reducedMotion: "reduce" });
  const context = page.context();
  const faults = [];
  await context.exposeFunction("appWasPressed", (what) => faults.push(`the app got ${what}`));
  await context.addInitScript(noteWhatCanvasesShow);
  context.on("weberror", (error) => faults.push(error.error().stack));
  const monkey = {
    site,
    faults,
    random,
    model: createModel(),
    network: Object.assign(faultyNetwork(site), { chunkDelayMs: seed % 3 === 0 ? 100 : 0 }),
    tabs: [tabOf(page)],
    attached: 0,
    /** The names of the moves to make next, as far as they are possible then. */
    intended: [],
    get tab() {
      return monkey.tabs[0];
    },
    choose(options, nameOf = String) {
      const option = options[Math.floor(random() * options.length)];
      steps.push(`${steps.pop()}, ${nameOf(option)}`);
      return option;
    },
    async switchTabs() {
      if (monkey.tabs.length === 1) {
        monkey.tabs.push(tabOf(await context.newPage()));
        await monkey.tabs[1].page.goto(site.url);
        await appIsUp(monkey.tabs[1]);
      }
      monkey.tabs.reverse();
      await monkey.tab.page.bringToFront();
    },
  };
  await page.goto(site.url);
  return monkey;
}

/** Waits until nothing more happens by itself, and the composer shows what the reviewer has put into it. */
async function settle(monkey) {
  const { tabs, network, model } = monkey;
  async function disagreement() {
    const wasQuiet = network.isQuiet();
    const screens = await Promise.all(tabs.map((tab) => tab.look()));
    const [screen] = screens;
    const draft = model.drafts.get(screen.target);
    Object.assign(monkey, { screen, draft });
    if (!wasQuiet || !network.isQuiet()) return "requests are under way";
    if (screens.some(({ isSending }) => isSending) && !network.isHolding()) return "a tab is sending";
    if (screens.some(({ stored }) => stored !== screen.stored)) return "the tabs differ";
    if (!draft) return undefined;
    if (draft.discarded) return "a discarded draft is back";
    if (draft.marks > 0 && !screen.isDrawing) return "an unfinished drawing is gone";
    const [shown, meant] = [
      { target: screen.target, words: screen.words, pictures: screen.pictures },
      contentOf(draft),
    ].map((each) => JSON.stringify(each));
    return shown === meant ? undefined : `the composer shows ${shown}, and not ${meant}`;
  }
  await expect.poll(disagreement).toBeUndefined();
  expect(monkey.faults).toEqual([]);
}

function chooseMove(monkey) {
  const possible = Object.entries(MOVES).filter(([, { when }]) => when(monkey.screen, monkey));
  while (monkey.intended.length > 0) {
    const wanted = monkey.intended.shift();
    const move = possible.find(([name]) => name === wanted);
    if (move) return move;
  }
  const lots = possible.flatMap((move) => Array(move[1].weight).fill(move));
  return lots[Math.floor(monkey.random() * lots.length)];
}

/** The network recovers, and the reviewer finishes and sends each draft that is left. */
async function sendTheRest(monkey) {
  const { network, tab } = monkey;
  network.planned = [];
  network.release();
  await settle(monkey);
  await monkey.tabs.splice(1)[0]?.page.close();
  await reload(monkey);
  for (await settle(monkey); monkey.screen.stored; await settle(monkey)) {
    const { screen, draft } = monkey;
    if (screen.isDrawing) await finishDrawing(monkey);
    else if (!draft) await tab.openers.first().press("Enter");
    else if (draft.words) await tab.ui.box.press("Control+Enter");
    else await type(monkey);
    if (!draft) await until(tab, ({ name }) => name);
  }
}

/** Plays `count` random moves, and checks each screen and then the store. A failure lists the moves. */
export async function playMonkey(newPage, seed, count) {
  const steps = [];
  const monkey = await createMonkey(newPage, seed, steps);
  try {
    for (let played = 0; played < count; played++) {
      await settle(monkey);
      const [name, move] = chooseMove(monkey);
      steps.push(monkey.draft ? `${name} (Delete ${monkey.draft.target})` : name);
      await move.run(monkey);
    }
    await settle(monkey);
    steps.push("send the rest");
    await sendTheRest(monkey);
    await expect.poll(() => storedIn(monkey.site)).toEqual(monkey.model.expected());
  } catch (error) {
    const { stored, ...screen } = await monkey.tab.look();
    const lines = [
      `Seed ${seed}, after these steps:`,
      ...steps,
      `The screen: ${JSON.stringify(screen)}`,
      ...monkey.faults,
    ];
    error.message = `${lines.join("\n  ")}\n${error.message}`;
    throw error;
  }
}
