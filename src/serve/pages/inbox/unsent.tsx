/** @jsxImportSource hono/jsx */
import type { MiddlewareHandler } from "hono";
import { presentable } from "../../failure.ts";
import { ownOrigin, type Team, type TeamContext, type TeamEnv } from "../../team.ts";
import { readForm } from "../form.ts";
import { CardPage } from "../layout.tsx";
import { type InboxAnswer, readAnswer } from "./answer.ts";
import { AnswerBox, Refusal, Verb } from "./answer-form.tsx";

const SIGNED_OUT = "You are not signed in, or your access has ended. Sign in again in another tab, then send it again.";

const answers = new WeakMap<Request, Promise<InboxAnswer>>();

/** A request's body can be read only once. */
export function answerIn(request: Request): Promise<InboxAnswer> {
  const answer = answers.get(request) ?? readForm(request).then(readAnswer);
  answers.set(request, answer);
  return answer;
}

function UnsentView({ answer, action, reason }: { answer: InboxAnswer; action: string; reason: string }) {
  return (
    <CardPage title="Your reply was not sent">
      <Refusal reason={reason} />
      <AnswerBox {...answer} action={action} isRefused>
        <div class="row">
          <Verb verb={answer.verb} isMain>
            Try again
          </Verb>
          <a href={action}>Back to the comment</a>
        </div>
      </AnswerBox>
    </CardPage>
  );
}

/** Another site must not get its own words into a form here, one press away from being a member's. */
function isFromOwnPage(team: Team, c: TeamContext): boolean {
  return c.req.header("sec-fetch-site") === "same-origin" || c.req.header("origin") === ownOrigin(team, c);
}

/**
 * Gives typed words back where the comment's own page cannot: the storage is down, the comment is deleted, or the person
 * is signed out or past their rate limit. It goes before all that can refuse a request.
 */
export function keepUnsentWords(team: Team): MiddlewareHandler<TeamEnv> {
  return async (c, next) => {
    await next();
    const { error, res } = c;
    if ((!error && res.status !== 401) || !isFromOwnPage(team, c)) return;
    const answer = await answerIn(c.req.raw).catch(() => undefined);
    if (!answer?.words) return;
    // The failure is in the log already.
    const reason = error ? presentable(() => {}, error).message : SIGNED_OUT;
    const { pathname, search } = new URL(c.req.url);
    const page = await c.html(<UnsentView answer={answer} action={pathname + search} reason={reason} />);
    c.res = new Response(page.body, { status: res.status, headers: { "content-type": "text/html; charset=UTF-8" } });
  };
}
