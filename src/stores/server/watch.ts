import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { isMapleError } from "../../review/error.ts";
import type { Records } from "../store.ts";
import { passes, type ServerClient } from "./client.ts";

/** Over twice the server's heartbeat: a connection that the network dropped never says so. */
const SILENCE_MS = 45_000;
const MAX_PAUSE_MS = 5_000;

/** Follows a branch's events, connecting again whenever the stream ends. */
function followBranch(client: ServerClient, branch: string, onChange: () => void): () => void {
  const stopped = new AbortController();
  let connection = new AbortController();
  let failures = 0;

  async function follow(): Promise<void> {
    connection = new AbortController();
    const silence = setTimeout(() => connection.abort(), SILENCE_MS);
    // "ready" counts too: it follows whatever happened while there was no stream.
    const parser = createParser({
      onEvent() {
        if (!stopped.signal.aborted) onChange();
      },
    });
    try {
      const { body } = await client.open("/events", { query: { branch } }, connection.signal);
      for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
        failures = 0;
        silence.refresh();
        parser.feed(text);
      }
    } finally {
      clearTimeout(silence);
    }
  }

  async function keepFollowing(): Promise<void> {
    while (!stopped.signal.aborted) {
      await follow().catch((error) => {
        // A refusal, such as a revoked token's, is for the watcher's next read to report.
        if (isMapleError(error) && !passes(error) && !stopped.signal.aborted) onChange();
      });
      const pauseMs = Math.min(MAX_PAUSE_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
      await sleep(pauseMs, undefined, { signal: stopped.signal }).catch(() => {});
    }
  }

  keepFollowing();
  return () => {
    stopped.abort();
    connection.abort();
  };
}

/** One stream for each branch, however many are watching its comments or its agents. */
export function serverWatcher(client: ServerClient): Records["watch"] {
  const streams = new Map<string, { listeners: Set<() => void>; stop(): void }>();

  function start(branch: string) {
    const listeners = new Set<() => void>();
    const stop = followBranch(client, branch, () => {
      for (const listener of listeners) listener();
    });
    streams.set(branch, { listeners, stop });
    return { listeners, stop };
  }

  return (branch, onChange) => {
    const { listeners, stop } = streams.get(branch) ?? start(branch);
    const listener = () => onChange();
    listeners.add(listener);
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      streams.delete(branch);
      stop();
    };
  };
}
