import type { Box } from "../../review/anchor.ts";

export function Outline({ box, filled, dashed }: { box: Box; filled?: boolean; dashed?: boolean | undefined }) {
  return (
    <div
      class={`outline${filled ? " filled" : ""}${dashed ? " dashed" : ""}`}
      style={`translate:${box.x}px ${box.y}px;width:${box.width}px;height:${box.height}px`}
    />
  );
}
