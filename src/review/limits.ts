export const MAX_TEXT_CHARS = 8_000;
/** Without its thread. Small enough that any comment fits in one GitHub ledger. */
export const MAX_COMMENT_JSON_CHARS = 24_000;
/** What a resolve records of its fix. It has to fit in a ledger that is edited in place. */
export const MAX_FIX_JSON_CHARS = 1_200;
export const MAX_JSON_DEPTH = 32;
export const MAX_REQUEST_BYTES = 1024 * 1024;
export const MAX_IMAGE_BYTES = 8 * 1024 * 1024;
export const MAX_BRANCH_CHARS = 255;
/** A recipe travels in a link, and servers commonly refuse addresses past 8 KB. */
export const MAX_RECIPE_JSON_CHARS = 4_096;
/** How many of an anchor's `usedAt` places an agent is shown the code of. */
export const MAX_USES_SHOWN = 4;
