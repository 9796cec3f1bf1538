import type { ReviewPart } from "../../reviews/parts.ts";

export const figure = (count: number) => count.toLocaleString("en");

export const counted = (count: number, one: string, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;

export function titleOfPart({ pull }: ReviewPart): string {
  if (!pull) return "On no pull request";
  const from = pull.fork ? ` from ${pull.fork}` : "";
  return `Pull request #${pull.number}${from}${pull.state && pull.state !== "open" ? `, ${pull.state}` : ""}`;
}
