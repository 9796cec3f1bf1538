import { handler } from "./preview-route.ts";

/** The endpoint that the Astro integration adds to a preview. */
export const ALL = ({ request }: { request: Request }) => handler(request);
