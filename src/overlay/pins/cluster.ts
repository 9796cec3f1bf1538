import type { Point } from "../pick/geometry.ts";
import { axisDistance } from "../pick/geometry.ts";

/** Closer than this, one pin would leave too little of another to press. */
const APART_PX = 26;

export interface PinCluster {
  tip: Point;
  ids: string[];
}

/** Gathers pins that would overlap at the first of them. */
export function cluster(pins: { id: string; tip: Point }[]): PinCluster[] {
  const clusters: PinCluster[] = [];
  for (const { id, tip } of pins) {
    const near = clusters.find((other) => axisDistance(other.tip, tip) < APART_PX);
    if (near) near.ids.push(id);
    else clusters.push({ tip, ids: [id] });
  }
  return clusters;
}
