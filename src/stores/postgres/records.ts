import { setTimeout as sleep } from "node:timers/promises";
import { inTurn } from "../../queue/in-turn.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import { holdsGate, listed } from "../../review/filters.ts";
import type { Database } from "./database.ts";
import { CHANGES_CHANNEL } from "./watch.ts";

const KINDS = ["comments", "approvals"] as const;
const MAX_ATTEMPTS = 100;

/** Names the rows of one branch of one project. */
interface BranchRows {
  database: Database;
  project: string;
  branch: string;
}

type Row = { kind: keyof Review | null; body: string };

function parseRecord({ project, branch }: BranchRows, body: string) {
  try {
    return JSON.parse(body);
  } catch {
    throw new MapleError("store_damaged", {
      problem: `A row of maple_records for the project ${project} and the branch ${branch} is not JSON. It was left as it is.`,
      fix: "Repair its body, or restore it from a back-up.",
    });
  }
}

function toReview(place: BranchRows, rows: Row[]): Review {
  const review: Review = { comments: [], approvals: [] };
  for (const { kind, body } of rows) if (kind) review[kind].push(parseRecord(place, body));
  return review;
}

export async function readRecords({ database, project, branch }: BranchRows): Promise<Review> {
  const select = "select kind, body from maple_records where project = $1 and branch = $2 order by position";
  return toReview({ database, project, branch }, await database.query<Row>(select, [project, branch]));
}

// With $4, also the branch's last comment and how many it has, which give a new one its number.
const READ_SOME = `
  select version, kind, body, comments.count::integer from maple_branches
  cross join (
    select count(*), (array_agg(id order by position desc))[1] as last from maple_records
    where $4::boolean and project = $1 and branch = $2 and kind = 'comments'
  ) as comments
  left join maple_records on maple_records.project = $1 and maple_records.branch = $2
    and id = any ($3::text[] || comments.last)
  where maple_branches.project = $1 and maple_branches.branch = $2`;

/** Which records a change is shown. */
interface Wanted {
  ids: string[];
  /** Set for a change that adds comments. It is also shown the last one, and told how many there are. */
  counted?: boolean;
}

type Update<T> = (before: Review, commentCount: number) => T;

// One statement, so it is one transaction, and no lock is ever held while waiting for a server that may be gone.
const WRITE_IF_UNCHANGED = `
  with advanced as (
    insert into maple_branches as old (project, branch, version, open, total) values ($1, $2, $3::integer + 1, $4, $5)
    on conflict (project, branch) do update
      set version = old.version + 1, open = old.open + $4, total = old.total + $5, changed_at = now()
      where old.version = $3
    returning version
  ), written as (
    insert into maple_records (project, branch, id, kind, body)
    select $1, $2, id, kind, body
    from advanced, unnest($6::text[], $7::text[], $8::text[]) with ordinality as new (id, kind, body, place)
    order by place
    on conflict (project, branch, id) do update set body = excluded.body
  )
  select pg_notify('${CHANGES_CHANNEL}', concat_ws(chr(10), version, $1::text, $2::text)) from advanced`;

const countOpen = (comments: Comment[]) => comments.filter(holdsGate).length;

async function tryUpdate<T extends { review: Review }>(
  { database, project, branch }: BranchRows,
  { ids, counted = false }: Wanted,
  change: Update<T>,
): Promise<T | undefined> {
  const rows = await database.query<Row & { version: number; count: number }>(READ_SOME, [
    project,
    branch,
    ids,
    counted,
  ]);
  const before = toReview({ database, project, branch }, rows);
  const result = change(before, rows[0]?.count ?? 0);
  const { review } = result;
  const unchanged = new Set([...before.comments, ...before.approvals]);
  const changed = KINDS.flatMap((kind) =>
    review[kind].filter((record) => !unchanged.has(record)).map((record) => ({ kind, record })),
  );
  if (changed.length === 0) return result;
  const written = await database.query(WRITE_IF_UNCHANGED, [
    project,
    branch,
    rows[0]?.version ?? 0,
    countOpen(review.comments) - countOpen(before.comments),
    listed(review.comments).length - listed(before.comments).length,
    changed.map(({ record }) => record.id),
    changed.map(({ kind }) => kind),
    changed.map(({ record }) => JSON.stringify(record)),
  ]);
  return written.length > 0 ? result : undefined;
}

async function update<T extends { review: Review }>(place: BranchRows, wanted: Wanted, change: Update<T>) {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const result = await tryUpdate(place, wanted, change);
    if (result) return result;
    await sleep(Math.random() * attempt);
  }
  throw new MapleError("branch_busy", {
    kind: "unavailable",
    problem: "Nothing was saved, because other servers kept changing this branch.",
    fix: "Try again in a moment.",
  });
}

/** Changes the wanted records, which are all that `change` is shown. It may be called more than once. */
export function updateRecords<T extends { review: Review }>(
  place: BranchRows,
  wanted: Wanted,
  change: Update<T>,
): Promise<T> {
  // A busy branch then takes one connection, and races only with other processes.
  const key = ["postgres", place.database.connectionString, place.project, place.branch].join("\n");
  return inTurn(key, () => update(place, wanted, change));
}
