import type { Pull } from "../../github/pulls.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { sameCommit } from "../../review/commit.ts";
import { sourceOf } from "../../review/describe.ts";
import { holdsGate, listed } from "../../review/filters.ts";
import { numbered } from "../../review/numbers.ts";
import { REDACTED } from "../../review/secrets/mask.ts";
import { parseSource } from "../../review/source.ts";
import type { Status } from "../../review/status.ts";
import { link, plain } from "./markdown.ts";

const STATUS_LABELS: Record<Status, string> = {
  open: "🔴 Open",
  needs_reverify: "🔴 Not fixed",
  orphaned: "🟠 Element gone",
  resolved: "✅ Resolved",
};

const isCommit = (name: string | undefined): name is string => /^[0-9a-f]{7,64}$/.test(name ?? "");
const repositoryUrl = (pull: Pull) => pull.html_url.replace(/\/pull\/\d+$/, "");

export function countOpen({ comments }: Review): string {
  const total = listed(comments).length;
  const open = comments.filter(holdsGate).length;
  return total === 0 ? "no comments" : `${open} of ${total} ${total === 1 ? "comment" : "comments"} open`;
}

function status({ status, resolution }: Comment, pull: Pull): string {
  // The commit of a resolve with uncommitted edits is the one before the fix.
  const sha = resolution?.uncommitted ? undefined : resolution?.sha;
  if (status !== "resolved" || !isCommit(sha)) return STATUS_LABELS[status];
  return `${STATUS_LABELS[status]} in ${link(sha.slice(0, 7), `${repositoryUrl(pull)}/commit/${sha}`)}`;
}

function words({ author, body, replies = [], resolution, status }: Comment, maxChars: number): string {
  const said = (name: string, text: string) => `**${plain(name, 40) || "Somebody"}**: ${plain(text, maxChars)}`;
  const last = replies.at(-1);
  const earlier = replies.length - 1;
  return [
    said(author?.name ?? "", body),
    earlier > 0 && `↳ ${earlier} earlier ${earlier === 1 ? "reply" : "replies"}`,
    last && `↳ ${said(last.author.agent ? "Agent" : last.author.name, last.body)}`,
    status === "resolved" && resolution?.note && `↳ ${said("Fix", resolution.note)}`,
  ]
    .filter(Boolean)
    .join("<br>");
}

function place({ anchor, commit }: Comment, pull: Pull): string {
  const source = parseSource(sourceOf(anchor));
  if (!source) return plain(anchor?.component || anchor?.selector || "The whole page", 80);
  const parts = source.path.replace(/\p{Cs}/gu, "\uFFFD").split("/");
  const at = [anchor?.commit, commit].find(isCommit) ?? pull.head.sha;
  const file = `${repositoryUrl(pull)}/blob/${at}/${parts.map(encodeURIComponent).join("/")}#L${source.line}`;
  // The path comes from a browser, and must not lead the link out of the repository.
  return link(plain(`${source.path}:${source.line}`, 120), parts.includes("..") ? undefined : file);
}

function page({ id, context = {} }: Comment): string {
  const { url: address = "", viewportWidth, viewportHeight, mock, app, story } = context;
  if (!URL.canParse(address)) return "";
  const url = new URL(address);
  url.searchParams.set("maple-comment", id);
  const size = viewportWidth && viewportHeight ? ` ${viewportWidth}×${viewportHeight}` : "";
  // An address that lost a secret leads nowhere.
  const target = address.includes(REDACTED) ? undefined : url.href;
  const inApp = app && app !== "." ? ` in ${plain(app, 40)}` : "";
  return `${link(plain(story ?? url.pathname, 40), target)}${inApp}${size}${mock ? ", mocked" : ""}`;
}

export function row(comment: Comment, pull: Pull, maxChars: number): string {
  return `| ${comment.number ?? ""} | ${status(comment, pull)} | ${words(comment, maxChars)} | ${place(comment, pull)} | ${page(comment)} |`;
}

/** A ledger's comments with the numbers that a read gives them. Older ones store none, and two may store the same. */
export function withNumbers(comments: readonly Comment[], review: Review): Comment[] {
  const numbers = new Map(numbered(review.comments).map(({ id, number }) => [id, number]));
  return comments.map((comment) => ({ ...comment, number: numbers.get(comment.id) ?? comment.number }));
}

/** What still holds the merge comes first. */
export function table(comments: readonly Comment[], pull: Pull, maxChars: number): string {
  const shown = listed(comments).sort((a, b) => Number(holdsGate(b)) - Number(holdsGate(a)));
  if (shown.length === 0) return "";
  const rows = shown.map((comment) => row(comment, pull, maxChars));
  return ["| No. | Status | Comment | Code | Page |", "| --: | --- | --- | --- | --- |", ...rows].join("\n");
}

export function approvers({ approvals }: Review, pull: Pull): string {
  const current = approvals.filter(({ commit }) => sameCommit(commit, pull.head.sha));
  const names = [...new Set(current.map(({ author }) => plain(author.name, 40)))];
  return names.length > 0 ? `Approved at ${pull.head.sha.slice(0, 7)} by ${names.slice(0, 20).join(", ")}.` : "";
}
