import type { TeamCaller } from "../access/callers.ts";

/** Who made one request to the MCP endpoint, and what its address says. */
export interface McpVisit {
  caller: TeamCaller;
  /** False once the token has been revoked. */
  stillAdmitted(): Promise<boolean>;
  /** `?branch=` */
  branch: string | undefined;
  /** `?pullRequest=` */
  pullRequest: number | undefined;
  /** `?agent=` */
  agentName: string | undefined;
  /** The session's id, in the revisions that have one. */
  session: string | undefined;
}
