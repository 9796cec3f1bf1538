import type { Answer } from "../agent/answer.ts";
import { viewComment } from "../agent/view.ts";
import { describeShown } from "../agent/view-conditions.ts";
import type { View } from "../agent/view-report.ts";
import type { OpenProject } from "../project/open-project.ts";
import { closeBrowser } from "../replay/browser.ts";
import type { Box } from "../review/anchor.ts";
import { printable } from "../review/describe.ts";
import { paint } from "./output.ts";

export async function viewOnce(project: OpenProject, id: string, baseUrl: string | undefined): Promise<Answer<View>> {
  try {
    return await viewComment(
      project,
      project.replay,
      { id, baseUrl },
      { signal: new AbortController().signal, progress() {} },
    );
  } finally {
    await closeBrowser();
  }
}

const sizeOf = (box: Box | undefined) => (box ? `${box.width}×${box.height} at ${box.x}, ${box.y}` : "unknown");

export function viewPage(view: View) {
  const { found, url, commit, uncommitted, conditions, box, styles = {}, blocked = [], newErrors = [] } = view;
  const shows = `${commit?.slice(0, 7) ?? "an unknown commit"}${uncommitted ? " with uncommitted edits" : ""}`;
  const lines = [
    `${url}, showing ${shows}`,
    `conditions: ${describeShown(conditions)}`,
    ...(found ? [] : ["The element is not on the page."]),
    ...(view.met ? ["It matches the suggestion."] : []),
    ...(view.misses ?? []).map(({ property, wanted, now }) => `suggested ${property}: ${wanted}, but it is ${now}`),
    ...(box ? [`box: ${sizeOf(box.before)} → ${sizeOf(box.now)}`] : []),
    ...Object.entries(styles).map(([name, { before, now }]) => `${name}: ${before} → ${now}`),
    ...blocked.map((request) => `blocked: ${request}`),
    ...newErrors.map((error) => `new error: ${error}`),
  ];
  return [paint("bold", "Now"), ...lines.map((line) => `  ${printable(line)}`)].join("\n");
}
