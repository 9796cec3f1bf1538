// The page's own rules can match the host element, and only `!important` rules in the shadow root beat them.
export const launcherStyles = /* css */ `
:host {
  all: initial !important;
  position: fixed !important;
  inset: 0 !important;
  direction: ltr !important;
  pointer-events: none !important;
}

:host::backdrop,
:host::before,
:host::after {
  display: none !important;
}

@media print {
  :host {
    display: none !important;
  }
}

section {
  font: 13px/1.45 Inter, system-ui, sans-serif;
}

.dock {
  position: fixed;
  right: 16px;
  bottom: 16px;
  display: flex;
  padding: 4px;
  border-radius: 24px;
  background: #1c1a19;
  color: #fff;
  box-shadow: 0 0 0 1px #fff3, 0 4px 16px #0004;
  pointer-events: auto;
}

.dock.left {
  right: auto;
  left: 16px;
}

.dock.top {
  bottom: auto;
  top: 16px;
}

.dock.away {
  padding: 0;
  scale: .7;
}

.dock button {
  all: unset;
  display: flex;
  align-items: center;
  gap: 6px;
  height: 40px;
  padding: 0 11px;
  border-radius: 20px;
  font-weight: 600;
}

.dock.away > :first-child {
  display: none;
}

.dock :focus-visible {
  outline: 2px solid;
}

svg {
  width: 18px;
  height: 18px;
  fill: none;
  stroke: currentColor;
  stroke-width: 2;
  stroke-linecap: round;
  stroke-linejoin: round;
}
`;
