import { HOW_TO_WORK_IN_RUN } from "../../agent/work-message.ts";
import { ABOUT_MAPLE, FEEDBACK_ONLY, WHERE_TO_FIX } from "../../mcp/server.ts";

/** What the server of a run tells its agent, which neither pushes nor waits for more. */
export const RUN_INSTRUCTIONS = `${ABOUT_MAPLE}

Work on the comments in your prompt. ${HOW_TO_WORK_IN_RUN} Never resolve what you did not fix.

${WHERE_TO_FIX}

${FEEDBACK_ONLY}`;
