import { ROUTE_PATH } from "../../route/core.ts";

export const invitationLink = (origin: string, secret: string) => `${origin}/sign-in?invitation=${secret}`;

export const scriptTag = (origin: string) =>
  `<script src="${origin}${ROUTE_PATH}/overlay.js" data-branch="BRANCH"></script>`;
