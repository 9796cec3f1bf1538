export async function buildReplayScript() {}
