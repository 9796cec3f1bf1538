import type { AnswerUse } from "./answer-use.ts";
import { showsText, surveyDrawn } from "./drawn.ts";
import { isLoading } from "./states.ts";

const FAILURE =
  /(failed|unable) to (load|fetch|get)|(could|can) ?n[o'’]t (be )?(load|fetch)|error (while )?(loading|fetching)|(went wrong|an error (has )?occurred|network ?error|request failed|load failed)/i;
/** A longer text is prose that mentions a failure. */
const MAX_MESSAGE_CHARS = 160;

/** How the page says that it lacks something, if it does. */
export function troubleShown(): "an error" | "that it is loading" | undefined {
  const all = surveyDrawn();
  const isMessage = (text: string) => text.trim().length <= MAX_MESSAGE_CHARS && FAILURE.test(text);
  if (all.some((drawn) => isMessage(drawn.text) && showsText(drawn))) return "an error";
  return isLoading(all) ? "that it is loading" : undefined;
}

/** For each made-up answer, by its text: what the app did with it, and whether the page has it now. */
export function fateOfAnswers(texts: string[]): { uses: AnswerUse[]; isShown: boolean }[] {
  const watch: { uses: Record<string, AnswerUse[]> } | undefined = Reflect.get(window, Symbol.for("maple.answers"));
  const content = surveyDrawn()
    .flatMap(({ element, text }) => [text, element.getAttribute("src"), Reflect.get(element, "value")])
    .join("\n");
  return texts.map((text) => ({ uses: watch?.uses[text] ?? [], isShown: content.includes(text) }));
}
