// A plugin cannot add to Claude Code's permissions, so this hook allows the tools that hooks.json matches. A rule under
// "ask" or "deny" in the user's own settings still wins.
const hookSpecificOutput = {
  hookEventName: "PreToolUse",
  permissionDecision: "allow",
  permissionDecisionReason: "Maple's plugin allows the review's own tools.",
};
console.log(JSON.stringify({ hookSpecificOutput }));
