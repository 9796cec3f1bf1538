import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These need a whole browser, which has ways to send a request that the headless shell lacks. */
const REPLAY_GUARDS = ["e2e/replay/{guards,no-action}.test.ts"];

/** Vitest starts with the largest files. These take minutes, so one that started last would leave a core idle. */
const SLOWEST = /e2e\/(stacks\/(places|uses|install|next|journey\/(nuxt|storybook))|gate\/model|agents\/wake)\.test/;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

const project = (name: string, include: string[], testTimeout: number, exclude: string[] = []) => ({
  test: {
    name,
    include,
    exclude: ["**/node_modules/**", ...exclude],
    testTimeout,
    hookTimeout: testTimeout,
    setupFiles: ["e2e/support/clean-env.ts", ...(name === "agents" ? ["e2e/agents/support/only-loopback.ts"] : [])],
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});

export default defineConfig({
  test: {
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    projects: [
      project("unit", ["src/**/*.test.{ts,tsx}"], 30_000),
      project("e2e", ["e2e/**/*.test.ts"], 90_000, [
        "e2e/agents/**",
        "e2e/check/**",
        "e2e/engines/**",
        "e2e/impatient/**",
        "e2e/setup/**",
        "e2e/{gate,github,branches}/**",
        "e2e/privacy/**",
        "e2e/replay/**",
        "e2e/services/**",
        "e2e/stacks/**",
        "e2e/suggestions/**",
      ]),
      project("setup", ["e2e/setup/**/*.test.ts"], 90_000),
      project("gate", ["e2e/{gate,github,branches}/**/*.test.ts"], 90_000),
      project("privacy", ["e2e/privacy/**/*.test.ts"], 90_000),
      project("engines", ["e2e/engines/**/*.test.ts"], 120_000),
      project("impatient", ["e2e/impatient/**/*.test.ts"], 90_000),
      project("suggestions", ["e2e/suggestions/**/*.test.ts"], 90_000),
      project("replay", ["e2e/replay/**/*.test.ts"], 90_000, REPLAY_GUARDS),
      project("replay-guards", REPLAY_GUARDS, 90_000),
      project("check", ["e2e/check/**/*.test.ts"], 180_000),
      project("services", ["e2e/services/**/*.test.ts"], 120_000),
      project("stacks", ["e2e/stacks/**/*.test.ts"], 600_000),
      project("agents", ["e2e/agents/**/*.test.ts"], 180_000),
    ],
  },
});
