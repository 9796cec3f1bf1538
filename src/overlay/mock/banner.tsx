import { switchTo } from "../../mock/switch.ts";
import { showSide } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { useEngine } from "./engine.ts";
import { HeldWrites } from "./held-writes.tsx";
import { summaryOf } from "./words.ts";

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
