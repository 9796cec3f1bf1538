export const STATUSES = ["open", "resolved", "needs_reverify", "orphaned"] as const;
export type Status = (typeof STATUSES)[number];
