import { expect } from "vitest";
import { drag } from "../../overlay/site.ts";
import { attach, plainPicture } from "../drafting.ts";
import { hashOf, isBegun } from "./model.ts";
import { FAULTS } from "./network.ts";

// What the monkey can do. A move is chosen by its `weight` among those whose `when` holds for the screen. It tells the
// model what the reviewer meant, and the driver then waits until the screen agrees.

const GESTURES = ["click", "tap", "double click", "double tap"];
const MAX_PICTURES = 4;

/** Chance alone would seldom change the very draft that is on its way. */
const MEANWHILE = [
  ["attach"],
  ["go to the other tab", "reload", "remove a picture"],
  ["go to the other tab", "reload", "draw", "finish the drawing"],
  ["reload", "type", "attach", "send"],
];

const isComposing = ({ name, isDrawing }) => !!name && !isDrawing;
const canEdit = (screen) => isComposing(screen) && !screen.isBusy;
const isIdle = ({ name, isPicking }) => !name && !isPicking;
export const until = (tab, holds) =>
  expect.poll(async () => !!holds(await tab.look()), { message: `${holds}` }).toBe(true);

async function chooseButton({ tab, model, choose }) {
  const free = (await tab.freeButtons()).filter(({ target }) => !model.drafts.has(target));
  return free.length > 0 ? choose(free, ({ target }) => `Delete ${target}`) : undefined;
}

async function seeNewDraft({ tab, model }, target) {
  await until(tab, (screen) => screen.target === target && screen.pictures[0]);
  model.begin(target, (await tab.look()).pictures[0]);
}

async function pick(monkey) {
  const button = await chooseButton(monkey);
  if (!button) return monkey.tab.page.keyboard.press("Escape");
  await monkey.tab.pressAt(button.point, monkey.choose(GESTURES));
  await seeNewDraft(monkey, button.target);
}

/** The screenshot is stored with a draft's first work, and an instant later. A person cannot reload in between. */
const picturesAreStored = (page) =>
  page.evaluate(
    () =>
      new Promise((done) => {
        indexedDB.open("maple").onsuccess = ({ target: { result } }) => {
          result.transaction("pictures").objectStore("pictures").count().onsuccess = () => done(result.close());
        };
      }),
  );

export async function type({ tab, draft, random }) {
  const word = random().toString(36).slice(2, 5).replace(/\d/g, "e");
  await tab.ui.box.focus();
  await tab.page.keyboard.press("Control+End");
  await tab.page.keyboard.type(word);
  if (!isBegun(draft)) await picturesAreStored(tab.page);
  draft.words += word;
}

async function stroke({ tab, draft, choose, random }) {
  await until(tab, ({ drawnOn }) => drawnOn);
  await tab.press(tab.ui.button(choose(["Arrow", "Box", "Pen"])));
  const { x, y, width, height } = await tab.ui.root.getByRole("application").boundingBox();
  const at = (from) => ({ x: x + width * (from + random() * 0.3), y: y + height * (from + random() * 0.3) });
  await drag(tab.page, at(0.1), at(0.6));
  if (!isBegun(draft)) await picturesAreStored(tab.page);
  draft.marks++;
}

export async function finishDrawing({ tab, draft, choose }) {
  await until(tab, ({ drawnOn }) => drawnOn);
  const { drawnOn } = await tab.look();
  const how = choose([...GESTURES, "Escape"]);
  if (how === "Escape") await tab.page.keyboard.press("Escape");
  else await tab.press(tab.ui.button("Done"), how);
  await until(tab, ({ isDrawing }) => !isDrawing);
  if (!draft.marks) return;
  const at = draft.pictures.findIndex(({ hash }) => hash === drawnOn);
  await until(tab, ({ pictures }) => pictures[at] && pictures[at] !== drawnOn);
  draft.pictures[at] = { hash: (await tab.look()).pictures[at], isOwn: true };
  draft.marks = 0;
}

export async function reload({ tab }) {
  await tab.page.reload();
  await appIsUp(tab);
}

/** Waits until the stored drafts are back, and the one that was open with them. */
export async function appIsUp(tab) {
  await until(tab, ({ stored = "[]", name, pins }) => {
    const drafts = JSON.parse(stored);
    // The composer goes to its place when the pins have theirs.
    return drafts.length === 0 || (pins > 0 && (name || !drafts.some(({ open }) => open)));
  });
}

/** The reviewer starts to pick while the overlay's code is still on its way. It may arrive in mid double click. */
async function reloadAndPick(monkey) {
  const { tab, network, choose } = monkey;
  let open;
  network.chunkGate = new Promise((resolve) => {
    open = resolve;
  });
  await tab.page.reload();
  await tab.press(tab.ui.button("Add a comment"));
  const button = await chooseButton(monkey);
  if (!button) {
    open();
    return reload(monkey);
  }
  async function load() {
    open();
    await tab.ui.root.locator(".views").waitFor({ state: "attached" });
  }
  await tab.pressAt(button.point, choose(GESTURES), choose([false, true]) ? load : undefined);
  open();
  await seeNewDraft(monkey, button.target);
}

