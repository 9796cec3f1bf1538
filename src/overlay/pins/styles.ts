export const pinStyles = /* css */ `
.outline,
.pin {
  position: fixed;
  top: 0;
  left: 0;
}

.outline {
  border-radius: 3px;
  outline: 2px solid #ea580c;
  outline-offset: 1px;
}

.filled {
  background: #ea580c1a;
}

.dashed {
  outline-style: dashed;
}

.open {
  --status-color: #c2410c;
}

.asking {
  --status-color: #6d3fd6;
}

.resolved {
  --status-color: #187a43;
}

.needs_reverify {
  --status-color: #be123c;
}

.working,
.checking {
  --status-color: #1d5fd1;
}

.orphaned,
.advice,
.held,
.draft {
  --status-color: #57514d;
}

.pin {
  display: grid;
  place-content: center;
  min-width: 28px;
  height: 28px;
  margin-top: -28px;
  padding: 0 4px;
  border: 2px solid #fff;
  border-radius: 14px 14px 14px 2px;
  background: var(--status-color);
  color: #fff;
  box-shadow: 0 1px 5px #0006;
  font-size: 12px;
  font-weight: 700;
  pointer-events: auto;
}

.pin svg {
  width: 13px;
  height: 13px;
}

.pin:is(:hover, :focus-visible, [aria-expanded=true]) {
  z-index: 1;
  box-shadow: 0 0 0 2px var(--status-color), 0 2px 8px #0006;
}

.pin.stack {
  box-shadow: 3px -3px 0 -1px var(--status-color), 3px -3px 0 1px #fff, 2px 0 7px #0007;
}

.pin.other {
  border-color: var(--status-color);
  background: #fff;
  color: var(--status-color);
}

.pin.doubtful {
  border: 2px dashed;
  background: #fff;
  color: var(--status-color);
}

.pin-badge {
  position: absolute;
  top: -7px;
  right: -7px;
  display: grid;
  place-content: center;
  width: 14px;
  height: 14px;
  border-radius: 7px;
  background: #fff;
  color: var(--status-color);
  box-shadow: 0 0 0 1px;
  font-size: 10px;
  font-style: normal;
}

.pin-badge svg {
  width: 10px;
  stroke-width: 4;
}

.pin-preview {
  position: absolute;
  top: -2px;
  left: 34px;
  display: grid;
  width: max-content;
  max-width: 240px;
  padding: 8px 12px;
  border-radius: 10px;
  background: var(--surface);
  color: var(--text);
  box-shadow: var(--shadow);
  font-size: 13px;
  font-weight: 400;
  overflow-wrap: anywhere;
  pointer-events: none;
}

.pin-preview ::after {
  content: attr(data-text);
  unicode-bidi: plaintext;
}

.preview-on-left .pin-preview {
  right: 34px;
  left: auto;
}

@media (pointer: coarse) {
  .pin::before {
    content: "";
    position: absolute;
    inset: -8px;
  }
}
`;
