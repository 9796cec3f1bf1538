import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { secretsOnPage } from "../../capture/secrets.ts";
import type { HeldWrite, Holds } from "../../mock/hold/holds.ts";
import { shell } from "../state/shell.ts";
import { announce } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { classNames } from "../ui/class-names.ts";
import { describeWrite, type ScrubbedWrite, scrubWrite } from "./describe-write.ts";

/** Further held writes show as these are decided, so that a page that sends many cannot fill the screen. */
const MAX_SHOWN = 3;
/** A card is told apart from this many of the writes that wait. */
const MAX_COMPARED = 10;
/** Longer than the slowest double click that systems allow by default. */
const SETTLE_MS = 700;

const VERDICTS = [
  { verdict: "discard", label: "Discard", done: "Discarded." },
  { verdict: "always", label: "Always send", done: "Sent, and no longer held." },
  { verdict: "send", label: "Send", done: "Sent." },
] as const;

const scrubbedWrites = new WeakMap<HeldWrite, ScrubbedWrite>();

// It is kept, because the page may empty the field that a secret came from.
function scrubbed(held: HeldWrite): ScrubbedWrite {
  const known = scrubbedWrites.get(held) ?? scrubWrite(held, origin, secretsOnPage(shell.recorder));
  scrubbedWrites.set(held, known);
  return known;
}

/**
 * The buttons ignore the pointer until they have stood still for a moment, since a click that comes sooner was aimed
 * at whatever was there before. The keyboard needs no such care: its focus never passes from one card to another.
 */
function HeldCard({ held, title, lines }: { held: HeldWrite; title: string; lines: string[] }) {
  const row = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState<number>();
  const [earlyPresses, setEarlyPresses] = useState(0);
  const [isSettled, setSettled] = useState(false);
  // `lines` is new whenever any card changes, so this measures each time that the buttons may have moved.
  useLayoutEffect(() => {
    const now = row.current?.getBoundingClientRect().top;
    if (now === top) return;
    setTop(now);
    setSettled(false);
  });
  useLayoutEffect(() => {
    const timer = setTimeout(setSettled, SETTLE_MS, true);
    return () => clearTimeout(timer);
  }, [top, earlyPresses]);

  return (
    <div class="mock-card">
      <p role="alert">
        <b>{title}</b> is held, because it could change real data.
      </p>
      {lines.length > 0 && (
        <ul class="muted">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      <div
        ref={row}
        class={classNames("row", !isSettled && "unsettled")}
        onPointerDown={() => isSettled || setEarlyPresses(earlyPresses + 1)}
      >
        {VERDICTS.map(({ verdict, label, done }) => (
          <Button
            key={verdict}
            kind={verdict === "send" ? "primary" : ""}
            onClick={() => {
              held.decide(verdict);
              announce(done);
            }}
          >
            {label}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function HeldWrites({ holds }: { holds: Holds }) {
  const waiting = [...holds.waiting];
  const compared = waiting.slice(0, MAX_COMPARED).map(scrubbed);
  const unseen = waiting.length - MAX_SHOWN;
  function discardAll() {
    for (const held of waiting) held.decide("discard");
    announce("Discarded.");
  }
  return (
    <>
      {waiting.slice(0, MAX_SHOWN).map((held) => (
        <HeldCard key={held.number} held={held} {...describeWrite(scrubbed(held), compared)} />
      ))}
      {unseen > 0 && (
        <div class="mock-card">
          <div class="row">
            <p class="grow">{unseen} more waiting</p>
            <Button onClick={discardAll}>Discard all</Button>
          </div>
        </div>
      )}
    </>
  );
}
