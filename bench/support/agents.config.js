const test = {
  name: "agents",
  include: ["bench/support/agents.measure.js"],
  testTimeout: 600_000,
  setupFiles: ["e2e/support/clean-env.ts"],
  expect: { poll: { timeout: 30_000, interval: 100 } },
};

export default { test };
