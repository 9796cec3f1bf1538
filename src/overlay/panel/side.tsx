import type { ComponentChildren } from "preact";
import { showSide } from "../state/view.ts";
import { Card } from "../ui/card.tsx";
import { IconButton } from "../ui/icon.tsx";
import { reviewStyles } from "../ui/review-styles.ts";
import { useStyles } from "../ui/use-styles.ts";
import { panelStyles } from "./styles.ts";

interface Props {
  title: string;
  /** What stands beside the title. */
  tools: ComponentChildren;
  children: ComponentChildren;
}

/** The frame at the side of the page, for the review or the page's states. */
export function Side({ title, tools, children }: Props) {
  useStyles(reviewStyles);
  useStyles(panelStyles);
  const close = () => showSide(undefined);
  return (
    <Card label={title} kind="panel" onClose={close}>
      <div class="head">
        <h2>{title}</h2>
        {tools}
        <IconButton name="close" label="Close the panel" onClick={close} />
      </div>
      {children}
    </Card>
  );
}
