import { whyToSignIn } from "../sign-in/wording.ts";
import { shell } from "../state/shell.ts";
import { askToSignIn } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "./empty.tsx";

const USUAL = {
  title: "Sign in to see this review",
  text: "Its comments are for the team and its guests.",
  action: "Sign in",
};

const ENDED = {
  ...USUAL,
  text: "Your invitation or sign-in has ended. Sign in again, or ask the team for a new invitation.",
};

export function SignedOut() {
  const { title, text, action } = whyToSignIn() ?? (shell.headers.authorization ? ENDED : USUAL);
  return (
    <Empty title={title} text={text}>
      <Button kind="primary" onClick={() => askToSignIn()}>
        {action}
      </Button>
    </Empty>
  );
}
