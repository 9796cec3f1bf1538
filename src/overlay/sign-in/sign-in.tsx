import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../review/error.ts";
import { howToPair, signInPage } from "../state/request.ts";
import { loadSession, me, trouble } from "../state/session.ts";
import { shell } from "../state/shell.ts";
import { notify, signingIn } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { copy } from "../ui/copy.ts";
import { IconButton } from "../ui/icon.tsx";
import { Problem } from "../ui/problem.tsx";
import { useStyles } from "../ui/use-styles.ts";
import { type DeviceCode, linkGitHub } from "./device-flow.ts";
import { FateOfDraft } from "./fate-of-draft.tsx";
import { sendAfterSignIn } from "./send-later.ts";
import { signInStyles } from "./styles.ts";
import { WithTeamServer } from "./team-server.tsx";
import { webOnly } from "./web-only.ts";
import { whyToSignIn } from "./wording.ts";

function WithGitHub() {
  const [code, setCode] = useState<DeviceCode>();
  const [problem, setProblem] = useState("");
  const [tries, setTries] = useState(0);
  useLayoutEffect(() => {
    const closed = new AbortController();
    async function signIn() {
      await linkGitHub(setCode, closed.signal);
      await loadSession();
      const { resume } = signingIn.peek() ?? {};
      trouble.value = undefined;
      signingIn.value = undefined;
      notify(`Signed in as ${me.peek()?.user?.name}`);
      shell.wake();
      resume?.();
    }
    setCode(undefined);
    setProblem("");
    signIn().catch((error) => setProblem(messageOf(error)));
    return () => closed.abort();
  }, [tries]);

  if (problem) {
    return (
      <>
        <Problem text={problem} />
        <Button onClick={() => setTries(tries + 1)}>Try again</Button>
      </>
    );
  }
  return (
    <>
      <p>Your comments go on the pull request under your own name. Enter this code on GitHub:</p>
      <div class="code" role="status">
        <b>{code?.userCode ?? "····-····"}</b>
        <Button disabled={!code} onClick={() => copy(code?.userCode ?? "", "Code")}>
          Copy
        </Button>
      </div>
      {code && (
        <a class="button primary" href={webOnly(code.verificationUri)} target="_blank" rel="noopener noreferrer">
          Open GitHub
        </a>
      )}
      <p class="muted">{code ? "This closes by itself once you have entered it." : "Asking GitHub for a code…"}</p>
    </>
  );
}

function WithPairingLink() {
  return (
    <>
      <p>{howToPair.value}</p>
      <FateOfDraft />
    </>
  );
}

export function SignIn() {
  useStyles(signInStyles);
  const page = signInPage.value;
  function close() {
    sendAfterSignIn([]);
    signingIn.value = undefined;
  }
  const ownWay = howToPair.value ? <WithPairingLink /> : page && <WithTeamServer page={page} />;
  const title = ownWay ? (whyToSignIn()?.title ?? "Sign in") : "Sign in with GitHub";
  return (
    <Card label={title} kind="sign-in" modal onClose={close}>
      <div class="head">
        <h2 class="grow">{title}</h2>
        <IconButton name="close" label="Not now" onClick={close} />
      </div>
      <div class="body">{ownWay || <WithGitHub />}</div>
    </Card>
  );
}
