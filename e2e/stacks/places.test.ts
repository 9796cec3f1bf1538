import { describe, expect, it } from "vitest";
import { APPS, MODES } from "./places/apps.js";
import { describeResult } from "./places/describe.js";
import { runCases } from "./places/run.js";

describe.each(APPS)("the $name app", (app) => {
  it.each(MODES)("gets each comment's line, but for the known misses, in %s", async (mode) => {
    const { results, complaints } = await runCases(app, mode);
    const misses = results.filter(({ right }) => !right);
    const known = app.cases.filter(({ knownMiss }) => knownMiss?.includes(mode));
    const commentsOf = (cases) => cases.map(({ comment }) => comment);

    expect(complaints).toEqual([]);
    expect(commentsOf(misses), misses.map(describeResult).join("\n")).toEqual(commentsOf(known));
  });
});
