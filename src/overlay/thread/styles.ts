export const threadStyles = /* css */ `
.thread > .head {
  border-bottom: 1px solid var(--border);
}

.thread h2 {
  margin-right: 6px;
  white-space: nowrap;
}

.thread .body {
  gap: 14px;
  padding: 12px 14px;
  outline-offset: -2px;
}

.thread .body > .truncated {
  margin-bottom: -4px;
}

.message {
  display: flex;
  gap: 10px;
}

.message > .grow {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}

.message .byline {
  margin: 2px 0 -4px;
}

.words {
  white-space: pre-wrap;
  unicode-bidi: plaintext;
}

.words a,
.message .muted a {
  color: var(--accent);
}

.outcome {
  display: flex;
  align-items: center;
  gap: 4px;
  color: var(--success);
  font-weight: 600;
}

.outcome svg {
  width: 15px;
}

.outcome.past {
  color: var(--muted);
}

.question {
  color: light-dark(#6d3fd6, #c4abff);
  font-weight: 600;
}

code {
  padding: 0 4px;
  border-radius: 4px;
  background: var(--surface-soft);
  color: var(--text);
  font: 12px/1.5 ui-monospace, monospace;
}

.note .row {
  flex-wrap: wrap;
  margin-top: 8px;
  color: var(--text);
}

.note .button:not(.primary) {
  background: var(--surface);
}

.thread > .note {
  margin: 0 10px 10px;
}

.reply {
  display: grid;
  flex: none;
  gap: 8px;
  padding: 10px;
  border-top: 1px solid var(--border);
}

.reply b {
  padding-left: 4px;
  font-weight: 600;
}

.justify-end {
  justify-content: flex-end;
}

.compare {
  position: relative;
  display: grid;
  height: 132px;
  border: 1px solid var(--border);
  border-radius: 9px;
  background: var(--surface-soft);
  overflow: hidden;
}

.compare > :is(div, input),
.compare canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  object-fit: contain;
}

.compare .after {
  background: var(--surface-soft);
  clip-path: inset(0 0 0 var(--divider-position));
}

.compare input {
  opacity: 0;
  cursor: ew-resize;
  touch-action: pan-y;
}

.compare .divider {
  position: absolute;
  inset: 0 auto 0 var(--divider-position);
  width: 2px;
  margin-left: -1px;
  background: #fff;
  box-shadow: 0 0 0 1px #0003;
}

.compare .divider::after {
  content: "";
  position: absolute;
  top: calc(50% - 9px);
  left: -8px;
  width: 14px;
  height: 14px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: #c2410c;
  box-shadow: 0 1px 4px #0007;
}

.compare:has(input:focus-visible) {
  outline: 2px solid var(--accent);
}

.compare span {
  position: absolute;
  bottom: 6px;
  left: 6px;
  padding: 1px 7px;
  border-radius: 10px;
  background: #1c1a19;
  color: #fff;
  font-size: 11px;
}

.compare span + span {
  right: 6px;
  left: auto;
}

.compare .icon {
  position: absolute;
  top: 6px;
  right: 6px;
  width: 24px;
  height: 24px;
  background: #1c1a19;
  color: #fff;
}

.compare .icon svg {
  width: 13px;
}

.message .thumbnail > button {
  cursor: zoom-in;
}

.viewer .compare,
.viewer .whole-picture {
  height: min(70vh, 720px);
}

.viewer .whole-picture canvas {
  width: 100%;
  height: 100%;
  object-fit: contain;
}

.viewer .body {
  padding-bottom: 14px;
}
`;
