/** What notifications keep in the registry. */
export type NoticeEntries = Record<never, never>;
