import { FILTERS, type FilterName } from "./filters.ts";

export const MAX_SEARCH_CHARS = 200;

/** What a page of the inbox shows. All of it is in the address, so a link, Back and a reload keep it. */
export interface InboxQuery {
  project: string;
  branch?: string | undefined;
  show?: FilterName | undefined;
  search?: string | undefined;
  /** An author's id. */
  author?: string | undefined;
  /** A page of the preview. */
  on?: string | undefined;
  /** A page of the list, from 1. */
  page?: number | undefined;
  comment?: string | undefined;
}

const isFilter = (name = ""): name is FilterName => Object.hasOwn(FILTERS, name);

/** A value that makes no sense is left out, since an address may be old or cut short. */
export function readQuery(project: string, params: Record<string, string | undefined>): InboxQuery {
  const { branch, show, search, author, on, page = "", comment } = params;
  return {
    project,
    branch,
    show: isFilter(show) ? (show as FilterName) : undefined,
    search: search?.trim().slice(0, MAX_SEARCH_CHARS),
    author,
    on,
    page: /^[1-9]\d{0,8}$/.test(page) ? Number(page) : undefined,
    comment,
  };
}

export function inboxPath({ project, page, ...rest }: InboxQuery): string {
  const given = Object.entries({ ...rest, page: page && page > 1 && String(page) });
  const params = new URLSearchParams(given.filter((entry): entry is [string, string] => Boolean(entry[1])));
  return `/inbox/${project}${params.size > 0 ? `?${params}` : ""}`;
}
