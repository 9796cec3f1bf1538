/** What the registry keeps for agents that connect over HTTP. */
export interface McpEntries {
  /** A cursor, an agent's receipts or the like. The agent's next call may reach another server, so none may cache it. */
  memory: { id: string; value: unknown; expiresAt: string };
}
