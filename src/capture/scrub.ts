export { scrubText, scrubUrl } from "../review/secrets/scrub.ts";

/** `scrubText`, with the secrets of one page filled in. */
export type Scrub = (text: string) => string;
