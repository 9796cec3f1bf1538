import { structuredPatch } from "diff";
import { printable, shorten } from "../review/describe.ts";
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

const SECRET_VALUE = /((?:token|secret|password|key|authorization)\w*["']?\s*[:=]\s*["']?)(?![$"'\s])[^"'\s]+/gi;

/** An edit with its lines, or a new file's name. `whole` adds a new file's lines, and shortens none. */
export function changeView({ file, purposes, before, after }: FileChange, whole: boolean): string {
  const verb = before === undefined ? paint("green", "create") : paint("yellow", "edit  ");
  const title = `${verb} ${paint("bold", nameOf(file))} ${paint("dim", `(${purposes.join(", ")})`)}`;
  if (before === undefined && (!whole || file.endsWith(".md"))) return title;
  const lines = changedLines(before ?? "", after).map((line) => {
    const shown = line.replace(SECRET_VALUE, "$1…");
    return `       ${paint(line.startsWith("+") ? "green" : "red", whole ? shown : shorten(shown, 72))}`;
  });
  return [title, ...lines].join("\n");
}

export function byHandView({ file, reason, lines, damaged }: ByHand): string {
  const next = damaged ? "Repair it and run init again, or add this by hand:" : "Add this by hand:";
  const sentence = hanging(paint("yellow", "! "), `${nameOf(file)} ${reason}. ${next}`);
  return `${sentence}\n\n${printable(lines)
    .trimEnd()
    .replace(/^(?=.)/gm, "    ")}`;
}
