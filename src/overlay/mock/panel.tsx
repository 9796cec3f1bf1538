import { useEffect, useState } from "preact/hooks";
import { activeMock } from "../../mock/active.ts";
import { callsMade } from "../../mock/calls.ts";
import { switchTo } from "../../mock/switch.ts";
import { type MockState, replayLink } from "../../review/recipe.ts";
import { shell } from "../state/shell.ts";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.ts";
import { useEngine } from "./engine.ts";
import { choicesOf, type MockChoices, recipeOf } from "./form.ts";
import { StateSelect } from "./state-select.tsx";
import { callName } from "./words.ts";

/** The keys of the API calls that the page has made so far, and whether each one writes. */
function useCalls(): Map<string, boolean> | undefined {
  const [calls, show] = useState<Map<string, boolean>>();
  useEffect(() => {
    const read = () => callsMade(shell.recorder.sent).then(show);
    const observer = new PerformanceObserver(read);
    observer.observe({ type: "resource" });
    read();
    return () => observer.disconnect();
  }, []);
  return calls;
}

export function MockPanel() {
  const active = activeMock();
  const engine = useEngine();
  const calls = useCalls();
  const [applied] = useState(() => choicesOf(active));
  const [choices, setChoices] = useState(applied);
  const recipe = recipeOf(choices, active, location.pathname);
  const keys = [...new Set([...(calls?.keys() ?? []), ...Object.keys(applied.states)])];
  const reads = keys.filter((key) => !calls?.get(key));
  const readStates = [...new Set(reads.map((key) => choices.states[key] ?? ""))];
  const sharedState = readStates.length === 1 ? readStates[0] : undefined;

  const choose = (chosen: string[]) => (state: MockState | "") => {
    const states = Object.fromEntries(chosen.map((key) => [key, state]));
    setChoices((now) => ({ ...now, states: { ...now.states, ...states } }));
  };
  const bind = (name: Exclude<keyof MockChoices, "states">) => ({
    value: choices[name],
    spellcheck: false,
    onInput({ currentTarget }: Event) {
      const { value } = currentTarget as HTMLInputElement;
      setChoices((now) => ({ ...now, [name]: value }));
    },
  });

  return (
    <>
      <div class="body mock-panel">
        <p class="muted">See this page with no data, long text or an error. Only this tab changes.</p>
        {calls && !keys.length && (
          <p class="note">
            This page has made no API calls from the browser yet. Data that its server fetches cannot be changed here.
          </p>
        )}
        <ul aria-label="Calls" hidden={!keys.length}>
          {reads.length > 1 && <StateSelect label="All data" state={sharedState} choose={choose(reads)} />}
          {keys.map((key) => (
            <StateSelect
              key={key}
              label={callName(key)}
              state={choices.states[key] ?? ""}
              writes={!!calls?.get(key)}
              note={choices.states[key] === applied.states[key] ? engine?.notes.get(key) : undefined}
              choose={choose([key])}
            />
          ))}
        </ul>
        <details open={!!(applied.role || applied.permissions || applied.flags)}>
          <summary>Role and flags</summary>
          <p class="muted">For apps that read them. They change what is drawn, and grant nothing.</p>
          <label>
            Role
            <input {...bind("role")} placeholder="viewer" />
          </label>
          <label>
            Permissions
            <input {...bind("permissions")} placeholder="orders.read, orders.write" />
          </label>
          <label>
            Flags, one on each line
            <textarea {...bind("flags")} placeholder="newCart = true" />
          </label>
        </details>
        {!recipe.ok && (
          <p class="note danger" role="alert">
            These states cannot be used: {recipe.problem}. Choose fewer.
          </p>
        )}
      </div>
      <div class="foot mock-foot">
        <Button
          kind="quiet"
          disabled={!recipe.ok || !recipe.value}
          onClick={() => {
            if (recipe.ok) copy(replayLink(location.href, recipe.value), "Link");
          }}
        >
          Copy link
        </Button>
        <Button
          kind="primary"
          disabled={!recipe.ok || choices === applied}
          onClick={() => {
            if (recipe.ok) switchTo(recipe.value);
          }}
        >
          Apply and reload
        </Button>
      </div>
    </>
  );
}
