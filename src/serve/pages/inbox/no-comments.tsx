/** @jsxImportSource hono/jsx */
import { PREVIEWS_PATH } from "../previews.tsx";

export const NoComments = () => (
  <p class="card empty">
    No comments yet. <a href={PREVIEWS_PATH}>Open a preview</a>, press “Comment”, and point at something.
  </p>
);
