import fc from "fast-check";
import { expect, it } from "vitest";
import { createModel } from "./model.ts";

/** More seeds, as in `MODEL_SEEDS=40`, search further. */
const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 4) }, (_, index) => index + 1);
const STEPS = 45;

it.each(SEEDS)(
  "keeps the gate and the hook true through a review's ordinary work, with seed %i",
  async (seed) => {
    const model = await createModel();
    const rolls = fc.sample(fc.noBias(fc.tuple(fc.nat(9999), fc.nat(9999))), { seed, numRuns: STEPS });
    const done = [];
    for (const [which, pick] of rolls) {
      const possible = model.possibleSteps(pick);
      const [name, run] = possible[which % possible.length];
      done.push(name);
      await run();
      const history = done.join(", ");
      expect(await model.gate(), history).toBe(model.expectedGate());
      expect(await model.isHookHolding(), history).toBe(model.hasWork());
    }
    await model.finish();
    expect(await model.gate()).toMatch(/^(all-resolved|no-comments)$/);
    expect([model.undelivered(), await model.isHookHolding()]).toEqual([[], false]);
  },
  240_000,
);
