import { trouble } from "../state/session.ts";

const TITLES: Record<string, string> = {
  which_project: "Which project is this?",
  which_branch: "Which branch is this?",
  other_project: "You are not signed in to this project",
};

/** Why a team server wants somebody at its sign-in page, if that is not just that they are signed out. */
export function whyToSignIn(): { title: string; text: string; action: string } | undefined {
  const { code = "", message = "" } = trouble.value ?? {};
  const title = TITLES[code];
  return title ? { title, text: message, action: code.startsWith("which_") ? "Choose" : "Sign in" } : undefined;
}
