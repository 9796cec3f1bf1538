export const drawingStyles = /* css */ `
.drawing .head {
  padding-left: 8px;
}

.drawing .head .button {
  padding: 0 9px;
}

.drawing [aria-pressed=true] {
  background: var(--surface-soft);
  color: var(--accent);
}

.drawing-area {
  display: grid;
  place-items: center;
  min-height: 200px;
  padding: 16px;
  border-block: 1px solid var(--border);
  background: var(--surface-soft);
  overflow: hidden;
}

.drawing-area > div {
  position: relative;
  display: flex;
}

.drawing-area canvas {
  max-width: 100%;
  max-height: calc(100vh - 260px);
  border-radius: 2px;
  box-shadow: var(--shadow);
  cursor: crosshair;
  touch-action: none;
}

.drawing-cursor {
  position: absolute;
  display: none;
  width: 12px;
  height: 12px;
  margin: -6px;
  border: 2px solid #fff;
  border-radius: 50%;
  background: #f0281e;
  pointer-events: none;
}

.drawing-area :focus-visible + .drawing-cursor {
  display: block;
}

/* On a phone held sideways the picture gets the whole height, with the tools on one side and Done on the other. */
@media (max-height: 520px) and (orientation: landscape) {
  .card.drawing {
    flex-direction: row;
    width: 100%;
    height: 100%;
    max-height: none;
    padding-inline: env(safe-area-inset-left) env(safe-area-inset-right);
    border-radius: 0;
  }

  .drawing :is(.head, .foot) {
    flex-direction: column;
    align-items: stretch;
    padding: 8px 6px;
  }

  .drawing .head .button {
    flex-direction: column;
    gap: 2px;
    height: 56px;
    padding: 0 6px;
    font-size: 12px;
  }

  .drawing .foot .icon {
    align-self: center;
  }

  .drawing-area {
    flex: 1;
    min-height: 0;
    padding: 6px;
    border-block: 0;
  }

  .drawing-area canvas {
    max-height: calc(100dvh - 12px);
  }
}
`;
