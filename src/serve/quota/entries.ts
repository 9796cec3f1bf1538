/** What quotas keep in the registry. */
export type QuotaEntries = Record<never, never>;
