import { relative } from "node:path";
import type { PinChanges } from "../../agent/check/pins.ts";
import type { ReportedFinding } from "../../agent/check/report.ts";
import { describeConditionSet } from "../../check/conditions.ts";
import { pageLabel } from "../../check/page-pattern.ts";
import { oneLine, printable } from "../../review/describe.ts";
import type { CheckCondition } from "../../review/finding.ts";
import { columns, hanging, paint } from "../output.ts";
import { table } from "../table.ts";

/** What `maple check --json` prints. */
export interface CheckReport {
  findings: ReportedFinding[];
  /** `unchecked` has the conditions in which the page could not be looked at. */
  pages: { url: string; hasData: boolean; signedIn: boolean; unchecked: CheckCondition[] }[];
  errors: { url?: string | undefined; code: string; message: string }[];
  leftOut: { inBase: number; dismissed: number };
  pins?: PinChanges | undefined;
}

const COLOURS = { fault: "red", advice: "yellow" } as const;
const MAX_WHERE_CHARS = 200;

const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

const placeOf = ({ source, anchor, url }: ReportedFinding) =>
  oneLine(source ?? anchor.selector ?? pageLabel(url), MAX_WHERE_CHARS);

function details({ id, message, link, anchor, picture, conditions: [shown], pages }: ReportedFinding): string {
  const quote = anchor.quote ? `“${oneLine(anchor.quote.exact, 60)}”: ` : "";
  const others = pages.length > 1 ? `, and on ${counted(pages.length - 1, "other page")}` : "";
  const indent = " ".repeat(id.length + 2);
  return [
    hanging(`${paint("bold", id)}  `, quote + message),
    `${indent}${paint("dim", `${link} (${shown?.width}, ${shown?.theme}${others})`)}`,
    ...(picture ? [`${indent}${paint("dim", relative(process.cwd(), picture))}`] : []),
  ].join("\n");
}

function summary({ findings, pages, errors, leftOut, pins }: CheckReport): string[] {
  const faults = findings.filter(({ severity }) => severity === "fault").length;
  const checked = pages.filter(({ url }) => !errors.some((error) => error.url === url));
  const advice =
    findings.length > faults ? ` and ${counted(findings.length - faults, "piece of advice", "pieces of advice")}` : "";
  const fixed = checked.filter(({ hasData }) => !hasData).length;
  return [
    (checked.length > 0 || findings.length > 0) &&
      `Found ${counted(faults, "fault")}${advice} on ${counted(Math.max(checked.length, 1), "page")}.`,
    fixed > 0 &&
      `${fixed === pages.length && fixed === 1 ? "It reads" : `${fixed} of them read${fixed === 1 ? "s" : ""}`} no JSON in the browser, so only real data could be checked there.`,
    pages.some(({ signedIn }) => signedIn) && "A saved login was used.",
    leftOut.inBase > 0 && `Left out ${leftOut.inBase} that the base has too.`,
    leftOut.dismissed > 0 && `Left out ${leftOut.dismissed} dismissed.`,
    pins && `Pins: ${pins.added} added, ${pins.reopened} reopened, ${pins.resolved} resolved.`,
    errors.length > 0 && "The check is not complete, so it is no pass.",
  ].filter((line) => typeof line === "string");
}

export function checkView(report: CheckReport): string {
  const { findings } = report;
  const rows = findings.map((finding) => [
    finding.id,
    paint(COLOURS[finding.severity], finding.severity),
    finding.rule,
    printable(describeConditionSet(finding.conditions)),
    placeOf(finding),
  ]);
  const overview = rows.length > 0 ? [table([["ID", "KIND", "RULE", "WHEN", "WHERE"], ...rows], columns(), 60)] : [];
  return [...findings.map(details), ...overview, summary(report).join("\n")].join("\n\n");
}
