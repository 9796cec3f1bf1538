/** @jsxImportSource hono/jsx */
import type { Digest } from "../digest.ts";
import type { Subscription } from "../entries.ts";
import type { Letter } from "./smtp.ts";

export const STOP_PATH = "/email/stop";
export const CONFIRM_PATH = "/email/confirm";

interface Contents extends Digest {
  /** Maple's own words, above the lines. */
  opening?: string;
  /** Why this person gets the mail. */
  closing: string;
}

// Mail programs drop style sheets. The colours are their own, so that their dark modes work.
const PAGE = "font:15px/1.5 system-ui,sans-serif;max-width:600px;margin:0 auto;padding:16px;overflow-wrap:anywhere";
const LINK = "font-weight:600";
const QUOTE = "margin:4px 0 0;padding-left:10px;border-left:3px solid #8886";

function Mail({ headline, opening, lines, rest, closing, stopUrl }: Contents & { stopUrl: string }) {
  return (
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>{headline}</title>
      </head>
      <body style="background:Canvas;color:CanvasText">
        <div style={PAGE}>
          <h1 style="font-size:18px">{headline}</h1>
          {opening && <p>{opening}</p>}
          {lines.map(({ label, url, sentence, words }) => (
            <div style="margin:16px 0">
              <a href={url} style={LINK}>
                {label}
              </a>{" "}
              · {sentence}
              {words && (
                <blockquote dir="auto" style={QUOTE}>
                  {words}
                </blockquote>
              )}
            </div>
          ))}
          {rest && (
            <p>
              <a href={rest.url} style={LINK}>
                {rest.label}
              </a>
            </p>
          )}
          <p style="margin-top:24px;padding-top:12px;border-top:1px solid #8886;font-size:13px">
            {closing}{" "}
            <a href={stopUrl} style="color:inherit">
              Stop these emails
            </a>
          </p>
        </div>
      </body>
    </html>
  );
}

function letterOf(origin: string, subscription: Subscription, id: string, contents: Contents): Letter {
  const { headline, opening, lines, rest, closing } = contents;
  const stopUrl = `${origin}${STOP_PATH}?key=${subscription.id}.${subscription.stopKey}`;
  const paragraphs = [
    headline,
    opening,
    ...lines.map(({ label, url, sentence, words }) => `${label}: ${sentence}\n${words && `> ${words}\n`}${url}`),
    rest && `${rest.label}: ${rest.url}`,
    `-- \n${closing}\nStop these emails: ${stopUrl}`,
  ];
  return {
    id,
    to: subscription.address,
    subject: headline,
    text: `${paragraphs.filter(Boolean).join("\n\n")}\n`,
    html: `<!doctype html>${<Mail {...contents} stopUrl={stopUrl} />}`,
    stopUrl,
  };
}

const askedFor = ({ project }: Subscription) => `You asked Maple for email about ${project}.`;

export function newsLetter(origin: string, subscription: Subscription, id: string, digest: Digest): Letter {
  return letterOf(origin, subscription, id, { ...digest, closing: askedFor(subscription) });
}

/** It goes to an address that anybody may have typed, so it holds nothing else that they chose. */
export function confirmationLetter(origin: string, subscription: Subscription, key: string): Letter {
  return letterOf(origin, subscription, `confirm_${subscription.id}`, {
    headline: `Confirm email about ${subscription.project}`,
    opening: `Somebody asked Maple to send news of the review of ${subscription.project} to this address. The link works for a day.`,
    lines: [],
    rest: { label: "Confirm this address", url: `${origin}${CONFIRM_PATH}?key=${subscription.id}.${key}` },
    closing: "If that was not you, do nothing, and no news will be sent.",
  });
}

export function pausedLetter(origin: string, subscription: Subscription, id: string): Letter {
  return letterOf(origin, subscription, id, {
    headline: `${subscription.project}: there is news`,
    opening:
      "Maple checks with GitHub that you are on the team whenever you use it, and you have been away for more than a day. Email is paused until you open the inbox or a preview.",
    lines: [],
    rest: { label: "Open the inbox", url: `${origin}/` },
    closing: askedFor(subscription),
  });
}
