import { whyToSignIn } from "../sign-in/wording.ts";
import { askToSignIn } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "./empty.tsx";

const USUAL = {
  title: "Sign in to see this review",
  text: "Its comments are for the team and its guests.",
  action: "Sign in",
};

export function SignedOut() {
  const { title, text, action } = whyToSignIn() ?? USUAL;
  return (
    <Empty title={title} text={text}>
      <Button kind="primary" onClick={() => askToSignIn()}>
        {action}
      </Button>
    </Empty>
  );
}
