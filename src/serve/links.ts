import { escapeAttribute } from "entities";
import { ROUTE_PATH } from "../route/core.ts";

export const OWNER_PATH = "/sign-in/owner";

export const invitationLink = (origin: string, secret: string) => `${origin}/sign-in?invitation=${secret}`;

export const ownerLink = (origin: string, secret: string) => `${origin}${OWNER_PATH}?link=${secret}`;

export const scriptTag = (origin: string, project: string, branch = "BRANCH") =>
  `<script src="${origin}${ROUTE_PATH}/overlay.js" data-project="${project}" data-branch="${escapeAttribute(branch)}"></script>`;
