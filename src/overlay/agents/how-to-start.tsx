import { agents, isGuest } from "../state/agents.ts";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.ts";

const COMMAND = "npx --no-install maple work";

export function HowToStart() {
  if (isGuest()) return <p class="muted">Your comments are saved, and the team can start an agent on them.</p>;
  const { state, name } = agents.value ?? {};
  return (
    <>
      <p class="muted">
        {state === "open" && (
          <>
            <bdi>{name}</bdi> is open, but a comment cannot wake it.{" "}
          </>
        )}
        Tell {state === "open" ? "it" : "your agent"} “look at the Maple review”, or run this in the project:
      </p>
      <div class="command row">
        <code class="grow">{COMMAND}</code>
        <Button kind="link" aria-label="Copy the command" onClick={() => copy(COMMAND, "Command")}>
          Copy
        </Button>
      </div>
    </>
  );
}
