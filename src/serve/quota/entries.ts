export interface Tally {
  bytes: number;
  /** When it starts again from nothing, if it ever does. */
  endsAtMs?: number | undefined;
}

/** What quotas keep in the registry. */
export interface QuotaEntries {
  /** What a guest or an invitation has sent in a day, on a server without a database. */
  tally: Tally & { id: string };
}
