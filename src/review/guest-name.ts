export const MAX_NAME_CHARS = 60;

/** What is wrong with a name that a guest typed, if anything. */
export function nameProblem(name: string): string | undefined {
  if (!/[\p{L}\p{N}\p{S}]/u.test(name)) return "Give a name, so that the team knows who is commenting.";
  return name.trim().length > MAX_NAME_CHARS ? `A name has at most ${MAX_NAME_CHARS} characters.` : undefined;
}
