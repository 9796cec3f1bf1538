import { conversation } from "../../github/comments.ts";
import type { Pull } from "../../github/pulls.ts";
import { RecentMap } from "../../github/recent.ts";
import { isDenied, statusOf } from "../../github/refusal.ts";
import type { AgentPresence } from "../../review/presence.ts";
import type { AgentBoard } from "../board.ts";
import { planClaims, presentIn, type WantedClaims } from "./claim-plan.ts";
import { CLAIM_LEASE_MS, type ClaimEntry } from "./claims.ts";
import { drawWhole, isUntouched } from "./ledger.ts";
import { type LineReading, readLine } from "./line.ts";
import { purge } from "./purge.ts";
import type { Ledger, LedgerSite } from "./read.ts";
import { staleCopies } from "./stale.ts";

/** Of editing and reading back. A new comment may replace the ledger, and a resolve may overwrite the edit. */
const MAX_ROUNDS = 3;

interface BoardSetting {
  site: LedgerSite;
  find(branch: string): Promise<Pull[]>;
  /** Runs work in the pull request's queue. */
  turn<T>(branch: string, work: () => Promise<T>): Promise<T>;
  watch: AgentBoard["watch"];
}

interface ClaimEdit {
  pull: Pull;
  ledger: Ledger;
  body: string;
}

const hasOldWords = ({ content }: Ledger, { review }: LineReading) => staleCopies(content, review).length > 0;

/** The newest ledger of ours with room for the claims. One with old words is left for the purge, which deletes it. */
async function editFor(line: LineReading, claims: ClaimEntry[]): Promise<ClaimEdit | undefined> {
  for (const { pull, ledgers, review } of line.readings) {
    for (const ledger of ledgers.toReversed()) {
      if (ledger.content.archived || hasOldWords(ledger, line) || !(await isUntouched(ledger.body))) continue;
      const body = await drawWhole({ ...ledger.content, claims }, { pull, review });
      if (body !== undefined) return { pull, ledger, body };
    }
  }
  return undefined;
}

/** Keeps claims in a ledger's fence. Editing one sends no mail, and needs no permission that resolving does not. */
export function ledgerBoard({ site, find, turn, watch }: BoardSetting): AgentBoard {
  const refusedUntilMs = new RecentMap<string, number>(100);

  async function read(branch: string): Promise<LineReading | undefined> {
    const [pull, ...forks] = await find(branch);
    return pull && forks.length === 0 ? readLine(site, pull) : undefined;
  }

  /** Gives the review as it is afterwards, whether or not the edit was made. Undefined if the token may not make it. */
  async function write(line: LineReading, { pull, ledger, body }: ClaimEdit): Promise<LineReading | undefined> {
    const comments = conversation(site.repository, pull.number);
    try {
      await comments.editUnchanged(ledger, body);
    } catch (error) {
      const isReplaced = statusOf(error) === 404 && !(await comments.get(ledger.id));
      if (!isReplaced && (isDenied(error) || statusOf(error) === 422)) return undefined;
      if (!isReplaced) throw error;
    }
    const after = await readLine(site, line.pull);
    const edited = after.readings.flatMap(({ ledgers }) => ledgers).find(({ id }) => id === ledger.id);
    // Words were taken away meanwhile, and the edit may have put them back or kept their ledger from being deleted.
    if (edited && hasOldWords(edited, after)) await purge({ ...site, wholeReview: after.review }, pull);
    return after;
  }

  async function hold(branch: string, wanted: WantedClaims): Promise<AgentPresence[]> {
    let line = await read(branch);
    if (!line) return [];
    for (let round = 0; round < MAX_ROUNDS && (refusedUntilMs.get(branch) ?? 0) < Date.now(); round++) {
      const claims = planClaims(line, wanted);
      const edit: ClaimEdit | undefined = claims && (await editFor(line, claims));
      if (!edit) break;
      const after: LineReading | undefined = await write(line, edit);
      if (after) line = after;
      else refusedUntilMs.set(branch, Date.now() + CLAIM_LEASE_MS);
    }
    return presentIn(line);
  }

  return {
    writesRarely: true,
    watch,

    async list(branch, justRead) {
      if (justRead) return justRead;
      const line = await read(branch);
      return line ? presentIn(line) : [];
    },

    post: (branch, { id, agent, name, claims }) =>
      turn(branch, () => hold(branch, { id, agent, name, keys: claims.map(({ key }) => key) })),

    async remove(branch, id) {
      await turn(branch, () => hold(branch, { id, agent: "", name: "", keys: [] }));
    },
  };
}
