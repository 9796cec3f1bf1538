import { isMapleError, MapleError } from "../review/error.ts";
import { REDACTED } from "../review/secrets/mask.ts";

/**
 * Takes a login's secrets out of what a replay reports, since a page may log them, show them or put them in an address.
 * What the comment itself says, such as an id in its address, is no secret.
 */
export function withoutSecrets(secrets: string[], { context, anchor }: { context: unknown; anchor: unknown }) {
  const known = JSON.stringify([context, anchor]);
  const hidden = [...new Set(secrets.flatMap((secret) => [secret, encodeURIComponent(Buffer.from(secret).toString())]))]
    .filter((secret) => !known.includes(secret))
    .sort((a, b) => b.length - a.length);
  const inText = (text: string) => hidden.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  return {
    inValue: <T>(value: T): T =>
      JSON.parse(JSON.stringify(value), (_, inner) => (typeof inner === "string" ? inText(inner) : inner)),
    inError(error: unknown): unknown {
      if (!(error instanceof Error) || inText(error.message) === error.message) return error;
      if (!isMapleError(error)) return new Error(inText(error.message));
      return new MapleError(error.code, { kind: error.kind, problem: inText(error.problem), fix: error.fix });
    },
  };
}
