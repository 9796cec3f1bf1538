import { pageOf } from "../review/sign-in.ts";

const RECORD_ID = /(?<=\/)(\d+|[\da-f-]{16,})(?=\/|$)/gi;

/** Names a page so that `/orders/7` and `/orders/8` are one, on any deployment. */
export const pagePattern = (url: string) =>
  pageOf(url)
    .replace(/\/index\.html$/, "")
    .replace(RECORD_ID, ":id") || "/";
