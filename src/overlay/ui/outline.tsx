import type { Box } from "../../review/anchor.ts";
import { classNames } from "./class-names.ts";

export function Outline({ box, filled, dashed }: { box: Box; filled?: boolean; dashed?: boolean | undefined }) {
  return (
    <div
      class={classNames("outline", filled && "filled", dashed && "dashed")}
      style={`translate: ${box.x}px ${box.y}px; width: ${box.width}px; height: ${box.height}px`}
    />
  );
}
