import { version } from "../../../package.json";
import type { ReportedFinding } from "../../agent/check/report.ts";
import { describeConditionSet } from "../../check/conditions.ts";
import { RULES } from "../../review/finding.ts";
import { parseSource } from "../../review/source.ts";

const LEVELS = { fault: "error", advice: "note" };

/** SARIF reads brackets as a link, and braces as a placeholder. */
const asText = (text: string) => text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");

function resultOf(
  { id, rule, severity, message, url, link, source, anchor, conditions }: ReportedFinding,
  fallback: string,
) {
  const { path = fallback, line = 1, column = 1 } = parseSource(source) ?? {};
  const element = source || !anchor.selector ? "" : `, at ${anchor.selector}`;
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: rule,
    ruleIndex: Object.keys(RULES).indexOf(rule),
    level: LEVELS[severity],
    message: { text: asText(`${message} Seen on ${url}${element} (${describeConditionSet(conditions)}).`) },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column } } }],
    partialFingerprints: { "mapleFinding/v1": id },
    properties: { link },
  };
}

/** A SARIF 2.1.0 log. Code scanning refuses a result with no file, so one with no source is put on `fallback`. */
export function sarifOf(findings: ReportedFinding[], problems: string[], fallback: string) {
  const rules = Object.entries(RULES).map(([id, { severity, about }]) => ({
    id,
    shortDescription: { text: about },
    fullDescription: { text: `${about}.` },
    help: { text: `${about}. Run \`maple check\` on the page for a picture.` },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const toolExecutionNotifications = problems.map((problem) => ({
    level: "error",
    message: { text: asText(problem) },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Maple", version, rules } },
        invocations: [{ executionSuccessful: problems.length === 0, toolExecutionNotifications }],
        results: findings.map((finding) => resultOf(finding, fallback)),
      },
    ],
  };
}
