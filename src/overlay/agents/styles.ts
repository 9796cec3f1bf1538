/** What the thread and the panel say about agents. */
export const agentStyles = /* css */ `
.stage {
  color: var(--muted);
  font-size: 12px;
  white-space: nowrap;
}

.stage svg {
  width: 14px;
  height: 14px;
  stroke-width: 2.5;
}

/* On a pin, the badge is the face of this clock. */
.stage.waiting svg {
  padding: 1px;
  border: 1.5px solid;
  border-radius: 50%;
  stroke-width: 3.5;
}

.stage .muted {
  font-weight: 400;
}

.stage:is(.working, .checking) {
  color: light-dark(var(--status-color), #93bcff);
  font-weight: 600;
}

.stage.held {
  color: var(--warning);
}

.progress {
  flex: none;
  padding: 8px 14px;
  border-top: 1px solid var(--border);
}

.progress .stage {
  font-size: 13px;
  font-weight: 600;
}

.progress .stage.waiting {
  color: var(--text);
}

.progress > :not(.stage) {
  margin-left: 20px;
}

.listener {
  flex: none;
  margin: 0 12px 10px;
  padding: 6px 12px;
  border-radius: 10px;
  background: var(--surface-soft);
}

p.listener,
:is(.listener, .progress) summary {
  display: flex;
  align-items: center;
  gap: 10px;
  min-height: 24px;
}

p.listener {
  min-height: 36px;
}

:is(.listener, .progress) summary::after {
  content: "";
  width: 6px;
  height: 6px;
  margin: -3px 2px 0 0;
  border: solid var(--muted);
  border-width: 0 1.5px 1.5px 0;
  rotate: 45deg;
}

:is(.listener, .progress details)[open] summary::after {
  margin-top: 3px;
  rotate: 225deg;
}

.listener b,
.hold b {
  font-weight: 600;
}

.listener .gate-light {
  align-self: center;
  margin: 0;
}

.gate-light.unlit {
  border: 1.5px solid var(--muted);
  background: none;
}

.help {
  display: grid;
  gap: 6px;
  padding-bottom: 4px;
}

.listener .help {
  margin-left: 18px;
}

.command {
  padding: 2px 8px;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--surface);
  font-size: 12px;
}

.command code {
  padding: 0;
  background: none;
  font: 12px/1.5 ui-monospace, monospace;
  -webkit-user-select: all;
  user-select: all;
}

.is-held,
.hold {
  margin-inline: -14px;
  padding-inline: 11px 14px;
  border-left: 3px solid var(--warning);
  background: color-mix(in srgb, var(--warning) 7%, var(--surface));
}

.is-held {
  padding-block: 10px 0;
}

/* Closes the thread's gap, so that the held words and their button read as one block. */
.is-held + :is(.is-held, .hold) {
  margin-top: -14px;
}

.hold {
  padding-block: 10px;
}

.hold .grow {
  display: grid;
}

/* Here the notice would cover a view that says the same. It is still read aloud. */
@media (max-width: 1100px) {
  .panel ~ .notices .activity {
    position: fixed;
    clip-path: inset(50%);
  }
}

@media (max-width: 560px) {
  .thread ~ .notices .activity {
    position: fixed;
    clip-path: inset(50%);
  }
}
`;
