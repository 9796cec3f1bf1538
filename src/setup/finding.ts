import { isMapleError } from "../review/error.ts";

/** One thing that `doctor` or `setup verify` found. A `note` is something not set up, or that may be meant. */
export interface Finding {
  level: "ok" | "note" | "broken";
  /** Stable, for scripts. */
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

/** One of Maple's own errors already has its cause and cure. */
export function brokenBy(error: unknown): Finding {
  if (isMapleError(error)) return broken(error.code, error.problem, error.fix);
  throw error;
}

export const isBroken = ({ level }: Finding) => level === "broken";
