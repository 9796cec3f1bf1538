import * as z from "zod";
import type { OpenProject } from "../../project/open-project.ts";
import { defineTool } from "../tool.ts";

/** Only a server on the developer's own machine has this tool. */
export const startSoloTool = (project: () => Promise<OpenProject>) =>
  defineTool({
    name: "start_solo",
    description:
      "Pair a deployed preview with this machine, so the user can comment on it with no sign-in. Give them the link.",
    input: z.object({ previewUrl: z.string() }),
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
    async run({ previewUrl }) {
      const { SOLO_BROWSERS, startSolo } = await import("../../loopback/solo.ts");
      const { link, bridge } = await startSolo(await project(), previewUrl);
      const hint =
        "Have the user open the link in a browser on this machine, then call wait_for_comments. It holds a secret, and works until this server stops.";
      return { json: { link, bridge: bridge.url }, hints: [hint, SOLO_BROWSERS] };
    },
  });
