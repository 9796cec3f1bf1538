import * as z from "zod";
import { defineTool } from "../tool.ts";

export const startSoloTool = defineTool({
  name: "start_solo",
  description:
    "Pair a deployed preview with this machine, so the user can comment on it with no sign-in. Give them the link.",
  input: z.object({ previewUrl: z.string() }),
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true },
  async run({ previewUrl }, { workspace }) {
    const { startSolo } = await import("../../local/solo.ts");
    const { link, bridge } = await startSolo(workspace, previewUrl);
    const hint =
      "Have the user open the link in a browser on this machine, then call wait_for_comments. It holds a secret, and works until this server stops.";
    return { json: { link, bridge: bridge.url }, hints: [hint] };
  },
});
