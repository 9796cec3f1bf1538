export { s3Media } from "./media.ts";
