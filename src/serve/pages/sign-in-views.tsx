/** @jsxImportSource hono/jsx */
import { raw } from "hono/html";
import type { startDeviceFlow } from "../../github/index.ts";
import type { MapleError } from "../../review/error.ts";
import { MAX_NAME_CHARS } from "../../review/guest-name.ts";
import { queryOf, type SignInDestination, signInFor } from "../access/destination.ts";
import type { PageNames } from "../access/doubts.ts";
import { addOriginCommand, addOriginPath } from "../access/unlisted-origin.ts";
import type { Invitation } from "../storage/registry.ts";
import { deviceScript } from "./device-script.ts";
import { CardPage } from "./layout.tsx";
import { Copyable } from "./manage/copyable.tsx";
import { stayScript } from "./stay-script.ts";

const day = (time: string) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const signInPath = (page: URL, project?: string, branch?: string) => signInFor({ page, project, branch });

const StayOnBack = () => <script>{raw(stayScript)}</script>;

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
      <StayOnBack />
    </CardPage>
  );
}

/** What Back finds, where a page was that has since sent the person on. */
export function SignedInView({ name, next, note }: { name: string | undefined; next: string; note?: string }) {
  return (
    <CardPage title="You’re signed in">
      <p class="muted">
        You review as <bdi>{name}</bdi>. {note}
      </p>
      <a class="button large primary" href={next}>
        Continue
      </a>
    </CardPage>
  );
}

interface SignInProps {
  destination: SignInDestination;
  github: boolean;
  /** Why what they are signed in with does not get them there. */
  reason?: MapleError | undefined;
  staysOnBack?: boolean;
}

export function SignInView({ destination, github, reason, staysOnBack }: SignInProps) {
  const { page, project } = destination;
  const ofProject = project && [", in the project ", <bdi>{project.slice(0, 100)}</bdi>];
  return (
    <CardPage title="Sign in to review">
      <p class="muted">
        {page
          ? ["To read and leave comments on ", <strong>{page.host}</strong>, ofProject, "."]
          : "See what is open on your team’s previews."}
      </p>
      {reason && <p class="notice">{reason.message}</p>}
      {github && (
        <>
          <form class="stack" method="post" action={signInFor(destination)}>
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
      <p class="muted small">
        <strong>Is this your server?</strong> Run <code>maple serve owner</code> beside it, and open the link that it
        prints.
      </p>
      {staysOnBack && <StayOnBack />}
      {page && (
        <a class="muted small" href={page.href}>
          Back to the preview
        </a>
      )}
    </CardPage>
  );
}

type Device = Awaited<ReturnType<typeof startDeviceFlow>>;

export function DeviceView({ device, destination }: { device: Device; destination: SignInDestination }) {
  const { device_code: deviceCode, user_code: userCode, verification_uri: verificationUri, interval } = device;
  return (
    <CardPage title="Enter this code on GitHub">
      <div
        class="stack"
        id="waiting"
        data-device-code={deviceCode}
        data-user-code={userCode}
        data-interval={interval}
        data-next={signInFor(destination)}
      >
        <p class="code">{userCode}</p>
        <a class="button large primary" id="github" href={verificationUri} target="_blank" rel="noopener">
          Copy the code and open GitHub
        </a>
        <p class="muted small">Keep this page open. It goes on by itself once GitHub has the code.</p>
      </div>
      <p class="notice" role="alert" />
      <a class="muted small" href={signInFor(destination)}>
        Start again
      </a>
      <script>{raw(deviceScript)}</script>
    </CardPage>
  );
}

export function ChoiceView(props: { page: URL; names: PageNames; of: keyof PageNames; among: string[] }) {
  const { page, names, of, among } = props;
  return (
    <CardPage title={`Which ${of} is this?`}>
      <p class="muted">
        The page at <strong>{page.host + page.pathname.replace(/\/$/, "")}</strong> does not say, and{" "}
        {of === "project" ? "several projects have previews there" : "you are invited to several"}. Your comments go to
        the one that you choose.
      </p>
      {among.map((name) => (
        <a class="button large" href={signInFor({ page, ...names, [of]: name })}>
          <bdi class="clipped">{name}</bdi>
        </a>
      ))}
      <p class="muted small">
        If it is another, ask the team for an invitation to it. They can spare you this question with{" "}
        <code>data-{of}</code> on the overlay’s script tag.
      </p>
    </CardPage>
  );
}

export function UnlistedView({ origin, project }: { origin: string; project: string | undefined }) {
  return (
    <CardPage title="That page is not one of ours">
      <p>
        <strong>{origin}</strong> is not listed among its project’s origins, so you were not signed in there.
      </p>
      <p class="muted">
        If it is one of the team’s previews, an owner can <a href={addOriginPath(origin)}>add it to the project</a>.
        This command does the same, and keeps the other origins.
      </p>
      <Copyable label="Command" text={addOriginCommand(origin, project)} />
    </CardPage>
  );
}

const TITLES: Record<string, string> = {
  invitation_over: "This invitation has ended",
  unknown_preview: "That page is not one of ours",
  unknown_project: "The page names another project",
  way_back_over: "This link has ended",
  not_a_member: "This account cannot review here",
  not_found: "There is nothing here",
  rate_limited: "Too many requests",
};

export function ProblemView({ error, destination = {} }: { error: MapleError; destination?: SignInDestination }) {
  return (
    <CardPage title={TITLES[error.code] ?? "That did not work"}>
      <p>{error.problem}</p>
      <p class="muted">{error.fix}</p>
      {error.code === "not_a_member" && (
        <form method="post" action={`/sign-out${queryOf(destination)}`}>
          <button class="button" type="submit">
            Use another account
          </button>
        </form>
      )}
      {destination.page && (
        <a class="muted small" href={destination.page.href}>
          Back to the preview
        </a>
      )}
    </CardPage>
  );
}
