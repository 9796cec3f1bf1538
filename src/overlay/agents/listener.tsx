import { agents, isUnderWay } from "../state/agents.ts";
import { useStyles } from "../ui/use-styles.ts";
import { HowToStart } from "./how-to-start.tsx";
import { agentStyles } from "./styles.ts";

/** Whether an agent is listening, and if none is known to, how to start one. */
export function Listener() {
  useStyles(agentStyles);
  if (!agents.value) return null;
  const { state, name, progress } = agents.value;
  if (state === "listening") {
    return (
      <p class="listener">
        <span class="gate-light" />
        <b>
          <bdi>{name}</bdi> is listening
        </b>
      </p>
    );
  }
  const isAtWork = Object.values(progress).some(({ stage }) => isUnderWay(stage));
  const nobody = isAtWork ? "No agent is listening for new comments" : "No agent is listening";
  return (
    <details class="listener" open={state !== "unknown" && !isAtWork}>
      <summary>
        <span class="gate-light unlit" />
        <b class="grow">{state === "unknown" ? "Maple cannot tell if an agent is listening" : nobody}</b>
      </summary>
      <div class="help">
        {state === "unknown" && <p class="muted">A comment says so once an agent has begun on it.</p>}
        <HowToStart />
      </div>
    </details>
  );
}
