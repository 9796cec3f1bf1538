/**
 * The hosts refuse a larger request before Maple's route sees it, some by dropping the connection. The lowest limit is
 * that of SvelteKit's Node server, at 512 KB. Vercel and Netlify take 4.5 MB.
 */
export const MAX_UPLOAD_BYTES = 500_000;
export const PICTURE_TYPES = ["image/png", "image/jpeg", "image/webp"];
export const MAX_PICTURES = 6;
