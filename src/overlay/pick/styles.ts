export const pickerStyles = /* css */ `
.tag {
  position: fixed;
  display: flex;
  gap: 8px;
  padding: 2px 8px;
  border-radius: 6px;
  background: #c2410c;
  color: #fff;
  font-size: 12px;
  white-space: nowrap;
}

.drag-surface {
  position: fixed;
  inset: 0;
  cursor: crosshair;
  pointer-events: auto;
  touch-action: none;
}

/* The launcher needs neither, since nothing lies under the dock and it cannot be dragged until the app has loaded. */
.dock {
  z-index: 3;
  touch-action: none;
}

.patch {
  position: fixed;
  margin: -16px;
  padding: 16px;
  pointer-events: auto;
}

.picking .pin {
  opacity: .4;
  pointer-events: none;
}

.picking .card {
  visibility: hidden;
}

.pick-bar,
.notice {
  color-scheme: dark;
  border-radius: 14px;
  background: #1c1a19;
  color: #fff;
  box-shadow: 0 0 0 1px #fff3, 0 4px 16px #0004;
  pointer-events: auto;
  animation: enter .12s ease-out;
}

.pick-bar {
  position: fixed;
  z-index: 6;
  right: 16px;
  bottom: 72px;
  width: min(550px, 100% - 32px);
  padding: 5px;
}

.views .pick-bar.aside {
  top: 16px;
  bottom: auto;
}

.views.top .pick-bar.aside {
  top: auto;
  bottom: 16px;
}

:is(.top .pick-bar:not(.aside), .views:not(.top) .aside) [data-icon=up] {
  rotate: 180deg;
}

/* The dock may have the focus, which it would lose if it were hidden. */
.dock:has(~ * .aside),
.aside ~ .notices .notice {
  opacity: 0;
  pointer-events: none;
}

.pick-bar .row {
  gap: 2px;
}

.pick-bar .row button:not(.icon) {
  display: flex;
  flex: 1;
  align-items: center;
  justify-content: center;
  gap: 5px;
  height: 34px;
  padding: 0 9px;
  border-radius: 9px;
  font-weight: 500;
}

.pick-bar svg {
  width: 15px;
  height: 15px;
}

.pick-bar .row button:is(:hover, [aria-pressed=true]) {
  background: #fff2;
}

.pick-bar p {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 14px;
  min-height: 28px;
  padding: 3px 8px 0;
  color: var(--muted);
  font-size: 12px;
}

kbd {
  margin-left: 4px;
  padding: 0 4px;
  border-radius: 4px;
  box-shadow: 0 0 0 1px var(--border);
  font: inherit;
  font-size: 11px;
}

@media (pointer: coarse) {
  .key-hints {
    display: none;
  }

  .pick-bar .row button:not(.icon) {
    height: 40px;
  }
}

@media (max-width: 560px) {
  .pick-bar {
    font-size: 13px;
  }

  .key-hints,
  .pick-bar :not(.icon) > svg {
    display: none;
  }
}
`;
