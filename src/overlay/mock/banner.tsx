import type { Holds } from "../../mock/holds.ts";
import { switchTo } from "../../mock/switch.ts";
import { announce, showSide } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { useEngine } from "./engine.ts";
import { callName, summaryOf } from "./words.ts";

/** Further held requests show as these are decided, so that a page that sends many cannot fill the screen. */
const MAX_SHOWN = 3;

const VERDICTS = [
  { verdict: "discard", label: "Discard", done: "Discarded." },
  { verdict: "always", label: "Always send", done: "Sent, and no longer held." },
  { verdict: "send", label: "Send", done: "Sent." },
] as const;

function HeldWrites({ holds }: { holds: Holds }) {
  const names = [...holds.waiting].map(({ name }) => name);
  return [...new Set(names)].slice(0, MAX_SHOWN).map((name) => {
    const count = names.filter((other) => other === name).length;
    return (
      <div key={name} class="mock-card">
        <p role="alert">
          <b>{callName(name)}</b> {count > 1 && `(${count} times) `}is held, because it would change real data.
        </p>
        <div class="row">
          {VERDICTS.map(({ verdict, label, done }) => (
            <Button
              key={verdict}
              kind={verdict === "send" ? "primary" : ""}
              onClick={() => {
                holds.decide(name, verdict);
                announce(done);
              }}
            >
              {label}
            </Button>
          ))}
        </div>
      </div>
    );
  });
}

export function MockBanner() {
  const engine = useEngine();
  if (!engine) return null;
  const { recipe, problem, notes, holds } = engine;
  if (!recipe) {
    return (
      <div class="mock-banner">
        <div class="mock-card">
          <p role="alert">
            <b>This page shows real data.</b> The states in its link were refused: {problem}. Ask for a new link, or
            choose the states again.
          </p>
          <div class="row">
            <Button onClick={() => switchTo()}>Dismiss</Button>
          </div>
        </div>
      </div>
    );
  }
  return (
    <>
      <div class="mock-frame" />
      <div class="mock-banner">
        <div class="mock-sign row">
          <p class="truncated" role="status">
            <b>Mocked data</b> {notes.size > 0 && `${notes.size} ${notes.size > 1 ? "calls" : "call"} unchanged · `}
            {summaryOf(recipe)}
          </p>
          <button type="button" aria-label="Change states" onClick={() => showSide("mock")}>
            Change
          </button>
          <button type="button" aria-label="Leave mocked data" onClick={() => switchTo()}>
            Leave
          </button>
        </div>
        <HeldWrites holds={holds} />
      </div>
    </>
  );
}
