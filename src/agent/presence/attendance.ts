import { setTimeout as sleep } from "node:timers/promises";
import { inTurn } from "../../queue/in-turn.ts";
import type { Comment } from "../../review/comment.ts";
import { type AgentPresence, type Claim, claimKey, holderOf } from "../../review/presence.ts";
import { type AgentBoard, HEARTBEAT_MS } from "../../stores/board.ts";
import { fileBoard } from "../../stores/file/board.ts";
import { readBoard, type Whereabouts } from "../../stores/file/board-file.ts";
import type { Snapshot } from "../../stores/store.ts";
import { inWritersTurn } from "../turns.ts";
import { isForAgent } from "../work.ts";
import { type Boards, bothBoards, fromThisMachine } from "./boards.ts";

/** An agent that reads and views no comment for this long has gone on to something else. */
export const CLAIM_MS = 600_000;
/** Enough for one write to GitHub. After that the work goes ahead, and the write lands when it does. */
const SHARING_PATIENCE_MS = 3_000;

export interface Attendee extends Pick<AgentPresence, "agent" | "name"> {
  boards: Boards;
  /** The top of its worktree, if it has one. */
  root: string | undefined;
  whereabouts?(): Whereabouts;
  /** Set if its claims stand until it releases them. */
  keepsClaims?: boolean;
}

interface OwnClaim extends Claim {
  branch: string;
  /** Set for a comment that the agent has not come to yet, which is claimed only where writes are dear. */
  isAhead: boolean;
}

interface ClaimRequest {
  stage?: Claim["stage"];
  /** The branch's review, as just read. Its other open comments are the rest of the agent's work. */
  review?: Pick<Snapshot, "comments" | "present">;
}

