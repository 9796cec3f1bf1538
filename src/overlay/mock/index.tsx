import { Side } from "../panel/side.tsx";
import { showSide } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { MockBanner } from "./banner.tsx";
import { MockPanel } from "./panel.tsx";
import { mockStyles } from "./styles.ts";

export function MockSign() {
  useStyles(mockStyles);
  return <MockBanner />;
}

export function MockSide() {
  useStyles(mockStyles);
  const tools = (
    <>
      <span class="grow" />
      <Button kind="quiet" onClick={() => showSide("panel")}>
        Back to the review
      </Button>
    </>
  );
  return (
    <Side title="Page states" tools={tools}>
      <MockPanel />
    </Side>
  );
}
