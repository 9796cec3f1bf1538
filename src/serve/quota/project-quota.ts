import { MapleError } from "../../review/error.ts";
import type { Log } from "../log.ts";
import type { Project } from "../storage/registry.ts";
import { gaugeOf } from "./gauge.ts";
import type { Meter } from "./meter.ts";
import { BYTES_PER_MB, type Matter, type Measure, NOUNS, quotaBytesOf } from "./usage.ts";

/** Words may go this far past the quota, so that comments still arrive once pictures have filled it. */
const SPARE_FOR_WORDS = 0.1;

type Gauges = Record<Matter, ReturnType<typeof gaugeOf>>;

function overQuota(project: Project, matter: Matter): MapleError {
  return new MapleError("project_quota", {
    kind: "full",
    problem: `The project ${project.id} has no room for more ${NOUNS[matter]} in its quota of ${quotaBytesOf(project) / BYTES_PER_MB} MB.`,
    fix: "An owner can raise the quota on the project's page, and deleting comments frees room.",
  });
}

/** Whether the project is within its quota when it holds `level` bytes of this matter. */
async function fits(project: Project, gauges: Gauges, matter: Matter, level: number): Promise<boolean> {
  const quota = quotaBytesOf(project);
  if (matter === "pictures") return level + (await gauges.words.level()) <= quota;
  const spare = quota * SPARE_FOR_WORDS;
  // In this order, so that a comment seldom waits for a bucket's list.
  return level <= spare || level + (await gauges.pictures.level()) <= quota + spare;
}

/** Gives a function that runs a write of so many bytes if the project has room for it. */
export function projectQuotas(meter: Meter, measure: Measure, log: Log) {
  const opened = new Map<string, Gauges>();

  function open(project: Project): Gauges {
    const onFailure = (error: unknown) => log("warn", "usage_not_measured", { project: project.id, error });
    const gauge = (matter: Matter) =>
      gaugeOf(meter, `project ${project.id} ${matter}`, () => measure(project, matter), onFailure);
    const gauges = { pictures: gauge("pictures"), words: gauge("words") };
    opened.set(project.id, gauges);
    return gauges;
  }

  return async <T>(project: Project, matter: Matter, bytes: number, write: () => Promise<T>): Promise<T> => {
    const gauges = opened.get(project.id) ?? open(project);
    const gauge = gauges[matter];
    async function writeIfItFits(): Promise<T> {
      // Asked before anything is counted too, so that a full project's refusals leave the tally alone.
      if (!(await fits(project, gauges, matter, (await gauge.level()) + bytes))) throw overQuota(project, matter);
      return gauge.counting(bytes, async (level) => {
        if (!(await fits(project, gauges, matter, level))) throw overQuota(project, matter);
        return write();
      });
    }
    return writeIfItFits().catch(async (error: MapleError) => {
      if (error.code !== "project_quota") throw error;
      await Promise.all([gauges.pictures.measureAgain(), gauges.words.measureAgain()]);
      return writeIfItFits();
    });
  };
}