/** Keeps this process on the boards. None of its methods throws: an agent that cannot be shown can still work. */
export function createAttendance({ agent, name, boards, root, whereabouts = () => ({}), keepsClaims }: Attendee) {
  const id = crypto.randomUUID();
  const local = fileBoard(boards.home, whereabouts);
  const claims = new Map<string, OwnClaim>();
  /** The branches on which the shared board has an entry of ours, and the keys that it is known to have taken. */
  const sharedOn = new Map<string, string[]>();
  let place: { branch: string; listening: boolean } | undefined;
  let claimedAtMs = 0;
  let heartbeat: NodeJS.Timeout | undefined;
  let hasLeft = false;

  /** Posts some of the claims, and gives up those that the board says are another agent's. */
  async function post(board: AgentBoard, branch: string, posted: readonly OwnClaim[]): Promise<void> {
    const listening = place?.listening === true && place.branch === branch;
    const own = { id, agent, name, listening, claims: posted.map(({ key, stage }) => ({ key, stage })) };
    const others = (await board.post(branch, own)).filter((presence) => presence.agent !== agent);
    const taken = new Set(others.flatMap((presence) => presence.claims.map(({ key }) => key)));
    for (const { key } of posted) if (taken.has(key)) claims.delete(key);
  }

  const begun = () => [...claims.values()].filter(({ isAhead }) => !isAhead);

  function tellThisMachine(): Promise<void> {
    const tell = () => (place && !hasLeft ? post(local, place.branch, begun()) : local.remove("", id));
    return inTurn(`local ${id}`, tell).catch(() => {});
  }

  async function shareOn(shared: AgentBoard, branch: string): Promise<void> {
    const own = (shared.writesRarely ? [...claims.values()] : begun()).filter((claim) => claim.branch === branch);
    const isListening = !shared.writesRarely && place?.branch === branch;
    if (hasLeft || (own.length === 0 && !isListening)) {
      if (sharedOn.has(branch)) await shared.remove(branch, id);
      sharedOn.delete(branch);
      return;
    }
    const known = sharedOn.get(branch) ?? [];
    if (shared.writesRarely && own.every(({ key }) => known.includes(key))) return;
    sharedOn.set(branch, known);
    await post(shared, branch, own);
    sharedOn.set(
      branch,
      own.map(({ key }) => key),
    );
  }

  function tellOthers(): Promise<void> {
    const { shared } = boards;
    if (!shared) return Promise.resolve();
    const share = async () => {
      const branches = [...sharedOn.keys(), ...[place ?? [], ...claims.values()].flat().map(({ branch }) => branch)];
      for (const branch of new Set(branches)) await shareOn(shared, branch).catch(() => {});
    };
    const needsTurn = shared.writesRarely && root && claims.size + sharedOn.size > 0;
    return inTurn(`shared ${id}`, () => (needsTurn ? inWritersTurn(root, share) : share()));
  }

  async function tell(): Promise<void> {
    if (hasLeft) return;
    heartbeat ??= setInterval(repeat, HEARTBEAT_MS).unref();
    await tellThisMachine();
    const claimed = claims.size;
    await Promise.race([tellOthers(), sleep(SHARING_PATIENCE_MS, undefined, { ref: false })]);
    if (claims.size < claimed) await tellThisMachine();
  }

  function repeat(): void {
    const haveLapsed = !keepsClaims && claims.size > 0 && Date.now() - claimedAtMs > CLAIM_MS;
    if (haveLapsed) claims.clear();
    if (haveLapsed || !boards.shared?.writesRarely) tell();
    else tellThisMachine();
  }

  /** An agent that was killed on this machine could not take its claims off the shared board. */
  async function clearAwayDead(branch: string, present: readonly AgentPresence[], justRead?: AgentPresence[]) {
    const { home, shared } = boards;
    const isDead = (entry: AgentPresence) => !present.some((each) => each.id === entry.id);
    if (!shared || !readBoard(home).some(isDead)) return;
    const ours = fromThisMachine(home, await shared.list(branch, justRead));
    for (const entry of ours.filter(isDead)) await shared.remove(branch, entry.id);
  }

  /** Forgets the claims that have ended, and notes the open comments as work ahead. */
  function catchUp(branch: string, comments: readonly Comment[], isFree: (comment: Comment) => boolean): void {
    const current = new Set(comments.map(claimKey));
    for (const claim of claims.values())
      if (claim.branch === branch && !current.has(claim.key)) claims.delete(claim.key);
    for (const key of comments.filter(isForAgent).filter(isFree).map(claimKey)) {
      if (!claims.has(key)) claims.set(key, { key, stage: "working", branch, isAhead: true });
    }
  }

  const present: AgentBoard["list"] = (branch, justRead) => bothBoards(boards).list(branch, justRead);

  return {
    agent,
    present,

    /** Says which branch the agent is on, and whether a new comment there reaches it. */
    async listen(branch: string, listening: boolean): Promise<void> {
      if (place?.branch === branch && place.listening === listening) return;
      place = { branch, listening };
      await tell();
    },

    /** Says again where the agent is, after a change to its whereabouts. */
    announce: tellThisMachine,

    /** Claims those of some comments that no other agent has, and gives them. */
    async claim(branch: string, comments: readonly Comment[], { stage = "working", review }: ClaimRequest = {}) {
      const others = await present(branch, review?.present);
      const isFree = (comment: Comment) => (holderOf(comment, others)?.agent ?? agent) === agent;
      const free = comments.filter(isFree);
      if (free.length === 0 || hasLeft) return [];
      await clearAwayDead(branch, others, review?.present).catch(() => {});
      if (review) catchUp(branch, review.comments, isFree);
      for (const key of free.map(claimKey)) claims.set(key, { key, stage, branch, isAhead: false });
      claimedAtMs = Date.now();
      place ??= { branch, listening: false };
      await tell();
      return free.filter((comment) => claims.has(claimKey(comment)));
    },

    async release(): Promise<void> {
      if (claims.size === 0) return;
      claims.clear();
      await tell();
    },

    /** Takes this process off every board, for good. */
    async leave(): Promise<void> {
      hasLeft = true;
      clearInterval(heartbeat);
      claims.clear();
      await tellOthers();
      // If its entry is still on the shared board, the one here is how this machine knows that it is dead.
      if (sharedOn.size === 0) await tellThisMachine();
    },
  };
}

export type Attendance = ReturnType<typeof createAttendance>;
