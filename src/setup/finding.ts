import { isMapleError } from "../review/error.ts";

/** One thing that `doctor` or `setup verify` found. A `note` is optional set-up, or a choice that may be intended. */
export interface Finding {
  level: "ok" | "note" | "broken";
  /** Scripts may rely on this, while the message may change. */
  code: string;
  message: string;
  fix?: string;
}

export interface Section {
  subject: string;
  findings: Finding[];
}

export const ok = (code: string, message: string): Finding => ({ level: "ok", code, message });
export const note = (code: string, message: string, fix: string): Finding => ({ level: "note", code, message, fix });
export const broken = (code: string, message: string, fix: string): Finding => ({
  level: "broken",
  code,
  message,
  fix,
});

/** Turns one of Maple's own errors into a finding. Any other error is a bug, and is thrown again. */
export function brokenBy(error: unknown): Finding {
  if (isMapleError(error)) return broken(error.code, error.problem, error.fix);
  throw error;
}

export const isBroken = ({ level }: Finding) => level === "broken";
