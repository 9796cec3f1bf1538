import { structuredPatch } from "diff";
import { printable } from "../review/describe.ts";
import { shorten } from "../review/shorten.ts";
import { withoutBom } from "../setup/edit/text.ts";
import type { ByHand, FileChange } from "../setup/init/plan.ts";
import { posixRelative } from "../setup/project.ts";
import { hanging, paint } from "./output.ts";

const nameOf = (file: string) => posixRelative(process.cwd(), file) || "This folder";

/** Only what is added or removed, with no context: the lines around it may hold a token. */
function changedLines(before: string, after: string): string[] {
  const clean = (text: string) => `${withoutBom(text).replace(/\r\n?/g, "\n").trimEnd()}\n`;
  const { hunks } = structuredPatch("", "", before && clean(before), clean(after), "", "", { context: 0 });
  return hunks.flatMap(({ lines }) => lines);
}

const SECRET_NAME = String.raw`(?:token|secret|password|key|authorization)\w*`;
const ASSIGNMENT = String.raw`["']?\s*[:=]\s*["']?`;
/** A value that begins with `$` only refers to a variable, and is safe to show. */
const LITERAL_VALUE = String.raw`[^$"'\s][^"'\s]*`;
const SECRET = new RegExp(`(?<beforeValue>${SECRET_NAME}${ASSIGNMENT})${LITERAL_VALUE}`, "gi");

/** Shows an edit's changed lines, or just the name of a new file. With `whole`, it shows every line in full. */
export function changeView({ file, purposes, before, after }: FileChange, whole: boolean): string {
  const verb = before === undefined ? paint("green", "create") : paint("yellow", "edit  ");
  const title = `${verb} ${paint("bold", nameOf(file))} ${paint("dim", `(${purposes.join(", ")})`)}`;
  if (before === undefined && (!whole || file.endsWith(".md"))) return title;
  const lines = changedLines(before ?? "", after).map((line) => {
    const shown = line.replace(SECRET, "$<beforeValue>…");
    return `       ${paint(line.startsWith("+") ? "green" : "red", whole ? shown : shorten(shown, 72))}`;
  });
  return [title, ...lines].join("\n");
}

export function byHandView({ file, reason, lines, damaged }: ByHand): string {
  const next = damaged ? "Repair it and run init again, or add this by hand:" : "Add this by hand:";
  const sentence = hanging(paint("yellow", "! "), `${nameOf(file)} ${reason}. ${next}`);
  const indented = printable(lines)
    .trimEnd()
    .replace(/^(?=.)/gm, "    ");
  return `${sentence}\n\n${indented}`;
}
