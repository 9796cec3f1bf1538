/** @jsxImportSource hono/jsx */
import { raw } from "hono/html";
import type { startDeviceFlow } from "../../github/index.ts";
import type { MapleError } from "../../review/error.ts";
import { MAX_NAME_CHARS } from "../../review/guest-name.ts";
import type { Invitation } from "../storage/registry.ts";
import { deviceScript } from "./device-script.ts";
import { CardPage, SignOut } from "./layout.tsx";

const day = (time: string) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const signInPath = (page?: URL, project?: string) =>
  `/sign-in${page ? `?${new URLSearchParams({ return: page.href, ...(project && { project }) })}` : ""}`;

export function InvitationView(props: { invitation: Invitation; secret: string; name: string; problem?: string }) {
  const { project, branch, expiresAt } = props.invitation;
  return (
    <CardPage title={`You’re invited to review ${project}`}>
      <p class="muted">
        Open the preview{branch && [" of ", <code>{branch}</code>]}, point at anything that looks wrong, and say what
        should change. You need no account.
      </p>
      <form class="stack" method="post" action="/sign-in">
        <input type="hidden" name="step" value="invitation" />
        <input type="hidden" name="invitation" value={props.secret} />
        <label>
          Your name
          <input name="name" value={props.name} maxlength={MAX_NAME_CHARS} autocomplete="name" required autofocus />
        </label>
        {props.problem && (
          <p class="notice" role="alert">
            {props.problem}
          </p>
        )}
        <button class="button large primary" type="submit">
          Start reviewing
        </button>
      </form>
      <p class="muted small">Your name appears beside your comments. This invitation lasts until {day(expiresAt)}.</p>
    </CardPage>
  );
}

export function SignInView({ page, github }: { page: URL | undefined; github: boolean }) {
  return (
    <CardPage title="Sign in to review">
      <p class="muted">
        {page
          ? ["To read and leave comments on ", <strong>{page.host}</strong>, "."]
          : "See what is open on your team’s previews."}
      </p>
      {github && (
        <>
          <form class="stack" method="post" action={signInPath(page)}>
            <input type="hidden" name="step" value="github" />
            <button class="button large primary" type="submit">
              Sign in with GitHub
            </button>
            <p class="muted small">Once, for all of your team’s previews.</p>
          </form>
          <hr />
        </>
      )}
      <p>
        <strong>{github ? "Here as a guest?" : "You need an invitation."}</strong> Open the link that the team sent you,
        or ask them for a new one.
      </p>
      {page && (
        <a class="muted small" href={page.href}>
          Back to the preview
        </a>
      )}
    </CardPage>
  );
}

type Device = Awaited<ReturnType<typeof startDeviceFlow>>;

export function DeviceView({ device, page }: { device: Device; page: URL | undefined }) {
  const { device_code: deviceCode, user_code: userCode, verification_uri: verificationUri, interval } = device;
  return (
    <CardPage title="Enter this code on GitHub">
      <div
        class="stack"
        id="waiting"
        data-device-code={deviceCode}
        data-user-code={userCode}
        data-interval={interval}
        data-next={signInPath(page)}
      >
        <p class="code">{userCode}</p>
        <a class="button large primary" id="github" href={verificationUri} target="_blank" rel="noopener">
          Copy the code and open GitHub
        </a>
        <p class="muted small">Keep this page open. It goes on by itself once GitHub has the code.</p>
      </div>
      <p class="notice" role="alert" />
      <a class="muted small" href={signInPath(page)}>
        Start again
      </a>
      <script>{raw(deviceScript)}</script>
    </CardPage>
  );
}

export function ChoiceView({ page, projects }: { page: URL; projects: string[] }) {
  return (
    <CardPage title="Which project is this?">
      <p class="muted">
        Several of your projects have previews at <strong>{page.host}</strong>.
      </p>
      {projects.map((project) => (
        <a class="button large" href={signInPath(page, project)}>
          {project}
        </a>
      ))}
    </CardPage>
  );
}

const TITLES: Record<string, string> = {
  invitation_over: "This invitation has ended",
  unknown_preview: "That page is not one of ours",
  not_a_member: "This account cannot review here",
  not_found: "There is nothing here",
  rate_limited: "Too many requests",
};

export function ProblemView({ error }: { error: MapleError }) {
  return (
    <CardPage title={TITLES[error.code] ?? "That did not work"}>
      <p>{error.problem}</p>
      <p class="muted">{error.fix}</p>
      {error.code === "not_a_member" && <SignOut label="Use another account" />}
    </CardPage>
  );
}
