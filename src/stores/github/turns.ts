/** A serverless host can stop a request in the middle of its turn. Writing out of turn is safe, only less tidy. */
export const MAX_TURN_WAIT_MS = 30_000;
