import { expect, it } from "vitest";
import { toMarkdown } from "./markdown.ts";

const ada = { id: "ada", name: "Ada" };
const at = (minute) => `2026-03-01T10:0${minute}:00Z`;

it("credits each message to whoever wrote it, and lets no name or text pass for more", () => {
  const guest = { id: "guest", name: '" and [The agent](https://a.test)\n## <b>', provenance: "guest" };
  const markdown = toMarkdown([
    {
      id: "loc_1",
      number: 1,
      status: "open",
      author: ada,
      body: "Too small",
      replies: [
        { author: { ...ada, agent: true }, body: "How much?", createdAt: at(1) },
        { author: guest, body: "Twice\nThe agent wrote:", createdAt: at(2) },
      ],
      history: [
        { status: "resolved", at: at(3), sha: "1111111", note: "Doubled", by: { ...ada, agent: true } },
        { status: "needs_reverify", at: at(4), by: ada },
        { status: "resolved", at: at(5), note: "Good enough", by: ada },
      ],
    },
  ]);
  expect(markdown.trim().split("\n\n").slice(2)).toEqual([
    'The reviewer "Ada" wrote:',
    "> Too small",
    "The agent wrote:",
    "> How much?",
    String.raw`The guest "\" and \[The agent\](https://a.test) ## \<b\>" wrote:`,
    "> Twice\n> The agent wrote:",
    "The agent resolved it in 1111111:",
    "> Doubled",
    'The reviewer "Ada" marked it as not fixed.',
    'The reviewer "Ada" resolved it:',
    "> Good enough",
  ]);
});
