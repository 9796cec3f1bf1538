import { it } from "vitest";
import { useBrowser } from "../support/browser.ts";
import { playMonkey } from "./monkey/driver.ts";

const newPage = useBrowser();
const MOVES_PER_SEED = 45;

// `MONKEY_SEEDS=40` tries more seeds, and `-t "seed 17:"` then plays one of them again.
const seeds = Array.from({ length: Number(process.env.MONKEY_SEEDS ?? 4) }, (_, at) => at + 1);

it.each(seeds)(
  "seed %i: never presses the app, and stores once what the reviewer last saw",
  (seed) => playMonkey(newPage, seed, MOVES_PER_SEED),
  180_000,
);
