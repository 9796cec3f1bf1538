import { type Drawn, isInside } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import { findOverlaps } from "./overlap.ts";
import { findSidewaysScroll } from "./sideways.ts";
import { findMisfits } from "./text-fit.ts";

/**
 * The faults of layout. One long word can spill from its card, run over its neighbour and make the page scroll. That
 * is one cause, so the later faults become further elements of the first.
 */
export function findLayoutFaults(all: Drawn[]): PageFault[] {
  const sideways = findSidewaysScroll(all);
  const misfits = findMisfits(all);
  const faults: PageFault[] = [...sideways];
  const byText = new Map<Drawn, PageFault>();
  function add(fault: PageFault & { at: Drawn }, cause: PageFault | undefined) {
    if (cause) cause.also = [...(cause.also ?? []), fault.at];
    else faults.push(fault);
    return cause ?? fault;
  }

  for (const misfit of misfits) {
    const isSame = ({ at }: PageFault) => !!at && (isInside(at, misfit.at) || at === misfit.text);
    byText.set(misfit.text, add(misfit, misfit.axis === "x" ? sideways.find(isSame) : undefined));
  }
  for (const overlap of findOverlaps(all)) {
    add(overlap, overlap.parties.map((party) => byText.get(party)).find(Boolean));
  }
  return faults;
}
