import type { CommentWithCode } from "../agent/context.ts";
import type { NamedCode } from "../agent/places/places.ts";
import type { OtherElement } from "../agent/suggested.ts";
import type { Author, Comment, StatusChange } from "../review/comment.ts";
import { locationOf, oneLine, printable } from "../review/describe.ts";
import { awaitsAnswer } from "../review/filters.ts";
import { threadOf } from "../review/history.ts";
import type { Status } from "../review/status.ts";
import { describeCheck, suggestedBeside } from "../review/suggestion/wording.ts";
import type { CommentMarks } from "./marks.ts";
import { columns, hanging, paint } from "./output.ts";
import { table } from "./table.ts";

const COLOURS = {
  open: "yellow",
  needs_reverify: "red",
  orphaned: "magenta",
  resolved: "green",
} as const satisfies Record<Status, string>;

function statusOf(comment: Comment, { held, agent }: CommentMarks): string {
  const marks = [
    awaitsAnswer(comment) && "asked",
    held && "held",
    agent && `${oneLine(agent.name, 20)} is ${agent.stage}`,
  ];
  const notes = marks.filter(Boolean).join(", ");
  return paint(COLOURS[comment.status], comment.status + (notes && ` (${notes})`));
}

export const nameOf = (author: Author | undefined, maxChars = 80) =>
  oneLine(author?.name ?? "unknown", maxChars) + (author?.agent && author.id !== "agent" ? " (agent)" : "");

/** The end of a path says more than its start. */
function endOf(text: string, maxChars: number): string {
  const chars = [...oneLine(text, 2000)];
  return chars.length > maxChars ? `…${chars.slice(1 - maxChars).join("")}` : chars.join("");
}

export function commentTable(comments: readonly (Comment & CommentMarks)[]): string {
  const width = columns();
  const narrow = width < 110;
  const cells = (comment: Comment & CommentMarks) => [
    String(comment.number ?? ""),
    oneLine(comment.id, 60),
    statusOf(comment, comment),
    ...(narrow ? [] : [nameOf(comment.author, 20)]),
    endOf(locationOf(comment), Math.min(200, Math.max(20, Math.floor(width / 4)))),
    oneLine(comment.body, 200),
  ];
  const head = ["#", "ID", "STATUS", ...(narrow ? [] : ["AUTHOR"]), "WHERE", "COMMENT"];
  const [first = "", ...rows] = table([head, ...comments.map(cells)], width, 16).split("\n");
  return [paint("dim", first), ...rows].join("\n");
}

export const said = (who: string, when: string | undefined, text: string) =>
  [
    `${paint("bold", who)} ${paint("dim", oneLine(when ?? "", 40))}`.trimEnd(),
    ...(text ? [hanging("  ", text)] : []),
  ].join("\n");

const CHANGES = { open: "Reopened", needs_reverify: "Not fixed, said", orphaned: "Element gone, said" };

function describeChange({ status, sha, uncommitted, committedSince, by }: StatusChange): string {
  if (status !== "resolved") return `${CHANGES[status]} by ${nameOf(by)}`;
  const commit = sha ? ` in ${oneLine(sha.slice(0, 12), 12)}` : "";
  const edits = committedSince === false ? ", not committed yet," : ", before it was committed,";
  return `Resolved${uncommitted ? edits : commit}${by ? ` by ${nameOf(by)}` : ""}`;
}

const excerpt = (title: string) => (code: NamedCode) => {
  const heading = [title, `${oneLine(code.path, 500)}:${code.line}`, code.name && `<${code.name}>`].filter(Boolean);
  return `${paint("bold", heading.join(" "))}\n${printable(code.excerpt)}`;
};

const paragraphs = (...texts: (string | undefined)[]) => texts.filter(Boolean).join("\n\n");

const otherElement = ({ code, textFrom = [], stylesFrom = [], guesses = [] }: OtherElement) => [
  ...(code ? [code] : guesses).map(excerpt(code ? "Another element" : "Guess for another element")),
  ...textFrom.map(excerpt("Its text from")),
  ...stylesFrom.map(excerpt("Its styles from")),
];

export function commentPage(context: CommentWithCode & CommentMarks): string {
  const { comment, anchors, conditions, mock, element, variables = [] } = context;
  const { code, definedAt, usedAt = [], textFrom = [], stylesFrom = [], valuesFrom = [], guesses = [] } = context;
  const facts = [
    ["Branch", comment.branch],
    ["Page", conditions],
    ["Replay", mock?.replay],
    ...anchors.map((rung, at) => [at === 0 ? "Anchor" : "", rung]),
    ["Element", element],
    ...variables.map(({ name, sets, value, at }, index) => [
      index === 0 ? "Styles" : "",
      `${sets}: ${name} is ${value}${at ? ` (${at})` : ""}`,
    ]),
  ].flatMap(([label = "", value]) => (value ? [paint("dim", label.padEnd(8)) + oneLine(value, 4000)] : []));
  return [
    [`${paint("bold", `#${comment.number} ${oneLine(comment.id, 60)}`)}  ${statusOf(comment, context)}`, ...facts].join(
      "\n",
    ),
    said(nameOf(comment.author), comment.createdAt, paragraphs(comment.body, suggestedBeside(comment))),
    ...threadOf(comment).map((entry) =>
      "reply" in entry
        ? said(nameOf(entry.reply.author), entry.at, entry.reply.body)
        : said(
            describeChange(entry.change),
            entry.at,
            paragraphs(entry.change.note, entry.change.check && describeCheck(comment, entry.change.check)),
          ),
    ),
    ...(code ? [code] : []).map(excerpt("Code")),
    ...(definedAt ? [definedAt] : []).map(excerpt("Defined at")),
    ...usedAt.map(excerpt("Used at")),
    ...textFrom.map(excerpt("Text from")),
    ...stylesFrom.map(excerpt("Styles from")),
    ...valuesFrom.map(excerpt("Value from")),
    ...guesses.map(excerpt("Guess")),
    ...(context.otherElements ?? []).flatMap(otherElement),
  ].join("\n\n");
}
