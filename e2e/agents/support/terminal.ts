import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempDir } from "../../support/repo.ts";

/** Runs a command in a pseudo-terminal, which is a tmux server of its own, until the test ends. */
export function openTerminal(command, { cwd, env }) {
  const server = ["-S", join(tempDir(), "tmux"), "-f", "/dev/null", "-u"];
  const tmux = (...args) => execFileSync("tmux", [...server, ...args], { env, encoding: "utf8" });
  // tmux adds variables of its own, by which a client would know it and change how it draws.
  const inside = ["env", "-u", "TMUX", "-u", "TMUX_PANE", ...command];
  const keepLastScreen = ["set-option", "-g", "remain-on-exit", "on", ";"];
  const size = ["-x", "160", "-y", "60"];
  const pid = Number(tmux(...keepLastScreen, "new-session", "-dP", "-F", "#{pane_pid}", ...size, "-c", cwd, ...inside));

  const screen = () => tmux("capture-pane", "-p", "-J", "-S", "-");
  const shows = (pattern) => expect.poll(screen, { timeout: 60_000, interval: 100 }).toMatch(pattern);
  const press = (...keys) => tmux("send-keys", ...keys);
  /** Closes the window, as a person would, and waits for the program to end. */
  async function close() {
    spawnSync("tmux", [...server, "kill-server"], { env });
    await expect.poll(() => existsSync(`/proc/${pid}/cwd`)).toBe(false);
  }
  onTestFinished(close);

  /** Types a line, and sends it. */
  async function type(text) {
    // A client takes an Enter straight after fast typing for part of a paste, unless the paste was marked as one.
    tmux("set-buffer", "--", text, ";", "paste-buffer", "-p");
    await shows(text);
    press("Enter");
  }
  return { pid, screen, shows, press, type, close };
}
