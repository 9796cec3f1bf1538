import { useLayoutEffect } from "preact/hooks";
import { shell } from "../state/shell.ts";
import { signingIn } from "../state/view.ts";
import { FateOfDraft } from "./fate-of-draft.tsx";
import { storedPass } from "./pass.ts";
import { sendAfterSignIn } from "./send-later.ts";
import { webOnly } from "./web-only.ts";
import { whyToSignIn } from "./wording.ts";

/** The reviewer may sign in in another tab, or further on in this one and then press Back. */
function reloadOnceSignedIn(): () => void {
  const before = storedPass();
  const closed = new AbortController();
  function check() {
    const pass = storedPass();
    if (!document.hidden && pass && pass !== before) location.reload();
  }
  for (const type of ["pageshow", "focus"]) addEventListener(type, check, { signal: closed.signal });
  return () => closed.abort();
}

export function WithTeamServer({ page }: { page: string }) {
  const draftIds = signingIn.value?.draftIds;
  useLayoutEffect(reloadOnceSignedIn, []);
  useLayoutEffect(() => draftIds && sendAfterSignIn(draftIds), [draftIds]);
  const url = new URL(page, shell.route);
  url.searchParams.set("return", location.href);
  const why = whyToSignIn();
  return (
    <>
      <p>
        {why?.text ?? `This review is kept on ${url.host}. Sign in there, or follow the invitation that you were sent.`}
      </p>
      <FateOfDraft willBeSent={!!draftIds} />
      {/* The team server refuses to be shown in a frame, such as that of Storybook. */}
      <a class="button primary" href={webOnly(url.href)} target="_top">
        {why?.action === "Choose" ? "Continue to choose" : "Continue to sign in"}
      </a>
    </>
  );
}
