/** When a pull request was open, in GitHub's words. */
export interface Lifetime {
  number: number;
  state: string;
  created_at?: string | undefined;
  closed_at?: string | null | undefined;
  merged_at?: string | null | undefined;
}

/** A branch's name that comes back after this long is taken for new work, unless its commits say otherwise. */
const CARRY_MS = 30 * 24 * 3_600_000;

const openedMs = ({ created_at }: Lifetime) => Date.parse(created_at ?? "");
const closedMs = ({ closed_at }: Lifetime) => Date.parse(closed_at ?? "");

/** Whether the branch was merged after `closed` ended and before `next` began, which finished that work. */
function isMergedBetween(closed: Lifetime, next: Lifetime, all: readonly Lifetime[]): boolean {
  return all.some(({ number, merged_at }) => {
    const mergedMs = Date.parse(merged_at ?? "");
    // GitHub's times are whole seconds, so the numbers settle a tie.
    const isAfter = mergedMs > closedMs(closed) || (mergedMs === closedMs(closed) && number > closed.number);
    return isAfter && number < next.number && mergedMs <= openedMs(next);
  });
}

/**
 * Of `all` the pull requests from one branch, those closed without a merge whose review goes on in `open`.
 * `isSameWork` is asked about one that was closed long before the next began.
 */
export async function carriedOver<T extends Lifetime>(
  open: readonly Lifetime[],
  all: readonly T[],
  isSameWork: (closed: T) => Promise<boolean> = async () => false,
): Promise<T[]> {
  const unmerged = all.filter(({ state, merged_at }) => state !== "open" && !merged_at);
  const carried: T[] = [];
  for (const closed of unmerged.sort((a, b) => closedMs(b) - closedMs(a) || b.number - a.number)) {
    const [next] = [...open, ...carried].sort((a, b) => a.number - b.number);
    if (!next || isMergedBetween(closed, next, all)) break;
    const isLongAgo = openedMs(next) - closedMs(closed) > CARRY_MS;
    if (isLongAgo && !(await isSameWork(closed))) break;
    carried.push(closed);
  }
  return carried;
}
