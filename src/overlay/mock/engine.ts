import { useEffect, useState } from "preact/hooks";
import { currentTap } from "../../mock/current-tap.ts";
import type { Engine } from "../../mock/host.ts";

/** The running mock, if there is one. The component is drawn again when its notes or held requests change. */
export function useEngine(): Engine | undefined {
  // The engine changes in place, so it is wrapped in a new object each time to make Preact render again.
  const [{ engine }, show] = useState<{ engine?: Engine }>({});
  useEffect(() => {
    const watching = currentTap()?.engine?.then((running) => {
      const redraw = () => show({ engine: running });
      running.watchers.add(redraw);
      redraw();
      return () => running.watchers.delete(redraw);
    });
    return () => watching?.then((stop) => stop());
  }, []);
  return engine;
}
