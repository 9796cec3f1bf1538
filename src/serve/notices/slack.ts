import type { Digest } from "./digest.ts";

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Slack finds no mention, link or formatting in plain text. */
const plain = (text: string) => ({ type: "plain_text", text: escaped(text), emoji: false });
/** Only for Maple's own words. `verbatim` keeps Slack from looking for more in them. */
const marked = (text: string) => ({ type: "mrkdwn", text, verbatim: true });
const link = ({ url, label }: { url: string; label: string }) => marked(`<${escaped(url)}|${label}>`);

/** The body for an incoming webhook. */
export function slackMessage({ headline, lines, rest }: Digest): string {
  const blocks = [
    { type: "section", text: marked(`*${escaped(headline)}*`) },
    ...lines.flatMap((line) => [
      { type: "context", elements: [link(line), plain(line.sentence)] },
      ...(line.words ? [{ type: "section", text: plain(line.words) }] : []),
    ]),
    ...(rest ? [{ type: "context", elements: [link(rest)] }] : []),
  ];
  return JSON.stringify({ text: escaped(headline), mrkdwn: false, unfurl_links: false, unfurl_media: false, blocks });
}
