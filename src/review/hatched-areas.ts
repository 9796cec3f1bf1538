/** A comment lists this many of the hatched parts of its screenshot, so that a gallery does not fill it. */
export const MAX_HATCHED_AREAS = 16;
