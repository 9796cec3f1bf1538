import { useState } from "preact/hooks";
import { needsAgent } from "../../review/filters.ts";
import { Listener } from "../agents/listener.tsx";
import { save } from "../launcher/storage.ts";
import { startPicking } from "../pick/picker.ts";
import { comments } from "../state/comments.ts";
import { signedOut, trouble } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { closeViews, dockIs, hideResolved, notify, placeDock, showSide } from "../state/view.ts";
import { Invite } from "../team/invite.tsx";
import { teamMenuItems } from "../team/menu-items.ts";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.ts";
import { Icon } from "../ui/icon.tsx";
import { Menu } from "../ui/menu.tsx";
import { Account } from "./account.tsx";
import { Empty } from "./empty.tsx";
import { Filters } from "./filters.tsx";
import { Gate } from "./gate.tsx";
import { Drafts, List } from "./list.tsx";
import { toMarkdown } from "./markdown.ts";
import { ReviewName } from "./review-name.tsx";
import { Side } from "./side.tsx";
import { SignedOut } from "./signed-out.tsx";
import { StrandedWords } from "./stranded-words.tsx";

function copyOpen() {
  const open = comments.peek()?.filter(needsAgent) ?? [];
  if (open.length) copy(toMarkdown(open), open.length > 1 ? `${open.length} comments` : "1 comment");
  else notify("There is no open comment to copy.");
}

function toggleResolved() {
  hideResolved.value = !hideResolved.peek();
  save("hide-resolved", hideResolved.peek());
}

function hide() {
  closeViews();
  placeDock({ away: true });
  notify("Maple is hidden. Alt+C or the small button brings it back.");
}

function Contents() {
  const all = comments.value;
  if (all?.length) return <List />;
  if (all) {
    return (
      <Empty icon="element" title="No comments yet" text="Point at anything on the page and say what should change.">
        <Button kind="primary" onClick={() => startPicking()}>
          Pick something
        </Button>
      </Empty>
    );
  }
  if (signedOut.value) return <SignedOut />;
  if (!trouble.value) return <Empty title="Loading the review…" />;
  return (
    <Empty title="The review could not be loaded" text={trouble.value.message}>
      <Button onClick={shell.wake}>Try again</Button>
    </Empty>
  );
}

/** The merge check, or a warning in its place while the comments cannot be read again. */
function Summary() {
  if (!comments.value) return null;
  if (!trouble.value) return <Gate />;
  if (signedOut.value) return null;
  return (
    <p class="note" role="status">
      {trouble.value.message} This list may be out of date.
    </p>
  );
}

export function Panel() {
  const left = dockIs("left");
  const top = dockIs("top");
  const [isInviting, setInviting] = useState(false);
  const tools = (
    <>
      <ReviewName />
      <Button kind="quiet" title="See this page empty, full, slow or failing" onClick={() => showSide("mock")}>
        <Icon name="layers" />
        Page states
      </Button>
      <Menu
        label="Review options"
        items={[
          ...teamMenuItems(() => setInviting(true)),
          { label: "Copy open comments as Markdown", run: copyOpen },
          { label: `${hideResolved.value ? "Show" : "Hide"} resolved pins`, run: toggleResolved },
          { label: `Move Maple to the ${left ? "right" : "left"}`, run: () => placeDock({ left: !left }) },
          { label: `Move Maple to the ${top ? "bottom" : "top"}`, run: () => placeDock({ top: !top }) },
          { label: "Hide Maple", run: hide },
        ]}
      />
    </>
  );
  return (
    <>
      <Side title="Review" tools={tools}>
        <div class="standing">
          <Summary />
          {!trouble.value && <Listener />}
        </div>
        {!!comments.value?.length && <Filters />}
        <div class="scroll">
          <Drafts />
          <StrandedWords />
          <Contents />
        </div>
        <Account />
      </Side>
      {isInviting && <Invite onClose={() => setInviting(false)} />}
    </>
  );
}
