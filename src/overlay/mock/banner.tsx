import { useLayoutEffect, useRef } from "preact/hooks";
import { switchTo } from "../../mock/switch.ts";
import type { Recipe } from "../../review/recipe.ts";
import { showSide } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { useEngine } from "./engine.ts";
import { HeldWrites } from "./held-writes.tsx";
import { keepSignClear } from "./place-sign.ts";
import { summaryOf } from "./words.ts";

function Sign({ recipe, unchanged }: { recipe: Recipe; unchanged: number }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => keepSignClear(ref.current as HTMLElement), []);
  return (
    <div ref={ref} class="mock-sign row">
      <p class="truncated" role="status">
        <b>Mocked data</b> {unchanged > 0 && `${unchanged} ${unchanged > 1 ? "calls" : "call"} unchanged · `}
        {summaryOf(recipe)}
      </p>
      <button type="button" aria-label="Change states" onClick={() => showSide("mock")}>
        Change
      </button>
      <button type="button" aria-label="Leave mocked data" onClick={() => switchTo()}>
        Leave
      </button>
    </div>
  );
}

export function MockBanner() {
  const engine = useEngine();
  if (!engine?.recipe && !engine?.problem) return null;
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
      <Sign recipe={recipe} unchanged={notes.size} />
      <div class="mock-banner">
        <HeldWrites holds={holds} />
      </div>
    </>
  );
}