export const MOVES = {
  "start picking and pick": {
    weight: 8,
    when: isIdle,
    async run(monkey) {
      const { tab, choose } = monkey;
      if (choose(["button", "Alt+C"]) === "button") await tab.press(tab.ui.button("Add a comment"));
      else await tab.page.keyboard.press("Alt+c");
      await until(tab, ({ isPicking }) => isPicking);
      await pick(monkey);
    },
  },
  type: { weight: 6, when: canEdit, run: type },
  attach: {
    weight: 3,
    when: (screen) => isComposing(screen) && screen.pictures.length < MAX_PICTURES,
    async run(monkey) {
      const file = plainPicture(++monkey.attached * 3, 240, 160);
      await attach(monkey.tab.ui, file);
      monkey.draft.pictures.push({ hash: hashOf(file.buffer), isOwn: true });
    },
  },
  "remove a picture": {
    weight: 2,
    when: (screen) => canEdit(screen) && screen.pictures.length > 0,
    async run({ tab, draft, choose }) {
      const at = choose([...draft.pictures.keys()]);
      await tab.press(tab.ui.root.getByRole("button", { name: /^Remove the/ }).nth(at), choose(GESTURES));
      draft.pictures.splice(at, 1);
    },
  },
  draw: {
    weight: 3,
    when: (screen) => canEdit(screen) && screen.pictures.length > 0,
    async run(monkey) {
      const { tab, draft, choose } = monkey;
      await tab.press(tab.ui.root.getByRole("button", { name: /^Draw on/ }).nth(choose([...draft.pictures.keys()])));
      await stroke(monkey);
    },
  },
  "finish the drawing": { weight: 10, when: ({ isDrawing }) => isDrawing, run: finishDrawing },
  "cancel the drawing": {
    weight: 2,
    when: ({ isDrawing }) => isDrawing,
    async run({ tab, draft, choose }) {
      await tab.press(tab.ui.button("Cancel"), choose(GESTURES));
      await until(tab, ({ isDrawing }) => !isDrawing);
      draft.marks = 0;
    },
  },
  "hold and pick": {
    weight: 2,
    when: (screen) => canEdit(screen) && screen.words,
    async run(monkey) {
      await monkey.tab.press(monkey.tab.ui.button("Hold"));
      await until(monkey.tab, ({ isPicking }) => isPicking);
      await pick(monkey);
    },
  },
  send: {
    weight: 8,
    when: (screen) => canEdit(screen) && screen.words,
    async run({ tab, network, choose, random }) {
      if (random() < 0.7)
        network.planned.push({ path: choose(["/media", "/comments", "/comments"]), fault: choose(FAULTS) });
      const how = choose([...GESTURES, "Control+Enter"]);
      if (GESTURES.includes(how)) await tab.press(tab.ui.button("Send"), how);
      else await tab.ui.box.press(how);
    },
  },
  "send slowly, and change it meanwhile": {
    weight: 6,
    when: (screen) => canEdit(screen) && screen.words,
    async run({ tab, network, choose, intended }) {
      network.planned = [{ path: "/comments", fault: choose(["late request", "late answer"]) }];
      await tab.ui.box.press("Control+Enter");
      intended.push(...choose(MEANWHILE), "let late requests through");
    },
  },
  "send all": {
    weight: 4,
    when: (screen) => isIdle(screen) && screen.offers.some((label) => /^Send (all|now)/.test(label)),
    run: ({ tab, choose }) => tab.press(tab.ui.root.getByRole("button", { name: /^Send (all|now)/ }), choose(GESTURES)),
  },
  discard: {
    weight: 2,
    when: canEdit,
    async run({ tab, draft, choose }) {
      await tab.press(tab.ui.button("Discard"), choose(GESTURES));
      await until(tab, ({ name }) => !name);
      draft.discarded = !isBegun(draft) || choose(["for good", "Undo"]) !== "Undo";
      if (draft.discarded) return;
      await tab.press(tab.ui.button("Undo"), choose(GESTURES));
      await until(tab, ({ target }) => target === draft.target);
      await picturesAreStored(tab.page);
    },
  },
  Escape: {
    weight: 2,
    when: isComposing,
    async run({ tab }) {
      await tab.page.keyboard.press("Escape");
      await until(tab, ({ name }) => !name);
    },
  },
  "press the app's heading": {
    weight: 1,
    when: ({ isDrawing }) => !isDrawing,
    async run({ tab }) {
      const point = { x: 6, y: 6 };
      const isFree = await tab.page.evaluate(({ x, y }) => document.elementFromPoint(x, y).localName === "h1", point);
      if (isFree) await tab.pressAt(point, "click");
    },
  },
  "open a draft": {
    weight: 5,
    when: (screen) => isIdle(screen) && screen.openers > 0,
    async run({ tab, screen, choose }) {
      await tab.openers.nth(choose([...Array(screen.openers).keys()])).press("Enter");
      await until(tab, ({ name }) => name);
    },
  },
  reload: { weight: 2, when: () => true, run: reload },
  "reload and pick at once": { weight: 1, when: () => true, run: reloadAndPick },
  "go to the other tab": { weight: 4, when: () => true, run: (monkey) => monkey.switchTabs() },
  "plan a fault": {
    weight: 1,
    when: () => true,
    run: ({ network, choose }) =>
      network.planned.push({ path: choose(["/media", "/comments"]), fault: choose(FAULTS) }),
  },
  "let late requests through": {
    weight: 2,
    when: (_, { network }) => network.isHolding(),
    run: ({ network }) => network.release(),
  },
};
